import discord
import pytest
from simcord.backend.models import Overwrite

from bot.store.tables import TIMERS


class Server:
    """What an admin can do to the simulated server."""

    def __init__(self, club):
        self.club, self.backend, self.id = club, club.env.backend, club.guild.id

    async def deny(self, who, channel, *permissions):
        member = self.backend.bot_user if who == "bot" else self.club.member(who)
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        self.backend.set_overwrite(self.club.channel(channel).id, Overwrite(member.id, 1, 0, denied))
        await self.club.env.settle()

    async def change_role(self, name, **changes):
        self.backend.edit_role(self.id, self.club.guild.roles[name].id, changes)
        await self.club.env.settle()

    async def tag_forum(self, *names, moderated=()):
        tags = [
            {"id": str(n), "name": name, "moderated": name in moderated, "emoji_id": None, "emoji_name": None}
            for n, name in enumerate(names, 1)
        ]
        self.backend.edit_channel(self.club.channel("missions").id, {"available_tags": tags})
        await self.club.env.settle()

    async def thread(self, name, **options):
        made = self.backend.create_thread(self.club.channel("table-2").id, name, self.club.member("ben").id, **options)
        await self.club.env.settle()
        return made

    def threads(self, parent):
        return [each for each in self.backend.channels.values() if each.parent_id == self.club.channel(parent).id]

    async def timers(self):
        return await self.club.bot.store.timers.where(TIMERS.c.kind == "mission-post")


@pytest.fixture
def server(talk):
    return Server(talk.club)


@pytest.fixture
def tags_required(monkeypatch):
    """simcord's forums have no flags."""
    monkeypatch.setattr(discord.ForumChannel, "flags", discord.ChannelFlags(require_tag=True))
