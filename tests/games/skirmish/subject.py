"""The skirmish, for the random-play test: each scenario cut down to a close fight, and mixed squads off a map."""

from dataclasses import replace

from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.turn.allowed import planned_path, way_of
from bot.games.skirmish.rules.turn.needs import round_of, with_round
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from tests.engine.subjects import Subject
from tests.games.skirmish.squads import MIXED, skirmish_of


def close_fight(scenario):
    """Three units a side, on either side of the middle of the table. Passengers stay aboard."""
    middle = scenario.size_cm / 2

    def moved(post, across, place):
        return post if isinstance(post.at, str) else replace(post, at=(middle + across, middle - 10 + 10 * place))

    squads = tuple(
        replace(force, posts=[moved(post, across, place) for place, post in enumerate(force.posts[:3])])
        for force, across in zip(scenario.squads, (-25, 25), strict=True)
    )
    return replace(scenario, squads=squads, turns=3)


def start(seed):
    scenarios = list(SCENARIOS.values())
    if seed % 4 < 3:
        return Position(set_up(close_fight(scenarios[(seed - seed // 4) % len(scenarios)])))
    skirmish = skirmish_of(MIXED[:3], MIXED[3:])
    return Position(replace(skirmish, squads=tuple(replace(squad, user=None) for squad in skirmish.squads)))


def with_other_secrets(position, seat):
    skirmish, orders = position.skirmish, position.orders

    def rerouted(action):
        unit = skirmish.unit(action.unit)
        goes_on = action.to and planned_path(skirmish, unit, action) != way_of(skirmish, unit, action)
        return replace(action, to=(*action.to, (1, 1))) if goes_on and skirmish.side_of(unit) == seat else action

    if declared := round_of(skirmish).declared:
        skirmish = with_round(skirmish, declared=tuple(map(rerouted, declared)))
    if seat in orders:
        orders = {**orders, seat: replace(orders[seat], asks=("always",))}
    return other if (other := Position(skirmish, orders)) != position else None


SUBJECT = Subject(SkirmishRules(ask=True), start, 11, with_other_secrets)
