"""The largest league, 256 players over 20 rounds: `python -m benchmarks.league`. Times are by the wall clock."""

import asyncio
import statistics
import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from typing import cast

from benchmarks.tabletop import median_ms
from bot.league.play.leagues import League
from bot.league.present.standings import standings_png
from bot.league.rules import pairing
from bot.league.rules.season import MAX_PLAYERS, MAX_ROUNDS, Entrant, LeagueRound, Ranking, RoundPlan, Season
from bot.league.rules.standings import standings
from bot.league.rules.verdicts import by_points
from bot.store.records import Row

SEED = bytes(32)


async def timed_draw(season: Season) -> tuple[LeagueRound, float, float]:
    """The round, the seconds that it took in a thread, and the longest that the event loop waited meanwhile."""
    start = last = time.perf_counter()
    drawing, held = asyncio.create_task(asyncio.to_thread(pairing.next_round, season, SEED, RoundPlan(), 1)), 0.0
    while not drawing.done():
        await asyncio.sleep(0.001)
        now = time.perf_counter()
        held, last = max(held, now - last), now
    return drawing.result(), last - start, held


async def play_season(order: Ranking) -> Season:
    random, times, holds = Random(1), [], []
    entrants = tuple(Entrant(n, n, f"Player {n}", club=f"Club {n % 16}") for n in range(1, MAX_PLAYERS + 1))
    season = Season("Open", "missions", 1, length=MAX_ROUNDS, order=order, entrants=entrants)
    for _round in range(MAX_ROUNDS):
        round_, seconds, held = await timed_draw(season)
        assert not pairing.rematches(season, round_)
        times.append(1000 * seconds)
        holds.append(1000 * held)
        scores = (by_points((points, 7 - points)) for points in random.choices(range(1, 7), k=len(round_.matches)))
        matches = tuple(replace(match, played=score) for match, score in zip(round_.matches, scores, strict=True))
        season = pairing.with_published(season, replace(round_, matches=matches), 1)
    print(
        f"Pairing, by {order}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms; "
        f"the loop waited {max(holds):.0f} ms at most"
    )
    return season


async def main() -> None:
    for order in Ranking:
        season = await play_season(order)
    league = League("a", 1, 1, datetime.now(UTC), SEED, season)
    row, page = cast(Row, league.row()), standings(season)[:24]
    print(f"CPU to read and write its state: {median_ms(lambda: League.from_row(row).row()):.0f} ms")
    print(f"CPU for the standings: {median_ms(lambda: standings(season)):.0f} ms")
    print(f"CPU for a page of their picture: {median_ms(lambda: standings_png(season, page, '')):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
