"""Victory points."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from bot.engine.rules import GameResult, Seat
from bot.errors import Refusal
from bot.games.missions.rules.procedure import Procedure, Scoring, Side
from bot.games.missions.rules.table.bounds import MAX_POINTS, Platoons, Points
from bot.i18n import Domain
from bot.markup import quote

_ = Domain("battle")

LARGE_FORCE = 9
EARLY_BEFORE = 9
"""Both objectives before this turn is a landing's best result."""

_TYPED = re.compile(r"\s*([0-9])\s*(?:[-–—−:/ ]|a|to)\s*([0-9])\s*")


class Foothold(StrEnum):
    """What a landing force holds at the end."""

    BOTH_EARLY = "both-early"
    BOTH = "both"
    DEFENDERS = "defenders"
    """Only the objective that the defender placed."""
    ATTACKERS = "attackers"
    INLAND = "inland"
    NOTHING = "nothing"

    @property
    def points(self) -> tuple[int, int]:
        row = list(Foothold).index(self)
        return 6 - row, 1 + row


@dataclass(frozen=True, slots=True)
class Losses:
    platoons: Platoons
    forgiven: bool = False
    """The first platoon lost does not count: the force is large, or the battle intense."""

    @property
    def conceded(self) -> int:
        """The points that these losses give the other side."""
        return 1 + min(max(self.platoons - self.forgiven, 0), 2)


@dataclass(frozen=True, slots=True)
class Score:
    winner: Side | None
    points: tuple[Points, Points]
    """The attacker's, then the defender's. `losses` is in the same order."""
    losses: tuple[Losses | None, Losses | None] = (None, None)
    foothold: Foothold | None = None
    kind: Literal["score"] = "score"

    def result(self, attacker: int) -> GameResult:
        """By seat, given the attacker's."""
        winner = None if self.winner is None else attacker if self.winner is Side.ATTACKER else 1 - attacker
        return GameResult(winner, self.points[::-1] if attacker else self.points)


def by_losses(winner: Side, losses: Losses) -> Score:
    high, low = 7 - losses.conceded, losses.conceded
    if winner is Side.ATTACKER:
        return Score(winner, (high, low), (losses, None))
    return Score(winner, (low, high), (None, losses))


def without_winner(attacker: Losses, defender: Losses) -> Score:
    return Score(None, (defender.conceded, attacker.conceded), (attacker, defender))


def by_foothold(foothold: Foothold, turn: int | None = None) -> Score:
    """A landing's score. If both objectives are held and `turn` is given, it decides between early and late."""
    if turn is not None and foothold in (Foothold.BOTH, Foothold.BOTH_EARLY):
        foothold = Foothold.BOTH_EARLY if turn < EARLY_BEFORE else Foothold.BOTH
    attacker, defender = foothold.points
    return Score(Side.ATTACKER if attacker > defender else Side.DEFENDER, foothold.points, foothold=foothold)


def outright(typed: str, winner: Side | Literal["nobody"] | None) -> Score:
    """A score such as `5-2`. A named winner takes the higher number; otherwise the attacker's comes first."""
    if (found := _TYPED.fullmatch(typed[:40])) is None:
        raise Refusal(
            _.lazy(
                "I can't read “{typed}” as a score. Write two numbers from 0 to {most}, the attacker's first: `5-2`.",
                typed=quote(typed),
                most=MAX_POINTS,
            )
        )
    first, second = int(found[1]), int(found[2])
    if isinstance(winner, Side):
        high, low = max(first, second), min(first, second)
        return Score(winner, (high, low) if winner is Side.ATTACKER else (low, high))
    if winner == "nobody" or first == second:
        return Score(None, (first, second))
    return Score(Side.ATTACKER if first > second else Side.DEFENDER, (first, second))


@dataclass(frozen=True, slots=True)
class Claim:
    """What players say of a battle's end. Each pair starts with the winner, or with the attacker if nobody won."""

    winner: Side | Literal["nobody"] | None = None
    lost: tuple[int | None, int | None] = (None, None)
    platoons: tuple[int | None, int | None] = (None, None)
    foothold: Foothold | None = None
    points: str = ""
    attacker: Seat | None = None
    """For a table that has yet to find its attacker."""
    confirmed: bool = False
    """The player stands by it, whatever the table has counted."""
    broke: bool = False
    """The loser's company broke."""

    def score(self, procedure: Procedure | None, turn: int | None = None) -> Score | None:
        """None if losses are missing. With no winner named, the score is worked out for the attacker."""
        if self.points:
            return outright(self.points, self.winner)
        if procedure and procedure.by_objectives != bool(self.foothold):
            if self.foothold:
                raise Refusal(_.lazy("This mission is scored by losses. Give the winner and the platoons they lost."))
            raise Refusal(_.lazy("Losses do not count in a landing. Give what the landing force holds."))
        if self.foothold:
            return by_foothold(self.foothold, turn)
        intense = procedure is not None and procedure.scoring is Scoring.INTENSE
        own, other = (_losses(lost, size, intense) for lost, size in zip(self.lost, self.platoons, strict=True))
        if self.winner != "nobody":
            return by_losses(Side(self.winner or Side.ATTACKER), own) if own else None
        if procedure and procedure.otherwise:
            raise Refusal(_.lazy("This mission always has a winner. Name one, or enter the score outright."))
        return without_winner(own, other) if own and other else None


def _losses(lost: int | None, platoons: int | None, intense: bool) -> Losses | None:
    if lost is None:
        return None
    if platoons is not None and lost > platoons:
        raise Refusal(_.lazy("A force of {platoons} cannot lose {lost} platoons.", platoons=platoons, lost=lost))
    return Losses(lost, intense or (platoons or 0) >= LARGE_FORCE)
