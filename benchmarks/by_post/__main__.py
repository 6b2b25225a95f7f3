"""python -m benchmarks.by_post [--games 30]"""

import argparse
import asyncio
import tempfile
from statistics import median

from benchmarks.by_post import skirmish
from benchmarks.by_post.visits import Post
from bot.demo.chat import Chat
from bot.demo.club import open_club

ASKS = {"usual orders": "impossible,unordered", "also asked if the leader is attacked": "impossible,unordered,leader"}


async def _table(chat: Chat, name: str) -> Post:
    await chat.enter(f"in {name}")
    return Post(chat)


async def _patrols(games: int) -> None:
    for title, asks in ASKS.items():
        counts, whole, unpinged = [], [], 0
        for _game in range(games):
            with tempfile.TemporaryDirectory() as folder:
                async with open_club(f"{folder}/club.db") as club:
                    turns = await skirmish.patrol(post := Post(Chat(club)), asks)
            counts.append(post.hand_overs)
            whole += [post.hand_overs] * (turns == skirmish.PATROL.turns)
            unpinged += post.unpinged
        print(
            f"Patrol, {title}: median {median(counts):g} hand-overs, most {max(counts)}, {unpinged} without a ping; "
            f"{len(whole)} of {games} games went all 8 turns, with a median of {median(whole or [0]):g}"
        )


async def main() -> None:
    parser = argparse.ArgumentParser(description="How often a game by post waits for the other person.")
    parser.add_argument("--games", type=int, default=30)
    await _patrols(parser.parse_args().games)


asyncio.run(main())
