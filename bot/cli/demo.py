"""`sitrep demo`: a simulated server in the browser."""

import asyncio
from argparse import Namespace

from bot.cli.databases import demo_database
from bot.cli.stopping import until_stopped


def execute(arguments: Namespace) -> int:
    from bot.demo.browser import run_demo  # It needs the "demo" extra.

    asyncio.run(until_stopped(run_demo(demo_database(), port=arguments.port, browse=not arguments.no_browser)))
    return 0
