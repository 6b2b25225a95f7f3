"""Lets a game's cog act once a file has been imported, so that `/game import` need not know the games."""

from collections.abc import Awaitable, Callable

from bot.play.game import Game
from bot.ui.context import Context

ImportHandler = Callable[[Context, Game], Awaitable[None]]

_HANDLERS: list[ImportHandler] = []


def on_import(handler: ImportHandler) -> ImportHandler:
    """Register what to do after any game is imported, such as posting again the questions that it waits on."""
    _HANDLERS.append(handler)
    return handler


async def resume(ctx: Context, game: Game) -> None:
    for handler in _HANDLERS:
        await handler(ctx, game)
