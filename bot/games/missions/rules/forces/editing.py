"""The move that changes platoons' ratings and profiles, and what it changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.engine.rules import MoveNotOpen
from bot.errors import Refusal
from bot.games.missions.rules.forces.fitting import Spec, fitted, specs_of
from bot.games.missions.rules.table.forces import in_play, is_secret
from bot.games.missions.rules.table.platoons import (
    MAX_PLATOON_NAME,
    MAX_PLATOON_TEAMS,
    VEHICLES,
    Motivation,
    Number,
    Platoon,
    Skill,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("profiles")

Rated = tuple[Motivation | None, Skill | None]


def rating_of(platoon: Platoon) -> Rated:
    return platoon.ratings.motivation, platoon.ratings.skill


@dataclass(frozen=True, slots=True)
class Fitting:
    """All of a platoon that an edit can change."""

    platoon: Number
    rating: Rated
    specs: tuple[Spec, ...]
    """One for each team."""

    @classmethod
    def of(cls, platoon: Platoon) -> "Fitting":
        return cls(platoon.id, rating_of(platoon), specs_of(platoon))

    def on(self, platoon: Platoon) -> Platoon:
        after = platoon.rated(dict(zip(("motivation", "skill"), self.rating, strict=True)))
        if self.specs == specs_of(platoon):
            return after
        # What was typed for earlier volleys would otherwise outlive the numbers that replace it.
        after = replace(fitted(after, self.specs), weapons=(), aimed=())
        return after.rated({"armour": _front_armour(after)})


def _front_armour(platoon: Platoon) -> int | None:
    """The list's one armour stays for any vehicle that has no profile, and otherwise follows the profiles."""
    vehicles = [each.profile for each in specs_of(platoon) if each.kind in VEHICLES]
    if None in vehicles or platoon.ratings.armour is None:
        return platoon.ratings.armour
    fronts = {each.armour.front for each in vehicles if each and each.armour}
    return fronts.pop() if len(fronts) == 1 else None


def kinds_are_fixed(table: MissionTable, seat: int) -> bool:
    """The count and the map have then gone by them."""
    return bool(table.battle or table.forces[seat].platoons) or in_play(table, seat)


def check_kinds(table: MissionTable, seat: int, fitting: Fitting) -> None:
    teams = table.platoon(seat, fitting.platoon).teams
    if len(fitting.specs) != len(teams):
        raise MoveNotOpen
    if [each.kind for each in fitting.specs] != [team.kind for team in teams] and kinds_are_fixed(table, seat):
        raise Refusal(
            _.lazy("This force is counted or in play, so its teams keep their kind. Pick a profile of that kind.")
        )


@dataclass(frozen=True, slots=True)
class Refit(TurnMove):
    """In the battle it is a correction. It is never listed as a legal move."""

    name: ClassVar[str] = "profiles"
    phase: ClassVar[None] = None
    fittings: Sequence[Fitting]

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        for each in self.fittings:
            check_kinds(table, seat, each)
            table = table.with_platoons(seat, each.on(table.platoon(seat, each.platoon)))
        return table, []


@dataclass(frozen=True, slots=True)
class Exchange:
    teams: Annotated[int, Field(ge=1, le=MAX_PLATOON_TEAMS)]
    before: Spec | None
    """None for teams that are new to the force."""
    after: Spec


@dataclass(frozen=True, slots=True)
class Edit:
    """What became of one platoon. The log stores it. For a secret platoon it holds nothing."""

    label: Annotated[str, Field(max_length=MAX_PLATOON_NAME)] = ""
    ratings: tuple[Rated, Rated] | None = None
    """Before and after, if they differ."""
    exchanges: Annotated[tuple[Exchange, ...], Field(max_length=MAX_PLATOON_TEAMS)] = ()


def edit_of(before: Platoon | None, after: Platoon) -> Edit | None:
    earlier = specs_of(before) if before else ()
    pairs = [(earlier[place] if earlier[place:] else None, spec) for place, spec in enumerate(specs_of(after))]
    exchanges = tuple(
        Exchange(pairs.count((old, new)), old, new) for old, new in dict.fromkeys(pairs) if new.profile and old != new
    )
    was, now = rating_of(before) if before else (None, None), rating_of(after)
    return Edit(after.name, None if was == now else (was, now), exchanges) if exchanges or was != now else None


def public_edits(before: MissionTable, after: MissionTable, seat: int) -> Iterator[Edit]:
    earlier = {each.name: each for each in before.forces[seat].roster}
    for platoon in after.forces[seat].roster:
        if edit := edit_of(earlier.get(platoon.name), platoon):
            yield Edit() if is_secret(after, seat, platoon) else edit
