"""Whether the bot could start on its database. Nothing is created or changed."""

import asyncio
import os

from bot.cli.doctor.report import Report
from bot.store.database import Database
from bot.store.files import file_of
from bot.store.migrate import inspect, name_of, revisions


async def check(setting: str, report: Report) -> None:
    database = Database(setting)
    name, path = name_of(database.url), file_of(database.url)
    try:
        revision = await inspect(database)
    finally:
        await asyncio.shield(database.close())
    if path and not all(os.access(each, os.W_OK) for each in (path.parent, *([path] if revision else []))):
        report.problem(f"{name} cannot be written.", "Create its folder, and let this user write both.")
    elif revision is None:
        report.note(
            f"{name} is empty or missing.", "The first start creates it. If you have games, check DATABASE_URL."
        )
    elif revision != revisions()[0]:
        report.note(f"{name} is from an earlier version.", "Run `sitrep backup FILE`. The next start upgrades it.")
    else:
        report.ok(f"{name} opens and is up to date.")
