"""The databases that a job uses in place of the configured one."""

import os

from bot.config import checked_database
from bot.errors import StartupError

DEMO_DATABASE = "sitrep-demo.db"


def require_database(setting: str, name: str) -> str:
    """A valid URL or path. `name` is what the error calls it."""
    try:
        return checked_database(setting)
    except ValueError as error:
        raise StartupError(f"{name} {error}.") from None


def demo_database() -> str:
    """Never from `.env`, which names the real bot's database: a simulated server would swallow its reminders."""
    return require_database(os.environ.get("DATABASE_URL") or DEMO_DATABASE, "DATABASE_URL")
