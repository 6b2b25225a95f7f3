"""Every patch of, and reach into, simcord's internals. simcord is pinned exactly for the sake of this file."""

import asyncio
import hashlib
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from unittest.mock import patch

import discord
from aiohttp import web
from simcord import Env, interactions
from simcord.actors import MemberActor
from simcord.backend import Backend
from simcord.backend.models import Message, Overwrite
from simcord.builders import ChannelHandle, GuildHandle
from simcord.enums import OverwriteType
from simcord.preview import Preview
from simcord.preview._server import PreviewServer
from simcord.results import InteractionResult, ResponseMessage

_MENTION = re.compile(r"(?<!\\)<(@&?|#)(\d+)>")
_ONE_TAB = 2
"""simcord keeps a page of its own beside each tab's."""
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
    await page.env.settle()
    page.channel = channel
    for tab in page._pages.values():
        tab.channel_id = channel.id
        tab.target_id = tab.window_end_id = tab.modal = tab.modal_handle = None
        tab.generation += 1
    await page.refresh()


SCRIPT_MENDS = {
    "/selects.js": [
        # A closed menu shows what its message says, and not what was last picked there.
        (
            "const valid = selected.filter((value) => entryValues.has(value));",
            'const valid = scope.startsWith("message") && dropdown?.key !== key'
            " ? optionDefaults(entries) : selected.filter((value) => entryValues.has(value));",
        ),
        ("if (valid.length !== selected.length) options.onReconcileDraft", "options.onReconcileDraft"),
    ],
    "/select-drafts.js": [
        # Picking the same value again is a pick.
        ("!state.modalDrafts.has(key) && changed)", "!state.modalDrafts.has(key) && (changed || !dropdown.multi))"),
    ],
    "/timeline.js": [
        # A message keeps its height while it is redrawn and its picture loads, so that an open menu stays in sight.
        (
            "record.fingerprint = value;",
            "record.fingerprint = value; record.element.style.minHeight = `${record.element.offsetHeight}px`;",
        ),
        (
            "    ready: () => {\n      reconcileScrollIntent();",
            'ready: () => { for (const { element } of state.messageNodes.values()) element.style.minHeight = "";'
            " reconcileScrollIntent(); state.following = false;",
        ),
        # A new message, or another channel, is shown from its end, however much its pictures then add.
        (
            "ui.channelEmpty.hidden = ids.length > 0;",
            "ui.channelEmpty.hidden = ids.length > 0;"
            " if (hasNewTail && !snapshot.history?.hasAfter || !previousIds.some((id) => active.has(id)))"
            ' state.scrollIntent = { policy: "bottom" };'
            ' state.following = state.scrollIntent?.policy === "bottom";',
        ),
        ("return { policy: ui.timeline.scrollHeight", "return { policy: state.following || ui.timeline.scrollHeight"),
    ],
}
"""Each of the page's scripts that differs from Discord, with the text to find in it and what to put there."""


@contextmanager
def mended_page() -> Iterator[None]:
    """Have the page's menus and scrolling behave as Discord's do."""
    usual = PreviewServer._static

    async def static(server: PreviewServer, request: web.Request) -> web.Response:
        response: web.Response = await usual(server, request)
        for old, new in SCRIPT_MENDS.get(request.path, ()):
            response.text = (response.text or "").replace(old, new)
        return response

    # With a message in focus, a tab stays on it and hides those that come later.
    with patch.object(PreviewServer, "_static", static), patch.object(Preview, "_initial_target", return_value=None):
        yield


LineReader = Callable[[MemberActor, ChannelHandle, str], Awaitable[InteractionResult | str]]
"""Runs a typed command. It gives the interaction, or else why the line could not be sent."""


@contextmanager
def running_typed_lines(read: LineReader) -> Iterator[None]:
    """The page would send a whole line such as `/roll morale tv:4` as public chat. Run it, as Discord does."""
    usual = Preview._prepare_action

    def prepare(page: Preview, tab: Any, kind: str, body: Mapping[str, Any]) -> Any:
        send = usual(page, tab, kind, body)
        if kind != "send_message" or not (line := body["content"].strip()).startswith("/"):
            return send

        async def run(action: Any, cursor: int) -> dict[str, Any]:
            result = await read(tab.viewer, page.channel, line)
            if not isinstance(result, str):
                return await page._run_interaction_action(tab, action, cursor, asyncio.sleep(0, result))
            backend = page.env.backend
            backend.create_message(
                tab.channel_id,
                backend.bot_user.id,
                result,
                flags=discord.MessageFlags(ephemeral=True).value,
                interaction_metadata={"id": str(backend.snowflake()), "type": 2, "user": {"id": str(tab.viewer.id)}},
                broadcast=False,
            )
            finished = page._finish_action(tab, action, "failed", cursor)  # So the line stays, to be corrected.
            page._publish(tab)
            return finished

        return run

    with patch.object(Preview, "_prepare_action", prepare):
        yield


class Turns:
    """simcord does one thing at a time, and blocks a tab whose action meets a redraw. So they take turns."""

    def __init__(self, env: Env) -> None:
        self.lock = asyncio.Lock()
        self._env = env
        self._drawn = self._messages()
        self._edited: set[str] = set()
        """The messages that have changed unasked since the last action. A tap on one may mean another control now."""

    def _messages(self) -> dict[str, object]:
        return {str(each.id): each.edited_timestamp for each in all_messages(self._env)}

    async def show_news(self, page: Preview) -> None:
        """Redraw the tabs if the bot has posted or edited anything unasked."""
        async with self.lock:
            if (now := self._messages()) != self._drawn:
                self._edited |= {key for key, edited in self._drawn.items() if now.get(key) != edited}
                await page.refresh()
                self._drawn = now

    @contextmanager
    def taken(self) -> Iterator[None]:
        usual = Preview._action

        async def action(page: Preview, tab_id: str | None, body: Any) -> dict[str, Any]:
            async with self.lock:
                tab = page._get_page(tab_id)
                revision = tab.revision
                if isinstance(body, dict) and str(body.get("target_id")) not in self._edited:
                    body = {**body, "published_revision": revision}  # A post that has just come refuses nothing.
                self._edited.clear()
                page._advance_presentation_time()  # Or "a minute ago" would be counted from the last refresh.
                result = await usual(page, tab_id, body)
                if tab.revision != revision and len(page._pages) <= _ONE_TAB:
                    self._drawn = self._messages()
                return result

        with patch.object(Preview, "_action", action):
            yield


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
