"""The chances of an assault, from rehearsals of it. Their dice have a fixed seed, and are never the game's."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Literal

from bot.games.missions.rules.turn import volley_dice
from bot.games.missions.rules.turn.assault_fire import going_on_from, repelling_hits
from bot.games.missions.rules.turn.assault_rounds import (
    ATTACKER,
    DEFENDER,
    Blow,
    Contest,
    Engagement,
    Reason,
)
from bot.games.missions.rules.turn.saves import Harm, Strike
from bot.games.missions.rules.turn.volleys import WorkedOut
from bot.rules.dice.source import Dice

REHEARSALS = 1000
MARGIN = 3
"""In percentage points. Nineteen times in twenty, a chance is this near to the exact one."""
_SEED = 1944


class _QuickDice(Dice):
    """Three times as fast as `SeededDice`."""

    def __init__(self) -> None:
        self._next = Random(_SEED).random

    def roll(self, sides: int) -> int:
        return int(self._next() * sides) + 1


class _Rehearsal(Contest):
    def __init__(self, engagement: Engagement, fire: Sequence[WorkedOut], dice: Dice) -> None:
        super().__init__(engagement, dice)
        self._fire = fire

    def _is_motivated(self, side: int) -> bool:
        party = self.engagement.parties[side]
        return any(self.dice.roll(6) >= party.motivation for _try in range(1 + party.led))

    def _suffer(self, side: int, results: Iterable[tuple[int, Harm]]) -> None:
        for team, harm in results:
            again = harm == "bailed-out" and team in self.bailed[side]
            if harm == "destroyed" or (again and not self._is_motivated(side)):
                self.destroyed[side].add(team)
            elif harm == "bailed-out":
                self.bailed[side].add(team)

    def keeps_nerve(self, side: int, trial: Literal["tank-terror", "counterattack"]) -> bool:
        return self._is_motivated(side)

    def charge(self) -> None:
        risking = (each for each in self.engagement.parties[ATTACKER].fighters if each.bogs_below)
        rolls = self.engagement.bogging_dice
        self.bogged[ATTACKER] |= {each.id for each in risking if min(self.dice.many(rolls)) < each.bogs_below}

    def take_defensive_fire(self) -> int:
        strikes = list[Strike]()
        for volley in self._fire:
            strikes += volley_dice.roll(going_on_from(volley, len(strikes)), self.dice).strikes
        self._suffer(ATTACKER, ((each.team.id, each.harm) for each in strikes))
        return repelling_hits(strikes)

    def land(self, side: int, round_number: int, faces: Sequence[int], blows: Sequence[Blow]) -> None:
        self._suffer(1 - side, ((each.target.id, each.harm) for each in blows))


@dataclass(frozen=True, slots=True)
class Odds:
    """Before platoon morale."""

    wins: float
    fails: Mapping[Reason, float]
    """The chance that the attacker gives way, by its reason."""
    losses: tuple[float, float]
    """The teams that the attacker and the defender lose, on average."""


@lru_cache(maxsize=256)
def odds_of(engagement: Engagement, fire: tuple[WorkedOut, ...], times: int = REHEARSALS) -> Odds:
    dice, fails, lost = _QuickDice(), Counter[Reason](), [0, 0]
    for _time in range(times):
        rehearsal = _Rehearsal(engagement, fire, dice)
        ending = rehearsal.run()
        fails[ending.reason] += ending.loser == ATTACKER
        lost[ending.loser] += len(rehearsal.stranded(ending))
        for side in (ATTACKER, DEFENDER):
            lost[side] += len(rehearsal.destroyed[side])
    chances = {reason: count / times for reason, count in fails.items() if count}
    return Odds(1 - fails.total() / times, chances, (lost[ATTACKER] / times, lost[DEFENDER] / times))
