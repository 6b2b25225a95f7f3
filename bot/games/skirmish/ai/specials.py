"""The choices that are neither a move nor a plain shot."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.games.skirmish.ai.aims import Aims
from bot.games.skirmish.ai.field import Choice, Field
from bot.games.skirmish.ai.fire import Effect, blasted, losses_of, melee, on_table
from bot.games.skirmish.ai.ground import reach
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.rules.map.blasts import caught, within
from bot.games.skirmish.rules.modifiers import BLAST_BY_FIRE
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import exposed_to, hindrance, targets
from bot.games.skirmish.rules.turn.arms import arms_for
from bot.games.skirmish.rules.turn.shelling import lobbed
from bot.games.skirmish.rules.turn.state import Action, Verb

Special = tuple[Choice, Mapping[int, Effect], float]
"""A choice, what it does to each enemy, and what else it is worth."""

HEALING = 0.6
_UPKEEP = 0.4
_MOST_TARGETS = 4
_DRIFT_CM = 3
"""Friends must be this far outside a blast."""
_EXPOSED = 0.1
"""Of a unit's worth, for leaving its place to charge."""
_CRASH = (0, 0.1, 0.25, 0.5)


def upkeep(field: Field, aims: Aims, unit: Unit) -> Iterator[Special]:
    """Getting back into the fight."""
    worth = aims.worth[unit.id] * (_UPKEEP if aims.turns_left else 0.01)
    if unit.shaken and not unit.vehicle:
        yield Choice(Action(unit.id, "rally"), Reason("rally"), None), {}, worth
    elif unit.empty:
        yield Choice(Action(unit.id, "reload", arm=unit.empty[0]), Reason("reload"), None), {}, worth
    elif unit.prone:
        yield Choice(Action(unit.id, "stand"), Reason("stand"), None), {}, worth / 2


def lobs(field: Field, unit: Unit, verb: Verb) -> Iterator[Special]:
    """Grenades or mortar bombs, at each enemy in reach who has no friend of the firer's near him."""
    skirmish = field.skirmish
    for arm in arms_for(skirmish, unit, verb)[: 1 if verb == "grenade" else None]:
        if not (profile := field.guns.profile(unit, arm)).indirect:
            continue
        for enemy in targets(skirmish, unit, Action(unit.id, verb, arm=arm))[:_MOST_TARGETS]:
            action = Action(unit.id, verb, enemy=enemy.id, arm=arm, unseen=not field.sights[unit.id, enemy.id].clear)
            if not (test := lobbed(skirmish, unit, action, profile)):
                continue
            stated = Request("blast", fire="indirect", mods=BLAST_BY_FIRE["indirect"].intersection(profile.traits))
            under = caught(skirmish, field.at[enemy.id], profile.blast_cm, stated)
            dealt = {
                each.unit.id: blasted(test.request, each.request, profile, losses_of(each.unit))
                for each in under
                if each.unit in field.enemies and exposed_to(profile, unit, each.unit)
            }
            near = within(skirmish, field.at[enemy.id], profile.blast_cm + _DRIFT_CM)
            if enemy.id in dealt and all(skirmish.side_of(each) != field.seat for each, _far in near):
                choice = Choice(replace(action, unseen=False, arm_named=True), Reason("blast", enemy.id), None)
                yield choice, dealt, -0.02 if profile.one_use else 0.04


def charges(field: Field, aims: Aims, unit: Unit) -> Iterator[Special]:
    """Assaults, and a vehicle's ram."""
    verb: Verb = "ram" if unit.vehicle else "assault"
    at, stride = field.at[unit.id], field.stride_cm(unit, verb)
    for enemy in field.enemies:
        action, line = Action(unit.id, verb, enemy=enemy.id), (at, field.at[enemy.id])
        if (far := field.sights[unit.id, enemy.id].distance) > stride or hindrance(field.skirmish, action):
            continue
        arrives = reach(unit, stride, field.ground.terrain([line])[line], far).chance
        dealt, suffered = _clash(field, unit, enemy)
        choice = Choice(action, Reason("ram" if unit.vehicle else "assault", enemy.id), None)
        yield choice, {enemy.id: dealt.times(arrives)}, -aims.worth[unit.id] * (suffered.harm + _EXPOSED)


def _clash(field: Field, unit: Unit, enemy: Unit) -> tuple[Effect, Effect]:
    """What contact does to the enemy, and to the unit that makes it."""

    def filled(request: Request, one: Unit = unit, other: Unit = enemy) -> Request:
        return known.fill(field.skirmish, request, known.Cast(one, other))

    if unit.vehicle:
        dares = field.chance_of("ram", unit, enemy)
        theirs, ours = (
            on_table(filled(Request("collision"), *pair), _CRASH) for pair in ((enemy, unit), (unit, enemy))
        )
        return theirs.times(dares), ours.times(dares)
    if enemy.armoured:
        dealt = on_table(filled(Request("tank-assault")), losses_of(enemy))
        return dealt.times(field.chance_of("courage", unit, enemy)), Effect()
    sheltered = frozenset({"in-cover"} if field.sights[unit.id, enemy.id].cover else ())
    return melee(filled(Request("melee", mods=frozenset({"charging"}), enemy_mods=sheltered)), unit, enemy)


def patients(field: Field, unit: Unit) -> list[Unit]:
    return [each for each in field.friends if each.wounded and not each.vehicle] if "medic" in unit.traits else []


def support(field: Field, aims: Aims, unit: Unit) -> Iterator[Special]:
    """First aid, and calling in a target for a mortar that cannot see it. Both pay only in a later turn."""
    for patient in patients(field, unit) if aims.turns_left else ():
        if not hindrance(field.skirmish, action := Action(unit.id, "first-aid", enemy=patient.id)):
            chance = field.chance_of("first-aid", unit, patient)
            yield Choice(action, Reason("tend", patient.id, round(100 * chance)), None), {}, chance * HEALING
    if not (aims.turns_left and {"leader", "radio"}.intersection(unit.traits)):
        return
    profiles = ((each, field.guns.profile(each, arm)) for each in field.ready for arm in field.guns.usable(each))
    for mortar, profile in (pair for pair in profiles if pair[1].indirect):
        for enemy in (each for each in field.enemies if field.sights[unit.id, each.id].clear):
            seen = field.sights[mortar.id, enemy.id]
            if not seen.clear and profile.reaches(seen.distance) and enemy.id not in field.now.located:
                choice = Choice(Action(unit.id, "comms", enemy=enemy.id), Reason("spot", enemy.id), None)
                yield choice, {}, 0.4 * aims.worth[enemy.id] * field.chance_of("comms", unit, enemy)
