"""A sensible move for a whole force: hold the objectives that would lose the game, and take one that would win it.

It reads only what is on the map, and rolls no die. Distances are in inches.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist, inf

from bot.games.missions.rules.map import objectives, stations
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.procedure import Goal, Side
from bot.games.missions.rules.table.platoons import VEHICLES, Platoon, Role, TeamKind, is_pinned
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import pathing, sight
from bot.games.missions.rules.turn.going import moves_of, slowed_by_night
from bot.games.missions.rules.turn.move_orders import MoveOrder, as_move, movable
from bot.games.missions.rules.turn.moving import MoveForce, PlatoonMove, diggers, has_dug
from bot.tabletop.rules.ground import features_at
from bot.tabletop.rules.model import Point

_ON_IT = 5
"""From the middle of a team to that of an objective, with which it is surely within 4″."""
_CONTESTING = 6
_PRESSING, _THREAT = 10, 20
"""An enemy this near an objective could be on it in a turn, or in two."""
_IN_SUPPORT = 12
_SAFE_TO_DOUBLE = {False: 32, True: 56}
"""From the nearest enemy, on foot and for vehicles."""
_PRESS_ON, _ALL_IN = 5, 9
"""The turns from which tanks no longer halt to fire, and from which guns and spare defenders go forward too."""


def _winning(table: MissionTable, side: Side) -> list[Point]:
    """The objectives by which this side could win."""
    wanted = (each for each in objectives.objectives(table) if stations.is_to_take(table, side, each))
    return [piece.at for each in wanted if (piece := pathing.map_of(table).piece(each.id))]


def _reach(platoon: Platoon) -> int:
    """Of its longest weapon but artillery."""
    weapons = (weapon for each in platoon.profiles for weapon in each.weapons if weapon.kind != "artillery")
    return max((weapon.reach for weapon in weapons), default=0 if platoon.profiles else 24)


def _fights(platoon: Platoon) -> bool:
    """Whether it is of the troops that take ground."""
    kinds = {team.kind for team in platoon.alive}
    return bool(kinds & {TeamKind.INFANTRY, TeamKind.TANK}) and not platoon.is_battery


@dataclass(frozen=True)
class _Situation:
    table: MissionTable
    seat: int

    @cached_property
    def platoons(self) -> list[Platoon]:
        return movable(self.table, self.seat)

    @cached_property
    def spots(self) -> dict[int, list[Point]]:
        return {each.id: [*pathing.positions(self.table, self.seat, each.alive).values()] for each in self.platoons}

    @cached_property
    def enemies(self) -> list[tuple[Platoon, Point]]:
        foe = 1 - self.seat
        roster = self.table.forces[foe].roster
        return [(each, at) for each in roster for at in pathing.positions(self.table, foe, each.alive).values()]

    @cached_property
    def to_take(self) -> list[Point]:
        return _winning(self.table, self.table.side_of(self.seat))

    @cached_property
    def to_hold(self) -> list[Point]:
        return [at for at in _winning(self.table, self.table.side_of(self.seat).other) if at not in self.to_take]

    @property
    def turn(self) -> int:
        return self.table.battle.turn if self.table.battle else 0

    def apart(self, one: Point, other: Point) -> float:
        return dist(one, other) / scale_of(pathing.map_of(self.table))

    def distance(self, platoon: Platoon, at: Point) -> float:
        return min(self.apart(each, at) for each in self.spots[platoon.id])

    def enemies_near(self, at: Point, within: float) -> list[tuple[Platoon, Point]]:
        return [each for each in self.enemies if self.apart(each[1], at) <= within]

    def nearest_enemy(self, platoon: Platoon, among: Sequence[tuple[Platoon, Point]]) -> tuple[Platoon, Point] | None:
        middle = pathing.centre_of(self.spots[platoon.id])
        return min(among, key=lambda each: dist(each[1], middle), default=None)

    @cached_property
    def garrisons(self) -> dict[int, Point]:
        """A platoon for each objective to hold, infantry for choice. A side that must also attack spares no tanks."""
        free = [each for each in self.platoons if each.role is not Role.INDEPENDENT]
        free = [each for each in free if any(team.kind is not TeamKind.TRANSPORT for team in each.alive)]
        posts = dict[int, Point]()

        def cost(platoon: Platoon, at: Point) -> float:
            pace = max(moves_of(platoon, team)[0] for team in platoon.alive)
            way = max(self.distance(platoon, at) - _ON_IT, 0)
            turns = way / pace if pace else inf if way else 0
            costly = 2 * platoon.has(TeamKind.TANK) + (platoon.role is Role.WARRIOR)
            return turns + (3 * (not _fights(platoon)) * bool(way)) + costly * (2 if self.to_take else 1)

        wanted = list(self.to_hold)
        while wanted and free:
            platoon, at = min(((each, at) for each in free for at in wanted), key=lambda pair: cost(*pair))
            free.remove(platoon)
            wanted.remove(at)
            if not self.to_take or not _fights(platoon) or any(map(_fights, free)):
                posts[platoon.id] = at
        return posts

    @cached_property
    def targets(self) -> dict[int, Point]:
        """All make for the objective that is easiest to take, but for a mission that needs every one."""
        free = [each for each in self.platoons if each.id not in self.garrisons]
        force = [each for each in free if _fights(each)] or free
        if not (force and self.to_take):
            return {}

        def cost(at: Point) -> float:
            way = sum(self.distance(each, at) for each in force) / len(force)
            return way + len(self.enemies_near(at, _IN_SUPPORT))

        targets = dict.fromkeys((each.id for each in free), min(self.to_take, key=cost))
        if any(each.goal is Goal.EVERY_OBJECTIVE for each in self.table.procedure.endings):
            for at in sorted(self.to_take, key=cost) * len(force):
                if platoon := min(force, key=lambda each: self.distance(each, at), default=None):
                    targets[platoon.id] = at
                    force.remove(platoon)
        return targets

    @cached_property
    def falling(self) -> list[Point]:
        """The objectives to hold on which the enemy stands unopposed."""
        held = [at for at in self.to_hold if any(self.distance(each, at) <= _ON_IT for each in self.platoons)]
        return [at for at in self.to_hold if at not in held and self.enemies_near(at, _CONTESTING)]

    def rescue(self, platoon: Platoon) -> MoveOrder | None:
        """Whatever can reach such an objective goes there, at the double if it must, since the game hangs on it."""
        if not self.falling or self.garrisons.get(platoon.id) not in (None, *self.falling):
            return None
        at = min(self.falling, key=lambda each: self.distance(platoon, each))
        way = self.distance(platoon, at) - _ON_IT
        usual, rough = (min(moves_of(platoon, team)[going] for team in platoon.alive) for going in (0, 1))
        double = way > rough and not slowed_by_night(self.table, self.seat)
        in_reach = way <= usual * (self.table.house.double_move if double else 1)
        return MoveOrder(platoon.id, "point", points=(at,), double=double) if in_reach else None

    def has_a_target(self, platoon: Platoon, *, armour: bool) -> bool:
        """Whether half of its teams see an enemy in range."""
        foes = (team for each in self.table.forces[1 - self.seat].roster for team in each.manned)
        wanted = [team for team in foes if team.kind is TeamKind.TANK or not armour]
        found = sight.sights(self.table, self.seat, platoon.manned, wanted, _reach(platoon))
        return 2 * len({viewer for (viewer, _target), each in found.items() if each.seen}) >= len(platoon.manned)

    def stand(self, platoon: Platoon) -> MoveOrder:
        """It digs in, unless the enemy is so near that it had better fire."""
        foe = self.nearest_enemy(platoon, self.enemies)
        pressed = foe and self.distance(platoon, foe[1]) <= _IN_SUPPORT and not any(map(is_pinned, platoon.alive))
        busy = platoon.is_battery or (not _fights(platoon) and self.has_a_target(platoon, armour=True))
        return MoveOrder(platoon.id, "dig-in" if diggers(platoon) and not (pressed or busy) else "stay")

    def go(self, platoon: Platoon, at: Point) -> MoveOrder:
        foe = self.nearest_enemy(platoon, self.enemies)
        safe = foe is None or self.distance(platoon, foe[1]) > _SAFE_TO_DOUBLE[platoon.has(*VEHICLES)]
        return MoveOrder(platoon.id, "point", points=(at,), double=safe and not slowed_by_night(self.table, self.seat))

    def close_on(self, platoon: Platoon, among: Sequence[tuple[Platoon, Point]]) -> MoveOrder:
        foe = self.nearest_enemy(platoon, among)
        return MoveOrder(platoon.id, "enemy", foe[0].id) if foe else self.stand(platoon)

    def attack(self, platoon: Platoon, at: Point) -> MoveOrder:
        way, holders = self.distance(platoon, at), self.enemies_near(at, _CONTESTING)
        if way <= _ON_IT and not holders:
            return self.stand(platoon)
        if not _fights(platoon) and self.turn < _ALL_IN and not self.is_afloat(platoon):
            near = platoon.is_battery or way <= _IN_SUPPORT or self.has_a_target(platoon, armour=False)
            return self.stand(platoon) if near else self.go(platoon, at)
        duel = platoon.has(TeamKind.TANK) and self.turn < _PRESS_ON and (holders or way > 2 * _IN_SUPPORT)
        if duel and not self.is_afloat(platoon) and self.has_a_target(platoon, armour=True):
            return self.stand(platoon)
        return self.close_on(platoon, holders) if holders and way <= _IN_SUPPORT else self.go(platoon, at)

    def is_afloat(self, platoon: Platoon) -> bool:
        shown = pathing.map_of(self.table)
        return any(each.kind in ("sea", "surf") for at in self.spots[platoon.id] for each in features_at(shown, at))

    def defend(self, platoon: Platoon) -> MoveOrder:
        """For a platoon that is no objective's garrison."""
        if platoon.is_battery or not self.to_hold:
            return self.stand(platoon)
        threatened = [at for at in self.to_hold if self.enemies_near(at, _THREAT)]
        pressed = [at for at in threatened if self.enemies_near(at, _PRESSING)]
        post = min(pressed or threatened or self.to_hold, key=lambda at: self.distance(platoon, at))
        if _fights(platoon) and (intruders := self.enemies_near(post, _PRESSING)):
            if self.distance(platoon, post) > _ON_IT:
                return self.go(platoon, post)
            return self.close_on(platoon, intruders) if diggers(platoon) else self.stand(platoon)
        if self.has_a_target(platoon, armour=platoon.has(TeamKind.TANK)) and self.turn < _ALL_IN:
            return self.stand(platoon)
        if _fights(platoon) and self.turn >= _ALL_IN:
            return self.close_on(platoon, self.enemies)
        near = self.distance(platoon, post) <= (_IN_SUPPORT if _fights(platoon) else max(_reach(platoon), _IN_SUPPORT))
        settled = not (threatened or diggers(platoon) or platoon.has(*VEHICLES))
        return self.stand(platoon) if near or settled else self.go(platoon, post)

    def order(self, platoon: Platoon) -> MoveOrder:
        if all(team.kind is TeamKind.TRANSPORT for team in platoon.alive) or any(map(is_pinned, platoon.alive)):
            order = self.stand(platoon)
        elif rescue := self.rescue(platoon):
            order = rescue
        elif post := self.garrisons.get(platoon.id):
            order = self.stand(platoon) if self.distance(platoon, post) <= _ON_IT else self.go(platoon, post)
        elif target := self.targets.get(platoon.id):
            order = self.attack(platoon, target)
        else:
            order = self.defend(platoon)
        return replace(order, facing=self.facing(platoon, order))

    def facing(self, platoon: Platoon, order: MoveOrder) -> int | None:
        """Tanks show their front to the nearest enemy tank or gun, if they would not as they are."""
        heavy = [each for each in self.enemies if each[0].has(TeamKind.TANK, TeamKind.GUN)]
        foe = self.nearest_enemy(platoon, heavy or self.enemies)
        if foe is None or not platoon.has(TeamKind.TANK):
            return None
        wanted, home = (
            pathing.bearing(pathing.centre_of(self.spots[platoon.id]), foe[1]),
            sight.home_facing(self.table, self.seat),
        )
        facings = (home if team.facing is None else team.facing for team in platoon.manned)
        askew = any(each is not None and abs((each - wanted + 180) % 360 - 180) > 45 for each in facings)
        return round(wanted / 45) * 45 % 360 if askew or order.where not in ("stay", "dig-in") else None


