"""One unit's card, where each marker is one tap, the forms that add or edit it, and the cards of a change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.games.skirmish.play.list_steps import Cells, Setting
from bot.games.skirmish.present.squads.applied import consequences, next_buttons, story_text
from bot.games.skirmish.present.squads.lists import profile, unused_attributes, weapon_notes
from bot.games.skirmish.present.squads.log import application, edits, removal, squad_setting
from bot.games.skirmish.present.squads.status import options_from_both_sides
from bot.games.skirmish.present.squads.weapons import weapon_lines
from bot.games.skirmish.present.squads.words import REARMED, STOOD, footnotes, glance, man_state, role_name, side_title
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.squads.lists import TITLES, VEHICLES, cells_of
from bot.games.skirmish.rules.squads.markers import MARKS
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.typed_weapons import counted
from bot.games.skirmish.rules.squads.units import MAX_NAME, MAX_TRACKS, TRAITS, Unit
from bot.games.skirmish.rules.squads.weapons import MAX_TEXT, write_weapons
from bot.games.skirmish.rules.turn.needs import is_kept, ready
from bot.i18n import Domain
from bot.markup import plain
from bot.present.card import Args, Button, Card, Form, Input, Menu, Option, Row, Tone
from bot.store.records import Event

_ = Domain("squads")

FORMS = {
    "model": ("name", "tv", "weapons", "attributes", "count"),
    "team": ("name", "tv", "crew", "weapons", "attributes"),
    **dict.fromkeys(VEHICLES, ("name", "type", "tv", "armour", "weapons")),
}
"""The fields of each type's form. Discord allows five, so a vehicle's crew is a menu on the reply."""


def edit_fields(unit: Unit) -> tuple[str, ...]:
    return ("name", "tv", "weapons", "attributes", *{"model": (), "team": ("crew",)}.get(unit.type, ("armour",)))


def _man_label(unit: Unit, place: int) -> str:
    return role_name(unit.role(place), place + 1).capitalize()


def unit_card(skirmish: Skirmish, unit: Unit, man: int, user_id: int) -> Card:
    """`man`, counted from 1, is the one whom the buttons mark. If he does not exist, it is the first man in action."""
    several = len(unit.men) > 1
    place = man - 1 if 0 < man <= len(unit.men) else next(iter(unit.standing), 0)
    listed = profile(unit)
    if skirmish.uses_armoury:
        listed = [*profile(replace(unit, weapons=())), *weapon_lines(skirmish, unit)]
    lines = [glance(skirmish, unit), *listed]
    if several:
        lines += [
            f"{'▶' if at == place else '•'} {_man_label(unit, at)}: {man_state(each)}"
            for at, each in enumerate(unit.men)
        ]
    if riders := skirmish.squad_of(unit).passengers(unit):
        lines.append(_("Passengers: {names}", names=plain(", ".join(rider.name for rider in riders[:8]))))
    rows = _controls(skirmish, unit, place, user_id) if user_id in skirmish.players else []
    return Card(plain(unit.name), "\n".join(lines), author=side_title(skirmish, skirmish.side_of(unit)), rows=rows)


def _controls(skirmish: Skirmish, unit: Unit, place: int, user_id: int) -> list[Row]:
    man, several = unit.men[place], len(unit.men) > 1

    def mark(key: str, label: str = "") -> Button:
        return Button(label or str(MARKS[key]), "squad.mark", (unit.id, key, place + 1 if several else 0))

    markers = [mark("ready")]
    if not man.out:
        markers = [
            Button(_("Rally"), "squad.rally", (unit.id, place + 1 if several else 0)) if man.shaken else mark("shaken"),
            mark("healed" if man.wounded else "wounded"),
            mark("out"),
        ]
    markers += [
        mark("returned", _("Back on the table")) if unit.fled else mark("fled"),
        mark("spotted" if unit.hidden else "hidden"),
    ]
    men = [
        Option(_man_label(unit, at), str(at + 1), man_state(each), at == place)
        for at, each in enumerate(unit.men)
        if several
    ]
    rows: list[Row] = [Menu(_("Which man?"), "squad.man", men, (unit.id,)), markers]
    if unit.vehicle:
        gear = []
        if unit.has_tyres and unit.tyres < unit.most_tyres:
            gear.append(Button(_("Flat tyre"), "squad.gear", (unit.id, "tyres", unit.tyres + 1), emoji="🛞"))
        if unit.has_tracks and unit.tracks < MAX_TRACKS:
            gear.append(Button(_("Broken track"), "squad.gear", (unit.id, "tracks", unit.tracks + 1), emoji="⛓️"))
        gear += [] if unit.immobile else [mark("immobilised")]
        rows.append([*gear, *([mark("repaired")] if unit.immobile or unit.tyres or unit.tracks else [])])
    elif vehicles := [
        each for each in skirmish.squad_of(unit).units if each.vehicle and (each.active or each.id == unit.aboard)
    ]:
        seats = [
            Option(_("In {vehicle}", vehicle=each.name), each.ref, selected=each.id == unit.aboard) for each in vehicles
        ]
        rows.append(
            Menu(_("On foot"), "squad.board", [Option(_("On foot"), "-", selected=not unit.aboard), *seats], (unit.id,))
        )
    undone = [mark("stood", str(STOOD))] * unit.prone + [mark("rearmed", str(REARMED))] * bool(unit.empty or unit.spent)
    rows += [undone] if undone and unit.active else []
    tests = ("hit", "move", "spot", "nerves" if unit.vehicle else "melee") if unit.active else ()
    last = [Button(str(TESTS[test].name), "roll.open", (test, unit.ref, ""), "primary") for test in tests]
    if skirmish.player(skirmish.side_of(unit)) == user_id:
        if is_kept(skirmish) and unit in ready(skirmish, skirmish.side_of(unit)):
            last = [
                Button(_("Act"), "turn.open", ("now", unit.id), "primary", "🎯"),
                Button(_("Give an order"), "turn.open", ("order", unit.id), emoji="📜"),
            ]
        last.append(Button(_("Edit"), "squad.edit", (unit.id, ""), emoji="✏️"))
    return [*rows, last]


def unit_form(title: str, action: str, args: Args, keys: tuple[str, ...], cells: Mapping[str, object]) -> Form:
    hints = {
        "name": _("Sergeant"),
        "tv": "0–9",
        "weapons": _("MP40 2d6/1d6 (assault weapon); Knife (sharp)"),
        "attributes": _("leader, veteran, binoculars"),
        "count": "1",
    }
    if "armour" in keys:
        hints |= {"name": "Panzer IV", "weapons": _("75 mm 2d6 (long barrel); MG34 2d6"), "attributes": "schürzen"}
    inputs = []
    for key in keys:
        value = "" if cells.get(key) is None else str(cells[key])
        if key == "type":
            kinds = [Option(str(title), kind, selected=kind == value) for kind, title in VEHICLES.items()]
            inputs.append(Input(key, str(TITLES[key]), "menu", options=kinds))
            continue
        longest = {"name": MAX_NAME, "weapons": MAX_TEXT, "attributes": MAX_TEXT}.get(key, 4)
        inputs.append(
            Input(
                key,
                str(TITLES[key]),
                "line",
                key in ("name", "tv"),
                value[:longest],
                hints.get(key, ""),
                max_length=longest,
            )
        )
    return Form(title, action, inputs, args)


def add_form(kind: str, other: bool, draft: str, cells: Cells) -> Form:
    title = {"model": _("Add a model"), "team": _("Add a team")}.get(kind) or _("Add a vehicle")
    return unit_form(title, "squad.add", (kind, int(other), draft), FORMS[kind], cells)


def edit_form(unit: Unit) -> Form:
    """Filled in with the unit's values."""
    cells = cells_of(unit) | {"weapons": write_weapons(counted(unit.weapons))}
    if "leader" in unit.traits:  # The form has no field of its own for it.
        cells["attributes"] = f"{TRAITS['leader']}, {cells['attributes']}".removesuffix(", ")
    return unit_form(_("Edit a unit"), "squad.edited", (unit.id,), edit_fields(unit), cells)


