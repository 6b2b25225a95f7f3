"""python -m benchmarks.by_post [--games 30]"""

import argparse
import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.by_post import mission, skirmish
from benchmarks.by_post.visits import PLAYERS, Post
from bot.demo.chat import Chat
from bot.demo.club import open_club

ASKS = {"usual orders": "impossible,unordered", "also asked if the leader is attacked": "impossible,unordered,leader"}
PLANS = {"default choices": mission.USUAL, "planning ahead": mission.PLANNED, "taking every go": mission.THOROUGH}


@asynccontextmanager
async def _new_server() -> AsyncIterator[Post]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(f"{folder}/club.db") as club:
            yield Post(Chat(club))


async def _patrols(games: int) -> None:
    for title, asks in ASKS.items():
        counts, whole, unpinged = [], [], 0
        for _game in range(games):
            async with _new_server() as post:
                turns = await skirmish.patrol(post, asks)
            counts.append(post.hand_overs)
            whole += [post.hand_overs] * (turns == skirmish.PATROL.turns)
            unpinged += post.unpinged
        print(
            f"Patrol, {title}: median {median(counts):g} hand-overs, most {max(counts)}, {unpinged} without a ping; "
            f"{len(whole)} of {games} games went all 8 turns, with a median of {median(whole or [0]):g}"
        )


async def _missions() -> None:
    for title, plan in PLANS.items():
        for attacker in PLAYERS:
            async with _new_server() as post:
                await mission.set_up(post, attacker, plan)
                to_start = post.hand_overs
                await mission.first_turn(post)
            print(
                f"Mission 5, {title}, opened by the {'attacker' if attacker == PLAYERS[0] else 'defender'}: "
                f"{to_start} hand-overs to turn 1, and {post.hand_overs - to_start} for a turn with three volleys; "
                f"{post.unpinged} without a ping"
            )


async def main() -> None:
    parser = argparse.ArgumentParser(description="How often a game by post waits for the other person.")
    parser.add_argument("--games", type=int, default=30)
    games = parser.parse_args().games
    await _missions()
    if games:
        await _patrols(games)


asyncio.run(main())
