"""A platoon's fire at another: which teams shoot, with what, at what score and against which saves."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from itertools import cycle
from math import inf
from operator import attrgetter
from typing import Any, Literal, get_args

from bot.games.missions.rules.map import teams as on_the_map
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.special import MEETING_ENGAGEMENT
from bot.games.missions.rules.table.bounds import MAX_TEAMS, Face
from bot.games.missions.rules.table.platoons import (
    TO_HIT,
    Platoon,
    Shots,
    Team,
    TeamKind,
    in_line,
    is_pinned,
    piece_id,
)
from bot.games.missions.rules.table.profiles import AntiTank, Armour, WeaponKind
from bot.games.missions.rules.table.shooting import LONG_RANGE, Key, Numbers, armament_of
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale, saves
from bot.games.missions.rules.turn.saves import Defence
from bot.games.missions.rules.turn.sight import (
    NIGHT_SIGHT,
    Sight,
    from_anywhere,
    is_dug_in,
    on_foot,
    sights,
)

MOST_SHOTS = MAX_TEAMS

Modifier = Literal["terrain", "dug-in", "smoke", "night", "gone-to-ground", "long-range", "single-shot"]
Rate = Literal["moved", "pinned", "meeting", "beside", "double"]
"""Why a team has other shots than its weapon's rate."""
Idle = Literal[
    "bailed-out", "bogged", "double", "fired", "held", "unarmed", "unseen", "out-of-reach", "too-hard", "harmless"
]
Condition = Literal["long_range", "concealed", "gone_to_ground", "bulletproof", "side"]
Assumption = Literal["trained", "no-map", "remembered", "reach", "facing", "one-armour"]


@dataclass(frozen=True, slots=True)
class Overruled:
    """What the player says, in place of the map and the profiles. Beats store it."""

    shots: Shots | None = None
    hit: Face | None = None
    save: Face | None = None
    armour: Armour | None = None
    anti_tank: AntiTank | None = None
    """This and the firepower are not for a vehicle's machine guns, if it has anything else."""
    firepower: Face | None = None
    long_range: bool | None = None
    concealed: bool | None = None
    gone_to_ground: bool | None = None
    bulletproof: bool | None = None
    side: bool | None = None

    @property
    def said(self) -> dict[str, int]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) is not None}

    def with_numbers(self, numbers: Numbers) -> "Overruled":
        """In place of all its own."""
        changes: dict[str, Any] = {key: numbers.get(key) for key in get_args(Key)}
        return replace(self, **changes)

    def with_conditions(self, held: Collection[Condition], worked_out: Collection[Condition]) -> "Overruled":
        """Only where they differ from those that were worked out."""
        changes: dict[str, Any] = {
            key: None if (key in held) == (key in worked_out) else key in held for key in get_args(Condition)
        }
        return replace(self, **changes)


AS_WORKED_OUT = Overruled()


@dataclass(frozen=True, slots=True)
class Burst:
    """The shots of teams that share all their numbers."""

    weapon: WeaponKind
    anti_tank: int | None
    firepower: int | None
    hit: int
    modifiers: tuple[Modifier, ...]
    rate: tuple[Rate, ...]
    defences: tuple[Defence | None, ...]
    """One for each of the volley's `targets`: None for a team that these cannot hit."""
    shots: int = 0
    teams: tuple[int, ...] = ()

    @property
    def chance(self) -> float:
        return (7 - self.hit) / 6

    @property
    def weight(self) -> float:
        """Roughly the teams that it destroys, to choose between weapons."""
        each = [_stopping(one) for one in self.defences if one]
        return self.shots * self.chance * sum(each) / len(each)


@lru_cache(maxsize=1024)
def _stopping(defence: Defence) -> float:
    return float(saves.chance_of(defence, "destroyed") + saves.chance_of(defence, "bailed-out") / 3)