def unit_changed_card(event: Event, unit: Unit, setting: Setting, author: str) -> Card:
    notes = footnotes(unused_attributes([unit]) if "attributes" in setting.cells else [])
    notes += footnotes(weapon_notes(unit, str(setting.cells["weapons"])) if "weapons" in setting.cells else [])
    lines = [*edits(event), story_text(event.data, 2000), *notes]
    return Card(text="\n".join(filter(None, lines)), author=author, rows=[next_buttons(event.data)])


def squad_changed_card(event: Event) -> Card:
    return Card(text="\n".join([squad_setting(event), *consequences(event.data)]), rows=[next_buttons(event.data)])


def removed_card(event: Event, author: str) -> Card:
    return Card(text=removal(event), author=author, rows=[[Button(_("Undo"), "game.undo", (event.seq,))]])


def victims_card(skirmish: Skirmish, units: Sequence[Unit], seq: int) -> Card:
    return Card(
        "🎯 " + _("Apply to a model"),
        _("The result is applied as it was rolled, with nothing added from the model's list."),
        Tone.INFO,
        rows=[Menu(_("Which model?"), "roll.victim", options_from_both_sides(skirmish, units), (seq,))],
    )


def applied_card(event: Event, author: str) -> Card:
    text = "\n".join([application(event), story_text(event.data, 2000)])
    return Card(text=text, author=author, rows=[next_buttons(event.data)])
