"""An assault before any die: who can charge whom, how near each team gets, and who fires at it. In inches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from math import ceil, dist, inf
from typing import Annotated

from pydantic import Field

from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, Face
from bot.games.missions.rules.table.platoons import (
    MAX_PLATOON_TEAMS,
    MAX_SHOTS,
    RADII,
    TO_PASS,
    VEHICLES,
    Number,
    Platoon,
    Team,
    TeamKind,
    in_line,
    is_pinned,
)
from bot.games.missions.rules.table.profiles import AntiTank, Armour
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import morale, pathing, walking
from bot.games.missions.rules.turn.assault_rounds import Engagement, Fighter, Party
from bot.games.missions.rules.turn.going import Going, moves_of
from bot.games.missions.rules.turn.pathing import STUCK, Gait, TeamMove
from bot.games.missions.rules.turn.saves import is_armoured
from bot.rules.caching import cached_for_each_state
from bot.tabletop.rules.model import Point

USUAL_TANK_ASSAULT = 2
_ROUNDING = 0.05


@dataclass(frozen=True, slots=True)
class Said:
    """What the attacker says in place of the map, or of a profile. None leaves it to them."""

    chargers: Annotated[int, Field(ge=1, le=MAX_PLATOON_TEAMS)] | None = None
    defenders: Annotated[int, Field(ge=1, le=MAX_PLATOON_TEAMS)] | None = None
    """These two count the teams that are within reach once the charge has been made."""
    going: Going | None = None
    """Of the charge. A map's is never overruled."""
    concealed: bool | None = None
    """From the defensive fire."""
    supporting: Annotated[tuple[Number, ...], Field(max_length=MAX_PLATOONS)] | None = None
    """The other platoons that fire in defence."""
    shots: Annotated[int, Field(ge=0, le=MAX_SHOTS)] | None = None
    anti_tank: AntiTank | None = None
    firepower: Face | None = None
    """These three are of the defensive fire."""
    own_armour: Armour | None = None
    """Against that fire."""
    own_top: Armour | None = None
    enemy_top: Armour | None = None
    """These two are the top armour of tanks that have no profile."""

    @property
    def given(self) -> list[str]:
        return [each.name for each in fields(self) if getattr(self, each.name) is not None]


UNSAID = Said()


def chargers_of(platoon: Platoon) -> list[Team]:
    """Its infantry and tanks that can move. If it has none, its guns, which charge only by a special rule."""
    free = [team for team in platoon.alive if STUCK.isdisjoint(team.markers) and team.kind is not TeamKind.TRANSPORT]
    return [team for team in free if team.kind is not TeamKind.GUN] or free


def gaps(table: MissionTable, seat: int, teams: Sequence[Team], enemies: Sequence[Team]) -> dict[int, float]:
    """From the edge of each of a seat's teams that is on the map to that of the nearest of these enemies."""
    if table.tabletop is None:
        return {}
    own, theirs = pathing.positions(table, seat, teams), pathing.positions(table, 1 - seat, enemies)
    scale, others = scale_of(table.tabletop), [(theirs[e.id], RADII[e.kind]) for e in enemies if e.id in theirs]
    return {
        team.id: min(dist(own[team.id], at) / scale - size for at, size in others) - RADII[team.kind]
        for team in teams
        if others and team.id in own
    }


def is_within(gap: float, inches: float) -> bool:
    return gap <= inches + _ROUNDING


def tank_assault_of(platoon: Platoon, team: Team) -> int:
    profile = platoon.profile_of(team)
    return profile.tank_assault if profile else USUAL_TANK_ASSAULT


def lacks_top_armour(platoon: Platoon, team: Team) -> bool:
    return is_armoured(platoon, team) and platoon.profile_of(team) is None


def _fighter(platoon: Platoon, team: Team, joins: int, top: int | None, bogs_below: int = 0) -> Fighter:
    """A top armour that has yet to be said reads as 0. No die is rolled against it."""
    profile = platoon.profile_of(team)
    plated = profile.armour.top if profile and profile.armour else None
    return Fighter(
        team.id,
        team.kind,
        joins,
        (top or 0) if lacks_top_armour(platoon, team) else plated,
        tank_assault_of(platoon, team),
        "bailed-out" in team.markers,
        "bogged" in team.markers,
        not moves_of(platoon, team)[0],
        bogs_below,
    )


