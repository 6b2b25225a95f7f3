"""How often the first side wins each skirmish scenario between equal players, and how soon the two meet.

python -m benchmarks.balance [--games 200] [--seed 10000] [--players normal normal] [patrol farm ...]
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import get_args

from benchmarks.solo_balance import interval
from bot.bots import Level
from bot.engine.headless import play_out
from bot.games.skirmish.ai.planner import decide
from bot.games.skirmish.ai.styles import Style
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.turn.beats import Beat, Began, Tested
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, Scenario, set_up
from bot.rules.dice.source import SeededDice

FIRST_SEED = 10_000
"""Tune on the seeds below it."""
FAIR = (0.4, 0.6)
CONTACT_TURN = 2
RULES = SkirmishRules()
_ATTACKS = ("hit", "melee", "ram", "courage")

Players = Sequence[Level | Style]
EQUALS: Players = ("normal", "normal")


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    turns: int
    contact: int | None
    """The turn of the first attack."""


def beats(scenario: Scenario, seed: int, players: Players = EQUALS) -> Iterator[tuple[int, Beat, Position]]:
    """Each beat of a game as it is played, with its turn and the position at the end of its run."""
    turn, seated = 0, [partial(decide, level=each) for each in players]
    for played in play_out(RULES, Position(set_up(scenario)), seated, SeededDice(seed)):
        for beat in played.report:
            turn = beat.number if isinstance(beat, Began) else turn
            yield turn, beat, played.state


def is_attack(beat: Beat) -> bool:
    return isinstance(beat, Tested) and beat.test.request.test in _ATTACKS


def play(scenario: Scenario, seed: int, players: Players = EQUALS) -> Outcome:
    story = list(beats(scenario, seed, players))
    turns, _beat, end = story[-1]
    result = RULES.result(end)
    return Outcome(result.winner if result else None, turns, next((n for n, beat, _ in story if is_attack(beat)), None))


def report(scenario: Scenario, seeds: range, players: Players) -> tuple[bool, str]:
    """Whether the scenario is fair, and the figures. Only equal players have a target."""
    start = time.process_time()
    games = [play(scenario, seed, players) for seed in seeds]
    wins, turns = sum(each.winner == 0 for each in games), [each.turns for each in games]
    low, high = interval(wins, len(games))
    soon = sum(bool(each.contact and each.contact <= CONTACT_TURN) for each in games)
    met = len(set(players)) > 1 or FAIR[0] <= wins / len(games) <= FAIR[1]
    return met, (
        f"{scenario.key:9} first side wins {wins}/{len(games)}, {wins / len(games):.1%} ({low:.0%}–{high:.0%})  "
        f"contact by turn {CONTACT_TURN}: {soon}  turns: median {median(turns):g}, {min(turns)} to {max(turns)}  "
        f"{(time.process_time() - start) / len(games):.2f} s a game"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="How often each scenario's first side wins.")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(SCENARIOS)}; all by default")
    parser.add_argument("--games", type=int, default=200, help="for each scenario")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--players", nargs=2, default=EQUALS, choices=(*get_args(Level), *get_args(Style)))
    options, missed = parser.parse_args(), False
    if unknown := set(options.names) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    for name in options.names or SCENARIOS:
        met, line = report(SCENARIOS[name], range(options.seed, options.seed + options.games), options.players)
        missed |= not met
        print("      " if met else "MISSED", line, flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
