"""The one reply path: a response, a follow-up or a channel message, whichever the interaction still allows."""

import asyncio
import contextlib
import logging
import math
from typing import Any

import aiohttp
import discord

from bot.ui.message import Message
from bot.ui.names import display_name

log = logging.getLogger(__name__)


DEFER_AFTER = 2.0
"""Seconds of work after which an interaction is acknowledged with "thinking". Discord allows 3."""
MAX_UNDEFERRED_UPLOAD = 20_000
"""Bytes that a line of 0.5 Mbit/s uploads in a third of the second that is left. Larger files are deferred first."""
GUEST_FOLLOW_UPS = 5
"""Discord allows no more to an app that only the user has installed."""

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060

PUBLIC = "public"
"""In the `extras` of a command that may be deferred in public. Anyone can open the options behind a public message."""


def is_guest(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot is there only as a user's app: in a group chat, or in a server that has not added it."""
    users_app = interaction.is_user_integration() and not interaction.is_guild_integration()
    return users_app and not interaction.context.dm_channel


def answers_turn_private(interaction: discord.Interaction[Any]) -> bool:
    """Whether Discord will hide a public answer, because the server does not let this member use their own apps."""
    return interaction.guild_id is not None and is_guest(interaction) and not interaction.permissions.use_external_apps


def explain(error: BaseException) -> str:
    """A failed request for the log, without its URL, which holds the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {error.text[:200]}"
    return type(error).__name__


class Replier:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._lock = asyncio.Lock()
        self._acknowledged = False
        self._thinking: bool | None = None
        """While a "thinking" message waits to be filled: whether it is private."""
        self._tried_deferring = False
        self._own_message = False
        """Whether the first answer was a new message. From then on the clicked message is out of reach."""
        self._posted = self._follow_ups = 0
        self.last_sent: int | None = None
        """The id of the newest message that it has sent."""
        self.lost_public = False
        """Whether a public message could be sent neither as an answer nor to the channel."""
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._overdue)

    def _overdue(self) -> None:
        """Nobody knows yet whether the answer will be public, so the wait is private."""
        command = self._interaction.command
        self._deferring = asyncio.create_task(self.defer(private=not (command and command.extras.get(PUBLIC))))

    async def finish(self) -> None:
        self._watchdog.cancel()
        if self._deferring:
            await self._deferring
        if not self._acknowledged and self._interaction.message:
            await self.defer(private=False)

    async def defer(self, *, private: bool) -> None:
        """A private deferral keeps a command's options out of sight, even if a public answer follows."""
        async with self._lock:
            if self._acknowledged:
                return
            thinking = self._interaction.message is None
            # Noted first: a request that seems to fail may have got through.
            self._tried_deferring, self._thinking = True, private if thinking else None
            try:
                await self._interaction.response.defer(ephemeral=private, thinking=thinking)
            except SEND_ERRORS as error:
                log.warning("Could not acknowledge interaction %d: %s", self._interaction.id, explain(error))
            else:
                self._acknowledged = True

    @property
    def follow_ups_left(self) -> float:
        return GUEST_FOLLOW_UPS - self._follow_ups if is_guest(self._interaction) else math.inf

    async def _defer_for_upload(self, message: Message, private: bool) -> None:
        """Discord's three seconds include the upload."""
        if sum(len(file.data) for file in message.files) > MAX_UNDEFERRED_UPLOAD:
            await self.defer(private=private)

    async def send(self, message: Message, *, private: bool) -> None:
        self._watchdog.cancel()
        self.last_sent = None
        await self._defer_for_upload(message, private)
        async with self._lock:
            try:
                await self._answer(message, private)
            except SEND_ERRORS as error:
                log.warning("Could not answer interaction %d: %s", self._interaction.id, explain(error))
                if not private and (is_guest(self._interaction) or not await self._send_to_channel(message)):
                    self.lost_public = True

    async def _answer(self, message: Message, private: bool) -> None:
        interaction = self._interaction
        thinking, self._thinking = self._thinking, None
        if not self._acknowledged:
            self._acknowledged = self._own_message = True
            try:
                answer = await interaction.response.send_message(ephemeral=private, **message.to_send())
                self.last_sent = answer.message_id
                return
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
                if not self._tried_deferring:
                    # An earlier try of this very request got through, or another delivery of the interaction did.
                    log.info("Interaction %d was already answered", interaction.id)
                    return
        if thinking is None:
            await self._follow_up(message, private)
        elif thinking == private and (private or not message.pings_others(interaction.user.id)):
            self.last_sent = (await interaction.edit_original_response(**message.to_edit())).id
        else:
            if not private:  # Discord says who used a command only on its first answer.
                message.sign(display_name(interaction.user))
            await self._replace_thinking(message, private)

    async def _follow_up(self, message: Message, private: bool) -> None:
        self._follow_ups += 1
        self.last_sent = (await self._interaction.followup.send(ephemeral=private, wait=True, **message.to_send())).id

    async def _replace_thinking(self, message: Message, private: bool) -> None:
        """Filling the "thinking" message pings nobody and keeps its visibility. So would the first follow-up."""
        interaction = self._interaction
        await interaction.edit_original_response(content="…")
        try:
            await self._follow_up(message, private)
        finally:
            with contextlib.suppress(*SEND_ERRORS):
                await interaction.delete_original_response()

    async def _send_to_channel(self, message: Message) -> bool:
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id)
        self._posted += 1
        try:
            await channel.send(nonce=f"{self._interaction.id}-{self._posted}", **message.to_send())
        except SEND_ERRORS as error:
            log.warning("Could not post in channel %d either: %s", channel.id, explain(error))
            return False
        return True

    async def edit_source(self, message: Message | None = None) -> bool:
        """Replace the message whose control was used, or else take its controls off. False if Discord would not."""
        self._watchdog.cancel()
        if message:
            await self._defer_for_upload(message, private=True)
        changes = message.to_edit() if message else {"view": None}
        async with self._lock:
            if self._own_message:
                return False
            try:
                if self._acknowledged:
                    await self._interaction.edit_original_response(**changes)
                else:
                    await self._interaction.response.edit_message(**changes)
                    self._acknowledged = True
            except SEND_ERRORS as error:
                log.warning("Could not edit the message of interaction %d: %s", self._interaction.id, explain(error))
                return False
            return True

    async def edit_earlier(self, message_id: int, message: Message) -> bool:
        """Edit one of the bot's public messages in this channel. False if it is gone or out of reach."""
        if is_guest(self._interaction):
            return False
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id)
        try:
            await channel.get_partial_message(message_id).edit(**message.to_edit())
        except SEND_ERRORS as error:
            log.info("Could not edit message %d: %s", message_id, explain(error))
            return False
        return True

    async def open(self, modal: discord.ui.Modal) -> bool:
        """False if it is too late: a form can only be the first answer."""
        self._watchdog.cancel()
        async with self._lock:
            if self._acknowledged:
                return False
            await self._interaction.response.send_modal(modal)
            self._acknowledged = True
            return True
