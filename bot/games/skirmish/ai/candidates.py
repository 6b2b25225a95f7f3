"""The choices that the search weighs for each unit, with the harm that each would do and risk."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import atan2, dist, inf, tau
from statistics import fmean
from typing import NamedTuple

from bot.games.skirmish.ai import specials
from bot.games.skirmish.ai.aims import Aims
from bot.games.skirmish.ai.field import Choice, Field
from bot.games.skirmish.ai.fire import Effect
from bot.games.skirmish.ai.ground import Spot, reach
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.ai.skill import Skill
from bot.games.skirmish.ai.styles import shot, stay
from bot.games.skirmish.rules.map.pieces import distance_cm
from bot.games.skirmish.rules.map.sight import HUGGING_CM, can_duck, seeing_any
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import can_lie, planned_path
from bot.games.skirmish.rules.turn.firing import AS_NEAR_CM
from bot.games.skirmish.rules.turn.orders import Trigger
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.tabletop.rules.measures import cut, length, rounded, toward
from bot.tabletop.rules.model import Point

_MOST_PAIRS = 2500
"""Places times units times enemies. Larger squads consider fewer places, which bounds the work."""
_SECTORS = 10
_DIE_CM = 3.5
_LIKELY = 0.55
"""A place that a move reaches less often is not considered."""
_DISMOUNT_CM = 20
_DETOUR = 0.04
"""The worth of each cm that a vehicle drives round an obstacle."""
_TOO_GOOD = 0.45
"""A shot that does this much harm is not put off, since its target may never act."""


class Stance(NamedTuple):
    """Where an enemy may end this turn."""

    at: Point
    chance: float
    later: float
    """The weight of this place in judging next turn."""
    moves: bool


class Place(NamedTuple):
    spot: Spot
    chances: Mapping[Verb, float]
    """Of getting there, by each verb that is likely to."""
    bound: Point
    """Where its order sends it, which may be beyond."""
    detour_cm: float = 0
    """How much of its way there is a way round, and brings it no nearer as the crow flies."""


@dataclass(slots=True)
class Candidate:
    choice: Choice
    at: Point
    """Where it ends the turn."""
    value: float
    """All that does not depend on the other units' orders."""
    inside: float = 0
    """Its chance of ending in the objective."""
    dealt: Mapping[int, Effect] = field(default_factory=dict)
    """By the enemy's id."""
    risks: Sequence[float] = ()
    """What each enemy, in the field's order, could do to it this turn."""
    dreads: Sequence[float] = ()
    """The same, next turn."""
    cover: int = 0


class View(NamedTuple):
    """What a unit at one place and each enemy could do to each other. The lists are in the order of the enemies."""

    risks: list[float]
    running_risks: list[float]
    dreads: list[float]
    prospects: list[float]
    ambush: dict[int, Effect]
    """By id, on each enemy who is expected to move in its sight."""
    replies: list[float]
    """Its harm to each enemy who could fire at it without moving."""


