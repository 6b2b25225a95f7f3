"""The private panel that proposes where objectives and platoons go, and what is told of their placing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.table.controls import play_button
from bot.games.missions.present.turn.navigation import step_row
from bot.games.missions.present.turn.words import Told, platoon_name
from bot.games.missions.rules.map.objectives import objective_name, objectives
from bot.games.missions.rules.table.platoons import Location, Platoon
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import deploy
from bot.games.missions.rules.turn.beats import Beat
from bot.games.missions.rules.turn.deploy import Deploy, ObjectivePlaced, Placed
from bot.i18n import Domain, Listed
from bot.markup import plain
from bot.present.card import Button, Card, Menu, Option, Picture, Row
from bot.rules.dice.source import ScriptedDice
from bot.tabletop.present.picture import table_picture
from bot.tabletop.rules.model import Point

_ = Domain("battle")

PROPOSED = "proposed"
_PARTS = {
    "tl": (_.lazy("Top left"), 1, 1),
    "t": (_.lazy("Top centre"), 3, 1),
    "tr": (_.lazy("Top right"), 5, 1),
    "l": (_.lazy("Middle left"), 1, 3),
    "c": (_.lazy("Centre of the table"), 3, 3),
    "r": (_.lazy("Middle right"), 5, 3),
    "bl": (_.lazy("Bottom left"), 1, 5),
    "b": (_.lazy("Bottom centre"), 3, 5),
    "br": (_.lazy("Bottom right"), 5, 5),
}
"""With the middle of each, in sixths of the table."""
_COMING = {
    Location.RESERVE: _.lazy("🚚 {name} comes on from reserve in {square}."),
    Location.AMBUSH: _.lazy("🌲 {name} springs its ambush in {square}."),
}
_POSTS = {Location.RESERVE: _.lazy("From reserve"), Location.AMBUSH: _.lazy("From ambush")}


def placed(beat: Placed) -> Told:
    line = _COMING.get(beat.came_from, _.lazy("📍 {name} deploys in {square}."))
    return Told([str(line.format(name=platoon_name(beat.who), square=beat.square))])


def objective_placed(beat: ObjectivePlaced) -> Told:
    return Told(["🚩 " + _("**{name}** goes in {square}.", name=objective_name(beat.number), square=beat.square)])


@dataclass(frozen=True, slots=True)
class Adjustment:
    """What a player has changed in the proposal. It fits in a control's id."""

    platoons: int = 0
    """A bit for each place in the roster. With none, those that are due."""
    where: str = PROPOSED

    def picking(self, table: MissionTable, seat: int, ids: Sequence[str]) -> "Adjustment":
        roster = enumerate(table.forces[seat].roster)
        return replace(self, platoons=sum(1 << place for place, each in roster if str(each.id) in ids))


def _aims(table: MissionTable) -> dict[str, tuple[str, Point]]:
    shown = table.tabletop
    assert shown is not None
    markers = ((each, shown.piece(each.id)) for each in objectives(table))
    return {
        **{each.id: (_("Near {name}", name=objective_name(each.number)), piece.at) for each, piece in markers if piece},
        **{key: (str(name), (shown.width * x / 6, shown.height * y / 6)) for key, (name, x, y) in _PARTS.items()},
    }


def _picked(table: MissionTable, seat: int, asked: Adjustment) -> list[int] | None:
    """Where nothing is due, the first platoon that may come on."""
    if asked.platoons:
        return [each.id for place, each in enumerate(table.forces[seat].roster) if asked.platoons >> place & 1]
    return None if deploy.is_owed(table, seat) else [each.id for each in deploy.placeable(table, seat)[:1]]


def proposal(table: MissionTable, seat: int, asked: Adjustment) -> Deploy:
    aim = _aims(table).get(asked.where)
    return deploy.propose(table, seat, _picked(table, seat, asked), aim[1] if aim else None)


def _preview(before: MissionTable, after: MissionTable) -> Picture:
    shown = MISSION.table(after)
    assert shown is not None
    trails = [each for each in shown.trails if each.what == "placed" and not before.placed(each.piece)]
    return table_picture(shown, trails=trails, side_names=MISSION.side_names(after))


def _line(beat: Beat) -> str:
    assert isinstance(beat, Placed | ObjectivePlaced)
    name = platoon_name(beat.who) if isinstance(beat, Placed) else f"**{objective_name(beat.number)}**"
    return f"{name} → {beat.square}"


def _menus(table: MissionTable, seat: int, asked: Adjustment, waiting: Sequence[Platoon], going: set[int]) -> list[Row]:
    args = (seat, asked.platoons, asked.where)
    names = {PROPOSED: _("Where I propose"), **{key: name for key, (name, _at) in _aims(table).items()}}
    places = [Option(name, key, selected=key == asked.where) for key, name in names.items()]
    platoons = [
        Option(each.name, str(each.id), str(_POSTS.get(each.post, "")) or None, selected=each.id in going)
        for each in waiting
    ]
    which = Menu(_("Which platoons?"), "mission.deploy-which", platoons, args, 1, len(platoons))
    return [*([which] if len(waiting) > 1 else []), Menu(_("Where?"), "mission.deploy-where", places, args)]


def panel(table: MissionTable, seat: int, asked: Adjustment = Adjustment()) -> Card:
    move, waiting = proposal(table, seat, asked), deploy.placeable(table, seat)
    after, beats = move.play(table, seat, ScriptedDice(())) if move.platoons or move.objectives else (table, [])
    lines, going = list(map(_line, beats)), {each.platoon for each in move.platoons}
    picked = _picked(table, seat, asked) or ()
    if left := [f"**{plain(each.name)}**" for each in waiting if each.id in picked and each.id not in going]:
        lines.append(
            "⚠️ " + _("Left out, for want of legal room or because no more are due: {names}.", names=Listed(left))
        )
    elif not beats:
        lines.append("⚠️ " + _("I find no legal room. Put the teams down by hand with `/map place`."))
    rows = _menus(table, seat, asked, waiting, going) if waiting else []
    confirm = Button(_("Place as shown"), "mission.deployed", (seat, asked.platoons, asked.where), "success", "📍")
    rows.append([confirm] if beats else [])
    if table.battle and table.battle.played:
        rows.append(step_row(table, "start"))
    footer = _("Only you see this. For exact spots use /map place.")
    title = _("Reserves and ambushes") if table.battle else _("Proposed deployment")
    return Card(f"🪖 {title}", "\n".join(lines), footer=footer, picture=_preview(table, after), rows=rows)


def before_the_start(table: MissionTable) -> Card:
    """For a player who has placed platoons before starting their turn."""
    assert table.battle is not None
    return Card(text=_("They are on the table."), rows=[[play_button(table.battle)]])
