"""Every use of discord.py that its documentation does not promise, each with its reason.

discord.py is held to one minor version for the sake of this file. Check it at each upgrade.
"""

import asyncio
import io
from collections.abc import AsyncIterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

_SERVERS_A_PAGE = 200

# The library warns at every start that voice is unavailable, and has no option to stop it. The bot uses no voice.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class StoppableBot(commands.AutoShardedBot):
    """A bot that can stop calling its listeners while still connected. `close` alone neither stops nor awaits them.

    It also calls `on_form` for a submitted form. `on_interaction` would cost every roll a task.
    """

    _listening = True

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if self._listening or event_name == "interaction":  # A user is still owed an answer.
            super().dispatch(event_name, *args, **kwargs)
        if event_name == "interaction" and args[0].type is discord.InteractionType.modal_submit:
            super().dispatch("form", *args)

    def stop_listeners(self) -> list[asyncio.Task[Any]]:
        """Start no more listeners, and return those that are running. Only their tasks' names tell them apart."""
        self._listening = False
        return [task for task in asyncio.all_tasks() if task.get_name().startswith("discord.py: on_")]


class Upload(discord.File):
    """A file whose bytes are freed once it is sent. The library leaves them in a cycle, for a later collection."""

    def __init__(self, data: bytes, name: str, description: str | None) -> None:
        super().__init__(io.BytesIO(data), name, description=description)

    def close(self) -> None:
        super().close()
        self.fp.close()


def attachment(bot: discord.Client, data: Any) -> discord.Attachment:
    """An upload from its JSON. The library makes one only for a form that it holds in memory, and ours outlive it."""
    return discord.Attachment(data=data, state=bot._connection)


def declared_string(declared: Any, part: str) -> app_commands.locale_str:
    """A command's or group's `name` or `description` as declared. The public attributes keep only the English."""
    string: app_commands.locale_str = getattr(declared, f"_locale_{part}")
    return string


async def read_command(
    interaction: discord.Interaction[Any], data: Any
) -> tuple[app_commands.Command[Any, ..., Any], dict[str, Any]]:
    """The command and arguments in an earlier interaction's JSON. The library reads only those of a live one."""
    command, options = interaction.client.tree._get_app_command_options(data)
    namespace = app_commands.Namespace(interaction, data.get("resolved", {}), options)
    return command, await command._transform_arguments(interaction, namespace)


async def recommended_shards(bot: discord.Client) -> int:
    """The number that Discord advises. The library reveals it only after it has logged them all in."""
    recommended, _gateway, _limits = await bot.http.get_bot_gateway()
    return recommended


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """The translated JSON that `tree.sync` would send. It has no dry run to tell whether anything changed."""
    assert tree.translator
    return [await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()]


async def fetch_commands(bot: discord.Client, application_id: int) -> list[Any]:
    """Discord's commands as JSON. `tree.fetch_commands` drops `version`, which shows an edit made from elsewhere."""
    return await bot.http.get_global_commands(application_id)


async def replace_commands(bot: discord.Client, application_id: int, payloads: list[Any]) -> list[Any]:
    """`tree.sync`, but returning JSON, for the same reason as `fetch_commands`."""
    return await bot.http.bulk_upsert_global_commands(application_id, payloads)


async def permissions_by_server(bot: discord.Client) -> AsyncIterator[tuple[str, discord.Permissions]]:
    """Each server's name, and what the bot's roles allow in it. `fetch_guilds` drops the permissions."""
    page: list[Any] = await bot.http.get_guilds(_SERVERS_A_PAGE)
    while page:
        for server in page:
            yield server["name"], discord.Permissions(int(server["permissions"]))
        page = await bot.http.get_guilds(_SERVERS_A_PAGE, after=page[-1]["id"]) if len(page) == _SERVERS_A_PAGE else []
