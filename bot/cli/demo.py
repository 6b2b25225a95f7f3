"""`sitrep demo` and `sitrep console`: a simulated server, in the browser or in the terminal."""

import asyncio
import os
from argparse import Namespace

from bot.cli.database import require_database
from bot.cli.process import until_stopped

DEMO_DATABASE = "sitrep-demo.db"


def demo_database() -> str:
    """Never from `.env`, which names the real bot's database: a simulated server would swallow its reminders."""
    return require_database(os.environ.get("DATABASE_URL") or DEMO_DATABASE, "DATABASE_URL")


def demo_command(arguments: Namespace) -> int:
    from bot.demo.browser import run_demo  # It needs the "demo" extra.

    asyncio.run(until_stopped(run_demo(demo_database(), port=arguments.port, browse=not arguments.no_browser)))
    return 0


def console_command(arguments: Namespace) -> int:
    from bot.demo.console import run_console  # It needs the "demo" extra.

    asyncio.run(until_stopped(run_console(demo_database(), as_json=arguments.json)))
    return 0