def in_order_of_loss(platoon: Platoon) -> list[Team]:
    """Its owner would keep for last the teams that can stop a tank."""
    return sorted(in_line(platoon), key=lambda team: (team.kind is TeamKind.TRANSPORT, tank_assault_of(platoon, team)))


@dataclass(frozen=True)
class Charge:
    """One platoon's assault on another, as far as it is known before the dice."""

    table: MissionTable
    seat: int
    attacker: Platoon
    target: Platoon
    said: Said = UNSAID

    @cached_property
    def gap(self) -> float | None:
        """Between the nearest charging team and the target. None unless both are on a map."""
        return min(gaps(self.table, self.seat, chargers_of(self.attacker), self.target.alive).values(), default=None)

    @property
    def mapped(self) -> bool:
        return self.gap is not None

    @property
    def in_reach(self) -> bool:
        return self.gap is None or is_within(self.gap, self.table.house.charge)

    @cached_property
    def chargers(self) -> list[Team]:
        """On a map, a team that is far from the target stays where it is."""
        teams, house = chargers_of(self.attacker), self.table.house
        if self.gap is None:
            return teams
        apart = gaps(self.table, self.seat, teams, self.target.alive)
        furthest = max(house.charge, self.gap) + house.defensive_fire
        return [team for team in teams if is_within(apart.get(team.id, inf), furthest)]

    @cached_property
    def moves(self) -> list[TeamMove]:
        """A charge that is made from too far away goes as far as it needs."""
        if self.gap is None:
            return []
        points = [*pathing.positions(self.table, 1 - self.seat, self.target.alive).values()]
        gait = Gait(max(self.table.house.charge, self.gap))
        return pathing.toward(self.table, self.seat, self.attacker, points, gait, self.chargers)

    @cached_property
    def after_the_charge(self) -> MissionTable:
        """If nothing bogs down."""
        movers = (walking.after_moving(team, self._paths.get(team.id, ())) for team in self.chargers)
        table = self.table.with_platoons(self.seat, self.attacker.with_teams(movers))
        return pathing.placed(table, self.seat, self.moves) if self.mapped else table

    @cached_property
    def _paths(self) -> dict[int, Sequence[Point]]:
        return {each.team: each.path for each in self.moves}

    @cached_property
    def bogging(self) -> Mapping[Going, Sequence[Team]]:
        if self.mapped:
            return walking.bogging_due(self.table, self.attacker, self.moves)
        vehicles = [team for team in self.chargers if team.kind in VEHICLES]
        return {self.said.going: vehicles} if self.said.going and vehicles else {}

    def _rounds_to_close(self, apart: Mapping[int, float], teams: Sequence[Team], near: int | None) -> dict[int, int]:
        """How often each team that takes part must close by a charge's length to be within reach."""
        house = self.table.house
        if self.mapped:
            teams = sorted((team for team in teams if team.id in apart), key=lambda team: apart[team.id])
            rounds = {
                team.id: max(0, ceil((apart[team.id] - house.assault_reach - _ROUNDING) / max(house.charge, 1)))
                for team in teams
                if is_within(apart[team.id], max(house.defensive_fire, house.assault_reach))
            }
        else:
            rounds = {team.id: 0 for team in teams}
        if near is None:
            return rounds
        return {key: max(each, 1) for key, each in rounds.items()} | {team.id: 0 for team in teams[:near]}

    def _party(self, seat: int, platoon: Platoon, fighters: Mapping[int, Fighter]) -> Party:
        return Party(
            tuple(fighters[team.id] for team in in_order_of_loss(platoon) if team.id in fighters),
            TO_PASS[morale.skill_of(platoon)],
            TO_PASS[morale.motivation_of(platoon)],
            morale.has_commander(self.after_the_charge, seat, platoon),
            platoon.stance,
        )

    def _attackers(self) -> Party:
        apart = gaps(self.after_the_charge, self.seat, self.chargers, self.target.alive)
        rounds = self._rounds_to_close(apart, self.chargers, self.said.chargers)
        bogs = {
            team.id: walking.bogging_score(self.attacker, going)
            for going, teams in self.bogging.items()
            for team in teams
        }
        fighters = {
            team.id: _fighter(self.attacker, team, 1 + 2 * rounds[team.id], self.said.own_top, bogs.get(team.id, 0))
            for team in self.chargers
            if team.id in rounds
        }
        return self._party(self.seat, self.attacker, fighters)

    def _defenders(self) -> Party:
        """One that cannot move is in the fight only once the attacker has come to it."""
        teams = in_order_of_loss(self.target)
        apart = gaps(self.after_the_charge, 1 - self.seat, teams, self.chargers)
        rounds, fighters = self._rounds_to_close(apart, teams, self.said.defenders), dict[int, Fighter]()
        for team in (each for each in teams if each.id in rounds):
            fighter = _fighter(self.target, team, 2 * rounds[team.id] + 1, self.said.enemy_top)
            comes = rounds[team.id] and not (fighter.fixed or fighter.bailed or fighter.bogged)
            fighters[team.id] = replace(fighter, joins=fighter.joins - 1) if comes else fighter
        return self._party(1 - self.seat, self.target, fighters)

    @cached_property
    def engagement(self) -> Engagement:
        return Engagement((self._attackers(), self._defenders()), self.table.house, walking.bogging_dice(self.table))

    def in_contact(self, side: int) -> int:
        """How many of a side's teams are in the first round, if the charge goes well."""
        return sum(each.joins == 1 for each in self.engagement.parties[side].fighters)

    @property
    def can_strike(self) -> bool:
        own, enemy = ([each for each in party.fighters if each.joins == 1] for party in self.engagement.parties)
        return any(self.engagement.can_hit(one, other) for one in own for other in enemy)

    @property
    def other_enemies(self) -> list[Platoon]:
        """Those that could be named as firing in support."""
        return [each for each in fielded(self.table, 1 - self.seat) if each.id != self.target.id and each.manned]

    @cached_property
    def supporting(self) -> list[Platoon]:
        if self.said.supporting is not None:
            return [each for each in self.other_enemies if each.id in self.said.supporting]

        def is_near(platoon: Platoon) -> bool:
            apart = gaps(self.after_the_charge, 1 - self.seat, platoon.manned, self.chargers).values()
            return is_within(min(apart, default=inf), self.table.house.defensive_fire)

        return [each for each in self.other_enemies if self.mapped and is_near(each)]

    @property
    def unknown_armour(self) -> list[str]:
        """The fields of `Said` that must give a top armour."""
        sides = {"own_top": (self.attacker, self.chargers), "enemy_top": (self.target, self.target.alive)}
        return [key for key, (platoon, teams) in sides.items() if any(lacks_top_armour(platoon, t) for t in teams)]


def may_charge(platoon: Platoon) -> bool:
    """Whether our rules let it assault in this turn."""
    teams = chargers_of(platoon)
    hindered = any(team.kind is TeamKind.GUN or team.pace == "double" or is_pinned(team) for team in teams)
    return platoon.in_action and bool(teams) and not (hindered or platoon.assaulted)


@cached_for_each_state(4, 256)
def charge_of(table: MissionTable, seat: int, attacker: int, target: int, said: Said) -> Charge:
    """A panel's menu, its card and its warnings share the paths of one charge."""
    return Charge(table, seat, table.platoon(seat, attacker), table.platoon(1 - seat, target), said)


def charges_in_reach(table: MissionTable, seat: int) -> Iterator[Charge]:
    """On the map and by our rules, the shortest first. Each one's paths are found only when it is reached."""
    own = [each for each in table.forces[seat].roster if may_charge(each)] if table.tabletop else []
    charges = (charge_of(table, seat, each.id, enemy.id, UNSAID) for each in own for enemy in fielded(table, 1 - seat))
    near = sorted((each for each in charges if each.mapped and each.in_reach), key=lambda each: each.gap or 0)
    return (each for each in near if each.can_strike)
