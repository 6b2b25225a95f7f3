"""Volleys and tests: reading their numbers, their dice, and what they do to a platoon's teams."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, cycle, islice
from math import comb, dist
from typing import Literal, get_args

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.forces.listed import MOTIVATION_NAMES, SKILL_NAMES
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.bounds import Face
from bot.games.missions.rules.table.platoons import (
    DIFFICULT_GOING,
    MAX_PLATOON_TEAMS,
    MAX_SHOTS,
    RADII,
    TO_HIT,
    TO_PASS,
    VEHICLES,
    Armament,
    Platoon,
    SeatPlatoon,
    Shots,
    Team,
    TeamKind,
    TestKind,
    in_line,
    piece_id,
    rested,
)
from bot.games.missions.rules.table.profiles import MAX_ANTI_TANK, MAX_ARMOUR, AntiTank, Armour
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import house, saves
from bot.games.missions.rules.turn.harm import Result, count_hits, pin, struck, suffer
from bot.games.missions.rules.turn.phases import Played
from bot.games.missions.rules.turn.saves import Defence, Harm
from bot.i18n import Domain, Text
from bot.integers import number_between, read_between
from bot.markup import quote
from bot.matching import Names
from bot.rules.dice.source import Dice

_ = Domain("fire")

PINNING_HITS = 5
LONG_RANGE = Inches(16)
MACHINE_GUN_ANTI_TANK, MACHINE_GUN_FIREPOWER = 2, 6


def armament_of(anti_tank: int | None, firepower: int | None) -> Armament:
    """A gun is whatever hits harder than a machine gun."""
    piercing, bursting = anti_tank or 0, firepower or MACHINE_GUN_FIREPOWER
    return "gun" if piercing > MACHINE_GUN_ANTI_TANK or bursting < MACHINE_GUN_FIREPOWER else "small-arms"


@dataclass(frozen=True, slots=True)
class Volley:
    shots: Shots
    hit: Face
    save: Face | None = None
    armour: Armour | None = None
    anti_tank: AntiTank | None = None
    firepower: Face | None = None
    """With a `save`, only for a target in bulletproof cover."""
    long_range: bool = False
    range_bonus: house.Modifier = 1
    """What `long_range` adds to the armour."""

    def __post_init__(self) -> None:
        if (self.save is None) == (None in (self.armour, self.anti_tank, self.firepower)):
            raise ValueError("a volley has a save, or else armour, anti-tank and firepower")

    @property
    def armoured(self) -> bool:
        return self.save is None

    @property
    def armament(self) -> Armament:
        return armament_of(self.anti_tank, self.firepower)

    @property
    def defence(self) -> Defence:
        return Defence(self.save, self.armour, self.anti_tank, self.firepower, self.range_bonus * self.long_range)


@dataclass(frozen=True, slots=True)
class Fired:
    volley: Volley
    to_hit: tuple[int, ...]
    saves: tuple[int, ...]
    """One for each hit."""
    firepower: tuple[int, ...]
    """One for each hit that was not saved, if the volley needs them."""

    @property
    def hits(self) -> int:
        return len(self.saves)

    def count(self, harm: Harm) -> int:
        defence = self.volley.defence
        unsaved = [save for save in map(defence.saving, self.saves) if save != "saved"]
        faces = self.firepower or [6] * len(unsaved)
        return sum(defence.harm(save, face) == harm for save, face in zip(unsaved, faces, strict=True))


def roll_volley(volley: Volley, dice: Dice) -> Fired:
    to_hit = dice.many(volley.shots)
    saving = dice.many(sum(face >= volley.hit for face in to_hit))
    tests = dice.many(sum(map(volley.defence.tests_firepower, saving)))
    return Fired(volley, tuple(to_hit), tuple(saving), tuple(tests))


def chance_to_hit(volley: Volley) -> Fraction:
    return Fraction(7 - volley.hit, 6)


def chance_of(volley: Volley, harm: Harm) -> Fraction:
    """For one shot."""
    return chance_to_hit(volley) * saves.chance_of(volley.defence, harm)


def at_least(count: int, shots: int, chance: Fraction) -> Fraction:
    """That so many of the shots succeed, each with this chance."""
    ways = (comb(shots, n) * chance**n * (1 - chance) ** (shots - n) for n in range(max(count, 0), shots + 1))
    return sum(ways, Fraction(0))


def expected_losses(volley: Volley, teams: Sequence[Team]) -> tuple[float, float]:
    """How many of these `exposed` teams it destroys and bails out, on average."""
    kills, bails = float(chance_of(volley, "destroyed")), float(chance_of(volley, "bailed-out"))

    def spread(tries: int, chance: float) -> Iterator[tuple[int, float]]:
        return ((n, comb(tries, n) * chance**n * (1 - chance) ** (tries - n)) for n in range(tries + 1))

    destroyed = bailed = 0.0
    for dead, chance in spread(volley.shots, kills):
        destroyed += chance * min(dead, len(teams))
        if bails and (manned := sum("bailed-out" not in team.markers for team in teams[dead:])):
            others = spread(volley.shots - dead, min(bails / (1 - kills), 1))
            bailed += chance * sum(each * min(n, manned) for n, each in others)
    return destroyed, bailed


Key = Literal["shots", "hit", "save", "armour", "anti_tank", "firepower"]
Numbers = Mapping[Key, int]

RATINGS: dict[str, Text] = dict([*SKILL_NAMES.items(), *MOTIVATION_NAMES.items()])

_LIMITS = {"shots": (1, MAX_SHOTS), "armour": (0, MAX_ARMOUR), "anti_tank": (0, MAX_ANTI_TANK)}
_RATING_NAMES = Names({key: [key, name] for key, name in RATINGS.items()})


def read_needed(typed: str, ratings: Mapping[str, int] | None = None) -> int:
    """`4`, `4+`, or one of these ratings by its name."""
    if (number := number_between(typed.strip().removesuffix("+"), 1, 6)) is not None:
        return number
    if ratings and (rating := _RATING_NAMES.find(typed)) in ratings:
        return ratings[rating or ""]
    raise Refusal(_.lazy("“{typed}” is not a score on a die. Write one from `1+` to `6+`.", typed=quote(typed)))


def read_numbers(typed: Mapping[Key, str]) -> dict[Key, int]:
    """Without those that were left empty."""

    def read(key: Key, text: str) -> int:
        if key not in _LIMITS:
            return read_needed(text, TO_HIT if key == "hit" else None)
        return read_between(text, *_LIMITS[key])

    return {key: read(key, text) for key, text in typed.items() if text.strip()}


def kind_of_test(kind: TestKind | None, rating: str | None) -> TestKind | None:
    """A rating says which test it is for. A skill also serves for bogging, in very difficult going."""
    own: TestKind = "skill" if rating in SKILL_NAMES else "motivation"
    if rating and kind and (kind == "motivation") != (own == "motivation"):
        raise Refusal(_.lazy("That rating is not for that test. Give another, or the score, such as `4+`."))
    return kind or (own if rating else None)


def rating_in(typed: str) -> str | None:
    return _RATING_NAMES.find(typed)


def range_between(table: MissionTable, shooter: SeatPlatoon, target: SeatPlatoon) -> float | None:
    """In inches, between their nearest teams. None unless both are on the map."""
    if (tabletop := table.tabletop) is None:
        return None
    inch = scale_of(tabletop)
    own, other = (
        [(piece.at, RADII[team.kind] * inch) for team in each.alive if (piece := tabletop.piece(piece_id(seat, team)))]
        for seat, each in (shooter, target)
    )
    gaps = [dist(at, there) - radius - theirs for at, radius in own for there, theirs in other]
    return min(gaps) / inch if gaps else None


def needed_for(kind: TestKind, platoon: Platoon | None) -> int | None:
    """What a test needs when the player does not say."""
    if kind == "bogging":
        return DIFFICULT_GOING
    rating = platoon and getattr(platoon.ratings, kind)
    return TO_PASS[rating] if rating else None


def roll_test(needs: int, count: int, dice: Dice) -> int:
    """How many dice pass."""
    return sum(face >= needs for face in dice.many(count))


Recovery = Literal["pinned", "bailed-out"]


def pins(fired: Fired, earlier_hits: int = 0) -> bool:
    return not fired.volley.armoured and fired.hits > 0 and earlier_hits + fired.hits >= PINNING_HITS


def exposed(platoon: Platoon, *, armoured: bool) -> list[Team]:
    """In the order in which they are lost. A list need not say which teams are tanks."""
    teams = in_line(platoon)
    kinds = VEHICLES if armoured else (TeamKind.INFANTRY, TeamKind.GUN, TeamKind.TRANSPORT)
    return [team for team in teams if team.kind in kinds] or teams


def suffer_volley(table: MissionTable, seat: int, platoon: Platoon, fired: Fired, dice: Dice) -> Played:
    """Each result takes another team, as far as there are any. Edition 1 leaves a second bail-out to the players."""
    hits, pinning = fired.hits * (not fired.volley.armoured), pins(fired, platoon.hits)
    if table.edition > 1:  # For the other parts of a split platoon.
        table = count_hits(table, seat, platoon, hits)
        table = pin(table, seat, platoon)[0] if pinning else table
    if pinning:
        platoon = platoon.with_teams(team.marked("pinned") for team in exposed(platoon, armoured=False))
    platoon = replace(platoon, hits=platoon.hits + hits)
    teams, lost = exposed(platoon, armoured=fired.volley.armoured), fired.count("destroyed")
    manned = [team for team in teams[lost:] if "bailed-out" not in team.markers]
    if table.edition == 1:
        return struck(table, seat, platoon, teams[:lost], manned[: fired.count("bailed-out")]), []
    bailed = islice(chain(manned, cycle(teams[lost:])), fired.count("bailed-out"))
    results: list[Result] = [(team, "destroyed") for team in teams[:lost]]
    results += [(team, "bailed-out") for team in bailed]
    return suffer(table.with_platoons(seat, platoon), seat, platoon, results, dice)


def having_fired(platoon: Platoon, volley: Volley, teams: Collection[int] = ()) -> Platoon:
    """With these teams, or else with all. Firing ends Gone to ground."""
    return platoon.with_teams(
        replace(team.marked("gone-to-ground", on=False), fired=tuple(sorted({*team.fired, volley.armament})))
        for team in platoon.manned
        if team.id in teams or not teams
    )


def suffering(platoon: Platoon) -> list[Recovery]:
    """What a motivation test could bring it back from."""
    return [each for each in get_args(Recovery) if any(each in team.markers for team in platoon.alive)]


def having_tested(platoon: Platoon, kind: TestKind, count: int, passes: int) -> Platoon:
    """Misses beside a pass are no failure of a skill test, which an assault takes round after round."""
    failures = 0 if kind == "skill" and passes else count - passes
    failed = platoon.failed + (kind,) * min(failures, MAX_PLATOON_TEAMS - platoon.failed.count(kind))
    may_dig = platoon.may_dig or (kind == "skill" and count == passes == 1)
    return replace(platoon, failed=failed, passes=passes if kind == "motivation" else platoon.passes, may_dig=may_dig)


def recovering(platoon: Platoon, what: Recovery, passes: int) -> list[Team]:
    """After a motivation test: the whole platoon rallies, or a crew remounts for each pass."""
    teams = [team for team in platoon.alive if what in team.markers]
    return teams if what == "pinned" and passes > 0 else teams[: max(passes, 0)]


def after_a_turn(table: MissionTable, active: int) -> MissionTable:
    """Every platoon is `rested`, and the casualties of the side that has played stay where they are."""
    for seat in SEATS:
        roster = table.forces[seat].roster
        settled = (replace(rested(each), casualties=() if seat == active else each.casualties) for each in roster)
        table = table.with_force(seat, roster=tuple(settled))
    return table
