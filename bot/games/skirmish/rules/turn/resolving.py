"""Carrying out one declared action: its move, and the tests that it calls for."""

from dataclasses import replace
from itertools import chain

from bot.errors import Refusal
from bot.games.skirmish.rules.map import movement
from bot.games.skirmish.rules.map.pieces import base_of, distance_cm, piece_id, standing_at, table_of
from bot.games.skirmish.rules.map.shots import shot
from bot.games.skirmish.rules.map.sight import first_seen, in_sight, sight
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known, markers
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS, cover_dice
from bot.games.skirmish.rules.turn import vehicles
from bot.games.skirmish.rules.turn.allowed import glimpses, require_able, stride_of, targets, way_of
from bot.games.skirmish.rules.turn.beats import Beat, Loss, Lost, Moved
from bot.games.skirmish.rules.turn.needs import due, edition_of, round_of, with_round
from bot.games.skirmish.rules.turn.state import Action, DueTest
from bot.games.skirmish.rules.turn.verbs import VERBS, arm_of, shots_with
from bot.rules.dice.source import Dice
from bot.tabletop.rules.ground import features_at
from bot.tabletop.rules.model import Trail

_CONTACT_CM = 0.2


def shot_at(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> DueTest | None:
    """None if the map does not allow it. There the range is measured, and a stated cover counts only if it is more."""
    if base_of(skirmish, unit) and base_of(skirmish, enemy) and not in_sight(skirmish, unit, [enemy]):
        return None
    if (action.bonus or action.cover is not None) and (seen := sight(skirmish, unit, enemy)):
        more = (action.cover or 0) > cover_dice(seen.cover)
        action = replace(action, bonus=None, cover=action.cover if more else None)
    now, arm = round_of(skirmish), arm_of(unit, action)
    holds = {"move-and-fire": action.verb == "move-shoot", "unseen": action.unseen}
    shots = shots_with(now.numbers, arm)
    mods = frozenset(key for key, applies in holds.items() if applies)
    stated = Request("hit", mods=mods, weapon=action.bonus, cover=action.cover, shots=shots if shots > 1 else None)
    if aimed := shot(skirmish, unit, enemy, arm, stated):
        return DueTest(aimed.request, (unit.id, enemy.id)) if aimed.possible else None
    stated = replace(stated, weapon=action.bonus or next(iter(arm.bonuses if arm else ()), None))
    return DueTest(known.fill(skirmish, stated, known.Cast(unit, enemy, arm)), (unit.id, enemy.id))


def fire(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> list[DueTest]:
    """The shot, with an aim test before it if a friend is in the way. Held fire takes the first chance that it had."""
    walked = round_of(skirmish).walked
    chances = glimpses(skirmish, walked) if action.held and walked else []
    chances = [] if (first := first_seen(skirmish, unit, chances)) is None else chances[first:]
    for table in chain((standing_at(skirmish, enemy, at) for at in chances), [skirmish]):
        if test := shot_at(table, unit, enemy, action):
            if not ((seen := sight(table, unit, enemy)) and seen.friends):
                return [test]
            return [replace(due(skirmish, Request("aim"), unit, seen.friends[0]), then=replace(action, place="")), test]
    return []


def _loss(skirmish: Skirmish, unit: Unit, action: Action, *, needs_target: bool) -> Loss | None:
    """What has happened since it was declared that stops it."""
    try:
        require_able(skirmish, unit, action)
    except Refusal:
        return "unable"
    return "gone" if needs_target and not ((enemy := skirmish.unit(action.enemy)) and enemy.active) else None


def advance(skirmish: Skirmish, action: Action, dice: Dice) -> tuple[Skirmish, list[Beat], Action | None]:
    """Make an action's move. What is left of it, a shot or a melee, is returned for `strike`."""
    skirmish, doing = with_round(skirmish, walked=()), VERBS[action.verb]
    if (unit := skirmish.unit(action.unit)) is None:
        return skirmish, [], None
    if why := _loss(skirmish, unit, action, needs_target=not doing.goes_to_a_place):
        return skirmish, [Lost(unit, why)], None
    if action.verb == "assault" and (enemy := skirmish.unit(action.enemy)):
        action = _with_defence(skirmish, unit, enemy, action)
    skirmish, beats = _move(_marked(skirmish, unit, action), action, dice)
    return skirmish, beats, replace(action, moved=True) if doing.second else None


def strike(skirmish: Skirmish, action: Action) -> tuple[Skirmish, list[Beat]]:
    """Carry out an action that has no move to make. Its tests are left in the round, to be rolled next."""
    unit, enemy, doing = skirmish.unit(action.unit), skirmish.unit(action.enemy), VERBS[action.verb]
    if unit is None:
        return skirmish, []
    if why := _loss(skirmish, unit, action, needs_target=bool(action.enemy)):
        return skirmish, [Lost(unit, why)]
    if doing.fires and not enemy:  # It set off with nobody in sight.
        if not (enemy := next(iter(targets(skirmish, unit, replace(action, to=()))), None)):
            return skirmish, [Lost(unit, "nobody")]
        action = replace(action, enemy=enemy.id, unseen=True)
    if not (doing.second and enemy):
        return _marked(skirmish, unit, action), []
    if not (tests := _tests(skirmish, unit, enemy, action)):
        return skirmish, [Lost(unit, "unseen" if doing.fires else "short")]
    return with_round(_marked(skirmish, unit, action), tests=tuple(tests)), []


def _marked(skirmish: Skirmish, unit: Unit, action: Action) -> Skirmish:
    doing = VERBS[action.verb]
    if action.verb in ("rally", "hide"):
        unit = markers.marked(unit, "rallied" if action.verb == "rally" else "hidden")
    elif unit.hidden and (doing.fires or doing.stride):
        unit = replace(unit, hidden=False)
    ran = [each for each in round_of(skirmish).ran if each != unit.id and skirmish.unit(each)]
    return with_round(skirmish.with_unit(unit), ran=(*ran, unit.id) if action.verb == "run" else tuple(ran))


def _move(skirmish: Skirmish, action: Action, dice: Dice) -> tuple[Skirmish, list[Beat]]:
    unit = skirmish.unit(action.unit)
    if not (unit and (way := way_of(skirmish, unit, action))):
        return skirmish, []
    carriers = vehicles.carriers(skirmish, unit, action) if edition_of(skirmish) > 2 else None
    move = movement.move(skirmish, unit, way, dice, stride_of(skirmish, unit, action.verb), carriers)
    table = table_of(move.skirmish).with_trails([Trail(piece_id(unit), skirmish.side_of(unit), move.path)])
    return with_round(replace(move.skirmish, tabletop=table), walked=move.path), [Moved(unit, move)]


def _with_defence(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> Action:
    """The re-roll that the ground gives a defender, judged from where the assault starts."""
    seen, base = sight(skirmish, unit, enemy), base_of(skirmish, unit)
    if not (seen and seen.cover and base):
        return action
    if TERRAINS[seen.cover].linear:
        return replace(action, defence="obstacle")
    zones = {each.id for each in features_at(table_of(skirmish), base.at)}
    around = features_at(table_of(skirmish), other.at) if (other := base_of(skirmish, enemy)) else ()
    inside = any(each.kind == seen.cover and each.id in zones for each in around)
    return action if inside else replace(action, defence="in-cover")


def _tests(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> list[DueTest]:
    if VERBS[action.verb].fires:
        return fire(skirmish, unit, enemy, action)
    if action.verb != "assault":
        return [due(skirmish, Request(action.verb), unit, enemy)]
    if (distance_cm(skirmish, unit, enemy) or 0) > _CONTACT_CM:
        return []
    melee = Request("melee", mods=frozenset({"charging"}), enemy_mods=frozenset(filter(None, [action.defence])))
    return [due(skirmish, Request("courage") if enemy.armoured else melee, unit, enemy)]
