"""What a unit does when its order cannot run as written, so that the turn need not stop for its player."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.map.pieces import base_of, table_of
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import (
    endangered,
    hindrance,
    is_able,
    pointless,
    require_possible,
    targets,
    way_of,
)
from bot.games.skirmish.rules.turn.arms import arms_for, with_arm
from bot.games.skirmish.rules.turn.beats import Override
from bot.games.skirmish.rules.turn.firing import after_its_move, friend_in_line, nearest_safe, priority_target, shot_at
from bot.games.skirmish.rules.turn.state import Action
from bot.games.skirmish.rules.turn.verbs import VERBS, arm_of
from bot.i18n import Domain, Text
from bot.tabletop.rules.measures import length

_ = Domain("orders")

Habit = Literal["rally", "reload", "stand", "retarget", "hold", "careful", "spread"]
HABITS: dict[Habit, Text] = {
    "rally": _.lazy("A shaken man rallies"),
    "reload": _.lazy("An empty weapon is reloaded"),
    "stand": _.lazy("A prone man who must run stands up"),
    "retarget": _.lazy("A lost target gives way to the best in sight"),
    "hold": _.lazy("A man who has arrived holds and fires"),
    "careful": _.lazy("Nobody fires through a friend unless told to"),
    "spread": _.lazy("Men sent to one place spread out in its cover"),
}
"""The defaults, each of which a player may turn off."""

_ANSWERS: dict[Override, Habit] = {
    "shaken": "rally",
    "empty": "reload",
    "prone": "stand",
    "target": "retarget",
    "friend": "retarget",
    "arrived": "hold",
    "needless": "hold",
    "stranded": "hold",
}
_CALLS_FOR = {"first-aid": {"medic"}, "comms": {"leader", "radio"}}
_ARRIVED_CM = 0.5


def has_arrived(skirmish: Skirmish, unit: Unit, action: Action) -> bool:
    """Whether it is sent to a place on the map where it already is."""
    sent = VERBS[action.verb].goes_to_a_place and action.verb != "dismount" and (action.to or action.place)
    if not (sent and base_of(skirmish, unit)):
        return False
    return table_of(skirmish).to_cm(length(way_of(skirmish, unit, action))) < _ARRIVED_CM


def at_risk(skirmish: Skirmish, unit: Unit, action: Action) -> list[Unit]:
    """The friends in the line of fire or under the blast of a possible action, from where its move ends."""
    if not (VERBS[action.verb].fires and skirmish.tabletop):
        return []
    there, enemy = after_its_move(skirmish, unit, action), skirmish.unit(action.enemy)
    in_line = friend_in_line(there, unit, enemy, action) if enemy else None
    return list(dict.fromkeys(filter(None, [in_line, *endangered(there, unit, action)])))


def obstacle(skirmish: Skirmish, action: Action) -> Override | None:
    """Why an order for a unit that has yet to act cannot run as written now, or None."""
    if not ((unit := skirmish.unit(action.unit)) and unit.active):
        return "fallen"
    if has_arrived(skirmish, unit, action):
        return "shaken" if _must_rally(unit) else "arrived"
    try:
        declared = require_possible(skirmish, action)
    except Refusal:
        return _hindered_by(skirmish, unit, action)
    if action.through_friends or not VERBS[action.verb].fires or not skirmish.tabletop:
        return None
    if action.enemy or action.at:
        return "friend" if at_risk(skirmish, unit, declared) else None
    return None if VERBS[action.verb].stride or nearest_safe(skirmish, unit, declared) else "friend"


def _must_rally(unit: Unit) -> bool:
    return unit.shaken and not unit.vehicle


def _hindered_by(skirmish: Skirmish, unit: Unit, action: Action) -> Override:
    doing = VERBS[action.verb]
    if _must_rally(unit):
        return "shaken"
    if action.verb == "rally" or pointless(skirmish, unit, action):
        return "needless"
    if doing.fires:
        try:
            action = with_arm(skirmish, unit, action)
        except Refusal:
            return "impossible"
        if action.arm in unit.empty:
            return "empty"
    if not is_able(skirmish, unit, action):
        if unit.vehicle:
            return "impossible" if is_able(skirmish, unit, Action(unit.id, "move")) and doing.stride else "stranded"
        return "prone" if unit.prone and doing.stride else "impossible"
    trained = _CALLS_FOR.get(action.verb)
    if not (doing.second and skirmish.tabletop) or (trained and trained.isdisjoint(unit.traits)):
        return "impossible"
    return "impossible" if action.bonus or (doing.goes_to_a_place and not action.to) else "target"


def _keeps_low(unit: Unit, action: Action) -> bool:
    return (action.verb == "hide" and unit.hidden) or (action.verb == "prone" and unit.prone)


def is_settled(action: Action, why: Override, habits: Collection[Habit]) -> bool:
    """Whether its player has said what to do about this. A shot at the nearest enemy never needs them."""
    return _ANSWERS.get(why) in habits or (why in ("target", "friend") and fires_at_anyone(action))


def fires_at_anyone(action: Action) -> bool:
    return action.verb == "shoot" and not (action.enemy or action.at)


def is_final(skirmish: Skirmish, action: Action, why: Override) -> bool:
    """Whether the unit should keep its place in the queue, since waiting for the others would gain it nothing."""
    if why == "target" and action.verb != "move-shoot":
        return bool(action.enemy) and not ((enemy := skirmish.unit(action.enemy)) and enemy.active)
    return why in ("target", "arrived", "needless", "stranded")


def upkeep(skirmish: Skirmish, unit: Unit, habits: Collection[Habit], arm: int = 0) -> Action | None:
    """The rally or the reload that it is due."""
    due = [Action(unit.id, "rally")] * (_must_rally(unit) and "rally" in habits)
    if unit.empty and "reload" in habits:
        due.append(Action(unit.id, "reload", arm=arm if arm in unit.empty else unit.empty[0]))
    return next((each for each in due if not hindrance(skirmish, each)), None)


def instead(skirmish: Skirmish, action: Action, why: Override, habits: Collection[Habit]) -> Action | None:
    """What takes the order's place as things stand. With nothing, the unit holds its ground."""
    unit = skirmish.unit(action.unit)
    if not (unit and is_settled(action, why, habits)):
        return None
    if why in ("shaken", "empty"):
        return upkeep(skirmish, unit, habits, action.arm)
    if why == "prone" or (why == "arrived" and action.prone and not unit.prone):
        done = Action(unit.id, "stand" if why == "prone" else "prone")
        return None if hindrance(skirmish, done) else done
    if _keeps_low(unit, action):
        return None
    if action.verb == "move-shoot" and why in ("target", "friend"):
        anyone = replace(action, enemy=None, at=None, cover=None)
        return _best(skirmish, unit, anyone) or (None if hindrance(skirmish, anyone) else anyone)
    arms = sorted(arms_for(skirmish, unit, "shoot"), key=lambda arm: arm != action.arm)
    shots = (Action(unit.id, "shoot", arm=arm, through_friends="careful" not in habits) for arm in arms)
    best = next(filter(None, (_best(skirmish, unit, each) for each in shots)), None)
    return best or upkeep(skirmish, unit, habits, action.arm)


