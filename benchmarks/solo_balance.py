"""How often a player wins who always presses the first button of the solo board's panel.

python -m benchmarks.solo_balance [--battles 200] [--seed 10000] [easy normal convoy ...]

That player bids 0, takes each first suggestion, reshuffles when the deck runs out, and alternates sides. The aims are
about 70% on easy, 40% on normal and 30-70% of each scenario, in under 15 turns. Seeds below 500 were used for tuning.
"""

import argparse
from collections.abc import Iterator
from statistics import NormalDist, median

from benchmarks.selfplay import Result, refereed
from benchmarks.selfplay_players import Follower
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Difficulty
from bot.games.tactics.rules.simulator.board import BoardSeat

FIRST_SEED = 10_000
"""Tune on the seeds below it."""
TARGETS = {"easy": (0.6, 0.8), "normal": (0.3, 0.5), **dict.fromkeys(SCENARIOS, (0.3, 0.7))}
MEDIAN_TURNS = 15


def battles(name: str, seeds: range) -> Iterator[Result]:
    """Pitched battles at the difficulty of this name, or the scenario of this name on normal."""
    difficulty, scenario = (Difficulty.NORMAL, name) if name in SCENARIOS else (Difficulty(name), "")
    return (refereed(seed, lambda _random: Follower(), difficulty, scenario) for seed in seeds)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    z = NormalDist().inv_cdf(0.975)
    middle, spread = wins + z**2 / 2, z * (wins * (games - wins) / games + z**2 / 4) ** 0.5
    return (middle - spread) / (games + z**2), (middle + spread) / (games + z**2)


def main() -> int:
    names = [*map(str, Difficulty), *SCENARIOS]
    parser = argparse.ArgumentParser(description="How often the panel's first suggestion wins.")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(names)}; all by default")
    parser.add_argument("--battles", type=int, default=200, help="for each name")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    options, missed = parser.parse_args(), False
    if unknown := set(options.names) - set(names):
        parser.error(f"no such difficulty or scenario: {', '.join(sorted(unknown))}")
    for name in options.names or names:
        results = list(battles(name, range(options.seed, options.seed + options.battles)))
        wins, turns = sum(each.winner is BoardSeat.PLAYER for each in results), [each.turns for each in results]
        (low, high), (least, most) = interval(wins, len(results)), TARGETS.get(name, (0, 1))
        met = least <= wins / len(results) <= most and median(turns) < MEDIAN_TURNS and all(r.winner for r in results)
        missed |= not met
        print(
            f"{'met   ' if met else 'MISSED'} {name:13} wins {wins / len(results):5.1%} ({low:.0%}–{high:.0%})  "
            f"turns: median {median(turns):g}, {min(turns)} to {max(turns)}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
