"""Looking at the simulated server, and changing who may do what in it."""

import discord

from bot.demo import internals
from cogs.play import opening


def threads(talk):
    env = talk.club.env
    return [
        each for each in internals.channels(env, talk.club.guild) if env.backend.get_channel(each.id).thread_metadata
    ]


def user_id(talk, name):
    return talk.club.env.backend.bot_user.id if name == "bot" else talk.club.member(name).id


async def deny(talk, name, channel, *permissions):
    denied = discord.Permissions(**dict.fromkeys(permissions, True))
    internals.deny(talk.club.env, talk.club.channel(channel), user_id(talk, name), denied)
    await talk.club.env.settle()


def follow(talk, seen, label="Go to the game"):
    talk.place = seen.links[label].split("/")[5]


def lose_the_next_call(monkeypatch):
    """The line drops once, after a thread's game has begun and before its card is posted."""
    message_for = opening.message_for

    async def dropped(*_arguments):
        monkeypatch.setattr(opening, "message_for", message_for)
        raise ConnectionResetError

    monkeypatch.setattr(opening, "message_for", dropped)
