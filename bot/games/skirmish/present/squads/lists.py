"""A squad's list in full, what was added to it, and the forms and replies for bringing one in or saving it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from bot.games.skirmish.present.squads.log import wiping
from bot.games.skirmish.present.squads.words import (
    default_break_point,
    fitted,
    footnotes,
    glance,
    glance_parts,
    losses_line,
    side_title,
    unit_option,
)
from bot.games.skirmish.rules.squads.lists import TYPES, ListedUnit
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Skirmish
from bot.games.skirmish.rules.squads.typed_weapons import counted, read_typed_weapons
from bot.games.skirmish.rules.squads.units import MAX_MEN, MAX_NAME, MAX_NOTES, TRAIT_NAMES, TRAITS, Unit
from bot.games.skirmish.rules.squads.weapons import write_weapons
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Listed
from bot.markup import clip, mention, plain
from bot.matching import fold
from bot.play.game import Game
from bot.present.card import Button, Card, File, Form, Input, Menu, Option, Tone
from bot.present.hashes import with_fingerprint
from bot.present.paging import Page, chunks
from bot.present.rulings import ruling
from bot.present.wording import folded
from bot.sheets import Sheet
from bot.store.records import Event

_ = Domain("lists")

_LIGHT_ARMOUR = ruling(
    _.lazy("Our ruling: a light vehicle with armour counts as armoured, unless it has the attribute “unarmoured”.")
)

_PAGE = 3300
_NOTES = 1630


def profile(unit: Unit) -> list[str]:
    """What its list says about a unit beyond its name and TV, as Markdown."""
    nature = [] if unit.type == "model" else [str(TYPES[unit.type])]
    nature += [str(DRIVES[unit.drive])] if unit.vehicle else []
    nature += [_.ngettext("{n} man", "{n} men", 1)] if unit.vehicle and len(unit.men) == 1 else []
    nature += [_("armour {armour}", armour=unit.armour)] if unit.armour or unit.vehicle else []
    attributes = ", ".join([*(str(TRAITS[trait]) for trait in unit.traits), *unit.notes])
    parts = (", ".join(nature), attributes, write_weapons(counted(unit.weapons)))
    return [plain(clip(part, 400)) for part in parts if part]


def _entries(skirmish: Skirmish, units: Sequence[Unit]) -> list[str]:
    """Three or more in a row that are alike share one."""
    parts = []
    for unit in units:
        (start, name, end), details = glance_parts(skirmish, unit), " · ".join(profile(unit))
        parts.append((start, name, f"{end}\n> {details}" if details else end))
    return folded(parts, least=3)


def _add_buttons(other: bool) -> list[Button]:
    labels = {"model": _("Add a model"), "team": _("Add a team"), "light": _("Add a vehicle")}
    return [Button(label, "squad.form", (kind, int(other), "")) for kind, label in labels.items()]


def squad_card(skirmish: Skirmish, side: int, page: int, user_id: int) -> Card:
    squad, other = skirmish.squads[side], side != skirmish.side_for(user_id)
    pages = chunks(_entries(skirmish, squad.units), _PAGE)
    shown, lines = Page.among(pages, page), [mention(skirmish.player(side))]
    if pages:
        lines = [f"{lines[0]} · {losses_line(squad.losses, squad.break_point)}", *shown.items]
        lines += footnotes([] if squad.agreed_break_point else [default_break_point()])
    else:
        lines.append(_("No units yet: `/squad add` or `/squad import`."))
    moves = [Button(_("Next page"), "squad.show", (side, shown.number + 1), "primary")] if len(pages) > 1 else []
    moves.append(Button(_("Other side"), "squad.show", (1 - side, 0)))
    moves += [Button(_("Export"), "squad.export", (side,))] if pages else []
    mine = skirmish.player(side) == user_id
    moves += [Button(_("Save for another game"), "squad.keep", (side,))] if pages and mine else []
    options = [unit_option(skirmish, unit) for unit in squad.units]
    return Card(
        plain(side_title(skirmish, side)),
        "\n".join(lines),
        footer=shown.label,
        rows=[Menu(_("Open a unit"), "squad.pick", options, (side,)), _add_buttons(other) if mine else [], moves],
    )


def unused_attributes(units: Sequence[Unit]) -> list[str]:
    """Says which attributes are only notes, in case one is a misspelling of an attribute that the bot acts on."""
    notes = list(dict.fromkeys(note for unit in units for note in unit.notes))[: 2 * MAX_NOTES]
    lines = [_("No test uses these attributes, so they are only notes: {notes}.", notes=Listed(map(plain, notes)))]
    for note in notes:
        nearest = TRAITS[TRAIT_NAMES.nearest(note)]
        if any(fold(name)[:4] == fold(note)[:4] for name in nearest.everywhere()):
            lines.append(_("For “{typed}”, did you mean “{nearest}”?", typed=plain(note), nearest=nearest))
    return [" ".join(lines)] if notes else []


def flat_bonuses(units: Sequence[Unit]) -> list[str]:
    """Says that a bare number is flat, because an earlier edition's tables write 2d6 as +2."""
    flat = any(one.bonus and not one.dice for unit in units for arm in unit.weapons for one in arm.bonuses)
    return [_("A bare number such as `+2` is a flat bonus. If your table means dice, write `2d6`.")] if flat else []


