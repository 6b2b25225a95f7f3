"""`sitrep move`: copy the SQLite database into PostgreSQL."""

import asyncio
from argparse import Namespace

from bot.cli.databases import require_database
from bot.config import load_config
from bot.store.backup import move


def execute(arguments: Namespace) -> int:
    asyncio.run(move(load_config().database_url, require_database(arguments.url, "The new database")))
    print("Everything is copied. Set DATABASE_URL to the new database and start the bot.")
    return 0
