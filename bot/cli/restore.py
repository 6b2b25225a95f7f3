"""`sitrep restore`: put a backup in the database's place."""

import asyncio
from argparse import Namespace

from bot.config import load_config
from bot.store.backup import restore


def execute(arguments: Namespace) -> int:
    aside = asyncio.run(restore(arguments.file, load_config().database_url))
    print(f"Restored {arguments.file}." + (f" The database that it replaced is now {aside}." if aside else ""))
    return 0
