"""Portfolio greedy search: each unit in turn takes its best candidate, given the orders of the others.

A plan is worth the harm done, less the harm risked, plus the objective. An enemy fires only once and dies only once, so
men advance together and stop adding fire when it is enough. The search is bounded by steps, never by time, and larger
squads look at fewer places. It does not count on a vehicle's cover at a place that the vehicle has yet to reach.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.games.skirmish.ai.aims import Aims
from bot.games.skirmish.ai.candidates import Candidate, Candidates
from bot.games.skirmish.ai.field import Choice, Field
from bot.games.skirmish.ai.reasons import Reason, Why
from bot.games.skirmish.ai.skill import Skill
from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import hindrance, planned_path
from bot.games.skirmish.rules.turn.firing import is_safe, nearest_safe
from bot.games.skirmish.rules.turn.state import Action

Array = NDArray[np.float64]

_ELBOW_CM = 3.5
_RULED_OUT = -1e6
_NEARLY_ALL = 0.99
_HARM, _HITS, _RISKS, _DREADS = range(4)


class _Options:
    """One unit's candidates as arrays whose rows add up over a squad."""

    def __init__(self, field: Field, candidates: Sequence[Candidate], blur: Callable[[], float], focus: float) -> None:
        self.candidates = candidates
        columns = {enemy.id: place for place, enemy in enumerate(field.enemies)}
        self.terms = terms = np.zeros((len(candidates), 4, len(columns)))
        for row, each in enumerate(candidates):
            for enemy, effect in each.dealt.items():
                terms[row, _HARM, columns[enemy]], terms[row, _HITS, columns[enemy]] = effect.harm, effect.hits
        terms[:, :_RISKS] = np.log1p(-_NEARLY_ALL * terms[:, :_RISKS])
        terms[:, _RISKS:] = np.array([(each.risks, each.dreads) for each in candidates]) ** focus
        self.values = np.array([each.value + blur() for each in candidates])
        self.inside = np.array([each.inside * (1 - min(0.7, 0.6 * max(each.risks))) for each in candidates])
        self.at = np.array([complex(*each.at) for each in candidates])
        self.moves = np.array([bool(each.choice.action.to) for each in candidates])


