"""One side's secret orders for a turn, and what they answer. None is used up: a unit that has acted is skipped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from bot.games.skirmish.rules.request import MAX_COVER
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Skirmish
from bot.games.skirmish.rules.squads.units import Id, Unit
from bot.games.skirmish.rules.turn.allowed import hindrance, reactors
from bot.games.skirmish.rules.turn.beats import Beat, Declared, Skipped
from bot.games.skirmish.rules.turn.needs import ready, round_of, with_round
from bot.games.skirmish.rules.turn.state import Action
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("orders")

Trigger = Literal["moves", "attacks", "acts"]
Ask = Literal["impossible", "unordered", "leader", "attacked", "always", "rerolls", "initiative"]

TRIGGERS: dict[Trigger, tuple[Text, Text]] = {
    "moves": (_.lazy("Watch"), _.lazy("Fires at the first enemy seen to move")),
    "attacks": (_.lazy("Return fire"), _.lazy("Fires at the first enemy seen to shoot or assault")),
    "acts": (_.lazy("Fire at will"), _.lazy("Fires at the first enemy seen to do anything")),
}
"""The name and the meaning of each standing reaction."""
ASKS: dict[Ask, Text] = {
    "impossible": _.lazy("An order cannot be carried out"),
    "unordered": _.lazy("Only units without orders are left"),
    "leader": _.lazy("My leader is attacked"),
    "attacked": _.lazy("Any of my units is attacked"),
    "always": _.lazy("I could react"),
    "rerolls": _.lazy("I have a re-roll, if this channel asks"),
    "initiative": _.lazy("I win the initiative"),
}
"""When the player wants the turn to stop for them."""


@dataclass(frozen=True, slots=True)
class Watch:
    unit: Id
    trigger: Trigger
    cover: Annotated[int, Field(ge=0, le=MAX_COVER)] | None = None


@dataclass(frozen=True, slots=True)
class Orders:
    turn: int
    actions: Annotated[tuple[Action, ...], Field(max_length=MAX_UNITS)] = ()
    watches: Annotated[tuple[Watch, ...], Field(max_length=MAX_UNITS)] = ()
    asks: tuple[Ask, ...] = ("impossible", "unordered", "rerolls")

    def with_action(self, action: Action) -> "Orders":
        """In the place of the unit's earlier one, or else last."""
        return replace(self, actions=tuple({each.unit: each for each in (*self.actions, action)}.values()))

    def with_watch(self, watch: Watch) -> "Orders":
        return replace(self, watches=tuple({each.unit: each for each in (*self.watches, watch)}.values()))

    def with_first(self, unit_id: int) -> "Orders":
        return replace(self, actions=tuple(sorted(self.actions, key=lambda each: each.unit != unit_id)))

    def only_for(self, units: list[Unit]) -> "Orders":
        ids = {unit.id for unit in units}
        actions = tuple(each for each in self.actions if each.unit in ids)
        return replace(self, actions=actions, watches=tuple(each for each in self.watches if each.unit in ids))


def unordered(skirmish: Skirmish, side: int, orders: Orders) -> list[Unit]:
    given = {each.unit for each in orders.actions} | {each.unit for each in orders.watches}
    return [unit for unit in ready(skirmish, side) if unit.id not in given]


def with_the_rest_watching(skirmish: Skirmish, side: int, orders: Orders) -> Orders:
    watches = (Watch(unit.id, "moves") for unit in unordered(skirmish, side, orders))
    return replace(orders, watches=(*orders.watches, *watches))


def hindrances(skirmish: Skirmish, orders: Orders) -> dict[int, Text]:
    """By unit, why its order could not be carried out if it were next."""
    calm = with_round(skirmish, declared=())
    return {each.unit: why for each in orders.actions if not if_possible(calm, each) and (why := hindrance(calm, each))}


def if_possible(skirmish: Skirmish, action: Action) -> bool:
    """Whether it is a shot at the nearest enemy. With none in sight it lapses, and nobody is asked."""
    unit = skirmish.unit(action.unit)
    return bool(skirmish.tabletop and action.verb == "shoot" and not action.enemy and unit and not unit.shaken)


