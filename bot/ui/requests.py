"""Putting a request to the opponent, and acting on their answer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.play.channels import Stale
from bot.play.consent import NeedsConsent, allow_answer
from bot.play.game import ConsentRequest, Game, Stamp
from bot.play.seating import require_player
from bot.present.requests import refused_card, request_card
from bot.present.undo import quoted
from bot.ui.context import Context
from bot.ui.controls import action

Grant = Callable[[Context, ConsentRequest], Awaitable[None]]

_GRANTS: dict[str, Grant] = {}


def on_yes(matter: str) -> Callable[[Grant], Grant]:
    """Register what carries out a request. Its user may agree, and its first change is stale if the request is gone."""

    def register(grant: Grant) -> Grant:
        _GRANTS[matter] = grant
        return grant

    return register


async def ask(ctx: Context, needed: NeedsConsent) -> None:
    game = ctx.shown = await ctx.play.ask(ctx.actor, needed)
    event = await ctx.store.games.event(game.id, needed.request.entry) if needed.request.entry else None
    source = ctx.interaction.message
    await ctx.show(
        lambda: request_card(game, quoted(event) if event else ""), retire=bool(source and source.flags.ephemeral)
    )


async def _pending(ctx: Context, key: str) -> tuple[Game, ConsentRequest]:
    game = await ctx.game()
    if game.request is None or game.request.key != key:
        raise Stale
    ctx.actor = replace(ctx.actor, seen=Stamp(game.id, game.version, key))
    return game, game.request


@action("request.yes", bound_to="game")
async def agree(ctx: Context, key: str) -> None:
    game, request = await _pending(ctx, key)
    allow_answer(game, ctx.actor, request.asker)
    await _GRANTS[request.matter](ctx, request)


@action("request.no", bound_to="game")
async def refuse(ctx: Context, key: str) -> None:
    """The asker's own no withdraws it."""
    game, request = await _pending(ctx, key)
    require_player(game, ctx.actor, organisers=True)
    await ctx.play.drop_request(ctx.actor, request)
    await ctx.show(lambda: refused_card(game, request, ctx.actor.user_id), retire=True)
