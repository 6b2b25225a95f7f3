"""One side's secret orders for a turn, and what they answer. None is used up: a unit that has acted is skipped."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Annotated, Literal

from pydantic import Field

from bot.games.skirmish.rules.request import MAX_COVER
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Skirmish
from bot.games.skirmish.rules.squads.units import Id, Unit
from bot.games.skirmish.rules.turn import defaults
from bot.games.skirmish.rules.turn.allowed import hindrance, reactors, require_possible
from bot.games.skirmish.rules.turn.beats import Beat, Declared, Overridden, Override, Skipped, Stop, Stopped
from bot.games.skirmish.rules.turn.defaults import HABITS, Habit
from bot.games.skirmish.rules.turn.needs import Need, edition_of, ready, round_of, with_round
from bot.games.skirmish.rules.turn.state import Action
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain, Listed, Text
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
    through_friends: bool = False


@dataclass(frozen=True, slots=True)
class Orders:
    turn: int
    actions: Annotated[tuple[Action, ...], Field(max_length=MAX_UNITS)] = ()
    watches: Annotated[tuple[Watch, ...], Field(max_length=MAX_UNITS)] = ()
    asks: tuple[Ask, ...] = ("impossible", "unordered", "rerolls")
    habits: tuple[Habit, ...] = tuple(HABITS)
    """The defaults that are on. Read them with `habits_of`."""

    def with_action(self, action: Action) -> "Orders":
        """In the place of the unit's earlier one, or else last."""
        return replace(self, actions=tuple({each.unit: each for each in (*self.actions, action)}.values()))

    def with_watch(self, watch: Watch) -> "Orders":
        return replace(self, watches=tuple({each.unit: each for each in (*self.watches, watch)}.values()))

    def through_friends(self, units: Container[int]) -> "Orders":
        """With leave for these units to fire past a friend."""
        actions = (
            replace(each, through_friends=True) if each.unit in units and VERBS[each.verb].fires else each
            for each in self.actions
        )
        watches = (replace(each, through_friends=True) if each.unit in units else each for each in self.watches)
        return replace(self, actions=tuple(actions), watches=tuple(watches))

    def of(self, unit_id: int) -> tuple[Action | None, Watch | None]:
        action = next((each for each in self.actions if each.unit == unit_id), None)
        return action, next((each for each in self.watches if each.unit == unit_id), None)

    def without(self, unit_id: int) -> "Orders":
        actions = tuple(each for each in self.actions if each.unit != unit_id)
        return replace(self, actions=actions, watches=tuple(each for each in self.watches if each.unit != unit_id))

    def with_first(self, unit_id: int) -> "Orders":
        return replace(self, actions=tuple(sorted(self.actions, key=lambda each: each.unit != unit_id)))

    def only_for(self, units: list[Unit]) -> "Orders":
        ids = {unit.id for unit in units}
        actions = tuple(each for each in self.actions if each.unit in ids)
        return replace(self, actions=actions, watches=tuple(each for each in self.watches if each.unit in ids))


def habits_of(skirmish: Skirmish, orders: Orders) -> tuple[Habit, ...]:
    """A game that began before there were defaults has none."""
    return orders.habits if edition_of(skirmish) > 2 else ()


def unordered(skirmish: Skirmish, side: int, orders: Orders) -> list[Unit]:
    """A passenger needs no order of its own, if its vehicle has one."""
    given = {each.unit for each in orders.actions} | {each.unit for each in orders.watches}
    riding = given.union(round_of(skirmish).acted) if edition_of(skirmish) > 2 else ()
    return [unit for unit in ready(skirmish, side) if unit.id not in given and unit.aboard not in riding]


def awaited_units(skirmish: Skirmish, side: int, orders: Orders) -> list[Unit]:
    """Those that have no orders, if the turn is going to stop for them."""
    stops = "unordered" in orders.asks and not is_over(skirmish, orders)
    habits = habits_of(skirmish, orders)
    return [unit for unit in unordered(skirmish, side, orders) if stops and not defaults.upkeep(skirmish, unit, habits)]


def with_the_rest_watching(skirmish: Skirmish, side: int, orders: Orders) -> Orders:
    watches = (Watch(unit.id, "moves") for unit in unordered(skirmish, side, orders))
    return replace(orders, watches=(*orders.watches, *watches))


def as_meant(skirmish: Skirmish, orders: Orders, action: Action) -> Action:
    """With leave to fire through friends, if its player has given that to all."""
    reckless = edition_of(skirmish) > 2 and "careful" not in orders.habits and VERBS[action.verb].fires
    return replace(action, through_friends=True) if reckless else action


def obstacle_to(skirmish: Skirmish, orders: Orders, action: Action) -> Override | None:
    """Why one of these orders cannot run as written now, or None."""
    if edition_of(skirmish) > 2:
        return defaults.obstacle(skirmish, as_meant(skirmish, orders, action))
    if not hindrance(skirmish, action):
        return None
    return "target" if skirmish.tabletop and not _is_shaken(skirmish, action.unit) else "impossible"


