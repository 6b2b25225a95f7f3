"""A player's private plan for the Movement step: its orders, typed or tapped, and the move that they make."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from zlib import crc32

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.mapping import team_of
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.platoons import MAX_FORCE_TEAMS, RADII, Platoon, Team
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import pathing
from bot.games.missions.rules.turn.going import Going
from bot.games.missions.rules.turn.move_advice import advice
from bot.games.missions.rules.turn.move_orders import MoveOrder, Where, as_moves, movable
from bot.games.missions.rules.turn.moving import MoveForce, PlatoonMove
from bot.i18n import Domain, Text
from bot.markup import plain, quote, tidy
from bot.matching import Names, could_be
from bot.rules.caching import cached_for_each_state
from bot.tabletop.rules.grid import Direction, read_direction
from bot.tabletop.rules.model import Feature, Piece
from bot.tabletop.rules.naming import Finder, Thing, groups
from bot.tabletop.rules.reading import Reader, legs
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("movement")

ORDER_NAMES: dict[tuple[Where, int], Text] = {
    ("stay", 0): _.lazy("Stay"),
    ("dig-in", 0): _.lazy("Dig in"),
    ("back", 0): _.lazy("Fall back"),
    ("somewhere", Going.OPEN): _.lazy("Move"),
    ("somewhere", Going.DIFFICULT): _.lazy("Difficult going"),
    ("somewhere", Going.VERY_DIFFICULT): _.lazy("Very difficult going"),
}
_ALIASES: dict[tuple[Where, int], tuple[str, ...]] = {
    ("stay", 0): ("hold", "halt", "quieto", "quietos", "quiet", "quiets", "alto", "quedar-se"),
    ("dig-in", 0): ("dig", "cavar", "atrincherar", "atrinxerar", "atrinxerar-se"),
    ("back", 0): ("back", "retreat", "atrás", "enrere", "replegar-se"),
    ("somewhere", Going.OPEN): ("moved", "moves", "mueve", "moure"),
    ("somewhere", Going.DIFFICULT): ("difficult", "bog", "difícil"),
    ("somewhere", Going.VERY_DIFFICULT): ("very difficult", "muy difícil", "molt difícil"),
}
_DOUBLE = re.compile(r"\b(?:(?:at the |al? )?dou?ble|(?:a )?paso ligero|(?:a )?pas lleuger)\b", re.I)
_FACING = re.compile(
    r"\b(?:fac(?:e|ing)|turn|mira(?:ndo|nt)?|gira|encara)\s+(?:(?:to|al?|cap al?|hacia(?: el)?)\s+)?(.+)$", re.I
)
_NO_MAP_ADVICE = _.lazy("With no map, write `move`, `double`, `dig in`, `difficult` or `very difficult`.")


@dataclass(frozen=True, slots=True)
class MovePlan:
    """It is kept in a draft, and worked out afresh from the table whenever it is shown."""

    orders: tuple[MoveOrder, ...] = ()
    advised: bool = False
    """The bot proposes a move for each platoon that has no order."""

    def order_for(self, platoon: int) -> MoveOrder | None:
        return next((each for each in self.orders if (each.platoon, each.team) == (platoon, None)), None)

    def with_orders(self, orders: Sequence[MoveOrder]) -> "MovePlan":
        """An order for a whole platoon replaces its teams' earlier ones too."""
        given = {(each.platoon, each.team) for each in orders}
        kept = (each for each in self.orders if not given & {(each.platoon, None), (each.platoon, each.team)})
        return replace(self, orders=(*kept, *orders))


PROPOSAL = MovePlan(advised=True)


@dataclass(frozen=True, slots=True)
class Planned:
    order: MoveOrder
    move: PlatoonMove | None
    advised: bool = False


@cached_for_each_state(4, 4)
def work_out(table: MissionTable, seat: int, plan: MovePlan) -> Sequence[Planned]:
    ids = {each.id for each in movable(table, seat)}
    orders = [each for each in plan.orders if each.platoon in ids]
    planned = [Planned(*pair) for pair in zip(orders, as_moves(table, seat, orders), strict=True)]
    if plan.advised and table.tabletop:
        after = pathing.placed(table, seat, (path for each in planned if each.move for path in each.move.paths))
        planned += (Planned(*pair, advised=True) for pair in advice(after, seat, {each.platoon for each in orders}))
    return planned


def force_move(planned: Iterable[Planned]) -> MoveForce:
    return MoveForce(tuple(each.move for each in planned if each.move))


def checksum(move: MoveForce) -> int:
    """By which a button knows that it still sends what its player saw."""
    return crc32(repr(move).encode())


def heading_of(direction: Direction) -> int:
    return pathing.bearing((0, 0), (direction.across, direction.down))


@cache
def _words() -> Names[tuple[Where, int]]:
    return Names({key: [name, *_ALIASES[key]] for key, name in ORDER_NAMES.items()})


