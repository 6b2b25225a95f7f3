"""`sitrep console`: a simulated server in the terminal."""

import asyncio
from argparse import Namespace

from bot.cli.databases import demo_database
from bot.cli.stopping import until_stopped


def execute(arguments: Namespace) -> int:
    from bot.demo.console import run_console  # It needs the "demo" extra.

    asyncio.run(until_stopped(run_console(demo_database(), as_json=arguments.json)))
    return 0
