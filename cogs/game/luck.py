"""Charting a game's luck."""

import asyncio

from bot.play.luck import tally
from bot.present.luck import luck_card
from bot.store import history
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.game.log import game_to_read

MAX_READ = 10_000


@action("game.luck", bound_to="none")
async def show_luck(ctx: Context, game_id: str = "") -> None:
    game = await game_to_read(ctx, game_id)
    async with ctx.heavy():
        events = await history.events_between(ctx.store.database, game.id, max(1, game.seq - MAX_READ + 1), game.seq)
        luck = await asyncio.to_thread(tally, events, (ctx.actor.user_id, *game.players))
    reply = ctx.show if luck.players else ctx.whisper
    await reply(lambda: luck_card(luck, MAX_READ if game.seq > MAX_READ else None))
