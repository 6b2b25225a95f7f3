"""Free dice with their text against d20, and the heaviest odds of an expression: `python -m benchmarks.dice`."""

import sys
import time
import timeit
from collections.abc import Callable
from functools import partial

import d20

from bot.present.dice import odds_card, roll_text
from bot.rules.dice.chances import chances
from bot.rules.dice.expression import roll
from bot.rules.dice.notation import parse
from bot.rules.dice.source import VerifiableDice

ROLLS = ("1d6", "2d6+3", "3d6+4-2d6", "4d6kh3", "6d6ro1", "20d6", "100d6", "1000d6")
"""Those that both read alike."""
HEAVIEST = (
    "1000d6 4+ r1",
    "1000d100 52+ r1",
    "100d6 r1",
    "100d7 r1",
    "50d7 r1 - 50d7 r2",
    "33d6kh32 r1 + 67d7 r1",
    "100d2kh99 r1",
    "10d20kh9 r1 + 85d6 r1",
    "6d100 r1",
    "+".join(["10d100 52+ r1 x6"] * 9 + ["10d100 52+ r1"]),
)
ODDS_LIMIT_MS = 50


def best(times: int, *rivals: Callable[[], object]) -> list[float]:
    """CPU seconds a call for each, in its quickest of 15 rounds. They take turns, so noise falls on all alike."""
    rounds = [
        [timeit.timeit(work, timer=time.process_time, number=times) / times for work in rivals] for _round in range(15)
    ]
    return [min(taken) for taken in zip(*rounds, strict=True)]


def ours(text: str, *, cold: bool) -> object:
    expression = parse.__wrapped__(text) if cold else parse(text)
    return roll_text(roll(expression, VerifiableDice(b"s" * 32, 0, 1)))


def theirs(roller: d20.Roller, text: str, *, cold: bool) -> str:
    if cold:
        roller._parse_cache.clear()
    return str(roller.roll(text))


def odds(text: str) -> object:
    expression = parse.__wrapped__(text)
    return odds_card(expression, chances(expression))


def main() -> int:
    roller, ratios, slowest = d20.Roller(d20.RollContext(10_000)), [], 0.0
    print(f"{'roll':<12}{'parser':<8}{'sitrep µs':>10}{'d20 µs':>10}{'ratio':>7}")
    for text in ROLLS:
        times = max(3, 300 // parse(text).count)
        for cold in (False, True):
            us, them = best(times, partial(ours, text, cold=cold), partial(theirs, roller, text, cold=cold))
            ratios.append(them / us)
            print(f"{text:<12}{'cold' if cold else 'cached':<8}{us * 1e6:>10.1f}{them * 1e6:>10.1f}{them / us:>7.2f}")
    for text in HEAVIEST:
        taken = best(1, partial(odds, text))[0] * 1000
        slowest = max(slowest, taken)
        print(f"odds {text[:40]:<42}{taken:>7.1f} ms")
    print(f"Lowest ratio {min(ratios):.2f} (target 1). Slowest odds {slowest:.1f} ms (target {ODDS_LIMIT_MS}).")
    return int(min(ratios) < 1 or slowest >= ODDS_LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