@dataclass(frozen=True, slots=True)
class WorkedOut:
    seat: int
    shooter: Platoon
    target: Platoon
    targets: tuple[Team, ...]
    """In the order in which they take hits."""
    bursts: tuple[Burst, ...]
    idle: tuple[tuple[Team, Idle], ...]
    assumed: tuple[Assumption, ...]
    missing: tuple[Key, ...]
    """Numbers that nobody has given. It cannot be fired until they are."""
    overruled: Overruled
    range: float | None
    """In inches, of the nearest pair of teams that it is fired between. None with no map."""
    conditions: frozenset[Condition]
    """Those that hold for every team, before anything is overruled."""
    too_hard: bool
    """Some weapon would need over 6."""
    defensive: bool = False
    visibility: int | None = None
    """The night's die."""

    @property
    def shots(self) -> int:
        return sum(each.shots for each in self.bursts)

    @property
    def ready(self) -> bool:
        return bool(self.bursts) and not self.missing

    @property
    def firing(self) -> set[int]:
        return {team for each in self.bursts for team in each.teams}

    @property
    def exposed(self) -> list[int]:
        """The ids of the teams that it can hit."""
        return [team.id for n, team in enumerate(self.targets) if any(each.defences[n] for each in self.bursts)]

    @property
    def numbers(self) -> dict[Key, int]:
        """Its shots, and the rest as its first burst has them at the first team that it hits."""
        if not self.bursts:
            return {}
        main = self.bursts[0]
        defence = next(each for each in main.defences if each)
        known: dict[Key, int | None] = {
            "shots": self.shots,
            "hit": main.hit,
            "save": defence.save,
            "armour": defence.armour,
            "anti_tank": defence.anti_tank,
            "firepower": defence.firepower,
        }
        return {key: value for key, value in known.items() if value is not None and key not in self.missing}

    @property
    def at_armour(self) -> bool:
        return any(saves.is_armoured(self.target, team) for team in self.target.alive)

    @property
    def pinnable(self) -> bool:
        return not all(saves.is_armoured(self.target, team) for team in self.target.alive)


@dataclass(frozen=True, slots=True)
class _Arm:
    """A weapon as far as it is known."""

    kind: WeaponKind
    reach: float
    rate: int
    anti_tank: int | None
    firepower: int | None


@dataclass(frozen=True, slots=True)
class _Mark:
    """An enemy team, as one weapon has it."""

    score: tuple[int, tuple[Modifier, ...]]
    defence: Defence
    can_harm: bool


def in_meeting_engagement(table: MissionTable) -> bool:
    """The first player's first turn, in which every team fires as if it had moved."""
    return table.battle is not None and table.battle.elapsed == 0 and table.rules.uses(MEETING_ENGAGEMENT.key)


def rolls_visibility(table: MissionTable, platoon: Platoon) -> bool:
    """At night, before its first volley of the turn."""
    return table.light is not Light.DAY and platoon.visibility is None


def has_moved(table: MissionTable, seat: int, team: Team) -> bool:
    return team.pace != "still" or on_the_map.moved(table, piece_id(seat, team)) > 0


def score_to_hit(target: Platoon, team: Team, seen: Sight) -> tuple[int, tuple[Modifier, ...]]:
    """By the target's skill, concealment and going to ground, as for ranging in. It may be over 6."""
    modifiers: list[Modifier] = [seen.concealed] if seen.concealed else []
    if modifiers and "gone-to-ground" in team.markers:
        modifiers.append("gone-to-ground")
    return TO_HIT[morale.skill_of(target)] + len(modifiers), tuple(modifiers)


