"""The dice of a bombardment and their exact odds. None of it needs a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import Field

from bot.engine.rules import Seat
from bot.games.missions.rules.table.bounds import MAX_TEAMS, Face, Faces
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, Skill
from bot.games.missions.rules.turn import house
from bot.games.missions.rules.turn.beats import Beat, Named, NamedTeams
from bot.games.missions.rules.turn.saves import Defence, Harm, chance_of
from bot.games.missions.rules.turn.volleys import Modifier
from bot.rules.dice.source import Dice, ScriptedDice
from bot.rules.tallies import successes

TRIES = 3
SMALL_BATTERY, LARGE_BATTERY = 2, 6
"""Up to so many guns re-roll their hits, and from so many their misses."""

_NEVER = Fraction(0)

Teams = Annotated[int, Field(ge=1, le=MAX_PLATOON_TEAMS)]
Key = Literal["guns", "ranging", "skill", "teams", "firepower", "save", "armour", "anti_tank"]


def hit_scores(rules: house.HouseRules) -> dict[str, int]:
    """By the firer's skill."""
    return dict(zip(get_args(Skill), rules.bombardment_hits, strict=True))


@dataclass(frozen=True, slots=True)
class Salvo:
    guns: Teams
    ranging: Face
    hit: Face
    """After ranging in at the first try."""
    later_try: house.Modifier = 1
    over_six_misses: bool = True

    def needs(self, tries: int) -> int:
        """To hit, after ranging in at this try."""
        score = self.hit + self.later_try * (tries - 1)
        return score if self.over_six_misses else min(score, 6)

    def rerolls(self, *, hit: bool) -> bool:
        return self.guns <= SMALL_BATTERY if hit else self.guns >= LARGE_BATTERY


@dataclass(frozen=True, slots=True)
class Caught:
    """Teams under the template that save alike. With no table they have no names."""

    defence: Defence
    count: Teams
    who: Named | None = None
    teams: NamedTeams = ()


@dataclass(frozen=True, slots=True)
class TeamDice:
    """One team's dice, with 0 for each that was not rolled."""

    caught: Caught
    place: int
    """Among the teams that were caught with it."""
    first: int = 0
    again: int = 0
    save: int = 0
    firepower: int = 0

    @property
    def harm(self) -> Harm:
        defence = self.caught.defence
        return defence.harm(defence.saving(self.save), self.firepower or 6) if self.save else "none"


@dataclass(frozen=True, slots=True)
class Fall:
    """Every die of a bombardment, in the order rolled."""

    tries: Annotated[tuple[Face, ...], Field(min_length=1, max_length=TRIES)]
    to_hit: Faces = ()
    rerolls: Faces = ()
    saves: Faces = ()
    firepower: Faces = ()


def _defences(caught: Sequence[Caught]) -> list[Defence]:
    return [each.defence for each in caught for _team in range(each.count)]


def roll_salvo(salvo: Salvo, caught: Sequence[Caught], dice: Dice) -> Fall:
    """No die is rolled for a score that cannot be made."""
    tries = [*dice.many(1)]
    while tries[-1] < salvo.ranging and len(tries) < TRIES:
        tries += dice.many(1)
    if tries[-1] < salvo.ranging or (needs := salvo.needs(len(tries))) > 6:
        return Fall(tuple(tries))
    defences = _defences(caught)
    to_hit = dice.many(len(defences))
    rerolls = dice.many(sum(salvo.rerolls(hit=face >= needs) for face in to_hit))
    again = iter(rerolls)
    faces = [next(again) if salvo.rerolls(hit=face >= needs) else face for face in to_hit]
    hit = [defence for defence, face in zip(defences, faces, strict=True) if face >= needs]
    saves = dice.many(len(hit))
    tests = sum(each.tests_firepower(face) for each, face in zip(hit, saves, strict=True))
    return Fall(tuple(tries), tuple(to_hit), tuple(rerolls), tuple(saves), tuple(dice.many(tests)))


