"""A player's private panel for laying a bombardment, and how a planned one reads in the shooting step."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.turn import salvos
from bot.games.missions.present.turn.words import PHASE_NAMES, team_names
from bot.games.missions.rules.map.template import half_side
from bot.games.missions.rules.table.platoons import Platoon, piece_id
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn.bombardment import Bombardment, aimed_at, batteries, lay_of, worked_out
from bot.games.missions.rules.turn.gunnery import Barrage, Lay, NumbersNeeded, guns_of
from bot.games.missions.rules.turn.salvo import Caught, Key, chances_of_harm
from bot.i18n import Domain, percent
from bot.markup import clip, plain
from bot.present.card import DESCRIPTION_SIZE, MENU_SIZE, Button, Card, Form, Input, Menu, Option, Picture, Row, Tone
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.picture.overlay import Intent, Overlay
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import Piece

_ = Domain("artillery")


def open_button() -> Button:
    return Button(_("Bombard"), "artillery.open", emoji="💣")


def _of_side(barrage: Barrage, seat: int) -> list[Caught]:
    return [each for each in barrage.caught if each.who and each.who.seat == seat]


def _place(table: MissionTable, lay: Lay, target: Platoon | None) -> str:
    """Plain text."""
    square = square_name(table.tabletop, lay.at) if table.tabletop and lay.at else ""
    return " · ".join(filter(None, (target.name if target else "", square)))


def _summary(seat: int, lay: Lay, barrage: Barrage) -> str:
    """Plain text."""
    enemies, friends = _of_side(barrage, 1 - seat), sum(each.count for each in _of_side(barrage, seat))
    count = sum(each.count for each in enemies)
    parts = [_("Smoke") if lay.smoke else _.ngettext("{n} team", "{n} teams", count)]
    parts += ["⚠️ " + _.ngettext("{n} friend", "{n} friends", friends)] if friends else []
    return " · ".join([*parts, salvos.short_odds(barrage.salvo, enemies)])


def plan_line(table: MissionTable, seat: int, move: Bombardment) -> str:
    lay, barrage = worked_out(table, seat, move)
    between = f"**{plain(lay.battery.name)}** → {plain(_place(table, lay, barrage.target))}"
    return f"{salvos.icon(smoke=move.smoke)} {between}: {_summary(seat, lay, barrage)}"


def option(table: MissionTable, seat: int, move: Bombardment) -> tuple[str, str]:
    """A menu's label and description."""
    lay, barrage = worked_out(table, seat, move)
    return f"{lay.battery.name} → {_place(table, lay, barrage.target)}", _summary(seat, lay, barrage)


def intent(table: MissionTable, seat: int, move: Bombardment) -> Intent | None:
    """Its template, if it is laid on a map. For a battery that is not, the line comes from no gun."""
    lay, shown = lay_of(table, seat, move), MISSION.table(table)
    if lay.at is None or shown is None:
        return None
    guns = (shown.piece(piece_id(seat, team)) for team in (*guns_of(lay.battery), *lay.battery.alive))
    gun = next(filter(None, guns), None) or Piece("off-map", lay.battery.name, seat, lay.at)
    return Intent(gun, "template", (gun.at, lay.at), radius=half_side(shown))


def _picture(table: MissionTable, seat: int, move: Bombardment) -> Picture | None:
    if (shown := MISSION.table(table)) is None:
        return None
    planned = intent(table, seat, move) if move.at or move.target else None
    around = planned.path[-1] if planned else None
    overlay = Overlay([planned] if planned else ())
    return table_picture(shown, around=around, side_names=MISSION.side_names(table), overlay=overlay)


def odds_lines(table: MissionTable, seat: int, move: Bombardment) -> list[str]:
    """With what speaks against it. Raises a `Refusal` for one that cannot be fired."""
    lay, barrage = worked_out(table, seat, move)
    lines = [f"**{plain(lay.battery.name)}** → {plain(_place(table, lay, barrage.target))}"]
    lines += [f"⚠️ {each}" for each in move.objections(table, seat)]
    if friends := _of_side(barrage, seat):
        names = team_names(team for each in friends for team in each.teams)
        chance = percent(chances_of_harm(barrage.salvo, friends, "destroyed")[0])
        lines.append(
            "⚠️ " + _("Your own {teams} would be under it: **{chance}** to lose any.", teams=names, chance=chance)
        )
    modifiers = () if "ranging" in move.given else barrage.modifiers
    lines += salvos.odds_lines(barrage.salvo, _of_side(barrage, 1 - seat), table.house, modifiers)
    if barrage.assumed:
        lines.append("-# " + _("Where no skill was given, I took Trained."))
    if move.smoke and lay.at is None:
        lines.append("-# " + _("With no map, put the smoke on your table yourselves."))
    return lines


