"""Keeps Discord's list of commands in step with the tree. Discord rations changes, so none is sent for nothing."""

import hashlib
import json
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import discord

from bot.store.backup import RECEIPT_KIND
from bot.store.database import Unavailable
from bot.ui import internals
from bot.ui.reply import SEND_ERRORS, explain

if TYPE_CHECKING:
    from bot.client import Sitrep

log = logging.getLogger(__name__)

_RECEIPT = (RECEIPT_KIND, "synced")
"""The kind and name of the stored document that records the last sync."""


def _receipt(ours: Sequence[Any], theirs: Sequence[Any]) -> str:
    """A hash that changes when our commands do, or when anything else has changed or removed Discord's copy."""
    versions = sorted((each["name"], str(each["id"]), str(each.get("version"))) for each in theirs)
    return hashlib.sha256(json.dumps([ours, versions], sort_keys=True).encode()).hexdigest()


async def sync_commands(bot: "Sitrep") -> bool:
    """Send the commands if they changed, and note their ids. False if it is worth trying again later."""
    application = bot.application_id
    assert application
    try:
        theirs = await internals.fetch_commands(bot, application)
        bot.command_ids = {each["name"]: int(each["id"]) for each in theirs}
        if bot.shard_ids and 0 not in bot.shard_ids:  # The process with shard 0 sends them for all.
            return all(command.name in bot.command_ids for command in bot.tree.get_commands())
        ours = await internals.command_payloads(bot.tree)
        if await bot.store.documents.get(application, *_RECEIPT) != _receipt(ours, theirs):
            theirs = await internals.replace_commands(bot, application, ours)
            bot.command_ids = {each["name"]: int(each["id"]) for each in theirs}
            log.info("Sent %d commands to Discord", len(ours))
            await bot.store.documents.put(application, *_RECEIPT, _receipt(ours, theirs), discord.utils.utcnow())
    except Unavailable as error:
        log.warning("The database failed while updating the commands: %s", error)
        return False
    except SEND_ERRORS as error:
        log.warning("Could not update the commands, so Discord keeps those it has: %s", explain(error))
        return isinstance(error, discord.HTTPException) and error.status == 400
    return True
