"""The numbers of a volley or a test: those that a player gives, and those that the platoons remember."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import dist
from typing import Literal

from bot.errors import Refusal
from bot.games.missions.rules.fire.volley import LONG_RANGE
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.force_list import MOTIVATION_NAMES, SKILL_NAMES
from bot.games.missions.rules.table.platoons import (
    MAX_ANTI_TANK,
    MAX_ARMOUR,
    MAX_SHOTS,
    RADII,
    Found,
    Platoon,
    TeamKind,
    piece_id,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, Text
from bot.integers import number_between, out_of_range
from bot.markup import quote
from bot.matching import Names
from bot.rules.dice.source import Dice

_ = Domain("fire")

Key = Literal["shots", "hit", "save", "armour", "anti_tank", "firepower"]
Numbers = Mapping[Key, int]
TestKind = Literal["motivation", "skill", "bogging"]

TO_HIT = {"conscript": 2, "trained": 3, "veteran": 4}
TO_PASS = {"conscript": 5, "trained": 4, "veteran": 3, "reluctant": 5, "confident": 4, "fearless": 3}
DIFFICULT_GOING = 2
RATINGS: dict[str, Text] = dict([*SKILL_NAMES.items(), *MOTIVATION_NAMES.items()])

_OF_THE_SHOOTER: tuple[Key, ...] = ("shots", "anti_tank", "firepower")
_OF_THE_TARGET: tuple[Key, ...] = ("hit", "save", "armour")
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
        if (number := number_between(text, *_LIMITS[key])) is None:
            raise Refusal(out_of_range(text, *_LIMITS[key]))
        return number

    return {key: read(key, text) for key, text in typed.items() if text.strip()}


def kind_of_test(kind: TestKind | None, rating: str | None) -> TestKind | None:
    """A rating says which test it is for. A skill also serves for bogging, in very difficult going."""
    own: TestKind = "skill" if rating in SKILL_NAMES else "motivation"
    if rating and kind and (kind == "motivation") != (own == "motivation"):
        raise Refusal(_.lazy("That rating is not for that test. Give another, or the score, such as `4+`."))
    return kind or (own if rating else None)


def rating_in(typed: str) -> str | None:
    return _RATING_NAMES.find(typed)


def _main_kind(platoon: Platoon) -> TeamKind:
    """What most of its teams are, transports aside."""
    kinds = Counter(team.kind for team in platoon.alive if team.kind is not TeamKind.TRANSPORT)
    return max(kinds, key=kinds.__getitem__, default=TeamKind.TRANSPORT)


def _all_marked(platoon: Platoon, marker: str) -> bool:
    on_foot = [team for team in platoon.alive if team.kind in (TeamKind.INFANTRY, TeamKind.GUN)]
    return bool(on_foot) and all(marker in team.markers for team in on_foot)


def _usual(target: Platoon) -> dict[Key, int]:
    kind = _main_kind(target)
    low = kind is TeamKind.INFANTRY or (kind is TeamKind.GUN and _all_marked(target, "gone-to-ground"))
    usual: dict[Key, int] = {"save": 3 if low else 5}
    return usual | ({"hit": TO_HIT[skill]} if (skill := target.ratings.skill) else {})


@dataclass(frozen=True, slots=True)
class Aim:
    """A volley as far as it is known."""

    given: Numbers
    shooter: Found | None = None
    target: Found | None = None
    at_armour: bool | None = None
    """As the player chose in a panel."""
    from_a_form: bool = False
    """What it does not give was left empty on purpose."""

    @property
    def armoured(self) -> bool:
        if self.at_armour is not None:
            return self.at_armour
        if "save" in self.given or "armour" in self.given or not self.target:
            return "save" not in self.given and bool({"armour", "anti_tank"} & self.given.keys())
        return self.target[1].ratings.armour is not None or _main_kind(self.target[1]) is TeamKind.TANK

    @property
    def dug_in(self) -> bool:
        return self.target is not None and _all_marked(self.target[1], "dug-in")

    @property
    def wanted(self) -> tuple[Key, ...]:
        if self.armoured:
            return "shots", "hit", "armour", "anti_tank", "firepower"
        bulletproof = "firepower" in self.given or (self.dug_in and not self.from_a_form)
        return ("shots", "hit", "save", "firepower") if bulletproof else ("shots", "hit", "save")

    @property
    def recalled(self) -> dict[Key, int]:
        """What was not given, from the platoons: the last numbers used or else those of their ratings."""
        known = _usual(self.target[1]) if self.target else {}
        for found, keys in ((self.shooter, _OF_THE_SHOOTER), (self.target, _OF_THE_TARGET)):
            known |= {key: value for key in keys if found and (value := getattr(found[1].ratings, key)) is not None}
        return {key: known[key] for key in self.wanted if key in known and key not in self.given}

    @property
    def numbers(self) -> dict[Key, int]:
        return {**self.recalled, **self.given}

    @property
    def complete(self) -> bool:
        return all(key in self.numbers for key in self.wanted)


def checked(aim: Aim) -> Aim:
    if "save" in aim.given and {"armour", "anti_tank"} & aim.given.keys():
        raise Refusal(_.lazy("Give `save` for infantry and guns, or else `armour` and `anti_tank`, but not both."))
    if "anti_tank" in aim.given and not aim.armoured:
        raise Refusal(_.lazy("That target has no armour that I know of. Add `armour`, or leave `anti_tank` out."))
    return aim


def remembering(table: MissionTable, aim: Aim) -> MissionTable:
    for found, keys in ((aim.shooter, _OF_THE_SHOOTER), (aim.target, _OF_THE_TARGET)):
        if found:
            given = {key: aim.given[key] for key in keys if key in aim.given}
            table = table.with_platoons(found[0], found[1].rated(given))
    return table


def is_long_range(table: MissionTable, shooter: Found, target: Found) -> bool | None:
    """Between their nearest teams. None unless both are on the map."""
    if (tabletop := table.tabletop) is None:
        return None
    inch = scale_of(tabletop)
    own, other = (
        [(piece.at, RADII[team.kind] * inch) for team in each.alive if (piece := tabletop.piece(piece_id(seat, team)))]
        for seat, each in (shooter, target)
    )
    gaps = [dist(at, there) - radius - theirs for at, radius in own for there, theirs in other]
    return min(gaps) > LONG_RANGE * inch if gaps else None


def needed_for(kind: TestKind, platoon: Platoon | None) -> int | None:
    """What a test needs when the player does not say."""
    if kind == "bogging":
        return DIFFICULT_GOING
    rating = platoon and getattr(platoon.ratings, kind)
    return TO_PASS[rating] if rating else None


def roll_test(needs: int, count: int, dice: Dice) -> int:
    """How many dice pass."""
    return sum(face >= needs for face in dice.many(count))
