"""What the map's controls keep between one tap and the next."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.errors import UnknownControl
from bot.store.documents import DraftGroup
from bot.ui.context import Context

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


async def keep(ctx: Context, value: Any, shelf: DraftGroup = DraftGroup.USUAL) -> str:
    """`value` is a dataclass."""
    return await ctx.draft(asdict(value), shelf)


async def kept(ctx: Context, draft: str, of_type: type[T]) -> T:
    try:
        value: T = _adapter(of_type).validate_python(await ctx.recall(draft))
    except ValidationError:
        raise UnknownControl from None
    return value


def once(draft: str) -> str:
    """The key by which the buttons of one draft change the game only once between them."""
    return f"map:{draft}"
