"""Undoing an action and ending a game."""

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.actions import require_player
from bot.play.changes import ASIDE
from bot.play.consent import allow_undo
from bot.play.game import END, UNDO, ConsentRequest, Game
from bot.play.kinds import FREE
from bot.present import undo as cards
from bot.present.views import final_card
from bot.store import history
from bot.store.records import Event
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.requests import on_yes

_ = Domain("record")


class _Unclear(Exception):
    """The Undo button is older than the last roll or move, which did not make it stale, so the user must confirm."""

    def __init__(self, event: Event) -> None:
        self.event = event


def _require_last(game: Game, seq: int) -> None:
    if game.undo_seq != seq:
        raise Refusal(
            _.lazy("Entry {n} is no longer the next to undo, so nothing has changed. `/game log` shows why.", n=seq)
        )


def _clicked_under(ctx: Context, event: Event) -> bool:
    message = ctx.interaction.message
    return message is None or getattr(message.interaction_metadata, "id", None) == event.interaction_id


@action("game.undo")
async def undo(ctx: Context, seq: int = 0) -> None:
    """Take back the last action. With `seq`, only if it is that entry."""
    read = await ctx.game()
    shown = bool(read.undo_seq and read.players) and await history.shown_after(
        ctx.store.database, read.id, read.undo_seq, read.players
    )

    def allow(game: Game, event: Event) -> None:
        _require_last(game, seq or event.seq)
        # An entry that came in after the log was read may have shown dice.
        allow_undo(game, event, ctx.actor, shown_since=shown or game.seq != read.seq)
        if not seq and (event.before is None or ASIDE in event.data) and not _clicked_under(ctx, event):
            raise _Unclear(event)

    try:
        done = ctx.note(await ctx.play.undo(ctx.actor, allow))
    except _Unclear as unclear:
        event = unclear.event
        await ctx.whisper(lambda: cards.which_card(event))
    else:
        await ctx.show(lambda: cards.undone_card(done, None))


@on_yes(UNDO)
async def undo_agreed(ctx: Context, request: ConsentRequest) -> None:
    done = ctx.note(await ctx.play.undo(ctx.actor, lambda game, _event: _require_last(game, request.entry)))
    await ctx.show(lambda: cards.undone_card(done, request.asker), retire=True)


@action("game.end", bound_to="game")
async def end(ctx: Context) -> None:
    game = await ctx.game()
    require_player(game, ctx.actor, organisers=True)
    if game.running:
        await ctx.whisper(lambda: cards.end_question(game, ctx.actor.user_id))
    else:
        await _close(ctx, retire=False)


@action("game.end.yes", bound_to="game")
async def end_confirmed(ctx: Context) -> None:
    await _close(ctx, retire=True)


@on_yes(END)
async def end_agreed(ctx: Context, request: ConsentRequest) -> None:
    await _close(ctx, request.asker, retire=True)


async def _close(ctx: Context, asker: int | None = None, *, retire: bool) -> None:
    done = ctx.note(await ctx.play.end(ctx.actor))
    closed = done.closed
    assert closed is not None
    if closed.kind != FREE:
        await ctx.show(lambda: final_card(closed), retire=retire)
        retire = False
    await ctx.show(lambda: cards.ended_card(closed, done.game, ctx.actor.user_id, asker), retire=retire)
