"""The simulated server that the demo, the console and the tests share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import discord
import simcord
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle

from bot.client import Sitrep
from bot.demo import internals

ORGANISER = "ana"
REFEREE = "organiser"
"""An organiser who does not play."""
FORUM = "missions"
_SETTLE_SECONDS = 30


class Club:
    """A server with the channels `table-1` and `table-2`, and the forum `missions`. `ana` and `organiser` manage it."""

    def __init__(self, env: simcord.Env, database: str, client_locales: dict[int, str]) -> None:
        self.env = env
        self.client_locales = client_locales
        self._database = database
        self._members: dict[str, MemberActor] = {}
        self.guild = env.create_guild("Wargames club", id=internals.id_for("server"))
        with internals.next_id_for(env, "role:organisers"):
            rights = discord.Permissions(manage_guild=True, manage_events=True, mention_everyone=True)
            self._organisers = self.guild.create_role("organisers", permissions=rights)
        with internals.next_id_for(env, "role:league"):
            self.guild.create_role("league", mentionable=True)
        with internals.next_id_for(env, "channel:missions"):
            self.guild.create_forum_channel(FORUM)
        for name in ("table-1", "table-2"):
            self.channel(name)
        for name in (ORGANISER, "ben"):
            self.member(name)

    @property
    def bot(self) -> Sitrep:
        assert isinstance(self.env.bot, Sitrep)
        return self.env.bot

    def member(self, name: str) -> MemberActor:
        """The member of that name, who joins if they are new."""
        if name not in self._members:
            with internals.next_id_for(self.env, f"user:{name}"):
                user = self.env.create_user(name)
            roles = [self._organisers] if name in (ORGANISER, REFEREE) else []
            self._members[name] = self.guild.add_member(user, roles=roles)
        return self._members[name]

    def channel(self, name: str) -> ChannelHandle:
        """The newest channel or thread with that name or id. An unknown name makes a text channel."""
        for channel in reversed(internals.channels(self.env, self.guild)):
            if name in (channel.name, str(channel.id)):
                return channel
        with internals.next_id_for(self.env, f"channel:{name}"):
            channel = self.guild.create_text_channel(name)
        if name in (internals.GROUP_CHAT, internals.OTHER_SERVER):
            internals.deny(self.env, channel, self.env.backend.bot_user.id, discord.Permissions(send_messages=True))
        return channel

    async def restart(self) -> None:
        """Stop the bot and start a new one on the same database. Messages stay."""
        await self.bot.wind_down()
        await self.env.restart_bot(Sitrep(self._database, shard_count=1))

    async def catch_up(self) -> None:
        """Bring the simulated clock to the real time, and past everything stored, so that no id comes round again."""
        latest = await self.bot.store.games.last_updated()
        now = datetime.now(UTC)
        internals.set_clock(self.env, max(now, latest or now) + timedelta(milliseconds=1))
        await self.env.settle()


@asynccontextmanager
async def open_club(database: str) -> AsyncIterator[Club]:
    client_locales: dict[int, str] = {}
    with internals.patched(client_locales):
        async with simcord.run(Sitrep(database, shard_count=1), settle_timeout=_SETTLE_SECONDS) as env:
            club = Club(env, database, client_locales)
            try:
                await env.settle()
                yield club
            finally:
                await club.bot.wind_down()