def stands_guard(skirmish: Skirmish, action: Action, habits: Collection[Habit]) -> bool:
    """Whether a unit whose side went on without this order fires at an enemy that it then sees act."""
    unit = skirmish.unit(action.unit)
    if not (unit and skirmish.tabletop and "hold" in habits) or action.prone or _keeps_low(unit, action):
        return False
    why = obstacle(skirmish, action)
    return is_settled(action, why, habits) if why else action.verb == "shoot"


def _best(skirmish: Skirmish, unit: Unit, shot: Action) -> Action | None:
    """The shot at the enemy that it is likeliest to harm, and of two such at the nearer.

    It spends no weapon that has a single use, and does not risk the action on a strategy roll.
    """
    if not base_of(skirmish, unit):
        return None
    there = after_its_move(skirmish, unit, shot)

    def rated() -> Iterator[tuple[float, Action]]:
        for enemy in targets(skirmish, unit, shot):
            with suppress(Refusal):
                aimed = with_arm(skirmish, unit, replace(shot, enemy=enemy.id))
                test = None if profile_of(arm_of(unit, aimed)).one_use else shot_at(there, unit, enemy, aimed)
                if test and (chance := _chance(replace(test.request, shots=None))):
                    yield chance, aimed

    ranked = (aimed for _odds, aimed in sorted(rated(), key=lambda each: -each[0]))
    return next(
        (each for each in ranked if not (obstacle(skirmish, each) or priority_target(skirmish, unit, each))), None
    )


@lru_cache(maxsize=1024)
def _chance(request: Request) -> float:
    return float(1 - odds(request)[bands_of(request).rows[0].key])
