"""Carrying out one declared action: its move, and the tests that it calls for."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.skirmish.rules.map import movement
from bot.games.skirmish.rules.map.pieces import base_of, piece_id, table_of
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import markers
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn import vehicles
from bot.games.skirmish.rules.turn.allowed import can_lie, require_able, stride_of, targets, way_of
from bot.games.skirmish.rules.turn.beats import Beat, Changed, Loss, Lost, Marker, Moved
from bot.games.skirmish.rules.turn.firing import fire, fire_at_a_point, nearest_safe, with_sight_lost
from bot.games.skirmish.rules.turn.melee import melee, setting_off
from bot.games.skirmish.rules.turn.needs import due, edition_of, round_of, with_round
from bot.games.skirmish.rules.turn.shaken import as_far_as_cover, cover_at
from bot.games.skirmish.rules.turn.state import Action, DueTest
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.rules.dice.source import Dice
from bot.tabletop.rules.model import Trail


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
        action = setting_off(skirmish, unit, enemy, action)
    skirmish, beats = _move(_marked(skirmish, unit, action), action, dice)
    skirmish, settled = _settled(skirmish, action)
    return skirmish, [*beats, *settled], replace(action, moved=True) if doing.second else None


def with_rest_due(skirmish: Skirmish, rest: Action) -> Skirmish:
    """With what is left of an action next, after the shots of those who had priority and held their fire for it."""
    later = round_of(skirmish).declared
    at = sum(each.held and each.enemy == rest.unit for each in later)
    return with_round(skirmish, declared=(*later[:at], rest, *later[at:]))


def strike(skirmish: Skirmish, action: Action) -> tuple[Skirmish, list[Beat]]:
    """Carry out an action that has no move to make. Its tests are left in the round, to be rolled next."""
    unit, enemy, doing = skirmish.unit(action.unit), skirmish.unit(action.enemy), VERBS[action.verb]
    if unit is None:
        return skirmish, []
    if why := _loss(skirmish, unit, action, needs_target=bool(action.enemy)):
        return skirmish, [Lost(unit, why)]
    if doing.fires and not (enemy or action.at):  # It set off with nobody in sight.
        if not (enemy := nearest_safe(skirmish, unit, action)):
            return skirmish, [Lost(unit, "friend" if targets(skirmish, unit, replace(action, to=())) else "nobody")]
        action = replace(action, enemy=enemy.id, unseen=True)
    if not (doing.fires or (doing.second and enemy)):
        return _settled(_marked(skirmish, unit, action), action)
    if tests := _tests(skirmish, unit, enemy, action):
        return with_round(_marked(skirmish, unit, action), tests=tuple(tests)), []
    if not doing.fires:
        return skirmish, [Lost(unit, "short")]
    held_back = _tests(skirmish, unit, enemy, replace(action, through_friends=True))
    return skirmish, [Lost(unit, "friend" if held_back else "unseen")]


def _marked(skirmish: Skirmish, unit: Unit, action: Action) -> Skirmish:
    """With the markers that change as the action begins."""
    doing, creeps = VERBS[action.verb], action.verb == "move" and edition_of(skirmish) > 2
    if action.verb in ("rally", "hide"):
        unit = markers.marked(unit, "rallied" if action.verb == "rally" else "hidden")
    elif unit.hidden and (doing.fires or doing.stride) and not creeps:
        unit = replace(unit, hidden=False)
    ran = [each for each in round_of(skirmish).ran if each != unit.id and skirmish.unit(each)]
    return with_round(skirmish.with_unit(unit), ran=(*ran, unit.id) if action.verb == "run" else tuple(ran))


def _settled(skirmish: Skirmish, action: Action) -> tuple[Skirmish, list[Beat]]:
    """With the markers that change once a move, or an action with no test, is over."""
    if not ((unit := skirmish.unit(action.unit)) and edition_of(skirmish) > 2):
        return skirmish, []
    changed: Marker | None = None
    if (action.prone or action.verb == "prone") and can_lie(unit) and not unit.prone:
        unit, changed = replace(unit, prone=True), "prone"
    elif action.verb == "stand":
        unit, changed = replace(unit, prone=False), "stood"
    elif action.verb == "reload":
        unit, changed = replace(unit, empty=()), "reloaded"
    if VERBS[action.verb].stride:
        if unit.hidden and (base := base_of(skirmish, unit)) and not cover_at(skirmish, base.at, base.radius):
            unit = replace(unit, hidden=False)
        if unit.id in (located := round_of(skirmish).located):
            skirmish = with_round(skirmish, located=tuple(each for each in located if each != unit.id))
    return with_sight_lost(skirmish.with_unit(unit), unit), [Changed(unit, changed)] if changed else []


def _move(skirmish: Skirmish, action: Action, dice: Dice) -> tuple[Skirmish, list[Beat]]:
    unit = skirmish.unit(action.unit)
    if not (unit and (way := way_of(skirmish, unit, action))):
        return skirmish, []
    carriers = vehicles.carriers(skirmish, unit, action) if edition_of(skirmish) > 2 else None
    move = movement.move(
        skirmish, unit, as_far_as_cover(skirmish, unit, way), dice, stride_of(skirmish, unit, action.verb), carriers
    )
    table = table_of(move.skirmish).with_trails([Trail(piece_id(unit), skirmish.side_of(unit), move.path)])
    return with_round(replace(move.skirmish, tabletop=table), walked=move.path, crawled=unit.prone), [Moved(unit, move)]


def _tests(skirmish: Skirmish, unit: Unit, enemy: Unit | None, action: Action) -> list[DueTest]:
    if not enemy:
        return fire_at_a_point(skirmish, unit, action)
    if VERBS[action.verb].fires:
        return fire(skirmish, unit, enemy, action)
    if action.verb == "assault":
        return melee(skirmish, unit, enemy, action)
    return [due(skirmish, Request(action.verb), unit, enemy)]
