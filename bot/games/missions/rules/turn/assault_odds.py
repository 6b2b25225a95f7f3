"""The chances of an assault, from rehearsals of it. Their dice have a fixed seed, and are never the game's."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Literal

from bot.games.missions.rules.turn.assault_rounds import (
    ATTACKER,
    DEFENDER,
    Blow,
    Engagement,
    Melee,
    Reason,
)
from bot.games.missions.rules.turn.saves import Defence, Harm, chance_of
from bot.games.missions.rules.turn.volley_odds import hit_counts
from bot.games.missions.rules.turn.volleys import Burst, WorkedOut, dealt
from bot.rules.dice.source import Dice

MARGIN = 3
"""In percentage points. Nineteen times in twenty, a chance is this near to the exact one."""
_BATCH = 250
"""Of rehearsals. An assault that nearly always ends one way needs one, and an even one five."""
_SEED = 1944


class _QuickDice(Dice):
    """Three times as fast as `SeededDice`."""

    def __init__(self) -> None:
        self.chance = Random(_SEED).random

    def roll(self, sides: int) -> int:
        return int(self.chance() * sides) + 1


@dataclass(frozen=True, slots=True)
class _Hit:
    team: int
    repels: bool
    destroys: float
    harms: float
    """The chance that it destroys the team or bails it out."""

    @classmethod
    def on(cls, team: int, defence: Defence) -> "_Hit":
        destroys, harms = chance_of(defence, "destroyed"), 1 - chance_of(defence, "none")
        return cls(team, not defence.armoured, float(destroys), float(harms))


@dataclass(frozen=True, slots=True)
class _Shots:
    """A burst with its chances worked out beforehand, so that one draw gives its hits and one the harm of each."""

    at_most: list[float]
    """The chance of at most 0, 1, 2… hits."""
    following: list[int]
    """For each place among the targets, the first from there on that it can hit."""
    hits: dict[int, _Hit]

    @classmethod
    def of(cls, volley: WorkedOut, burst: Burst) -> "_Shots":
        targets = enumerate(zip(volley.targets, burst.defences, strict=True))
        return cls(
            [*accumulate(hit_counts(burst))][:-1],
            [next(dealt(burst, start)) for start in range(len(volley.targets) + 1)],
            {place: _Hit.on(team.id, defence) for place, (team, defence) in targets if defence},
        )


class _Rehearsal(Melee):
    def __init__(self, engagement: Engagement, fire: Sequence[Sequence[_Shots]], dice: _QuickDice) -> None:
        super().__init__(engagement, dice)
        self._fire, self._chance = fire, dice.chance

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
        """Each volley goes on round the teams from where the hits of the others have reached."""
        chance, landed, repelling, results = self._chance, 0, 0, list[tuple[int, Harm]]()
        for volley in self._fire:
            start = landed % (len(volley[0].following) - 1)
            for burst in volley:
                for _hit in range(bisect(burst.at_most, chance())):
                    hit = burst.hits[place := burst.following[start]]
                    start, landed, repelling = place + 1, landed + 1, repelling + hit.repels
                    if (draw := chance()) < hit.harms:
                        results.append((hit.team, "destroyed" if draw < hit.destroys else "bailed-out"))
        self._suffer(ATTACKER, results)
        return repelling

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
    rehearsals: int


def _margin(counts: Iterable[int], times: int) -> float:
    """The widest for the chances of what has happened so often, in percentage points."""
    return 196 * max(sqrt(count * (times - count) / times) / times for count in counts)


@lru_cache(maxsize=256)
def odds_of(engagement: Engagement, fire: tuple[WorkedOut, ...], margin: float = MARGIN) -> Odds:
    dice, fails, lost, times = _QuickDice(), Counter[Reason](), [0, 0], 0
    shots = [[_Shots.of(volley, burst) for burst in volley.bursts] for volley in fire]
    while not times or _margin([fails.total(), *fails.values()], times) > margin:
        times += _BATCH
        for _time in range(_BATCH):
            rehearsal = _Rehearsal(engagement, shots, dice)
            defeat = rehearsal.run()
            fails[defeat.reason] += defeat.loser == ATTACKER
            lost[defeat.loser] += len(rehearsal.stranded(defeat))
            for side in (ATTACKER, DEFENDER):
                lost[side] += len(rehearsal.destroyed[side])
    chances = {reason: count / times for reason, count in fails.items() if count}
    return Odds(1 - fails.total() / times, chances, (lost[ATTACKER] / times, lost[DEFENDER] / times), times)