def _who(table: MissionTable, seat: int, typed: str) -> tuple[Platoon, Team | None]:
    roster = table.forces[seat].roster
    named: dict[tuple[int, int | None], tuple[Platoon, Team | None]] = {
        (each.id, None): (each, None) for each in roster
    }
    platoons = set(named)
    named |= {(each.id, team.id): (each, team) for each in roster if each.teams[1:] for team in each.alive}
    names = Names({key: [(team or platoon).name] for key, (platoon, team) in named.items()})
    key = names.read(
        typed,
        lambda near: _.lazy(
            "You have no platoon called “{typed}”. Did you mean {name}?",
            typed=quote(typed),
            name=quote(names.title(near)),
        ),
        lambda fitting: could_be(typed, [quote(names.title(each)) for each in fitting]),
        first_among=[platoons],
    )
    if named[key][0] not in movable(table, seat):
        raise Refusal(_.lazy("**{name}** is not on the table.", name=plain(named[key][0].name)))
    return named[key]


def _reader(table: MissionTable, seat: int) -> Reader | None:
    """A name that fits several things means the enemy's platoon."""
    if (shown := MISSION.table(table)) is None:
        return None
    enemies = [each for each in shown.pieces if each.seat != seat]
    things: list[Thing] = [*shown.pieces, *groups(shown.pieces), *shown.features]
    aliases = {each.id: each.aliases for each in MISSION.figures(table)}
    return Reader(
        shown, Finder(shown, things, [*(each for each in enemies if not each.group), *groups(enemies)], aliases)
    )


def _on_the_map(
    table: MissionTable, seat: int, reader: Reader, order: MoveOrder, teams: list[Team], typed: str
) -> MoveOrder:
    if direction := read_direction(typed):
        return replace(order, where="heading", number=heading_of(direction))
    stated = reader.stated_length(typed) is not None
    if stated or len(legs(typed)) > 1:
        start = pathing.centre_of(pathing.positions(table, seat, teams).values())
        route = reader.path(Piece("p0", "", seat, start, RADII[teams[0].kind] * scale_of(reader.table)), typed)
        return replace(order, where="exactly" if stated else "route", points=route)
    place = reader.destination(typed)
    if isinstance(place, Feature) and (TERRAIN_KINDS[place.kind].cover or not place.linear):
        return replace(order, where="cover", number=place.id)
    if isinstance(place, Piece) and place.seat == 1 - seat and (found := team_of(table, place)):
        return replace(order, where="enemy", number=found[0].id)
    return replace(order, where="point", points=(reader.centre(place),))


def _facing(table: MissionTable, seat: int, reader: Reader | None, teams: list[Team], typed: str) -> int:
    if reader is None:
        raise Refusal(_NO_MAP_ADVICE)
    if direction := read_direction(typed):
        return heading_of(direction)
    return pathing.bearing(pathing.centre_of(pathing.positions(table, seat, teams).values()), reader.point(typed))


def _order(table: MissionTable, seat: int, reader: Reader | None, who: str, typed: str) -> MoveOrder:
    platoon, team = _who(table, seat, who)
    teams = [team] if team else list(platoon.alive)
    if reader and not pathing.positions(table, seat, teams):
        raise Refusal(_.lazy("**{name}** is not on the table.", name=plain(teams[0].name)))
    order = MoveOrder(platoon.id, team=team.id if team else None)
    if not (reader and reader.names.exactly(typed)):
        typed, doubles = _DOUBLE.subn(" ", typed)
        order = replace(order, double=bool(doubles))
        if turn := _FACING.search(typed):
            order = replace(order, facing=_facing(table, seat, reader, teams, turn[1].strip(" ,;")))
            typed = typed[: turn.start()]
    typed = tidy(typed).strip(" ,;")
    where, number = _words().find(typed) or (None, 0)
    if where == "dig-in":
        return MoveOrder(platoon.id, where)
    if reader is None:
        if typed and where is None:
            raise Refusal(_NO_MAP_ADVICE)
        return replace(order, where="stay" if where == "stay" else "somewhere", number=number)
    if where == "somewhere" or (order.double and not typed):
        raise Refusal(_.lazy("Say where it goes, such as `H5`, `NE` or `Objective 1`."))
    if where or not typed:
        return replace(order, where=where or "stay")
    return _on_the_map(table, seat, reader, order, teams, typed)


def read_orders(table: MissionTable, seat: int, text: str) -> list[MoveOrder]:
    """A form with `Panzers: H5` on each line. A line with nothing after its colon is passed over."""
    reader, orders = _reader(table, seat), dict[tuple[int, int | None], MoveOrder]()
    for line in [each for each in map(tidy, text.splitlines()) if each][: 2 * MAX_FORCE_TEAMS]:
        who, colon, typed = (part.strip() for part in line.rpartition(":"))
        if not (colon and who):
            raise Refusal(_.lazy("“{line}” needs a platoon, a colon and its order.", line=quote(line)))
        if not typed:
            continue
        try:
            order = _order(table, seat, reader, who, typed)
        except Refusal as refusal:
            raise refusal.reworded(_.lazy("“{line}”: {problem}", line=quote(line), problem=refusal.text)) from None
        if (order.platoon, order.team) in orders:
            raise Refusal(_.lazy("**{name}** has two orders. Give each team one.", name=quote(who)))
        orders[order.platoon, order.team] = order
    if not orders:
        raise Refusal(_.lazy("No line has an order. Write one after a platoon's colon."))
    return list(orders.values())
