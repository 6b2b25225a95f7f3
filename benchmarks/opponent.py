"""The computer opponent against scripts and random orders, and the time that it takes to plan.

python -m benchmarks.opponent [--games 200] [--seed 2000000] [--only strength|speed]

The scripts rush at the goal, sit and shoot, or move by cover. Moving by cover counts as the best, by a margin within
chance: with `--seed 1000000` it beat each of the others in 54% of games (47-61).
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations, count, cycle, islice, product
from random import Random
from statistics import mean, quantiles
from typing import Literal, get_args

from benchmarks.solo_balance import interval
from bot.bots import Level
from bot.engine.headless import Player, play_out
from bot.engine.rules import SEATS
from bot.games.skirmish.ai.planner import decide, plan
from bot.games.skirmish.ai.styles import Style
from bot.games.skirmish.rules.map.pieces import standing_at, table_of
from bot.games.skirmish.rules.referee import Decision, Position, SkirmishRules
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Skirmish, Squad
from bot.games.skirmish.rules.squads.units import MAX_MEN, Man, Unit
from bot.games.skirmish.rules.squads.weapons import read_weapons
from bot.games.skirmish.rules.turn.needs import ready, with_round
from bot.games.skirmish.rules.turn.options import offers_for
from bot.games.skirmish.rules.turn.orders import TRIGGERS, Orders, Watch
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.layouts import random_layout
from bot.tabletop.rules.model import MAX_FEATURES, Feature, Tabletop

Name = Level | Style | Literal["random"]

RULES = SkirmishRules()
SCRIPTS: tuple[Style, ...] = get_args(Style)
LEVELS: tuple[Level, ...] = get_args(Level)
UNSEEN_MAPS = (8101, 8102)
"""The seeds of two random layouts. Tune on neither."""


def boards() -> dict[str, Skirmish]:
    """Every scenario, and `patrol` on each unseen map."""
    found: dict[str, Skirmish] = {key: set_up(scenario) for key, scenario in SCENARIOS.items()}
    patrol, table = found["patrol"], table_of(found["patrol"])
    for seed in UNSEEN_MAPS:
        features = random_layout(table, SeededDice(seed))
        found[f"map {seed}"] = replace(patrol, tabletop=replace(table, features=features))
    return found


def random_orders(seed: int) -> Player[Position, Decision]:
    """Gives each unit any verb that it could declare, with any of its places or targets, and any reaction or none."""
    random = Random(seed)

    def player(view: Position, seat: int) -> Decision:
        if not isinstance(decision := decide(view, seat, "rush"), Orders):
            return decision
        calm = with_round(view.skirmish, declared=())
        offers = (
            [each for each in offers_for(calm, unit) if each.moves[0].verb != "other"] for unit in ready(calm, seat)
        )
        actions = tuple(random.choice(random.choice(each).moves) for each in offers if each)
        triggers = ((each.unit, random.choice([None, *TRIGGERS])) for each in actions)
        return replace(decision, actions=actions, watches=tuple(Watch(unit, when) for unit, when in triggers if when))

    return player


def _player(name: Name, seed: int) -> Player[Position, Decision]:
    return random_orders(seed) if name == "random" else partial(decide, level=name)


def match(
    one: Name, other: Name, starts: Mapping[str, Skirmish], games: int, first_seed: int
) -> tuple[Counter[str], Counter[str]]:
    """By board, the games that the first won, and those played. It takes each side of each board in turn."""
    won, played = Counter[str](), Counter[str]()
    schedule = sorted(islice(cycle(product(starts, SEATS)), games))
    for seed, (key, seat) in zip(count(first_seed), schedule):
        players = [_player(name, seed) for name in ((other, one) if seat else (one, other))]
        *_earlier, last = play_out(RULES, Position(starts[key]), players, SeededDice(seed))
        won[key] += bool((result := RULES.result(last.state)) and result.winner == seat)
        played[key] += 1
    return won, played


def strength(games: int, seed: int) -> Iterator[str]:
    starts, points = boards(), Counter[Style]()

    def report(one: Name, other: Name, target: str = "") -> tuple[int, str]:
        won, played = match(one, other, starts, games, seed)
        low, high = interval(wins := won.total(), games)
        by_board = ", ".join(f"{key} {won[key]}/{played[key]}" for key in starts)
        return wins, f"{one} beats {other}: {wins / games:.1%} ({low:.0%}–{high:.0%}) {target}\n    {by_board}"

    for one, other in combinations(SCRIPTS, 2):
        wins, line = report(one, other)
        points.update({one: wins, other: games - wins})
        yield line
    ((best, _wins),) = points.most_common(1)
    yield report("hard", best, "target 80% or more")[1]
    yield report("hard", "random", "target 97% or more")[1]
    yield report("normal", best, "target 55–70%")[1]
    yield report("rush", "easy", "target 60% or more")[1]
    yield report("hard", "normal")[1]


def largest() -> Skirmish:
    """Full squads of well-armed teams and tanks, in range of each other on the largest table with the most terrain."""
    table = Tabletop(260, 260)
    pieces = [each for seed in range(12) for each in random_layout(table, SeededDice(seed)) if each.kind != "building"]
    features = tuple(Feature(place, each.kind, each.points) for place, each in enumerate(pieces[:MAX_FEATURES]))
    arms = read_weapons("MG42, Bazooka, Grenade, Mortar, MP40, Rifle")
    units = [
        Unit(number, f"Unit {number}", 2 + number % 4, "team", (Man(),) * MAX_MEN, weapons=arms)
        for number in range(1, 2 * MAX_UNITS + 1)
    ]
    guns = read_weapons("75 mm gun, MG34")
    units = [
        each if each.id % 5 else replace(each, type="heavy", drive="tracked", armour=8, weapons=guns) for each in units
    ]
    squads = Squad(units=tuple(units[:MAX_UNITS])), Squad(units=tuple(units[MAX_UNITS:]))
    skirmish = Skirmish(squads, next_id=len(units) + 1, tabletop=replace(table, features=features))
    for place, unit in enumerate(units):
        side, file = divmod(place, MAX_UNITS)
        skirmish = standing_at(skirmish, unit, (10 + 10 * file, 115 + 30 * side))
    return skirmish


def _milliseconds(view: Position, seat: int, level: Level) -> float:
    start = time.process_time()
    plan(view, seat, level)
    return 1000 * (time.process_time() - start)


def _turns(level: Level, seed: int) -> list[float]:
    """The time for each turn of `patrol` on a new map, so that nothing measured in an earlier game is reused."""
    patrol, times = set_up(SCENARIOS["patrol"]), []
    table = replace(table_of(patrol), features=random_layout(table_of(patrol), SeededDice(seed)))

    def timed(view: Position, seat: int) -> Decision:
        start = time.process_time()
        if isinstance(decision := decide(view, seat, level), Orders):
            times.append(1000 * (time.process_time() - start))
        return decision

    list(play_out(RULES, Position(replace(patrol, tabletop=table)), (timed, _player("cover", seed)), SeededDice(seed)))
    return times


def speed(seed: int) -> Iterator[str]:
    maps = count(seed)
    for level in reversed(LEVELS):
        times = [each for game in islice(maps, 10) for each in _turns(level, game)]
        yield f"{level}: mean {mean(times):.0f} ms, 95% {quantiles(times, n=20)[-1]:.0f}, most {max(times):.0f}"
    yield f"hard, the largest game: {_milliseconds(Position(largest()), 0, 'hard'):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each pairing")
    parser.add_argument("--seed", type=int, default=2_000_000)
    parser.add_argument("--only", choices=("strength", "speed"))
    options = parser.parse_args()
    for part, lines in (("speed", speed(options.seed)), ("strength", strength(options.games, options.seed))):
        for line in lines if options.only in (None, part) else ():
            print(line, flush=True)


if __name__ == "__main__":
    main()
