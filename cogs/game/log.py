"""Reading a game's log: a page at a time, or as a chart of its luck."""

import asyncio
from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.changes import IN_REPLY
from bot.play.game import Game
from bot.play.kinds import FREE
from bot.play.luck import tally
from bot.play.transfer import not_stored
from bot.present.card import Button, Card
from bot.present.log import PAGE, log_card
from bot.present.luck import luck_card
from bot.store import history
from bot.ui.context import Context, Render
from bot.ui.controls import action

_ = Domain("record")


async def named_game(ctx: Context, game_id: str) -> Game:
    game = await ctx.game()
    if (named := game if game_id == game.id else await ctx.play.find(ctx.actor.channel_id, game_id)) is None:
        raise not_stored()
    return named


async def games_to_read(ctx: Context, game_id: str = "") -> tuple[Game, Game | None]:
    """The game of this channel that is named or meant, and another that might have been.

    Until a game is started, the last closed one is meant by those who had a part in it and have not rolled since.
    """
    if game_id:
        return await named_game(ctx, game_id), None
    game, database, me = await ctx.game(), ctx.store.database, ctx.actor
    if game.kind != FREE or not (last := await history.last_closed(database, me.channel_id, me.user_id)):
        return game, None
    closed = await named_game(ctx, last)
    if not game.seq:
        return closed, None
    referee = me.organiser and closed.kind != FREE
    if not (referee or me.user_id in closed.players or await history.last_by(database, last, me.user_id)):
        return game, None
    return (game, closed) if await history.last_by(database, game.id, me.user_id) else (closed, game)


def with_other(card: Card, other: Game | None, name: str, *args: int) -> Card:
    """The card with a button that takes this action on the other game."""
    if other is None:
        return card
    label = _("The last closed game") if other.closed_at else _("The rolls since then")
    return replace(card, rows=[*card.rows, [Button(label, name, (other.id, *args))]])


async def _page(ctx: Context, game: Game, first: int, last: int, *, backwards: bool, mine: bool = False) -> Render:
    events = await ctx.store.games.events(game.id, first, last)
    undone = await history.undone(ctx.store.database, game.id, [event.seq for event in events])
    undone |= {event.seq - 1: undone[event.seq] for event in events if event.seq in undone and IN_REPLY in event.data}
    return lambda: log_card(game, events, undone, backwards=backwards, mine=mine)


async def open_log(ctx: Context, *, everything: bool = False, entry: int | None = None) -> None:
    game, other = await games_to_read(ctx)
    if entry is not None and not 1 <= entry <= game.seq:
        raise Refusal(_.lazy("This log has no entry {n}. Its last is {last}.", n=entry, last=game.seq))
    mine = 0 if everything or entry else await history.last_by(ctx.store.database, game.id, ctx.actor.user_id)
    if first := entry or int(everything) or (mine if mine < game.seq else 0):
        page = await _page(ctx, game, first, first + PAGE - 1, backwards=False, mine=bool(mine))
    else:
        page = await _page(ctx, game, game.seq - PAGE + 1, game.seq, backwards=True)
    await ctx.whisper(lambda: with_other(page(), other, "game.log.to", 0))


@action("game.log", bound_to="none")
async def log_button(ctx: Context) -> None:
    await open_log(ctx)


@action("game.log.from", bound_to="none")
async def page_from(ctx: Context, game_id: str, first: int) -> None:
    game = await named_game(ctx, game_id)
    first = max(1, min(first, game.seq))
    await ctx.update(await _page(ctx, game, first, first + PAGE - 1, backwards=False), private=True)


@action("game.log.to", bound_to="none")
async def page_to(ctx: Context, game_id: str, last: int) -> None:
    """`last` is 0 for the end of the log."""
    game = await named_game(ctx, game_id)
    last = last if 0 < last < game.seq else game.seq
    await ctx.update(await _page(ctx, game, last - PAGE + 1, last, backwards=True), private=True)


MAX_READ = 10_000


@action("game.luck", bound_to="none")
async def show_luck(ctx: Context, game_id: str = "") -> None:
    game, other = await games_to_read(ctx, game_id)
    async with ctx.heavy():
        events = await history.events_between(ctx.store.database, game.id, max(1, game.seq - MAX_READ + 1), game.seq)
        luck = await asyncio.to_thread(tally, events, (ctx.actor.user_id, *game.players))
    reply = ctx.show if luck.players else ctx.whisper
    await reply(lambda: with_other(luck_card(luck, MAX_READ if game.seq > MAX_READ else None), other, "game.luck"))
