"""Every patch of, and reach into, simcord's internals. simcord is pinned exactly for the sake of this file."""

import hashlib
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from unittest.mock import patch

import discord
from aiohttp import web
from simcord import Env, interactions
from simcord.backend import Backend
from simcord.backend.models import Message, Overwrite
from simcord.builders import ChannelHandle, GuildHandle
from simcord.enums import OverwriteType
from simcord.preview import Preview
from simcord.preview._server import PreviewServer
from simcord.results import ResponseMessage

_MENTION = re.compile(r"(?<!\\)<(@&?|#)(\d+)>")
_FIRST_ID = 1_200_000_000_000_000_000

GROUP_CHAT, OTHER_SERVER = "group-chat", "other-server"
"""Channels that stand for places where the bot is only a user's app."""


def _as_users_app(payload: dict[str, Any], user_id: int) -> None:
    """simcord has no user installs, so make an interaction in one of those channels look like one."""
    name = payload["channel"].get("name")
    if name in (GROUP_CHAT, OTHER_SERVER):
        payload["authorizing_integration_owners"] = {"1": str(user_id)}
    if name == GROUP_CHAT:
        del payload["guild_id"]
        chat = {"id": payload["channel_id"], "type": 3, "name": name, "owner_id": str(user_id), "icon": None}
        payload.update(context=2, channel=chat, user=payload.pop("member")["user"])


@contextmanager
def patched(client_locales: dict[int, str]) -> Iterator[None]:
    """Give each user a client locale (simcord's is fixed), and shorten the 50 ms poll that ends each interaction."""
    base_payload, settle, edit_channel = interactions.base_payload, Env._settle_internal, Backend.edit_channel

    def edit_noting_activity(backend: Backend, channel_id: int, changes: Any, **arguments: Any) -> Any:
        """For `is_archived`. On Discord, reopening a thread or changing its duration counts as activity."""
        thread, asked = backend.get_channel(channel_id).thread_metadata, arguments.get("thread_metadata") or {}
        if thread and any(getattr(thread, key) != value for key, value in asked.items()):
            thread.archive_timestamp = backend.now_iso()
        return edit_channel(backend, channel_id, changes, **arguments)

    def payload_with_locale(backend: Any, **arguments: Any) -> Any:
        record, payload = base_payload(backend, **arguments)
        payload["locale"] = client_locales.get(arguments["user_id"], "en-US")
        _as_users_app(payload, arguments["user_id"])
        return record, payload

    async def settle_sooner(env: Env, **arguments: Any) -> None:
        await settle(env, **{**arguments, "idle": 0.002})

    with (
        patch.object(interactions, "base_payload", payload_with_locale),
        patch.object(Env, "_settle_internal", settle_sooner),
        patch.object(Backend, "edit_channel", edit_noting_activity),
    ):
        yield


@contextmanager
def names_in_embeds(env: Env) -> Iterator[None]:
    """Have the page name whoever an embed mentions, as Discord does. It would show their id."""
    from simcord.preview import _component_projection

    projection: Any = _component_projection
    tokenise = projection.markdown_tokens

    def named(tag: re.Match[str]) -> str:
        return f"{tag[1][0]}{name_of(env, int(tag[2])) or tag[2]}"

    def with_names(text: str, profile: str, **arguments: Any) -> Any:
        return tokenise(
            _MENTION.sub(named, text) if profile in ("embed_description", "embed_field_value") else text,
            profile,
            **arguments,
        )

    with patch.object(projection, "markdown_tokens", with_names):
        yield


IndexHandler = Callable[[Preview, web.Request, web.Response, bool], Awaitable[web.Response]]
"""From the page, a request for `/`, simcord's response and whether the request has the page's secret, to ours."""


@contextmanager
def serving_index(handler: IndexHandler) -> Iterator[None]:
    """Answer the page's address ourselves. Its server takes no further routes."""
    usual = PreviewServer._index

    async def index(server: PreviewServer, request: web.Request) -> web.Response:
        return await handler(server.preview, request, await usual(server, request), server._authorized(request))

    with patch.object(PreviewServer, "_index", index):
        yield


async def show_channel(page: Preview, channel: ChannelHandle) -> None:
    """Move every open tab to another channel. simcord ties a page to one."""
    await page.env.settle()  # Raises `SetupError` while a click is being served.
    page.channel = channel
    for tab in page._pages.values():
        tab.channel_id, tab.target_id = channel.id, page._initial_target(tab.viewer, channel.id)
        tab.window_end_id = tab.modal = tab.modal_handle = None
        tab.generation += 1
    await page.refresh()


def id_for(name: str) -> int:
    return _FIRST_ID + int.from_bytes(hashlib.sha256(name.encode()).digest()[:6])


@contextmanager
def next_id_for(env: Env, name: str) -> Iterator[None]:
    """Make the next user or channel's id depend on its name alone, so that it is the same at every start."""
    snowflake, pinned = env.backend.snowflake, [id_for(name)]
    with patch.object(env.backend, "snowflake", lambda: pinned.pop() if pinned else snowflake()):
        yield


def set_clock(env: Env, moment: datetime) -> None:
    """Move the clock on without running timers. Ids come from it, and it starts at the same instant every time."""
    env.backend.advance_clock(max((moment - env.now()).total_seconds(), 0))


def all_messages(env: Env) -> list[Message]:
    """Every message, private ones included, the oldest first."""
    return sorted((m for channel in env.backend.messages.values() for m in channel.values()), key=lambda m: m.id)


def is_archived(env: Env, channel_id: int) -> bool:
    """Whether Discord would have archived this thread by now. simcord never does."""
    if (thread := env.backend.get_channel(channel_id).thread_metadata) is None:
        return False
    activity = [thread.archive_timestamp, *(each.timestamp for each in env.backend.messages[channel_id].values())]
    quiet = env.now() - max(map(datetime.fromisoformat, filter(None, activity)))
    return quiet > timedelta(minutes=thread.auto_archive_duration)


def parent_of(env: Env, channel_id: int) -> int | None:
    return env.backend.get_channel(channel_id).parent_id


def is_forum_post(env: Env, channel_id: int) -> bool:
    parent = parent_of(env, channel_id)
    return parent is not None and env.backend.get_channel(parent).type == discord.ChannelType.forum.value


def deny(env: Env, channel: ChannelHandle, user_id: int, permissions: discord.Permissions) -> None:
    env.backend.set_overwrite(channel.id, Overwrite(user_id, OverwriteType.MEMBER, 0, permissions.value))


def visible_to(message: Message, user_id: int) -> bool:
    return message.visible_to(user_id)


def clickable(env: Env, message: Message) -> ResponseMessage:
    return ResponseMessage(env, message)


def attachment(env: Env, url: str) -> bytes:
    return env.backend.cdn.get(url) or b""


def commands(env: Env, user_id: int, channel_id: int) -> list[Any]:
    """The commands as Discord has them."""
    return list(env.backend.visible_commands(user_id=user_id, channel_id=channel_id))


def channels(env: Env, guild: GuildHandle) -> list[ChannelHandle]:
    """The server's channels and threads."""
    return [ChannelHandle(env, guild, each) for each in env.backend.channels.values() if each.guild_id == guild.id]


def name_of(env: Env, snowflake: int) -> str | None:
    """The name of a user, channel or role."""
    backend = env.backend
    registers: list[Any] = [backend.users, backend.channels, *(guild.roles for guild in backend.guilds.values())]
    return next((known[snowflake].name for known in registers if snowflake in known), None)