def _left(skirmish: Skirmish, side: int, orders: Orders) -> list[Action]:
    waiting = {unit.id for unit in ready(skirmish, side)}
    return [each for each in orders.actions if each.unit in waiting and each.verb != "wait"]


def _next_step(skirmish: Skirmish, side: int, orders: Orders) -> Action | Stop | None:
    """An action, why to stop for the player, or nothing to do."""
    habits, blocked = habits_of(skirmish, orders), list[tuple[Action, Override]]()
    for each in _left(skirmish, side, orders):
        action = as_meant(skirmish, orders, each)
        if not (why := obstacle_to(skirmish, orders, action)):
            return "by-hand" if action.verb == "other" else action
        if not (habits and defaults.is_final(skirmish, action, why)):
            blocked.append((action, why))
        elif done := defaults.instead(skirmish, action, why, habits):
            return done
        elif not defaults.is_settled(action, why, habits):
            blocked.append((action, why))
    units, ordered = ready(skirmish, side), {each.unit for each in orders.actions if each.verb != "wait"}
    if edition_of(skirmish) > 2:
        replacing = (defaults.instead(skirmish, action, why, habits) for action, why in blocked)
        idle = (defaults.upkeep(skirmish, unit, habits) for unit in units if unit.id not in ordered)
        if done := next(filter(None, chain(replacing, idle)), None):
            return done
    if "impossible" in orders.asks and not all(defaults.is_settled(action, why, habits) for action, why in blocked):
        return "impossible"
    if "unordered" in orders.asks and unordered(skirmish, side, orders):
        return "unordered"
    return next((Action(unit.id, "rally") for unit in units if unit.shaken and edition_of(skirmish) == 2), None)


def next_action(skirmish: Skirmish, side: int, orders: Orders) -> Action | Literal["ask", "pass"]:
    """The first order that can be carried out, and then a default for each that cannot.

    An order that cannot run yet keeps its place, since the fight may change and one visit mends them all.
    """
    step = _next_step(skirmish, side, orders)
    return step if isinstance(step, Action) else "ask" if step else "pass"


def why_not(skirmish: Skirmish, orders: Orders, action: Action) -> Text | None:
    """For its player alone: why an order cannot run as written now."""
    if not ((unit := skirmish.unit(action.unit)) and (why := obstacle_to(skirmish, orders, action))):
        return None
    if why == "arrived":
        return _.lazy("{name} is already there.", name=plain(unit.name))
    if why == "friend":
        return danger(skirmish, action)
    return hindrance(skirmish, action) or _.lazy("{name} is shaken.", name=plain(unit.name))


def danger(skirmish: Skirmish, action: Action) -> Text | None:
    """The friends that a possible action would put at risk, in words."""
    unit = skirmish.unit(action.unit)
    if not (unit and (friends := defaults.at_risk(skirmish, unit, require_possible(skirmish, action)))):
        return None
    return _.lazy_ngettext(
        "{friends} is in the line of fire or the blast of {name}.",
        "{friends} are in the line of fire or the blast of {name}.",
        len(friends),
    ).format(friends=Listed([plain(each.name) for each in friends]), name=plain(unit.name))


def skipped(skirmish: Skirmish, side: int, orders: Orders) -> list[Skipped]:
    """The orders that are left and cannot be carried out."""
    return [Skipped(each, why) for each in _left(skirmish, side, orders) if (why := why_not(skirmish, orders, each))]


def _overridden(ordered: Action, done: Action | None, why: Override) -> Overridden:
    """It is public, so it says nothing of where either was bound."""

    def bare(action: Action) -> Action:
        return Action(action.unit, action.verb, enemy=action.enemy)

    return Overridden(bare(ordered), done and bare(done), why)


def explained(skirmish: Skirmish, side: int, orders: Orders, step: Action | str) -> Sequence[Beat]:
    """The beats that go before an action, a standing reaction or a pass that these orders have chosen."""
    reacting = bool(round_of(skirmish).declared)
    if edition_of(skirmish) == 2 or not isinstance(step, Action):
        return [] if reacting or step in orders.actions else skipped(skirmish, side, orders)
    ordered = next((each for each in orders.actions if each.unit == step.unit and each.verb != "wait"), None)
    if not ordered or step == as_meant(skirmish, orders, ordered):
        return []
    if reacting:
        the_same = ordered.verb == "shoot" and not ordered.at and ordered.enemy in (None, step.enemy)
        return [] if the_same else [_overridden(ordered, step, "reacted")]
    return [_overridden(ordered, step, obstacle_to(skirmish, orders, ordered) or "impossible")]


def lapsed(skirmish: Skirmish, side: int, orders: Orders) -> list[Overridden]:
    """At the end of a turn, each order whose unit never acted. Until then it might still run, and is secret."""
    acted, waiting = round_of(skirmish).acted, _left(skirmish, side, orders)
    unused = (each for each in orders.actions if each.verb != "wait" and each.unit not in acted)
    return [
        _overridden(each, None, (obstacle_to(skirmish, orders, each) or "late") if each in waiting else "fallen")
        for each in unused
        if edition_of(skirmish) > 2 and skirmish.unit(each.unit)
    ]


