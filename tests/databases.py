"""Empty databases for tests.

PostgreSQL is used when TEST_POSTGRES_URL names a server on which databases may be created, and skipped otherwise.
With TEST_TALK_ON=postgresql as well, every conversation runs on it.
"""

import os
import secrets
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import make_url, select

from bot.store import Store
from bot.store.migrate import migrate
from bot.store.tables import GAMES

SERVER = os.environ.get("TEST_POSTGRES_URL")
TALK_ON = os.environ.get("TEST_TALK_ON", "sqlite")
BACKENDS = ("sqlite", "postgresql")


@asynccontextmanager
async def empty_database(backend, folder):
    """Its DATABASE_URL."""
    if backend == "sqlite":
        yield str(folder / "sitrep.db")
        return
    if not SERVER:
        pytest.skip("TEST_POSTGRES_URL is not set")
    name, server = f"sitrep_test_{secrets.token_hex(6)}", await asyncpg.connect(SERVER)
    try:
        await server.execute(f"CREATE DATABASE {name}")
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await server.close()


@asynccontextmanager
async def open_store(url):
    store = Store(url)
    try:
        await migrate(store.database)
        yield store
    finally:
        await store.database.close()


async def every_row(url):
    async with open_store(url) as store:
        return {
            name: sorted(map(repr, await store.database.read(select(table))))
            for name, table in GAMES.metadata.tables.items()
        }
