"""Backing a database up, restoring it, and moving it to PostgreSQL. A backup is always one SQLite file."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StartupError
from bot.store.database import Database, database_url
from bot.store.files import clear_backups, file_of, noted, snapshot, sole_use, stored_revision, whole_or_not_at_all
from bot.store.migrate import explained, migrate, name_of, refuse_newer, revision_of, revisions
from bot.store.tables import DOCUMENTS, GAMES

RECEIPT_KIND = "commands"
"""The kind of document that notes which commands Discord has. No player's data, and made anew when missing."""

_TABLES = GAMES.metadata.sorted_tables
_ROWS_AT_ONCE = 2000


@asynccontextmanager
async def _opened(setting: str) -> AsyncIterator[Database]:
    database = Database(setting)
    try:
        yield database
    finally:
        await database.close()


def _check(path: Path) -> None:
    revision = stored_revision(path)
    if revision is None:
        raise StartupError(f"There is no Sitrep database at {path.absolute()}.")
    refuse_newer(revision, path)


async def _copy_rows(source: AsyncConnection, target: Database) -> None:
    """Every table in one transaction, so that a failure leaves the target empty."""
    await migrate(target)
    with explained(target):
        async with target.engine.begin() as writing:
            await writing.execute(delete(DOCUMENTS).filter_by(kind=RECEIPT_KIND))  # All that a trial start leaves.
            for table in _TABLES:
                if await writing.scalar(select(func.count()).select_from(table)):
                    raise StartupError(f"The database {name_of(target.url)} is not empty. Nothing was copied into it.")
            for table in _TABLES:
                async with source.stream(select(table)) as rows:
                    async for some in rows.mappings().partitions(_ROWS_AT_ONCE):
                        await writing.execute(insert(table), [dict(row) for row in some])


async def _load(file: Path, setting: str) -> None:
    """Fill an empty database from a copy of the file, which may need upgrading first."""
    with tempfile.TemporaryDirectory(prefix="sitrep-") as folder:
        copy = Path(folder, "copy.db")
        await asyncio.to_thread(snapshot, file, copy)
        async with _opened(str(copy)) as source, _opened(setting) as target:
            await migrate(source)
            async with source.engine.connect() as reading:
                await _copy_rows(reading, target)


async def _dump(source: Database, file: Path) -> None:
    with explained(source):
        async with source.engine.connect() as reading:
            await reading.execution_options(isolation_level="REPEATABLE READ")
            if await reading.run_sync(revision_of) != revisions()[0]:
                raise StartupError(f"The database {name_of(source.url)} is empty, or from another version of Sitrep.")
            with whole_or_not_at_all(file) as draft:
                async with _opened(str(draft)) as target:
                    await _copy_rows(reading, target)


def _check_replaceable(file: Path, live: Path | None) -> None:
    if live and str(file.resolve()) in [f"{live.resolve()}{suffix}" for suffix in ("", "-wal", "-shm", "-lock")]:
        raise StartupError(f"{file} is the database itself. Give the backup another name.")
    try:
        stored_revision(file)
    except StartupError:
        raise StartupError(f"{file} exists and is not an earlier backup. Give the backup another name.") from None
    if Path(f"{file}-wal").exists():
        raise StartupError(f"{file} is a database in use. Give the backup another name.")


async def back_up(setting: str, file: Path) -> None:
    """Safe while the bot runs. It replaces an earlier backup of that name, and nothing else."""
    url = database_url(setting)
    live = file_of(url)
    _check_replaceable(file, live)
    clear_backups(url)
    with noted(url, file):
        if live is None:
            async with _opened(setting) as source:
                await _dump(source, file)
        else:
            _check(live)
            await asyncio.to_thread(snapshot, live, file)


def _swap_in(file: Path, live: Path) -> Path | None:
    aside = live.with_name(f"{live.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak") if live.exists() else None
    with whole_or_not_at_all(live) as draft:
        snapshot(file, draft)
        # The old write-ahead log goes with the old file: applied to the new one it would wreck it.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                part.replace(f"{aside}{suffix}") if aside else part.unlink()
    return aside


async def restore(file: Path, setting: str) -> Path | None:
    """Returns where the SQLite file that it replaced has gone. PostgreSQL must be empty."""
    _check(file)
    url = database_url(setting)
    if (live := file_of(url)) is None:
        await _load(file, setting)
        return None
    with sole_use(url):
        return await asyncio.to_thread(_swap_in, file, live.resolve())


async def move(setting: str, target: str) -> None:
    """Copy a stopped bot's SQLite database into an empty PostgreSQL one. The file stays as it is."""
    url = database_url(setting)
    if (file := file_of(url)) is None:
        raise StartupError(
            "DATABASE_URL must still name the SQLite file. To fill it from a file, use `sitrep restore`."
        )
    if database_url(target).get_backend_name() != "postgresql":
        raise StartupError("Give the new database as postgresql://USER:PASSWORD@HOST/NAME.")
    _check(file)
    with sole_use(url):
        await _load(file, target)