def stopped(skirmish: Skirmish, need: Need, orders: Orders) -> list[Stopped]:
    """Why the turn waits for a player who has sent these orders, if they are the cause."""
    why: Action | Stop | None = None
    if need.what == "act":
        why = _next_step(skirmish, need.side, orders)
    elif need.what == "react":
        why = wants_a_say(skirmish, orders)
    elif need.what in ("reroll", "first"):
        why = "rerolls" if need.what == "reroll" else "initiative"
    return [Stopped(need.side, why)] if isinstance(why, str) else []


def setbacks(skirmish: Skirmish, side: int, orders: Orders, beats: Sequence[Beat]) -> dict[int, Text]:
    """By unit, why an order that was sent before these beats has not run and, as things now stand, will not."""
    declared = {beat.action.unit: beat for beat in beats if isinstance(beat, Declared)}
    passed_over = {beat.action.unit: beat.why for beat in beats if isinstance(beat, Skipped)}
    going_on = not is_over(skirmish, orders)
    calm, found = with_round(skirmish, declared=()), dict[int, Text | None]()
    for each in orders.only_for(ready(skirmish, side) if going_on else []).watches:
        found[each.unit] = hindrance(calm, Action(each.unit, "shoot")) if _is_shaken(skirmish, each.unit) else None
    for action in orders.actions:
        unit, beat = skirmish.unit(action.unit), declared.get(action.unit)
        if not unit or action.verb == "wait" or (beat and not beat.reaction and beat.action.verb == action.verb):
            continue
        if beat and beat.reaction:
            why: Text | None = _.lazy("{name} used its action to react.", name=plain(unit.name))
        elif beat:
            text = _.lazy("{name} could not carry out its order. Instead: {action}.")
            why = text.format(name=plain(unit.name), action=VERBS[beat.action.verb].name)
        elif not going_on:
            why = _.lazy("{name} did not get to act before the turn ended.", name=plain(unit.name))
        elif not (why := why_not(calm, orders, action)) and action.verb == "other":
            why = _.lazy("The turn will stop for you to take the action of {name}.", name=plain(unit.name))
        found[unit.id] = passed_over.get(unit.id) or why or found.get(unit.id)
    return {unit: why for unit, why in found.items() if why}


def still_to_tell(skirmish: Skirmish, side: int, orders: Orders, found: Mapping[int, Text]) -> list[Text]:
    """Those of the `setbacks` that the digest has not told, and that are worth coming back for."""
    if edition_of(skirmish) == 2:
        return list(found.values())
    if is_over(skirmish, orders):
        return []
    waiting = ((unit, orders.of(unit.id)[0]) for unit in ready(skirmish, side) if unit.id in found)
    return [found[unit.id] for unit, order in waiting if not (order and defaults.has_arrived(skirmish, unit, order))]


def is_over(skirmish: Skirmish, orders: Orders) -> bool:
    """Whether their turn has been played."""
    return skirmish.finished or round_of(skirmish).number != orders.turn


def _is_shaken(skirmish: Skirmish, unit_id: int) -> bool:
    return bool((unit := skirmish.unit(unit_id)) and unit.shaken and not unit.vehicle)


def wants_a_say(skirmish: Skirmish, orders: Orders) -> Ask | None:
    """The case, if there is one, under which this player asked to be told of the declared action."""
    action = round_of(skirmish).declared[0]
    target = skirmish.unit(action.enemy) if _attacks(action) else None
    holds = {"always": True, "attacked": target, "leader": target and "leader" in target.traits}
    return next((ask for ask in orders.asks if holds.get(ask)), None)


def _attacks(action: Action) -> bool:
    return VERBS[action.verb].fires or action.verb in ("assault", "ram")


def _watches(skirmish: Skirmish, orders: Orders) -> Iterator[Watch]:
    """Those of the units that may react. Once its side has no more to do, one that holds its ground fires at will."""
    if not (units := reactors(skirmish)):
        return
    own, habits = orders.only_for(units), habits_of(skirmish, orders)
    yield from own.watches
    if habits and skirmish.side_of(units[0]) in round_of(skirmish).passed:
        calm, watching = with_round(skirmish, declared=()), {each.unit for each in own.watches}
        for each in own.actions:
            if each.unit not in watching and defaults.stands_guard(calm, as_meant(skirmish, orders, each), habits):
                yield Watch(each.unit, "acts")


def standing_reaction(skirmish: Skirmish, orders: Orders) -> Action | None:
    """The next of these orders' reactions that the declared action sets off."""
    action = round_of(skirmish).declared[0]
    holds = {"moves": bool(VERBS[action.verb].stride), "attacks": _attacks(action), "acts": True}
    shots = (
        Action(each.unit, "shoot", enemy=action.unit, cover=each.cover, through_friends=each.through_friends)
        for each in _watches(skirmish, orders)
        if holds[each.trigger]
    )
    return next((as_meant(skirmish, orders, shot) for shot in shots if not obstacle_to(skirmish, orders, shot)), None)
