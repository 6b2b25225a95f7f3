"""`sitrep doctor`: checks a real installation.

It is safe beside a running bot: it opens no gateway session, and neither locks, migrates nor writes the database.
"""

import asyncio
from argparse import Namespace

from bot.cli.doctor import channel, installation
from bot.cli.doctor.report import Report
from bot.cli.process import start_logging
from bot.cli.run import require_token
from bot.client import Sitrep
from bot.config import Config, load_config
from bot.store.database import database_url

MAX_SECONDS = 50
"""For the checks. Removing the samples has its own limit, and both together stay under a minute."""


class BotWithoutStore(Sitrep):
    """The bot with its commands, but without its database, timers and sync."""

    async def setup_hook(self) -> None:
        await self.load_commands()


async def examine(config: Config, channel_id: int | None, report: Report) -> None:
    with report.checking("Database"):
        await installation.check_database(config.database_url, report)
    async with BotWithoutStore(config.database_url) as bot:
        with report.checking("Token"):
            await bot.login(require_token(config))
            report.ok(f"Discord accepts it, as {bot.user}.")
        if bot.application is None:
            return
        with report.checking("Application"):
            installation.check_settings(bot.application, report)
        with report.checking("Commands"):
            await installation.check_commands(bot, report)
        with report.checking("Servers"):
            await installation.check_servers(bot, report)
        if channel_id:
            with report.checking("Channel"):
                await channel.check_channel(bot, channel_id, report)


async def _examine_in_time(config: Config, channel_id: int | None, report: Report) -> None:
    try:
        await asyncio.wait_for(examine(config, channel_id, report), MAX_SECONDS)
    except TimeoutError:
        report.problem(f"The checks did not end in {MAX_SECONDS} seconds.", "Check the network, then try again.")


def doctor_command(arguments: Namespace) -> int:
    config = load_config()
    token = config.discord_token.get_secret_value() if config.discord_token else ""
    secrets = [token, database_url(config.database_url).password or ""]
    start_logging("ERROR", secrets)
    report = Report(secrets)
    asyncio.run(_examine_in_time(config, arguments.channel, report))
    print(f"Problems to fix: {report.problems}." if report.problems else "Nothing to fix.")
    return 1 if report.problems else 0
