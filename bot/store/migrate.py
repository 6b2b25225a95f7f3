"""Checks a database and brings it to this version's schema, wholly or not at all.

Alembic takes over 10 MB, so only a start that has something to upgrade imports it. A new database is made from the
tables, and a test holds that to what the migrations build.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy
from sqlalchemy import URL, Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, exc

from bot.errors import PERMANENT, TEMPORARY, StartupError
from bot.store.database import Database
from bot.store.files import file_of, file_trouble, snapshot, stored_revision
from bot.store.tables import GAMES

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

SCRIPTS = Path(__file__).parent / "migrations"
_ADVISORY_LOCK = int.from_bytes(b"sitrep")
_VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)
_NEEDS_THE_HOST = ("28", "3D", "3F", "42")
"""Classes of PostgreSQL's error codes: a wrong password, an unknown database or schema, a missing privilege."""


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """The schema revisions that this version knows, the newest first. Each begins its file's name."""
    return sorted((script.name.partition("_")[0] for script in SCRIPTS.glob("versions/[0-9]*.py")), reverse=True)


def name_of(url: URL) -> str:
    """A database's name for the host, without its password."""
    return str(file_of(url) or url.set(drivername=url.get_backend_name(), query={}))


def refuse_newer(revision: str | None, name: object) -> None:
    if revision is not None and revision not in revisions():
        raise StartupError(
            f"The database {name} is from a newer version of Sitrep (schema {revision}), and was left as it is. "
            "Upgrade Sitrep, or restore a backup made by this version."
        )


@contextmanager
def explained(database: Database) -> Iterator[None]:
    """Turns a database's failure into one line."""
    try:
        yield
    except TypeError as error:  # The driver takes a URL's options as keyword arguments.
        if unknown := [name for name in database.url.query if repr(name) in str(error)]:
            raise StartupError(f"The database's address has an unknown option, {unknown[0]}. Remove it.") from None
        raise
    except Exception as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) and error.orig else error
        state = getattr(cause, "sqlstate", None)
        if not (state or isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError)):
            raise
        if not database.shared:
            raise file_trouble(file_of(database.url), cause) from None
        raise StartupError(
            f"Cannot use the database {name_of(database.url)} ({str(cause) or type(cause).__name__}). "
            "Check its address, and that PostgreSQL is running.",
            PERMANENT if str(state).startswith(_NEEDS_THE_HOST) else TEMPORARY,
        ) from None


def revision_of(connection: Connection) -> str | None:
    return connection.scalar(_VERSION.select()) if sqlalchemy.inspect(connection).has_table(_VERSION.name) else None


def _upgrade(connection: Connection) -> None:
    revision = revision_of(connection)
    refuse_newer(revision, name_of(connection.engine.url))
    if revision is None:
        GAMES.metadata.create_all(connection)
        _VERSION.create(connection, checkfirst=True)
        connection.execute(_VERSION.insert().values(version_num=revisions()[0]))
    elif revision != revisions()[0]:
        from alembic import command

        command.upgrade(alembic_config(connection), "head")
    # Proves now, and not at the first roll, that the database can be written.
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _upgrade_postgresql(connection: Connection) -> None:
    with connection.begin():
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        _upgrade(connection)


def _upgrade_sqlite(connection: Connection) -> None:
    # Altering a table means copying and dropping it, and with foreign keys on the drop would delete every game's log.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    try:
        # The driver begins no transaction of its own before a change of schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _upgrade(connection)
        connection.commit()
    finally:
        connection.rollback()
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")


def _check_and_back_up(path: Path) -> None:
    revision = stored_revision(path)
    refuse_newer(revision, path)
    if revision not in (None, revisions()[0]):
        backup = path.with_name(f"{path.name}.{revision}.{datetime.now(UTC):%Y%m%d}.bak")
        snapshot(path, backup)
        log.info("Upgrading the database, after saving it as %s", backup)


async def inspect(database: Database) -> str | None:
    """The schema's revision, or None for a new database. It fails as `migrate` would, but only reads."""
    if path := file_of(database.url):
        revision = await asyncio.to_thread(stored_revision, path)
    else:
        with explained(database):
            async with database.engine.connect() as connection:
                revision = await connection.run_sync(revision_of)
    refuse_newer(revision, name_of(database.url))
    return revision


async def migrate(database: Database) -> None:
    """Call it before anything else connects: the first connection to a SQLite file already changes it."""
    if path := file_of(database.url):
        await asyncio.to_thread(_check_and_back_up, path)
    with explained(database):
        async with database.engine.connect() as connection:
            await connection.run_sync(_upgrade_postgresql if database.shared else _upgrade_sqlite)
