"""Who attacks, and the roll-offs."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.rules import SEATS, Seat
from bot.games.missions.rules.table.bounds import Face
from bot.rules.dice.source import Dice


class CompanyType(StrEnum):
    """In order of who attacks: a type attacks any that comes after it."""

    TANK = "tank"
    MECHANISED = "mechanised"
    INFANTRY = "infantry"
    FORTIFIED = "fortified"


class Stance(StrEnum):
    NONE = "none"
    ALWAYS_ATTACK = "always-attack"
    ALWAYS_DEFEND = "always-defend"
    MAY_ATTACK = "may-attack"
    MAY_DEFEND = "may-defend"


_RIGHTS = {Stance.MAY_ATTACK: Stance.ALWAYS_ATTACK, Stance.MAY_DEFEND: Stance.ALWAYS_DEFEND}
_KEENNESS = {Stance.ALWAYS_ATTACK: 1, Stance.ALWAYS_DEFEND: -1}


@dataclass(frozen=True, slots=True)
class Company:
    type: CompanyType
    stance: Stance = Stance.NONE

    @property
    def code(self) -> str:
        """Its name in a control: `t0` is a tank company with no special rule."""
        return self.type[0] + str(list(Stance).index(self.stance))

    def choosing(self, use: bool) -> "Company":
        """The company once it has used or waived its optional right."""
        if self.stance not in _RIGHTS:
            return self
        return replace(self, stance=_RIGHTS[self.stance] if use else Stance.NONE)

    def unfortified(self) -> "Company":
        return replace(self, type=CompanyType.INFANTRY)


COMPANIES = {
    company.code: company for company in (Company(type_, stance) for stance in Stance for type_ in CompanyType)
}

Pair = tuple[Company, Company]


@dataclass(frozen=True, slots=True)
class RollOff:
    purpose: Literal["attacker", "choice", "first-turn"]
    rounds: Annotated[tuple[tuple[Face, Face], ...], Field(min_length=1, max_length=60)]
    """Each seat's die. All but the last were ties."""
    bonus: Seat | None = None
    """The seat that adds 1."""
    kind: Literal["roll-off"] = "roll-off"

    @property
    def winner(self) -> int:
        return int(_margin(self.rounds[-1], self.bonus) < 0)


@dataclass(frozen=True, slots=True)
class Decision:
    attacker: Seat
    reason: Literal["always-attack", "always-defend", "type", "level", "die", "named", "agreed"]
    """`level`: the companies did not settle it. `die`: the mission always rolls."""
    roll: RollOff | None = None
    companies: Pair | None = None
    kind: Literal["decision"] = "decision"


def _margin(faces: tuple[int, int], bonus: int | None) -> int:
    return faces[0] + (bonus == 0) - faces[1] - (bonus == 1)


def roll_off(purpose: Literal["attacker", "choice", "first-turn"], dice: Dice, bonus: int | None = None) -> RollOff:
    rounds = [(dice.roll(6), dice.roll(6))]
    while not _margin(rounds[-1], bonus):
        rounds.append((dice.roll(6), dice.roll(6)))
    return RollOff(purpose, tuple(rounds), bonus)


def _claim(company: Company) -> tuple[int, int]:
    return _KEENNESS.get(company.stance, 0), -list(CompanyType).index(company.type)


def _lead(own: Company, other: Company) -> int:
    return (_claim(own) > _claim(other)) - (_claim(own) < _claim(other))


def both_fortified(companies: tuple[Company | None, Company | None]) -> bool:
    return all(company and company.type is CompanyType.FORTIFIED for company in companies)


def open_right(companies: Pair) -> int | None:
    """The first seat with an optional right that could change who attacks."""
    for seat in SEATS:
        own, other = companies[seat], companies[1 - seat]
        for answer in (other.choosing(True), other.choosing(False)):
            if _lead(own.choosing(True), answer) != _lead(own.choosing(False), answer):
                return seat
    return None


def by_die(dice: Dice) -> Decision:
    roll = roll_off("attacker", dice)
    return Decision(roll.winner, "die", roll)


def by_companies(companies: Pair, dice: Dice) -> Decision:
    """An optional right that is still open counts as waived."""
    lead = _lead(*companies)
    if not lead:
        return replace(by_die(dice), reason="level", companies=companies)
    attacker = int(lead < 0)
    keenness = _claim(companies[attacker])[0]
    if keenness == _claim(companies[1 - attacker])[0]:
        return Decision(attacker, "type", companies=companies)
    return Decision(attacker, "always-attack" if keenness > 0 else "always-defend", companies=companies)