def weapon_notes(unit: Unit, typed: str) -> list[str]:
    """For a unit whose weapons were just typed anew."""
    return [*_within(map(str, read_typed_weapons(typed)[1]), _NOTES // 2), *flat_bonuses([unit])]


def list_notes(sheet: Sheet | None, entries: Sequence[ListedUnit]) -> list[str]:
    """All that was left out or assumed in reading a list, as far as it fits a reply."""
    units = [listed.unit for listed in entries]
    notes = [*(sheet.notes() if sheet else []), *unused_attributes(units)]
    notes += [*(str(remark) for listed in entries for remark in listed.remarks), *flat_bonuses(units)]
    if guessed := [plain(listed.unit.name) for listed in entries if listed.assumed]:
        notes.append(
            _(
                "Where crew or drive was missing I used the usual one, as shown: {names}. `/squad set` changes it.",
                names=Listed(guessed[:5]),
            )
        )
    return _within(notes, _NOTES)


def _within(notes: Iterable[str], size: int) -> list[str]:
    lines = [clip(note, 550) for note in dict.fromkeys(notes)]
    shown = [
        line for line, total in zip(lines, accumulate(len(line) + 3 for line in lines), strict=True) if total <= size
    ]
    if left := len(lines) - len(shown):
        shown.append(_.ngettext("{n} more note does not fit here.", "{n} more notes do not fit here.", left))
    return shown


def added_card(
    skirmish: Skirmish, user_id: int, added: Sequence[Unit], entries: Sequence[ListedUnit], sheet: Sheet | None
) -> Card:
    side = skirmish.side_of(added[0])
    notes, guessed = list_notes(sheet, entries), any(listed.assumed for listed in entries)
    if any(unit.type == "light" and unit.armoured for unit in added):
        notes.append(str(_LIGHT_ARMOUR))
    lines = _entries(skirmish, added)
    if sum(map(len, lines)) > 2150:
        lines = [glance(skirmish, unit) for unit in added]
    more = [Button(_("Edit"), "squad.edit", (added[0].id, ""), emoji="✏️")] if len(added) == 1 else []
    more += [Button(_("Save for another game"), "squad.keep", (side,)), Button(_("Status"), "game.status")]
    more += [] if skirmish.squads[1].user else [Button(_("Join"), "skirmish.join", style="success", emoji="⚔️")]
    crew = [_crew_menu(added[0])] if guessed and len(added) == 1 else []
    return Card(
        "➕ " + _.ngettext("{n} unit added", "{n} units added", len(added)),
        "\n".join([fitted(lines, 2200), *footnotes(notes)]),
        Tone.GOOD,
        author=side_title(skirmish, side),
        rows=[*crew, _add_buttons(side != skirmish.side_for(user_id)), more],
    )


def as_replacement(card: Card, game: Game, event: Event) -> Card:
    """The card of added units, when they took the place of the squad's list."""
    count = len(event.data["units"])
    title = "🔄 " + _.ngettext("Squad replaced: {n} unit", "Squad replaced: {n} units", count)
    rows = [*card.rows, [Button(_("Undo"), "game.undo", (event.seq,))]]
    text = "\n".join([*wiping(event), card.text])
    return telling_of_a_wipe(replace(card, title=title, text=text, rows=rows), game, event)


def telling_of_a_wipe(card: Card, game: Game, event: Event) -> Card:
    """The card, calling the opponent if its entry wiped a squad's damage."""
    if "wiped" not in event.data:
        return card
    others = [player for player in game.players if player != event.user_id]
    return replace(card, tone=Tone.WARNING, content=" ".join(map(mention, others)), ping=others)


def _crew_menu(unit: Unit) -> Menu:
    sizes = [Option(_.ngettext("{n} man", "{n} men", n), str(n)) for n in range(1, MAX_MEN + 1)]
    return Menu(_("Change its crew, now {n}", n=len(unit.men)), "squad.crew", sizes, (unit.id,))


def with_opening(card: Card, game: Game, *, started: bool) -> Card:
    """For a `/squad` command that also started the game, or joined it."""
    said = _("A skirmish has started in this channel.") if started else _("You have joined this channel's skirmish.")
    return with_fingerprint(replace(card, content=said), game)


def sources_card(saved: Sequence[str], other: int, template: Sequence[File]) -> Card:
    return Card(
        "📋 " + _("Import a list"),
        _(
            "Fill in the attached template, or use a spreadsheet of your own with the columns Name and TV. "
            "It can be CSV or xlsx, with up to {units} units and 1 MB. The template's numbers are only examples.",
            units=MAX_UNITS,
        ),
        Tone.INFO,
        files=template,
        rows=[
            Menu(_("Use one of your saved lists"), "squad.load", [Option(name, name) for name in saved], (other,)),
            [Button(_("Upload or paste a list"), "squad.upload", (other,), "primary")],
        ],
    )


def replace_card(units: int, draft: str, notes: Sequence[str], harmed: int = 0, losses: int = 0) -> Card:
    question = _.ngettext(
        "It has {n} unit. Should the new list join it or replace it?",
        "It has {n} units. Should the new list join them or replace them?",
        units,
    )
    if harmed or losses:
        question += "\n" + _(
            "**Replacing it wipes its damage** (units marked: {units}; losses: {losses}), and your opponent is told.",
            units=harmed,
            losses=losses,
        )
    return Card(
        "⚠️ " + _("That squad already has units"),
        "\n".join([question, *footnotes(notes)]),
        Tone.WARNING,
        rows=[
            [
                Button(_("Add to the squad"), "squad.settle", (draft, 0), "primary"),
                Button(_("Replace the squad"), "squad.settle", (draft, 1), "danger"),
                Button(_("Cancel"), "dismiss"),
            ]
        ],
    )


def upload_form(other: bool) -> Form:
    inputs = [
        Input("file", _("CSV or xlsx file"), "file", required=False),
        Input("rows", _("Or paste the rows, headers first"), "paragraph", required=False, max_length=4000),
    ]
    return Form(_("Import a list"), "squad.uploaded", inputs, (int(other),))


def exported_card(files: Sequence[File]) -> Card:
    return Card(text=_("The list, without its damage. `/squad import` reads either file."), files=files)


def save_form(side: int, squad_name: str) -> Form:
    name = Input("name", _("Name of the list"), value=squad_name, max_length=MAX_NAME)
    return Form(_("Save for another game"), "squad.save", [name], (side,))


def saved_card(name: str, *, replaced: bool) -> Card:
    lines = [_("Bring it into any game, unharmed, with `/squad import`.")]
    lines += [_("It replaces your earlier list of that name.")] if replaced else []
    return Card("💾 " + _("Saved as {name}", name=plain(name)), " ".join(lines), Tone.GOOD)


def deleted_card(name: str) -> Card:
    return Card(text=_("Your saved list {name} is deleted.", name=plain(name)))