def next_action(skirmish: Skirmish, side: int, orders: Orders) -> Action | Literal["ask", "pass"]:
    """The first order that can be carried out. The others keep their places, so that one visit mends them all."""
    units = ready(skirmish, side)
    left = [each for each in orders.only_for(units).actions if each.verb != "wait"]
    if action := next((each for each in left if not hindrance(skirmish, each)), None):
        return "ask" if action.verb == "other" else action
    stuck = "impossible" in orders.asks and not all(if_possible(skirmish, each) for each in left)
    if stuck or ("unordered" in orders.asks and unordered(skirmish, side, orders)):
        return "ask"
    return next((Action(unit.id, "rally") for unit in units if unit.shaken), "pass")


def skipped(skirmish: Skirmish, side: int, orders: Orders) -> list[Skipped]:
    """The orders that are left and cannot be carried out."""
    left = orders.only_for(ready(skirmish, side)).actions
    return [Skipped(each, why) for each in left if each.verb != "wait" and (why := hindrance(skirmish, each))]


def setbacks(skirmish: Skirmish, side: int, orders: Orders, beats: Sequence[Beat]) -> dict[int, Text]:
    """By unit, why an order that was sent before these beats has not run and, as things now stand, will not."""
    declared = {beat.action.unit: beat for beat in beats if isinstance(beat, Declared)}
    passed_over = {beat.action.unit: beat.why for beat in beats if isinstance(beat, Skipped)}
    going_on = not skirmish.finished and round_of(skirmish).number == orders.turn
    calm, found = with_round(skirmish, declared=()), dict[int, Text | None]()
    for each in orders.only_for(ready(skirmish, side) if going_on else []).watches:
        found[each.unit] = hindrance(calm, Action(each.unit, "shoot")) if _is_shaken(skirmish, each.unit) else None
    for action in orders.actions:
        unit, beat = skirmish.unit(action.unit), declared.get(action.unit)
        if not unit or action.verb == "wait" or (beat and not beat.reaction and beat.action.verb == action.verb):
            continue
        if beat and beat.reaction:
            why: Text | None = _.lazy("{name} used its action to react.", name=plain(unit.name))
        elif not going_on:
            why = _.lazy("{name} did not get to act before the turn ended.", name=plain(unit.name))
        elif not (why := hindrance(calm, action)) and action.verb == "other":
            why = _.lazy("The turn will stop for you to take the action of {name}.", name=plain(unit.name))
        found[unit.id] = passed_over.get(unit.id) or why or found.get(unit.id)
    return {unit: why for unit, why in found.items() if why}


def _is_shaken(skirmish: Skirmish, unit_id: int) -> bool:
    return bool((unit := skirmish.unit(unit_id)) and unit.shaken and not unit.vehicle)


def wants_a_say(skirmish: Skirmish, orders: Orders) -> bool:
    """Whether the declared action is one that this player asked to be told of."""
    action = round_of(skirmish).declared[0]
    target = skirmish.unit(action.enemy) if _attacks(action) else None
    holds = {"always": True, "attacked": target, "leader": target and "leader" in target.traits}
    return any(holds.get(ask) for ask in orders.asks)


def _attacks(action: Action) -> bool:
    return VERBS[action.verb].fires or action.verb == "assault"


def standing_reaction(skirmish: Skirmish, orders: Orders) -> Action | None:
    """The next of these orders' reactions that the declared action sets off."""
    action = round_of(skirmish).declared[0]
    holds = {"moves": bool(VERBS[action.verb].stride), "attacks": _attacks(action), "acts": True}
    watches = (each for each in orders.only_for(reactors(skirmish)).watches if holds[each.trigger])
    shots = (Action(each.unit, "shoot", enemy=action.unit, cover=each.cover) for each in watches)
    return next((shot for shot in shots if not hindrance(skirmish, shot)), None)
