"""The Discord client: it opens the store, loads the cogs and stops cleanly."""

import asyncio
import contextlib
import importlib
import logging
import pkgutil
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.declarations import load_games
from bot.play.recovery import recover
from bot.store import Store
from bot.store.migrate import migrate
from bot.store.usage import Quotas
from bot.sync import sync_commands
from bot.ui.base import BaseBot
from bot.ui.commands import Translator
from bot.ui.context import Context
from bot.ui.router import Control, Router
from bot.ui.scheduler import Scheduler

_ = Domain("messages")
log = logging.getLogger(__name__)

DRAIN_SECONDS = 8
"""How long a stop waits for work in progress. Docker kills a container after 10."""


def load_cogs() -> list[ModuleType]:
    """Import every module under `cogs`, so that each control has its handler. Returns those at the top."""
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(cogs.__path__, "cogs.")]
    return [module for module in modules if module.__name__.count(".") == 1]


class Tree(app_commands.CommandTree["Sitrep"]):
    async def on_error(self, interaction: discord.Interaction["Sitrep"], error: app_commands.AppCommandError) -> None:
        """Reached only before a handler runs: Discord sent a command or option that this version does not have."""
        log.warning("Could not read interaction %d: %s", interaction.id, type(error).__name__)

        async def refuse(_ctx: Context) -> None:
            raise Refusal(_.lazy("I couldn't read that command. Restart Discord to refresh its list, then try again."))

        if interaction.type is discord.InteractionType.application_command:
            await self.client.router.handle(interaction, refuse)


class Sitrep(BaseBot):
    def __init__(
        self,
        database: str,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        *,
        connector: aiohttp.BaseConnector | None = None,
        quotas: Quotas | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shard_count, "shard_ids": list(shard_ids) if shard_ids else None}
        super().__init__(
            Store(database, quotas),
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            connector=connector,
            allowed_mentions=discord.AllowedMentions.none(),
            **sharding,
        )
        self.router = Router()
        self.scheduler = Scheduler(self)
        self.synced = False
        """Whether there is no point in sending the commands again."""
        self._migrated = False

    async def load_commands(self) -> None:
        """Build the command tree. It needs neither Discord nor the database."""
        load_games()
        for module in load_cogs():
            await module.setup(self)
        await self.tree.set_translator(Translator())

    async def open_store(self) -> None:
        if not self._migrated:
            await migrate(self.store.database)
            self._migrated = True

    async def setup_hook(self) -> None:
        await self.open_store()
        await recover(self.store, self.shard_count, self.shard_ids, discord.utils.utcnow())
        await self.load_commands()
        self.add_dynamic_items(Control)
        self.synced = await sync_commands(self)
        self.scheduler.start()

    async def on_form(self, interaction: discord.Interaction["Sitrep"]) -> None:
        """Commands arrive through the tree, and buttons and menus through `Control`."""
        await self.router.use_control(interaction)

    async def wind_down(self) -> None:
        """Finish the work in progress and close the database."""
        self.router.accepting = False
        listeners = self.stop_listeners()  # A later one would reopen the database.
        with contextlib.suppress(TimeoutError):
            unfinished = asyncio.gather(self.router.drain(), self.scheduler.stop(), *listeners)
            await asyncio.wait_for(unfinished, DRAIN_SECONDS)
        await self.store.database.close()

    async def close(self) -> None:
        await self.wind_down()
        await super().close()
