"""`sitrep backup`, `restore` and `move`: copying the database."""

import asyncio
from argparse import Namespace

from bot.config import checked_database, load_config
from bot.errors import StartupError
from bot.store.backup import back_up, move, restore


def require_database(setting: str, name: str) -> str:
    """A valid URL or path. `name` is what the error calls it."""
    try:
        return checked_database(setting)
    except ValueError as error:
        raise StartupError(f"{name} {error}.") from None


def backup_command(arguments: Namespace) -> int:
    asyncio.run(back_up(load_config().database_url, arguments.file))
    print(f"Saved {arguments.file}. It holds the seeds of open games and sealed lists, so keep it private.")
    return 0


def restore_command(arguments: Namespace) -> int:
    aside = asyncio.run(restore(arguments.file, load_config().database_url))
    print(f"Restored {arguments.file}." + (f" The database that it replaced is now {aside}." if aside else ""))
    return 0


def move_command(arguments: Namespace) -> int:
    asyncio.run(move(load_config().database_url, require_database(arguments.url, "The new database")))
    print("Everything is copied. Set DATABASE_URL to the new database and start the bot.")
    return 0
