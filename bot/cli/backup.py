"""`sitrep backup`: copy the database to a file."""

import asyncio
from argparse import Namespace

from bot.config import load_config
from bot.store.backup import back_up


def execute(arguments: Namespace) -> int:
    asyncio.run(back_up(load_config().database_url, arguments.file))
    print(f"Saved {arguments.file}. It holds the seeds of open games and sealed lists, so keep it private.")
    return 0
