"""Connects buttons, menus and forms to their handlers."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

import discord

from bot.errors import UnknownControl
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import Game, Stamp
from bot.present.card import Card
from bot.present.hashes import hashes_card, hashes_in
from bot.present.rulings import rulings_card
from bot.store.records import Event
from bot.ui import ids
from bot.ui.arguments import Parameters
from bot.ui.context import Context
from bot.ui.internals import attachment
from bot.ui.rulings import rulings_given

_ = Domain("messages")

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Binding = Literal["state", "game", "none"]


@dataclass(frozen=True, slots=True)
class _Action:
    handler: Callable[..., Awaitable[None]]
    binding: Binding
    parameters: Parameters


ACTIONS: dict[str, _Action] = {}


def action(name: str, *, bound_to: Binding = "state") -> Callable[[Handler], Handler]:
    """Register `async def handler(ctx, *args)` for the controls that name this action. See `bot.ui.arguments`.

    A control bound to the `state` works until the game next changes, one bound to the `game` until it closes, and
    one bound to `none` always. After that it changes nothing and shows how things stand.
    """

    def register(handler: Handler) -> Handler:
        if name in ACTIONS:
            raise ValueError(f"two handlers for the action {name}")
        ACTIONS[name] = _Action(handler, bound_to, Parameters(handler))
        return handler

    return register


async def run_control(ctx: Context) -> None:
    data = ctx.request
    control = ids.decode(data["custom_id"])
    if control is None or control.action not in ACTIONS:
        raise UnknownControl
    chosen = ACTIONS[control.action]
    ctx.made_for = Stamp(control.game_id, control.version)
    if chosen.binding != "none":
        seen = ctx.made_for if chosen.binding == "state" else Stamp(control.game_id)
        ctx.actor = replace(ctx.actor, seen=seen)
        if not (await ctx.game()).matches(seen):
            raise Stale
    ctx.values = data.get("values", ())
    ctx.answers = dict(_answers(ctx, data.get("components", ()), data.get("resolved", {})))
    args, keywords = chosen.parameters.read(control.args, ctx.values)
    await chosen.handler(ctx, *args, **keywords)


async def named_entry(ctx: Context, game_id: str | None, seq: int, *actions: str) -> tuple[Game, Event]:
    """The entry of a log that a control names. `game_id` is None for the game that the control was made for."""
    current = await ctx.game()
    game_id = game_id or (ctx.made_for.game_id if ctx.made_for else "")
    game = current if current.id == game_id else await ctx.play.find(ctx.actor.channel_id, game_id)
    event = await ctx.store.games.event(game.id, seq) if game and 0 < seq <= game.seq else None
    if game is None or event is None or event.action not in actions:
        raise UnknownControl
    return game, event


def require_made_for(ctx: Context, user_id: int) -> None:
    """Refuse a control that was made for another user."""
    if user_id != ctx.actor.user_id:
        raise UnknownControl


def _answers(ctx: Context, components: Any, resolved: Any) -> Iterator[tuple[str, Any]]:
    for wrapper in components:
        for field in wrapper.get("components") or [wrapper.get("component", {})]:
            if field.get("type") == discord.ComponentType.file_upload.value:
                uploads = [resolved["attachments"][upload] for upload in field.get("values") or ()]
                yield field["custom_id"], attachment(ctx.bot, uploads[0]) if uploads else None
            elif field.get("type") == discord.ComponentType.radio_group.value:
                yield field["custom_id"], [field["value"]] if field.get("value") else []
            elif "custom_id" in field:
                yield field["custom_id"], field["values"] if "values" in field else field.get("value") or ""


@action("dismiss", bound_to="none")
async def dismiss(ctx: Context) -> None:
    await ctx.update(lambda: Card(content=_("Nothing has changed.")), private=True)


@action("rulings", bound_to="none")
async def show_rulings(ctx: Context, keys: str) -> None:
    """Those that the button names or, with none, all that this user has been given in the game."""
    wanted = keys.split(".") if keys else await rulings_given(ctx.store, await ctx.game(), ctx.actor.user_id)
    await ctx.whisper(lambda: rulings_card(wanted))


@action("hashes", bound_to="none")
async def show_hashes(ctx: Context) -> None:
    """They are read from the message, so that the answer is what was published, whatever is stored by now."""
    message = ctx.interaction.message
    if not (hashes := hashes_in(message.embeds[0].url if message and message.embeds else None)):
        raise UnknownControl
    await ctx.whisper(lambda: hashes_card(hashes))