class Search:
    def __init__(self, field: Field, skill: Skill, random: Random) -> None:
        self._field, self._skill, self._aims = field, skill, Aims(field, skill)
        made = Candidates(field, self._aims, skill)
        self._units = [
            _Options(field, made.of(unit), lambda: skill.blur * random.gauss(), skill.focus) for unit in field.friends
        ]
        self._worth = np.array([self._aims.worth[each.id] for each in field.enemies])
        self._keepers = np.array([field.inside(field.at[each.id]) for each in field.enemies], float)
        self._caution = min(skill.caution, skill.most_caution_in_attack) if self._aims.attacks else skill.caution
        self._threat = self._aims.threatened() if self._aims.defends else 0

    def choices(self) -> list[Choice]:
        """For the units that have yet to act, in the order in which they should."""
        tried = [self._improved(picks) for picks in self._starts()[: self._skill.starts]]
        _score, picks = max(tried)
        field, chosen = self._field, []
        for place, (unit, options) in enumerate(zip(field.friends, self._units, strict=True)):
            if unit.id in field.now.acted:
                continue
            while picks[place] and self._is_ruled_out(options.candidates[picks[place]].choice):
                options.values[picks[place]] = _RULED_OUT
                picks[place] = int(self._scores(picks, place).argmax())
            chosen.append((options.candidates[picks[place]], options.candidates[0]))
        chosen.sort(key=lambda pair: _urgency(field, *pair))
        aimed_at: set[int | None] = set()
        return [self._explained(pick, idle, aimed_at) for pick, idle in chosen]

    def _is_ruled_out(self, choice: Choice) -> bool:
        skirmish, action = self._field.skirmish, choice.action
        if choice.reason.why in ("watch", "hold"):  # It has yet to see its target.
            return False
        if hindrance(skirmish, action):
            return True
        unit, enemy = skirmish.unit(action.unit), skirmish.unit(action.enemy)
        if not (unit and enemy and action.to and (path := planned_path(skirmish, unit, action))):
            return False
        return not is_safe(standing_at(skirmish, unit, path[-1]), unit, enemy, action)

    def _starts(self) -> list[list[int]]:
        """Everyone fights for himself; everyone presses on whatever the risk; everyone keeps his head down."""
        gains = [each.values + (1 - np.exp(each.terms[:, _HARM])) @ self._worth for each in self._units]
        risks = [each.terms[:, _RISKS:].sum(axis=(1, 2)) ** (1 / self._skill.focus) for each in self._units]
        pairs = list(zip(gains, risks, strict=True))
        return [[int((gain - fear * risk).argmax()) for gain, risk in pairs] for fear in (0.5, 0, 2)]

    def _improved(self, picks: list[int]) -> tuple[float, list[int]]:
        score = 0.0
        for _pass in range(self._skill.passes):
            before = list(picks)
            for place in range(len(picks)):
                scores = self._scores(picks, place)
                picks[place] = int(scores.argmax())
                score = float(scores[picks[place]])
            if picks == before:
                break
        return score, picks

    def _scores(self, picks: Sequence[int], place: int) -> Array:
        """Of the whole plan, with each candidate of one unit."""
        skill, own = self._skill, self._units[place]
        others = [(each, pick) for each, pick in zip(self._units, picks, strict=True) if each is not own]
        terms = own.terms + sum(each.terms[pick] for each, pick in others)
        left, unhit = np.exp(terms[:, _HARM]), np.exp(terms[:, _HITS])
        threats = terms[:, _RISKS:] ** (1 / self._skill.focus)
        scores: Array = own.values + sum(each.values[pick] for each, pick in others) + (1 - left) @ self._worth
        scores -= self._caution * (threats[:, 0] * (1 - skill.suppression * (1 - unhit))).sum(axis=1)
        if self._aims.turns_left:
            scores -= skill.dread * (threats[:, 1] * left).sum(axis=1)
        spots = np.array([each.at[pick] for each, pick in others])
        crowded = (abs(own.at[:, None] - spots) < self._field.table.from_cm(_ELBOW_CM)).any(axis=1)
        inside = [each.inside[pick] for each, pick in others]
        scores -= 0.3 * (crowded & own.moves)
        return scores + skill.victory * self._decided(own.inside, inside, left)

    def _decided(self, own: Array, others: Sequence[float], left: Array) -> Array | float:
        """Roughly the chance that an attack wins when this turn ends, or that the defence keeps it from winning."""
        aims, objective = self._aims, self._field.objective
        if not objective or not (aims.attacks or (aims.defends and aims.rule == "seize")):
            return 0
        short = [1.0] + [0.0] * ((objective.needed if aims.attacks else 1) - 1)
        for chance in others:  # The chance of each count that is too few.
            short = [(1 - chance) * now + chance * fewer for now, fewer in zip(short, [0.0, *short], strict=False)]
        enough = 1 - sum(short) + own * short[-1]
        if aims.defends:
            return enough * max(0.15, self._threat)
        return enough * (1 - left * self._keepers).prod(axis=1) if aims.rule == "seize" else enough

    def _explained(self, pick: Candidate, idle: Candidate, aimed_at: set[int | None]) -> Choice:
        reason = pick.choice.reason
        if reason.why == "shot" and reason.other in aimed_at:
            reason = replace(reason, why="together")
        elif reason.why == "watch" and (nearest := self._nearest_target(pick.choice.action)):
            reason = Reason("fire", nearest.id)
        elif reason.why == "position":
            reason = Reason(self._why_it_moves(pick, idle))
        aimed_at.add(pick.choice.action.enemy)
        return replace(pick.choice, reason=reason)

    def _nearest_target(self, action: Action) -> Unit | None:
        unit = self._field.skirmish.unit(action.unit)
        return nearest_safe(self._field.skirmish, unit, action) if unit and self._field.targets(unit) else None

    def _why_it_moves(self, pick: Candidate, idle: Candidate) -> Why:
        field = self._field
        unit = field.skirmish.unit(pick.choice.action.unit)
        assert unit
        gain = field.cm(idle.at, field.goal(unit)) - field.cm(pick.at, field.goal(unit))
        holds: dict[Why, object] = {
            "enter": pick.inside and not idle.inside,
            "safety": sum(pick.dreads) < sum(idle.dreads) / 2 and max(idle.dreads) > 0.2,
            "cover": pick.cover > idle.cover,
            "objective" if field.objective else "close-in": gain > 3,
        }
        return next((why for why, applies in holds.items() if applies), "position")


def _urgency(field: Field, pick: Candidate, idle: Candidate) -> tuple[int, float]:
    """Fire comes first, then getting out of the enemy's. Whoever walks into it waits until he has used his actions."""
    action = pick.choice.action
    if action.to and (unit := field.skirmish.unit(action.unit)) and unit.aboard:
        return 0, 0  # Before its vehicle drives on.
    if action.verb in ("rally", "wait"):
        return 4, 0
    if pick.dealt and action.enemy and not action.to:
        return 0, -sum(each.harm for each in pick.dealt.values())
    if not action.to:
        return 1, 0
    return (1 if max(idle.risks) > 0.1 else 2), sum(pick.risks) - sum(idle.risks)
