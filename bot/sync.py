"""Keeps Discord's list of commands in step with the tree. Discord rations changes, so none is sent for nothing."""

import hashlib
import json
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.store.backup import RECEIPT_KIND
from bot.store.database import Unavailable
from bot.ui import internals
from bot.ui.base import BaseBot
from bot.ui.reply import SEND_ERRORS, explain

log = logging.getLogger(__name__)

NOT_SENT_YET = "the process with shard 0 has not sent them"

_RECEIPT = (RECEIPT_KIND, "synced")
"""The kind and name of the stored document that records the last sync."""
_ENTRY_POINT = 4
"""The type of the command that Discord adds to an application with Activities. No overwrite may drop it."""


def _ids(commands: Sequence[Any]) -> dict[str, int]:
    return {each["name"]: int(each["id"]) for each in commands if each.get("type") != _ENTRY_POINT}


def _receipt(ours: Sequence[Any], theirs: Sequence[Any]) -> str:
    """A hash that changes when our commands do, or when anything else has changed or removed Discord's copy."""
    versions = sorted((each["name"], str(each["id"]), str(each.get("version"))) for each in theirs)
    return hashlib.sha256(json.dumps([ours, versions], sort_keys=True).encode()).hexdigest()


async def commands_to_send(bot: BaseBot) -> list[Any]:
    """The tree as JSON. Discord refuses it whole if it claims an installation type that the application lacks."""
    assert bot.application
    for_users = bot.application.user_integration_config is not None
    for_servers = bot.application.guild_integration_config is not None or not for_users
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=for_servers, user=for_users)
    bot.tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=for_users)
    return await internals.command_payloads(bot.tree)


async def sync_commands(bot: BaseBot) -> bool:
    """Send the commands if they changed, and note their ids. False if it is worth trying again later."""
    application = bot.application_id
    assert application
    bot.sync_failure = ""
    try:
        theirs = await internals.fetch_commands(bot, application)
        bot.command_ids = _ids(theirs)
        if bot.shard_ids and 0 not in bot.shard_ids:  # The process with shard 0 sends them for all.
            if any(command.name not in bot.command_ids for command in bot.tree.get_commands()):
                bot.sync_failure = NOT_SENT_YET
            return not bot.sync_failure
        ours = await commands_to_send(bot)
        if await bot.store.documents.get(application, *_RECEIPT) != _receipt(ours, theirs):
            kept = [each for each in theirs if each.get("type") == _ENTRY_POINT]
            theirs = await internals.replace_commands(bot, application, [*ours, *kept])
            bot.command_ids = _ids(theirs)
            log.info("Sent %d commands to Discord", len(ours))
            await bot.store.documents.put(application, *_RECEIPT, _receipt(ours, theirs), discord.utils.utcnow())
    except Unavailable as error:
        log.warning("The database failed while updating the commands: %s", error)
        bot.sync_failure = "the database failed"
        return False
    except SEND_ERRORS as error:
        bot.sync_failure = explain(error)
        log.warning("Could not update the commands, so Discord keeps those it has: %s", bot.sync_failure)
        return isinstance(error, discord.HTTPException) and error.status == 400
    return True