def _has_acted(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """Reserves that have just come on may still use the rest of their move."""
    return any(team.fired or has_dug(table, seat, team) or team.pace == "double" for team in platoon.alive)


def advice(table: MissionTable, seat: int, ordered: Collection[int] = ()) -> Iterator[tuple[MoveOrder, PlatoonMove]]:
    """For the platoons but those with these ids, in the order to plan them. None of it breaks a rule."""
    if table.tabletop is None or table.battle is None:
        return
    situation = _Situation(table, seat)
    waiting = [each for each in situation.platoons if each.id not in ordered and not _has_acted(table, seat, each)]

    def way_to_go(pair: tuple[Platoon, MoveOrder]) -> float:
        return situation.distance(pair[0], pair[1].points[0]) if pair[1].points else 0

    for _platoon, order in sorted(((each, situation.order(each)) for each in waiting), key=way_to_go):
        if (move := as_move(table, seat, order)) and not MoveForce([move]).objections(table, seat):
            yield order, move
            table = pathing.placed(table, seat, move.paths)


def suggestions(table: MissionTable, seat: int) -> Sequence[MoveForce]:
    if table.battle is None or table.verdict or table.battle.active != seat or not movable(table, seat):
        return []
    moves = tuple(move for _order, move in advice(table, seat))
    return [MoveForce(moves), MoveForce()] if moves else [MoveForce()]