class Candidates:
    def __init__(self, field: Field, aims: Aims, skill: Skill) -> None:
        self._field, self._aims, self._skill = field, aims, skill
        self._count = max(3, min(skill.places, _MOST_PAIRS // max(1, len(field.ready) * len(field.enemies))))
        self._places = self._all_places()
        self._stances = self._foreseen()
        ours = {*(field.at[each.id] for each in field.friends)}
        ours |= {place.spot.at for places in self._places.values() for place in places}
        theirs = {field.at[key] for key in self._stances} | {s.at for each in self._stances.values() for s in each}
        self._covers = field.ground.covers_between(ours, theirs)

    def _foreseen(self) -> dict[int, list[Stance]]:
        """Each enemy stays, or advances as a script would. One with a target or nowhere to go mostly stays."""
        field, stances = self._field, {}
        lines = field.ground.covers_between(
            *({field.at[each.id] for each in side} for side in (field.friends, field.enemies))
        )
        for enemy in field.enemies:
            at, goal = field.at[enemy.id], field.goal(enemy)
            stances[enemy.id] = [Stance(at, 1, 1, False)]
            done = enemy.shaken or not enemy.can_move or enemy.id in field.now.acted
            if done or field.inside(at) or not self._skill.foresees:
                continue
            engaged = any(lines[field.at[each.id]][at] for each in field.friends)
            chance = (0.25 if self._aims.attacks else 0.8) * (0.5 if engaged else 1)
            stances[enemy.id] = [Stance(at, 1 - chance, 1 - chance, False)]
            first, horizon = self._bound(enemy, at, goal), self._skill.horizon
            stances[enemy.id].append(Stance(first, chance, chance * (1 - horizon), True))
            if horizon and self._aims.turns_left:
                stances[enemy.id].append(Stance(self._bound(enemy, first, goal), 0, chance * horizon, True))
        return stances

    def _bound(self, enemy: Unit, at: Point, goal: Point) -> Point:
        """Where a move towards its goal would end, with an eye for cover."""
        field, table = self._field, self._field.table
        ahead = toward(at, goal, min(dist(at, goal), table.from_cm(0.75 * field.stride_cm(enemy, "run"))))
        spots = field.ground.spots_within(ahead, table.square)
        return min(
            ((dist(each.at, ahead) - table.from_cm(2 * each.cover), each.at) for each in spots), default=(0, at)
        )[1]

    def _all_places(self) -> dict[int, list[Place]]:
        field = self._field
        spots = {unit.id: self._spots(unit) for unit in field.ready if self._may_move(unit)}
        terrain = field.ground.terrain((field.at[key], each.at) for key, found in spots.items() for each in found)
        places: dict[int, list[Place]] = {}
        for unit in (each for each in field.ready if each.id in spots):
            at, found = field.at[unit.id], []
            verbs: list[Verb] = ["move"] if unit.prone else ["run"]
            verbs += [] if unit.empty or (unit.shaken and not unit.vehicle) else ["move-shoot"]
            strides = {verb: field.stride_cm(unit, verb) for verb in verbs}
            for spot in spots[unit.id]:
                way, kinds = field.cm(at, spot.at), terrain[at, spot.at]
                chances = {verb: reach(unit, stride, kinds, way).chance for verb, stride in strides.items()}
                if likely := {verb: chance for verb, chance in chances.items() if chance >= _LIKELY}:
                    found.append(Place(spot, likely, spot.at))
            places[unit.id] = [*found[: self._count], *self._straight_on(unit, verbs)]
        return places

    def _may_move(self, unit: Unit) -> bool:
        """A passenger rides until its vehicle is near the goal or can go no further."""
        field = self._field
        if unit.vehicle:
            return unit.can_move and not unit.men[0].shaken
        if not (unit.aboard and (vehicle := field.skirmish.vehicle_of(unit)) and vehicle.can_move):
            return True
        radius = field.objective.radius_cm if field.objective else _DISMOUNT_CM
        return field.cm(field.at[unit.id], field.goal(unit)) <= radius + _DISMOUNT_CM

    def _spots(self, unit: Unit) -> list[Spot]:
        """The best in each direction, near and far, with the best of those first."""
        field, at, goal = self._field, self._field.at[unit.id], self._field.goal(unit)
        cm, onward = field.table.to_cm(1), 0.03 if self._aims.defends or field.inside(at) else 0.15
        slowed = _DIE_CM * (bool(field.ground.cover_in(at)) + unit.wounded + bool(unit.aboard))
        far, near = (field.stride_cm(unit, verb) - slowed for verb in ("run", "move-shoot"))
        taken = [base for key, base in field.bases.items() if key != unit.id and dist(base.at, at) * cm < far + 10]
        room = field.bases[unit.id].radius
        ranked = []
        for spot in field.ground.spots_within(at, far / cm):
            way = dist(at, spot.at) * cm + _DIE_CM * spot.slow
            if 2 < way <= far:
                merit = spot.cover - onward * cm * dist(spot.at, goal) + field.inside(spot.at)
                ranked.append((-merit, way > near, spot))
        best: dict[tuple[int, bool], Spot] = {}
        for _merit, is_far, spot in sorted(ranked):
            key = int(atan2(spot.at[1] - at[1], spot.at[0] - at[0]) % tau / tau * _SECTORS), is_far
            if key not in best and all(dist(spot.at, each.at) >= each.radius + room for each in taken):
                best[key] = spot
        beside = (
            toward(field.at[each.id], at, field.bases[each.id].radius + 2 * room) for each in self._patients(unit)
        )
        rounds = (field.ground.spot_at(rounded(each)) for each in beside if field.table.holds(each))
        return [*rounds, *best.values()][: self._count + 3]

    def _patients(self, unit: Unit) -> list[Unit]:
        """The wounded that a medic would have to go to."""
        field = self._field
        found = specials.patients(field, unit) if self._skill.thorough and self._aims.turns_left > 1 else []
        return [each for each in found if (distance_cm(field.skirmish, unit, each) or 0) > HUGGING_CM][:2]

    def _straight_on(self, unit: Unit, verbs: Sequence[Verb]) -> Iterator[Place]:
        """As far as it can get towards its goal. A vehicle is steered round what it cannot cross."""
        field, at, goal = self._field, self._field.at[unit.id], self._field.goal(unit)
        if field.inside(at) or (self._aims.defends and field.cm(at, goal) < 30):
            return
        for verb in verbs if self._skill.foresees or unit.vehicle else verbs[:1]:
            if len(path := planned_path(field.skirmish, unit, Action(unit.id, verb, (goal,)))) < 2:
                continue
            legs = list(pairwise(path))
            terrain = field.ground.terrain(legs)
            kinds, stride = tuple(kind for leg in legs for kind in terrain[leg]), field.stride_cm(unit, verb)
            mean = reach(unit, stride, kinds, field.table.to_cm(length(path))).mean_cm
            end = rounded(cut(path, field.table.from_cm(mean))[-1])
            detour = mean - field.cm(at, goal) + field.cm(end, goal) if unit.vehicle and self._skill.detours else 0
            yield Place(field.ground.spot_at(end), {verb: 1}, goal, detour)

    def _view(self, unit: Unit, at: Point) -> View:
        field, guns, count = self._field, self._field.guns, len(self._field.enemies)
        view = View([0.0] * count, [0.0] * count, [0.0] * count, [0.0] * count, {}, [])
        lines, cm, worth = self._covers[at], field.table.to_cm(1), self._aims.worth
        radius, mine = field.bases[unit.id].radius, worth[unit.id]
        for place, enemy in enumerate(field.enemies):
            for there, chance, later, moves in self._stances[enemy.id]:
                if not (covers := lines[there]):
                    continue
                ours, theirs = covers
                far = (dist(at, there) - radius - field.bases[enemy.id].radius) * cm
                out, back = guns.burst(unit, enemy), guns.burst(enemy, unit)
                view.prospects[place] += later * worth[enemy.id] * out.at(far, theirs).harm
                view.dreads[place] += later * mine * back.at(far, ours).harm
                if not chance:
                    continue
                if not moves and field.may_fire(enemy) and back.at(far, ours).harm:
                    view.replies.append(out.at(far, theirs).harm)
                if moves:
                    view.ambush[enemy.id] = out.at(far, theirs, True).times(chance)
                    back, chance = guns.burst(enemy, unit, moving=True), chance * 0.6
                if field.may_fire(enemy):
                    view.risks[place] += chance * mine * back.at(far, ours, False, moves).harm
                    view.running_risks[place] += chance * mine * back.at(far, ours, True, moves).harm
        return view

    def of(self, unit: Unit) -> list[Candidate]:
        """The first is always possible. A unit that has acted has no other."""
        field, at = self._field, self._field.at[unit.id]
        here = self._view(unit, at)
        carrier = field.skirmish.vehicle_of(unit) if unit.aboard else None
        if carrier and (carrier.can_move or not self._skill.detours):
            here = here._replace(risks=[0.0] * len(here.risks), running_risks=[0.0] * len(here.risks))
        elif unit.prone:
            shares = [1 if sees else 0.2 for sees in self._seen_prone(at)]
            risks, dreads = ([a * b for a, b in zip(each, shares, strict=True)] for each in (here.risks, here.dreads))
            here = here._replace(risks=risks, dreads=dreads, prospects=[0.0], ambush={})
        idle = self._candidate(
            unit, Choice(Action(unit.id, "wait"), Reason("wait"), None), field.ground.spot_at(at), here
        )
        if unit.id in field.now.acted:
            return [idle]
        found = [idle]
        for choice, dealt, value in self._on_the_spot(unit, here):
            found.append(replace(idle, choice=choice, dealt=dealt, value=idle.value + value))
        found += self._holding_fire(unit, idle)
        for place in self._places.get(unit.id, ()):
            found += self._moves(unit, place, here)
        return [*found, *(low for each in found for low in self._ducking(unit, each))]

    def _candidate(self, unit: Unit, choice: Choice, spot: Spot, view: View) -> Candidate:
        skill, (at, cover, within) = self._skill, spot
        next_turn = skill.prospect * max(view.prospects) + (skill.shelter + skill.area * within) * cover
        value = self._aims.place(unit, at) + bool(self._aims.turns_left) * next_turn
        return Candidate(choice, at, value, self._field.inside(at), {}, view.risks, view.dreads, cover)

    def _on_the_spot(self, unit: Unit, here: View) -> Iterable[specials.Special]:
        field, skill = self._field, self._skill
        yield from specials.upkeep(field, self._aims, unit)
        if not field.may_fire(unit):
            return
        if (
            skill.escorts
            and unit.aboard
            and (vehicle := field.skirmish.vehicle_of(unit))
            and vehicle.can_move
            and not vehicle.armoured
        ):
            yield Choice(Action(unit.id, "wait"), Reason("overwatch")), {}, 0.02
            return
        if skill.watches:
            total = sum(each.harm for each in here.ambush.values())
            share = total and skill.ambush * max(each.harm for each in here.ambush.values()) / total
            shared = {key: each.times(share) for key, each in here.ambush.items()}
            yield stay(field, unit), shared, 0.02
        else:
            yield replace(stay(field, unit), trigger=None), {}, 0.02
        for target in field.targets(unit)[:4]:
            choice = replace(shot(unit, target), trigger=self._trigger(here, target.effect.harm))
            yield choice, {target.enemy.id: target.effect}, 0.03
        yield from specials.lobs(field, unit, "shoot")
        if skill.thorough:
            yield from specials.lobs(field, unit, "grenade")
            yield from specials.charges(field, self._aims, unit)
            yield from specials.support(field, self._aims, unit)
            if not unit.hidden and not unit.vehicle and field.ground.spot_at(field.at[unit.id]).cover:
                choice = Choice(Action(unit.id, "hide"), Reason("hide"), None)
                yield choice, {}, skill.hiding * max(here.dreads) * bool(self._aims.turns_left)

    def _holding_fire(self, unit: Unit, idle: Candidate) -> Iterator[Candidate]:
        """It has targets, and leaves them to act first."""
        field, skill = self._field, self._skill
        targets = field.targets(unit) if skill.patience and field.may_fire(unit) else []
        if any(each.effect.harm >= _TOO_GOOD for each in targets):
            return
        if targets := [each for each in targets if each.enemy.id not in field.now.acted]:
            dealt = {each.enemy.id: each.effect.times(skill.patience / len(targets)) for each in targets}
            choice, risks = Choice(idle.choice.action, Reason("overwatch")), [skill.quiet * each for each in idle.risks]
            yield replace(idle, choice=choice, dealt=dealt, risks=risks, value=idle.value + 0.03)

    def _trigger(self, here: View, planned: float) -> Trigger | None:
        """A reaction is at whoever acts first, so it must be worth making at the average of them."""
        if not self._skill.watches:
            return None
        if not (least := self._skill.choosy and max(self._skill.choosy, planned / 2)):
            return "acts"
        if here.ambush and fmean(each.harm for each in here.ambush.values()) >= least:
            return "acts"
        return "attacks" if not here.replies or fmean(here.replies) >= least else None

    def _ducking(self, unit: Unit, standing: Candidate) -> Iterator[Candidate]:
        """The same place, flat on the ground. Getting up takes an action, so it is for holding on to the objective."""
        field, aims, action = self._field, self._aims, standing.choice.action
        keeps = not aims.turns_left or (aims.defends and aims.rule == "seize")
        worth_it = self._skill.ducks and keeps and standing.inside and max(standing.risks) > 0.1
        if not (worth_it and can_lie(unit) and not unit.prone and action.verb in ("wait", "run")):
            return
        if not can_duck(field.table, standing.at):
            return
        seen = self._seen_prone(standing.at)
        risks = [risk * (1 if sees else 0.4) for risk, sees in zip(standing.risks, seen, strict=True)]
        dreads = [dread * (1 if sees else 0.2) for dread, sees in zip(standing.dreads, seen, strict=True)]
        action = replace(action, prone=True) if action.to else replace(action, verb="prone")
        value = aims.place(unit, standing.at) - 0.1 * bool(aims.turns_left)
        choice = Choice(action, Reason("duck"), None)
        yield replace(standing, choice=choice, risks=risks, dreads=dreads, value=min(value, standing.value))

    def _seen_prone(self, at: Point) -> list[bool]:
        watchers = seeing_any(self._field.skirmish, self._field.enemies, [at], prone=True)
        return [each in watchers for each in self._field.enemies]

    def _moves(self, unit: Unit, place: Place, here: View) -> Iterator[Candidate]:
        field, skill, at = self._field, self._skill, place.spot.at
        view, start = self._view(unit, at), field.at[unit.id]
        gain = self._aims.place(unit, at) - self._aims.place(unit, start)
        decides = field.inside(at) and not field.inside(start) and (self._aims.rule == "seize" or self._aims.attacks)
        trigger = self._trigger(here, max(0.0, gain)) if gain < skill.errand and not decides else None
        for verb, chance in place.chances.items():
            choice = Choice(Action(unit.id, verb, (place.bound,)), Reason("position"), trigger)
            move = self._candidate(unit, choice, place.spot, view)
            there = view.running_risks if verb == "run" else view.risks
            move.risks = [
                end + skill.lingering * max(0.0, start - end) for start, end in zip(here.risks, there, strict=True)
            ]
            move.inside *= chance
            move.value += _DETOUR * place.detour_cm - skill.restless
            move.value -= (1 - chance) * (skill.shortfall * (1 if any(view.dreads) else 0.3) + max(0.0, gain) / 2)
            if verb != "move-shoot":
                for patient in (each for each in self._patients(unit) if field.cm(at, field.at[each.id]) < 7):
                    move.choice = replace(choice, reason=Reason("aid", patient.id))
                    move.value += specials.HEALING / 4
                yield move
                continue
            if unit.vehicle or view.ambush:
                hoped = {key: each.times(0.25) for key, each in list(view.ambush.items())[:1]}
                yield replace(move, dealt=hoped)
            for enemy, effect in self._targets_from(unit, at):
                action = replace(choice.action, enemy=enemy, arm=effect.arm, arm_named=len(unit.weapons) > 1)
                dealt = {enemy: effect.times(chance)}
                yield replace(move, choice=Choice(action, Reason("advance", enemy), trigger), dealt=dealt)

    def _targets_from(self, unit: Unit, at: Point) -> list[tuple[int, Effect]]:
        """The two best shots at the end of a move. One past a nearer enemy is taken to need the strategy roll."""
        field, seen = self._field, []
        for enemy in field.enemies:
            if covers := self._covers[at][field.at[enemy.id]]:
                radii = field.bases[unit.id].radius + field.bases[enemy.id].radius
                far, burst = (
                    field.table.to_cm(dist(at, field.at[enemy.id]) - radii),
                    field.guns.burst(unit, enemy, moving=True),
                )
                effect = burst.at(far, covers[1], enemy.id in field.now.ran, not field.sights[unit.id, enemy.id].clear)
                seen += [(far, enemy, effect)] if effect.harm else []
        limit = AS_NEAR_CM + min((far for far, enemy, _effect in seen if not enemy.shaken), default=inf)
        found = [
            (enemy.id, effect.times(field.chance_of("strategy", unit)) if far > limit else effect)
            for far, enemy, effect in seen
        ]
        return sorted(found, key=lambda each: -each[1].harm * self._aims.worth[each[0]])[:2]
