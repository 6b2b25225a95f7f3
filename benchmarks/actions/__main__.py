"""What every command and the main controls cost, worst first: `python -m benchmarks.actions --help`."""

import argparse
import asyncio
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from simcord import Env

from benchmarks.actions.driver import Driver
from benchmarks.actions.meter import Meter
from benchmarks.actions.rows import HEADING, SIZES, USUAL, Row, summary, worst_first
from benchmarks.actions.scenes import GAMES
from bot.cli.process import tune_for_heavy_work
from bot.demo.club import open_club
from bot.ui.controls import ACTIONS


@contextmanager
def _repeatable(seed: int) -> Iterator[None]:
    """Games draw their seeds from this one. The simulator waits for a slow action, but not for the bot's timers."""
    random, schedule = Random(seed), Env._schedule_timer

    def only_if_short(env: Env, timer: Any, *more: Any) -> None:
        if timer.when - env.backend.clock.elapsed < 5:
            schedule(env, timer, *more)

    seeded = SimpleNamespace(token_bytes=random.randbytes, token_hex=lambda size: random.randbytes(size).hex())
    with (
        patch("bot.play.game.secrets", seeded),
        patch("bot.league.play.leagues.secrets", seeded),
        patch("bot.demo.club._SETTLE_SECONDS", 300),
        patch.object(Env, "_schedule_timer", only_if_short),
    ):
        yield


async def measure(
    games: Sequence[str], sizes: Sequence[str], seed: int, visits: str, report: Callable[[Row], object]
) -> None:
    meter = Meter()
    with tempfile.TemporaryDirectory() as folder, _repeatable(seed), meter.installed():
        async with open_club(f"{folder}/bot.db") as club:
            driver = Driver(club, meter, Path(folder), report)
            with driver.naming():
                driver.begin("first", USUAL, seed)
                await driver.send("/map new terrain:random")  # It loads the libraries that draw and measure.
                for size, game in product(sizes, games):
                    driver.begin(game, size, seed)
                    async for scene in GAMES[game].scenes(driver, size):
                        await driver.run(scene, re.compile(visits).search)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.actions", description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--rows", default="", help="only the commands that match this, with their controls")
    parser.add_argument("--seed", type=int, default=0, help="of the tables, the orders and the dice")
    parser.add_argument("--top", type=int, default=40, help="how many rows to list")
    parser.add_argument("--gaps", action="store_true", help="also list what was refused or never reached")
    chosen = parser.parse_args()
    tune_for_heavy_work()
    rows: list[Row] = []
    with suppress(KeyboardInterrupt):  # What has been measured is still listed.
        asyncio.run(measure(chosen.games, chosen.sizes, chosen.seed, chosen.rows, rows.append))
    rows = worst_first(rows)
    print(HEADING, *rows[: chosen.top], "", *summary(rows), sep="\n")
    accepted = {row.name for row in rows if not row.refusal}
    reached = {row.name.partition(":")[0] for row in rows} & set(ACTIONS)
    print(f"{len(reached)} of {len(ACTIONS)} controls were reached.")
    if chosen.gaps:
        refused = {row.name: row.refusal for row in rows if row.name not in accepted}
        print(*(f"{name}: {text[:120]!r}" for name, text in sorted(refused.items())), sep="\n")
        print("Never reached:", *sorted(set(ACTIONS) - reached))
    return any(row.share >= 1 for row in rows)


if __name__ == "__main__":
    raise SystemExit(main())
