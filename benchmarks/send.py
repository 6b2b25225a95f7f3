"""python -m benchmarks.send [--games 2]

How long a player waits for **Suggest** and **Send** against the bot, through the real cogs and with their pictures.
"""

import argparse
import asyncio
import tempfile
from statistics import median
from time import perf_counter, process_time

from bot.bots import BOT_IDS
from bot.demo.chat import Chat
from bot.demo.club import open_club

TIMED = ("Suggest", "Send")


async def _patrol(level: str, times: dict[str, list[tuple[float, float]]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(f"{folder}/club.db") as club:
            chat = Chat(club)
            await chat.enter(f"/game new ai:{level} scenario:patrol")
            while (game := await club.bot.play.channels.current(chat.channel.id)) and game.running:
                await chat.enter("click Orders")
                for label in TIMED:
                    clock, cpu = perf_counter(), process_time()
                    await chat.enter(f"click {label}")
                    times[label].append((process_time() - cpu, perf_counter() - clock))


async def main() -> None:
    parser = argparse.ArgumentParser(description="The time of a turn against the bot.")
    parser.add_argument("--games", type=int, default=2)
    games = parser.parse_args().games
    for level in BOT_IDS:
        times: dict[str, list[tuple[float, float]]] = {label: [] for label in TIMED}
        for _game in range(games):
            await _patrol(level, times)
        for label, found in times.items():
            cpu, clock = zip(*found, strict=True)
            print(
                f"{level}, {label}, {len(found)} turns: median {median(cpu):.2f} s of CPU, most {max(cpu):.2f}; "
                f"median {median(clock):.2f} s by the clock"
            )


if __name__ == "__main__":
    asyncio.run(main())