class _Aiming:
    """The working out of one volley."""

    def __init__(
        self, table: MissionTable, seat: int, shooter: Platoon, target: Platoon, said: Overruled, *, defensive: bool
    ) -> None:
        self.table, self.seat, self.shooter, self.target = table, seat, shooter, target
        self.said, self.defensive = said, defensive
        self.measured = table.on_map(seat, shooter) and table.on_map(1 - seat, target)
        self.armoured = {team.id for team in target.alive if saves.is_armoured(target, team)}
        self.missing, self.too_hard = set[Key](), False
        self.seen: dict[tuple[int, int], Sight] = {}
        self.targets, self.marks = in_line(target), dict[object, _Mark]()
        self.armament = dict[tuple[str, TeamKind], list[_Arm]]()

    def arms(self, team: Team) -> list[_Arm]:
        if (model := (team.profile, team.kind)) not in self.armament:
            self.armament[model] = self._arms(team)
        return self.armament[model]

    def _arms(self, team: Team) -> list[_Arm]:
        if profile := self.shooter.profile_of(team):
            direct = [each for each in profile.weapons if each.kind != "artillery"]
            main = next((each for each in direct if each.kind != "vehicle-mg"), None)
            said = self.said
            return [
                _Arm(each.kind, each.reach, each.rate, each.anti_tank, each.firepower)
                if main and each.kind == "vehicle-mg"
                else _Arm(
                    each.kind,
                    each.reach,
                    each.rate,
                    each.anti_tank if said.anti_tank is None else said.anti_tank,
                    said.firepower or each.firepower,
                )
                for each in direct
            ]
        if team.kind is TeamKind.TRANSPORT and self.shooter.has(TeamKind.INFANTRY, TeamKind.GUN, TeamKind.TANK):
            return []
        return [self._remembered()]

    def _remembered(self) -> _Arm:
        """For a team with no profile: its platoon's last weapon against such a target."""
        fitting = (each for each in self.shooter.weapons if (each.anti_tank is not None) == bool(self.armoured))
        last = next(reversed(list(fitting)), None)
        if self.said.shots is None and (last is None or last.slowed):
            self.missing.add("shots")
        anti_tank = last.anti_tank if last and self.said.anti_tank is None else self.said.anti_tank
        firepower = self.said.firepower or (last.firepower if last else None)
        rate = max(1, round(last.shots / last.teams)) if last else 2
        return _Arm(armament_of(anti_tank, firepower), inf, rate, anti_tank, firepower)

    def hindrance(self, team: Team) -> Idle | None:
        if "bailed-out" in team.markers:
            return "bailed-out"
        if "bogged" in team.markers:
            return "bogged"
        if not self.defensive and (team.fired or team.pace == "double"):
            return "fired" if team.fired else "double"
        return None

    def look(self, teams: Sequence[Team], within: float, *, regardless: bool) -> None:
        """Those that are easiest to hit take hits first, and a bailed-out tank last."""
        found = sights(self.table, self.seat, teams, self.targets, inf if regardless else within)
        for team, target in ((team, target) for team in teams for target in self.targets):
            seen = found.get((team.id, target.id)) if self.measured else None
            if not self.measured or (regardless and not (seen and seen.seen)):
                seen = replace(from_anywhere(self.table, 1 - self.seat, target), range=seen.range if seen else 0)
            if seen:
                self.seen[team.id, target.id] = seen
        exposed = {target for (_team, target), each in self.seen.items() if each.seen and not each.concealed}
        self.targets.sort(key=lambda each: ("bailed-out" in each.markers, each.id not in exposed))

    def _is_far(self, seen: Sight) -> bool:
        return seen.range > LONG_RANGE if self.said.long_range is None else self.said.long_range

    def _score(self, target: Team, seen: Sight) -> tuple[int, tuple[Modifier, ...]]:
        if seen.concealed and is_dug_in(target):
            seen = replace(seen, concealed="dug-in")
        if self.said.concealed is not None and self.said.concealed != bool(seen.concealed):
            seen = replace(seen, concealed="terrain" if self.said.concealed else None)
        if self.said.gone_to_ground is not None:
            target = target.marked("gone-to-ground", on=self.said.gone_to_ground)
        score, modifiers = score_to_hit(self.target, target, seen)
        if self._is_far(seen) and (more := self.table.house.long_range_to_hit):
            return score + more, (*modifiers, "long-range")
        return score, modifiers

    def _defence(self, arm: _Arm, target: Team, seen: Sight) -> Defence:
        said = self.said
        if said.gone_to_ground is not None:
            target = target.marked("gone-to-ground", on=said.gone_to_ground)
        bulletproof = seen.bulletproof if said.bulletproof is None else said.bulletproof and on_foot(target)
        defence = saves.defence_of(
            self.target,
            target,
            arm.anti_tank,
            arm.firepower,
            aspect="side" if (seen.side if said.side is None else said.side) else "front",
            bonus=self.table.house.long_range_armour * self._is_far(seen),
            bulletproof=bulletproof,
        )
        if defence.armoured:
            defence = defence if said.armour is None else replace(defence, armour=said.armour)
            wanted: tuple[Key, ...] = ("armour", "anti_tank", "firepower")
        else:
            defence, wanted = replace(defence, save=said.save or defence.save), ("firepower",) if bulletproof else ()
        self.missing.update(key for key in wanted if getattr(defence, key) is None)
        return defence

    def _mark(self, arm: _Arm, place: int, seen: Sight) -> _Mark:
        """Most of a platoon's teams see a target alike, so each view is worked out once."""
        view = arm.anti_tank, arm.firepower, place, self._is_far(seen), seen.concealed, seen.bulletproof, seen.side
        if view not in self.marks:
            defence = self._defence(arm, target := self.targets[place], seen)
            self.marks[view] = _Mark(self._score(target, seen), defence, _stopping(defence) > 0)
        return self.marks[view]

    def _slowed(self, team: Team) -> Rate | None:
        if is_pinned(team):
            return "pinned"
        if self.defensive:
            return None
        if has_moved(self.table, self.seat, team):
            return "moved"
        return "meeting" if in_meeting_engagement(self.table) else None

    def burst(self, team: Team, arm: _Arm, *, regardless: bool) -> Burst | Idle:
        """One weapon at its own rate. The score is that of the easiest team that it sees, reaches and can harm."""
        reach = inf if regardless else arm.reach
        looks = (self.seen.get((team.id, each.id)) for each in self.targets)
        near = {place: seen for place, seen in enumerate(looks) if seen and seen.range <= reach}
        if not near or (not self.measured and self.said.long_range and reach <= LONG_RANGE):
            return "out-of-reach"
        if not (marks := {place: self._mark(arm, place, seen) for place, seen in near.items() if seen.seen}):
            return "unseen"
        if not (regardless or self.missing):
            marks = {place: each for place, each in marks.items() if each.can_harm}
        if not marks:
            return "harmless"
        hit, modifiers = min((each.score for each in marks.values()), key=lambda each: each[0])
        shots, rate = arm.rate, list[Rate]()
        if arm.kind != "vehicle-mg" and (slowed := self._slowed(team)):
            shots, rate = 1, [slowed]
            if arm.rate == 1 and (more := self.table.house.single_shot_to_hit):
                hit, modifiers = hit + more, (*modifiers, "single-shot")
        if self.said.hit:
            hit, modifiers = self.said.hit, ()
        if hit > 6 and self.table.house.over_six_misses:
            self.too_hard = True
            if not regardless:
                return "too-hard"
        aimed = tuple(marks[place].defence if place in marks else None for place in range(len(self.targets)))
        return Burst(
            arm.kind, arm.anti_tank, arm.firepower, min(hit, 6), modifiers, tuple(rate), aimed, shots, (team.id,)
        )

    def _doubled(self, burst: Burst) -> Burst:
        hurried = any(one and each.pace == "double" for each, one in zip(self.targets, burst.defences, strict=True))
        if not hurried or (factor := self.table.house.double_shots) == 1:
            return burst
        return replace(burst, shots=burst.shots * factor, rate=(*burst.rate, "double"))

    def bursts(self, team: Team, *, regardless: bool) -> list[Burst] | Idle:
        """Its best weapon at its rate, and each other machine gun of a vehicle with one shot."""
        tried = [self.burst(team, arm, regardless=regardless) for arm in self.arms(team)]
        able = [each for each in tried if isinstance(each, Burst)]
        if not able:
            reasons: list[Idle] = [each for each in tried if not isinstance(each, Burst)]
            return next((each for each in reasons if each != "out-of-reach"), reasons[0] if reasons else "unarmed")
        if len(able) == 1:
            return [self._doubled(able[0])]
        choices = (
            [main, *(_beside(each) for each in able if each is not main and each.weapon == "vehicle-mg")]
            for main in able
        )
        return [*map(self._doubled, max(choices, key=lambda choice: sum(each.weight for each in choice)))]

    def conditions(self) -> frozenset[Condition]:
        seen = [each for each in self.seen.values() if each.seen]
        held: dict[Condition, bool] = {
            "long_range": all(each.range > LONG_RANGE for each in seen),
            "concealed": all(each.concealed for each in seen),
            "gone_to_ground": all("gone-to-ground" in each.markers for each in self.targets),
            "bulletproof": len(self.armoured) < len(self.targets) and all(each.bulletproof for each in seen),
            "side": bool(self.armoured) and all(each.side for each in seen),
        }
        return frozenset(key for key, holds in held.items() if holds and seen)

    def assumed(self, bursts: Sequence[Burst]) -> Iterator[Assumption]:
        firing = {team for each in bursts for team in each.teams}
        struck = [each for n, each in enumerate(self.targets) if any(one.defences[n] for one in bursts)]
        tanks = [each for each in struck if each.id in self.armoured] if self.said.armour is None else []
        if self.target.ratings.skill is None and self.said.hit is None:
            yield "trained"
        if not self.measured:
            yield "no-map"
        if any(each.id in firing and not self.shooter.profile_of(each) for each in self.shooter.alive):
            yield from ("remembered", "reach") if self.said.shots is None else ("reach",)
        if not all(map(self.target.profile_of, tanks)):
            yield "one-armour"
        elif self.measured and self.said.side is None and any(each.facing is None for each in tanks):
            yield "facing"


