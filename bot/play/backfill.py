"""Stores the results of games that were finished before there was a table for them."""

from bot.play.actions import Play
from bot.play.changes import stage_result
from bot.play.game import Actor, Game
from bot.store.games import Change
from bot.store.records import Timer

BACKFILL_RESULT = "backfill-result"
"""The kind of timer that migration 0002 leaves for each stored game."""


async def backfill_result(play: Play, timer: Timer) -> None:
    system = Actor(0, "", timer.channel_id or 0, timer.guild_id, 0, timer.due_at)

    async def work(_open: Game) -> None:
        if (game := await play.find(system.channel_id, timer.data["game"])) and game.result:
            change = Change()
            stage_result(change, game)
            await play.store.games.commit(change)

    await play.channels.hold(system, work)