def _target_option(table: MissionTable, seat: int, move: Bombardment, target: Platoon) -> Option:
    try:
        laid = aimed_at(table, seat, table.platoon(seat, move.shooter), target)
        laid = replace(laid, smoke=move.smoke)
        against = laid.objections(table, seat)
        said = f"⚠️ {against[0]}".replace("**", "") if against else _summary(seat, *worked_out(table, seat, laid))
    except NumbersNeeded as needed:
        said = salvos.still_needed(needed.keys)
    return Option(target.name, str(target.id), clip(said, DESCRIPTION_SIZE), target.id == move.target)


def _menus(table: MissionTable, seat: int, move: Bombardment, draft: str, counted: Platoon | None) -> list[Row]:
    guns = [Option(each.name, str(each.id), selected=each.id == move.shooter) for each in batteries(table, seat)]
    targets = [_target_option(table, seat, move, each) for each in fielded(table, 1 - seat)]
    counts = [
        Option(_.ngettext("{n} team under it", "{n} teams under it", n), str(n), selected=n == move.given.get("teams"))
        for n in range(1, min(len(counted.alive), MENU_SIZE) + 1 if counted and not move.smoke else 0)
    ]
    return [
        Menu(_("Which battery?"), "artillery.battery", guns if len(guns) > 1 else (), (draft,)),
        Menu(_("At which platoon?"), "artillery.target", targets, (draft,)),
        Menu(_("How many teams are under the template?"), "artillery.teams", counts, (draft,)),
    ]


def _switch(name: str, draft: str, what: str, *, on: bool) -> Button:
    return Button(name, "artillery.switch", (draft, what), emoji="✅" if on else "⬜")


def panel(table: MissionTable, seat: int, move: Bombardment, draft: str) -> Card:
    fire = Button(_("Fire smoke") if move.smoke else _("Bombard"), "artillery.fire", (draft,), "primary")
    numbers, first = Button(_("Numbers"), "artillery.numbers", (draft,), emoji="✏️"), list[Button]()
    try:
        lines, first = odds_lines(table, seat, move), [fire, numbers]
    except NumbersNeeded as needed:
        lines, first = [salvos.still_needed(needed.keys)], [replace(numbers, style="primary")]
    except Refusal as refusal:
        lines = [str(refusal.text)]
    target = None if move.target is None else table.platoon(1 - seat, move.target)
    counted = target if target and not table.on_map(1 - seat, target) else None
    switches = [_switch(_("Smoke"), draft, "smoke", on=move.smoke)]
    if counted:
        switches.append(_switch(_("Concealed"), draft, "concealed", on=move.concealed))
        switches.append(_switch(_("In bulletproof cover"), draft, "bulletproof", on=move.bulletproof))
    last = [Button(_("Aim at a square"), "artillery.where", (draft,), emoji="📍")] if table.tabletop else []
    last.append(Button(str(PHASE_NAMES["shooting"]), "phase.panel", ("shooting",), emoji="🎯"))
    return Card(
        f"{salvos.icon(smoke=move.smoke)} {_('Bombardment')}",
        "\n".join(lines),
        Tone.INFO,
        author=table.platoon(seat, move.shooter).name,
        footer=str(salvos.OURS),
        picture=_picture(table, seat, move),
        rows=[*_menus(table, seat, move, draft, counted), [*first, *switches], last],
    )


def numbers_form(table: MissionTable, seat: int, move: Bombardment, draft: str) -> Form:
    """What is missing comes first, and then whatever bears on this target."""
    needed: Sequence[Key] = ()
    keys: list[Key] = ["ranging", "skill", "guns"]
    own: dict[Key, int] = {}
    try:
        barrage = worked_out(table, seat, move)[1]
    except NumbersNeeded as missing:
        needed = missing.keys
    else:
        own = dict(barrage.own)
        if any(each.defence.armoured for each in barrage.caught):
            keys = ["ranging", "guns", "armour", "anti_tank", "firepower"]
        else:
            keys = ["ranging"] if move.smoke else [*keys, "save", "firepower"]
    keys = list(dict.fromkeys([*needed, *keys]))
    return salvos.numbers_form(keys, needed, move.given, own, "artillery.numbered", (draft,))


def place_form(draft: str) -> Form:
    hint = _("A square (H5), a ninth of one (H5.7), a point (30/18) or a name")
    field = Input("at", _("The template's centre"), description=hint, max_length=60)
    return Form(_("Aim at a square"), "artillery.aimed", [field], (draft,))
