"""The games that one user starts with a tap: alone, or with a seat that is free for anyone."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.challenges import Attempt
from bot.play.declarations import load_games
from bot.play.lobby import NewTable
from bot.present.card import Args
from bot.present.lobby import already_going_card, ready_card
from bot.present.rivals import with_free_seat
from bot.store import waiting
from bot.ui.arguments import one_of
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.tables import game_started_by
from cogs.play.finding import visible_location
from cogs.play.opening import one_at_a_time, open_game, open_here

_ = Domain("lobby")

MAX_WAITING = 20
"""With so many of a server's games waiting for them, a member gets no further one from a button."""

StartKey = Annotated[str, lambda text: one_of(load_games().quick_starts)(text)]
ContestKey = Annotated[str, lambda text: one_of(load_games().contests)(text)]


@dataclass(frozen=True, slots=True)
class LastStart:
    """A user's latest use of one button. It is stored as JSON, so a new field needs a default."""

    attempt: Attempt
    wholly_open: bool = False


_LAST_START = TypeAdapter(LastStart)
_DOCUMENT = "start"


async def _require_room(ctx: Context) -> None:
    games = await waiting.games_of(ctx.store, ctx.actor.user_id)
    if sum(each["awaited"] for each in games if each["guild_id"] == ctx.actor.guild_id) >= MAX_WAITING:
        raise Refusal(
            _.lazy(
                "{most} games here are waiting for you already. Finish one, or close it with `/game end`.",
                most=MAX_WAITING,
            )
        )


async def _start_once(
    ctx: Context, button: str, table: NewTable, again: tuple[str, Args], besides: int, over: tuple[str, Args] | None
) -> None:
    """A second tap finds the game of the first. To start another, `again` is sent with that tap as `besides`."""
    actor, documents, source = ctx.actor, ctx.store.documents, ctx.interaction.message
    last: LastStart | None = None

    async def keep(attempt: Attempt, *, wholly_open: bool = False) -> None:
        nonlocal last
        last = LastStart(attempt, wholly_open)
        await documents.put(actor.user_id, _DOCUMENT, button, _LAST_START.dump_python(last, mode="json"), actor.at)

    async with one_at_a_time(ctx):
        stored = await documents.get(actor.user_id, _DOCUMENT, button)
        last = _LAST_START.validate_python(stored) if stored else None
        if last and last.wholly_open and (click := last.attempt.click) != besides:
            game = await game_started_by(ctx.bot, click)
            going = game and game.running and game.players == (actor.user_id,) and game.guild_id == actor.guild_id
            if game and going and (location := await visible_location(ctx, game.guild_id, game.channel_id)):
                await ctx.whisper(lambda: already_going_card(location, actor.channel_id, again[0], (*again[1], click)))
                return
        await _require_room(ctx)
        cut_short = (
            last.attempt if last and not last.wholly_open and last.attempt.channel_id == actor.channel_id else None
        )
        # A public button, such as the hello's, is in a channel that everyone shares.
        apart = bool(source and not source.flags.ephemeral)
        thread = await open_game(ctx, table, [actor.user_id], cut_short, keep, apart=apart, over=over)
        assert last is not None
        await keep(last.attempt, wholly_open=True)
    if thread:
        await ctx.update(lambda: ready_card(thread), private=True)


@action("play.start", bound_to="none")
async def start(ctx: Context, key: StartKey, besides: int = 0) -> None:
    table = load_games().quick_starts[key].table(ctx.actor.user_id)
    await _start_once(ctx, key, table, ("play.start", (key,)), besides, ("play.over", (key,)))


@action("play.over")
async def start_over(ctx: Context, key: StartKey) -> None:
    await open_here(ctx, load_games().quick_starts[key].table(ctx.actor.user_id), None)


@action("play.offer", bound_to="none")
async def offer_a_seat(ctx: Context, contest: ContestKey, scenario: str, besides: int = 0) -> None:
    user_id = ctx.actor.user_id
    bare = await load_games().contests[contest].table(ctx.store, ctx.actor.guild_id, scenario, (user_id, None))
    table = replace(bare, card=lambda game, event: with_free_seat(bare.card(game, event), user_id))
    await _start_once(ctx, f"seat.{contest}", table, ("play.offer", (contest, scenario)), besides, None)
