"""The actions that a unit could declare, for its menus and the list of legal moves.

It measures and works out odds, so call it off the event loop.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.engine.rules import Offer
from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.map.pieces import base_of, table_of
from bot.games.skirmish.rules.map.sight import can_duck, sights
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn import vehicles
from bot.games.skirmish.rules.turn.allowed import exposed, hindrance, is_able, pointless, stride_of
from bot.games.skirmish.rules.turn.arms import arms_for, with_arm
from bot.games.skirmish.rules.turn.firing import shot_at
from bot.games.skirmish.rules.turn.needs import edition_of, present
from bot.games.skirmish.rules.turn.places import Places
from bot.games.skirmish.rules.turn.scenarios import objective_of
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.rules.caching import cached_for_each_state
from bot.tabletop.rules.grid import COMPASS
from bot.tabletop.rules.measures import toward
from bot.tabletop.rules.model import Point


@dataclass(frozen=True, slots=True)
class Options:
    shots: Sequence[tuple[Unit, Fraction | None]]
    """Each target with the chance that the burst has an effect, or that a blast is on target, if the map can tell."""
    others: Sequence[Action]
    """Those that need no place."""


def _chance(skirmish: Skirmish, unit: Unit, enemy: Unit) -> Fraction | None:
    action = with_arm(skirmish, unit, Action(unit.id, "shoot", enemy=enemy.id))
    if not (base_of(skirmish, unit) and (test := shot_at(skirmish, unit, enemy, action))):
        return None
    request = test.request
    return 1 - odds(replace(request, shots=None))[bands_of(request).rows[0].key] ** request.repeats


def _seconds(skirmish: Skirmish, unit: Unit, verb: Verb) -> list[int | None]:
    side = skirmish.side_of(unit)
    if VERBS[verb].second == "patient":
        return [each.id for each in present(skirmish, side) if each.wounded]
    if VERBS[verb].second:
        return [each.id for each in exposed(skirmish, 1 - side) if each.hidden or verb != "spot"]
    return [None]


def _possible(skirmish: Skirmish, actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if _worth_it(skirmish, action) and not hindrance(skirmish, action)]


def _worth_it(skirmish: Skirmish, action: Action) -> bool:
    """Lying down on a map does something only behind an obstacle, or in a friend's line of fire."""
    if not (unit := skirmish.unit(action.unit)) or pointless(skirmish, unit, action):
        return False
    if action.verb != "prone" or not (base := base_of(skirmish, unit)) or can_duck(table_of(skirmish), base.at):
        return True
    side = skirmish.side_of(unit)
    lines = sights(skirmish, present(skirmish, side), exposed(skirmish, 1 - side)).values()
    return any(unit in each.friends for each in lines)


def _on_the_spot(skirmish: Skirmish, unit: Unit, verb: Verb, arms: Iterable[int] = (0,)) -> list[Action]:
    """Those that name no point of a map."""
    if verb in vehicles.OWN_VERBS:
        return _possible(skirmish, vehicles.candidates(skirmish, unit, verb))
    seconds = _seconds(skirmish, unit, verb)
    return _possible(skirmish, (Action(unit.id, verb, enemy=second, arm=arm) for arm in arms for second in seconds))


def _places(skirmish: Skirmish, unit: Unit, at: Point, verb: Verb) -> list[Point]:
    """The objective, and a full move each way that stays on the table."""
    table, objective = table_of(skirmish), objective_of(skirmish)
    stride = table.from_cm(stride_of(skirmish, unit, verb))
    around = (toward(at, (at[0] + way.across, at[1] + way.down), stride) for way in COMPASS.values())
    return [*([objective.centre] if objective else []), *filter(table.holds, around)]


def offers_for(skirmish: Skirmish, unit: Unit) -> Iterator[Offer[Action]]:
    """One for each verb that it could declare now."""
    base = base_of(skirmish, unit)
    for verb, doing in VERBS.items():
        arms = arms_for(skirmish, unit, verb) if doing.fires else (0,)
        if base and doing.goes_to_a_place:
            ways = (
                Action(unit.id, verb, (to,), arm=arm) for arm in arms for to in _places(skirmish, unit, base.at, verb)
            )
            actions, free = _possible(skirmish, ways), "to"
        else:
            actions = _on_the_spot(skirmish, unit, verb, arms)
            free = "place" if doing.goes_to_a_place else "cover" if doing.fires and not base else ""
        if actions:
            yield Offer(verb, actions, free)


def verbs_for(skirmish: Skirmish, unit: Unit) -> list[Verb]:
    """Those that its own state and weapons allow, whatever the place or the target."""

    def fits(verb: Verb) -> bool:
        arms = arms_for(skirmish, unit, verb) if VERBS[verb].fires else (0,)
        return any(is_able(skirmish, unit, Action(unit.id, verb, arm=arm)) for arm in arms)

    return [verb for verb, doing in VERBS.items() if doing.since <= edition_of(skirmish) and fits(verb)]


def may_head_for(places: Places, unit: Unit, verb: Verb, place: str) -> bool:
    """Whether it could declare this move now. `place` is as a player would type it."""
    return not hindrance(places.skirmish, replace(_move_to(places, unit.id, place), verb=verb))


@cached_for_each_state(1, 32)
def _move_to(places: Places, unit_id: int, place: str) -> Action:
    """The way to a place is the same at any pace."""
    return places.routed([Action(unit_id, "move", place=place)], spread=edition_of(places.skirmish) > 2)[0]


def options_of(skirmish: Skirmish, unit: Unit) -> Options:
    possible = [action for verb in VERBS if verb != "move-shoot" for action in _on_the_spot(skirmish, unit, verb)]
    enemies = [enemy for each in possible if each.verb == "shoot" and (enemy := skirmish.unit(each.enemy))]
    shots = sorted(((each, _chance(skirmish, unit, each)) for each in enemies), key=lambda shot: -(shot[1] or 0))
    others = sorted((each for each in possible if each.verb != "shoot"), key=lambda each: each.enemy is not None)
    return Options(shots, others)