def _beside(burst: Burst) -> Burst:
    return replace(burst, shots=1, rate=("beside",))


_numbers_of = attrgetter(*(each.name for each in fields(Burst) if each.name not in ("shots", "teams")))


def _joined(bursts: Sequence[Burst]) -> list[Burst]:
    """Like with like, the hardest-hitting first."""
    groups = defaultdict[object, list[Burst]](list)
    for each in bursts:
        groups[_numbers_of(each)].append(each)
    joined = (
        replace(
            group[0],
            shots=sum(each.shots for each in group),
            teams=tuple(dict.fromkeys(team for each in group for team in each.teams)),
        )
        for group in groups.values()
    )
    return sorted(joined, key=lambda each: (-(each.anti_tank or 0), each.firepower or 6, each.hit))


def _with_shots(bursts: Sequence[Burst], shots: int) -> list[Burst]:
    """The last lose theirs first, and the first takes any more."""
    kept, left = list[Burst](), shots
    for each in bursts:
        if left:
            kept.append(each if each.shots <= left else replace(each, shots=left))
            left -= kept[-1].shots
    return [replace(kept[0], shots=kept[0].shots + left), *kept[1:]] if kept and left else kept


def work_out(
    table: MissionTable,
    seat: int,
    shooter: Platoon,
    target: Platoon,
    *,
    defensive: bool = False,
    overruled: Overruled = AS_WORKED_OUT,
    teams: Collection[int] = (),
    visibility: int | None = None,
    regardless: bool = False,
) -> WorkedOut:
    """The fire of this seat's platoon, or only of those `teams` of it, at an enemy's.

    Defensive fire has the house rules' reach, and is not slowed by having moved or stopped by having fired.
    `visibility` is the night's die, if it is rolled for this volley.
    `regardless` ignores sight and reach and, if no team is free to fire, why not.
    """
    aiming = _Aiming(table, seat, shooter, target, overruled, defensive=defensive)
    idle: dict[Team, Idle] = {each: "held" for each in shooter.alive if teams and each.id not in teams}
    hindered = {each: why for each in shooter.alive if (why := aiming.hindrance(each))}
    if not (regardless and all(each in idle or each in hindered for each in shooter.alive)):
        idle = hindered | idle
    able = [each for each in shooter.alive if each not in idle]
    sees = visibility or (None if defensive else shooter.visibility)
    limits = (
        max((arm.reach for each in able for arm in aiming.arms(each)), default=0),
        table.house.defensive_fire if defensive else inf,
        sees * NIGHT_SIGHT if sees else inf,
    )
    aiming.look(able, min(limits), regardless=regardless)
    bursts = list[Burst]()
    too_dark = sees and sees * NIGHT_SIGHT <= LONG_RANGE and overruled.long_range and not aiming.measured
    for each in able:
        found = "unseen" if too_dark and not regardless else aiming.bursts(each, regardless=regardless)
        if isinstance(found, list):
            bursts += found
        else:
            idle[each] = found
    bursts = _joined(bursts)
    bursts = _with_shots(bursts, overruled.shots or min(sum(each.shots for each in bursts), MOST_SHOTS))
    firing = {team for each in bursts for team in each.teams}
    ranges = [seen.range for (team, _target), seen in aiming.seen.items() if team in firing and seen.seen]
    return WorkedOut(
        seat,
        shooter,
        target,
        tuple(aiming.targets),
        tuple(bursts),
        tuple(idle.items()),
        tuple(aiming.assumed(bursts)),
        tuple(sorted(aiming.missing)) if bursts else (),
        overruled,
        min(ranges, default=None) if aiming.measured else None,
        aiming.conditions(),
        aiming.too_hard,
        defensive,
        visibility,
    )


def dealt(burst: Burst, start: int) -> Iterator[int]:
    """The places among the `targets` that its hits fall on, without end: round those that it can hit, from `start`."""
    count = len(burst.defences)
    return cycle([place % count for place in range(start, start + count) if burst.defences[place % count]])


def idle_counts(volley: WorkedOut) -> tuple[tuple[Idle, int], ...]:
    reasons = [why for _team, why in volley.idle]
    return tuple((why, reasons.count(why)) for why in dict.fromkeys(reasons))
