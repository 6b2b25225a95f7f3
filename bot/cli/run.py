"""`sitrep run`: the bot on Discord."""

import asyncio
import logging
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli.collector import loading_for_good
from bot.cli.process import (
    connector,
    return_freed_memory,
    run_event_loop,
    start_logging,
    tune_for_heavy_work,
    until_stopped,
)
from bot.client import Sitrep
from bot.config import Config, load_config
from bot.errors import TEMPORARY, StartupError
from bot.store.database import database_url
from bot.store.files import clear_leftovers, sole_use
from bot.sync import NOT_SENT_YET, sync_commands
from bot.ui.internals import recommended_shards
from bot.ui.reply import explain

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(309237763072)
"""View channels, send messages, embed links, attach files, read history, create public threads and send in them."""
SPARE_LOGINS = 50
"""Discord resets the token of a bot that uses up its logins for the day, so a start leaves this many."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 15, 3600
SHARD_0_PAUSES = (1, 2, 4, 8, 15)
"""Seconds between looks for the commands, which a process that started at the same time may be about to send."""

_WHERE = "https://discord.com/developers/applications, under Bot, Reset Token"
_REJECTED = f"Discord rejected DISCORD_TOKEN. Get a new one at {_WHERE}."
_FATAL_CLOSES = {
    4004: _REJECTED,
    4010: "Discord rejected the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is on too many servers for its shards. Raise SHARD_COUNT, or remove it.",
    4012: "Discord no longer speaks this version of its protocol. Upgrade Sitrep.",
    4013: "Discord no longer accepts the events that this version asks for. Upgrade Sitrep.",
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


@contextmanager
def as_startup_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise StartupError(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _FATAL_CLOSES:
            raise StartupError(_FATAL_CLOSES[closed.code]) from None
        raise StartupError(
            f"Discord closed the connection with code {closed.code}. Try again later.", TEMPORARY
        ) from None
    except discord.HTTPException as error:
        raise StartupError(f"Discord did not let the bot in ({explain(error)}). Try again later.", TEMPORARY) from None
    except (OSError, TimeoutError, aiohttp.ClientError, discord.GatewayNotFound) as error:
        reason = str(error) or type(error).__name__
        raise StartupError(f"Cannot reach Discord. Check the network, then try again. ({reason})", TEMPORARY) from None


async def _wait_for_logins(bot: Sitrep) -> None:
    """Whatever restarts the bot, and however often, it must not use up the day's logins."""
    limit = await bot.fetch_session_start_limits()
    needed = len(bot.shard_ids) if bot.shard_ids else bot.shard_count or await recommended_shards(bot)
    if limit.remaining < needed + SPARE_LOGINS:
        seconds = limit.reset_after / 1000
        log.error("Only %d logins are left today: waiting %.0f minutes for more", limit.remaining, seconds / 60)
        await asyncio.sleep(seconds)


def _report_state(bot: Sitrep) -> None:
    """A bot without its commands stays up: exiting would only have it restarted, at the cost of a login each time."""
    if not bot.sync_failure:
        log.info("Ready as %s on %d servers. Ctrl+C stops it", bot.user, len(bot.guilds))
        return
    log.error(
        "Connected as %s, but players have %s (%s). %s `sitrep doctor` says what to fix",
        bot.user,
        "commands that may be out of date" if bot.command_ids else "no commands",
        bot.sync_failure,
        "Discord refused this version's." if bot.synced else "I will try again.",
    )


async def _wait_for_shard_0(bot: Sitrep) -> None:
    for pause in SHARD_0_PAUSES:
        if bot.sync_failure == NOT_SENT_YET:
            await asyncio.sleep(pause)
            bot.synced = await sync_commands(bot)


async def _sync_later(bot: Sitrep) -> None:
    pause = FIRST_RETRY_SECONDS
    while not bot.synced:
        await asyncio.sleep(pause)
        bot.synced = await sync_commands(bot)
        if bot.synced and bot.is_ready():
            _report_state(bot)
        pause = min(pause * 2, LONGEST_RETRY_SECONDS)


async def _serve(bot: Sitrep, token: str) -> None:
    async def on_ready() -> None:
        _report_state(bot)

    bot.add_listener(on_ready)
    with loading_for_good():
        await bot.login(token)
    return_freed_memory()
    assert bot.application_id
    print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
    await _wait_for_logins(bot)
    await _wait_for_shard_0(bot)
    syncing = asyncio.create_task(_sync_later(bot))
    try:
        await bot.connect()
    finally:
        syncing.cancel()


def require_token(config: Config) -> str:
    if config.discord_token is None:
        raise StartupError(f"DISCORD_TOKEN is not set. Copy .env.example to .env and put in the token from {_WHERE}.")
    return config.discord_token.get_secret_value()


async def run(config: Config) -> None:
    """Serve until cancelled."""
    token, url = require_token(config), database_url(config.database_url)
    start_logging(config.log_level, [token, url.password or ""])
    tune_for_heavy_work()
    with sole_use(url), as_startup_errors():
        clear_leftovers(url)
        shards = config.shard_count, config.shard_ids
        async with Sitrep(config.database_url, *shards, connector=connector(), quotas=config.quotas) as bot:
            await bot.open_store()
            try:
                await _serve(bot, token)
            except asyncio.CancelledError:
                log.info("Stopping")
                raise


def run_command(_arguments: Namespace) -> int:
    run_event_loop(until_stopped(run(load_config())))
    return 0