@dataclass(frozen=True, slots=True)
class Bombarded(Beat):
    salvo: Salvo
    fall: Fall
    caught: Annotated[tuple[Caught, ...], Field(max_length=MAX_TEAMS)] = ()
    seat: Seat = 0
    who: Named | None = None
    target: Named | None = None
    square: Annotated[str, Field(pattern=r"^([A-Z]\d{1,2}(\.\d)?)?$")] = ""
    """Of the template's centre, on a map."""
    smoke: bool = False
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=2)] = ()
    """To ranging in."""
    overruled: Annotated[tuple[Key, ...], Field(max_length=8)] = ()
    """The numbers that the player gave in place of the bot's."""
    assumed: bool = False
    """Nobody has given the skill of the battery, or that of its target."""
    kind: Literal["bombarded"] = "bombarded"

    @property
    def ranged_in(self) -> bool:
        return self.fall.tries[-1] >= self.salvo.ranging

    @property
    def needs(self) -> int:
        return self.salvo.needs(len(self.fall.tries))

    @property
    def by_team(self) -> list[TeamDice]:
        """One for each team that was rolled for. A team that was hit has a `save`."""
        fall, found = self.fall, list[TeamDice]()
        rerolls, saves, tests = iter(fall.rerolls), iter(fall.saves), iter(fall.firepower)
        places = ((each, place) for each in self.caught for place in range(each.count))
        for (caught, place), first in zip(places, fall.to_hit, strict=False):
            again = next(rerolls, 0) if self.salvo.rerolls(hit=first >= self.needs) else 0
            save = next(saves, 0) if (again or first) >= self.needs else 0
            tested = save and caught.defence.tests_firepower(save)
            found.append(TeamDice(caught, place, first, again, save, next(tests, 0) if tested else 0))
        return found

    def rolled(self) -> Iterator[tuple[int, int]]:
        """The saves are their teams' owners'."""
        fall = self.fall
        yield from ((self.seat, face) for face in (*fall.tries, *fall.to_hit, *fall.rerolls))
        yield from (
            (each.caught.who.seat if each.caught.who else self.seat, each.save) for each in self.by_team if each.save
        )
        yield from ((self.seat, face) for face in fall.firepower)

    def is_consistent(self) -> bool:
        faces = [face for _seat, face in self.rolled()]
        spare = [1] * (TRIES + 4 * len(_defences(self.caught)))
        return roll_salvo(self.salvo, self.caught, ScriptedDice([*faces, *spare])) == self.fall


def _chance(needs: int) -> Fraction:
    return Fraction(max(7 - needs, 0), 6)


def chances_by_try(salvo: Salvo) -> list[tuple[Fraction, Fraction]]:
    """For each try: the chance of ranging in at it, and then that of hitting any one team."""
    ranging, found = _chance(salvo.ranging), []
    for tries in range(1, TRIES + 1):
        hit = _chance(salvo.needs(tries))
        hit = hit * hit if salvo.rerolls(hit=True) else hit * (2 - hit) if salvo.rerolls(hit=False) else hit
        found.append(((1 - ranging) ** (tries - 1) * ranging, hit))
    return found


def chance_of_ranging_in(salvo: Salvo) -> Fraction:
    return sum((chance for chance, _hit in chances_by_try(salvo)), _NEVER)


def _once_hit(caught: Sequence[Caught], harms: Sequence[Harm]) -> list[Fraction]:
    return [sum((chance_of(each, harm) for harm in harms), _NEVER) for each in _defences(caught)]


def _at_least(salvo: Salvo, once_hit: Sequence[Fraction]) -> list[Fraction]:
    """All the teams share the try that ranged in, so each try is counted by itself."""
    exactly = [_NEVER] * (len(once_hit) + 1)
    for ranged, hit in chances_by_try(salvo):
        spread = successes((hit * each for each in once_hit), ranged)
        exactly = [so_far + more for so_far, more in zip(exactly, spread, strict=True)]
    return [sum(exactly[count:], _NEVER) for count in range(1, len(exactly))]


def chances_of_harm(salvo: Salvo, caught: Sequence[Caught], *harms: Harm) -> list[Fraction]:
    """That 1 or more teams suffer one of these, that 2 or more do, and so on. Their sum is the average."""
    return _at_least(salvo, _once_hit(caught, harms))


def chance_of_hits(salvo: Salvo, teams: int, hits: int) -> Fraction:
    """Of at least so many."""
    return _at_least(salvo, [Fraction(1)] * teams)[hits - 1] if hits <= teams else _NEVER


def average_harm(salvo: Salvo, caught: Sequence[Caught], *harms: Harm) -> Fraction:
    hit = sum((ranged * hit for ranged, hit in chances_by_try(salvo)), _NEVER)
    return hit * sum(_once_hit(caught, harms))
