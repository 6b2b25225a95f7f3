"""The connection to SQLite or PostgreSQL: readers in a pool, one writer at a time, and batches of requests."""

import asyncio
import importlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from typing import Any, Generic, TypeVar

from cachetools import Cache, FIFOCache, TTLCache
from sqlalchemy import URL, Connection, Engine, Executable, RowMapping, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store.files import file_of

Answer = TypeVar("Answer")
Ask = TypeVar("Ask")
Writes = Sequence[tuple[Executable, Sequence[dict[str, Any]]]]
"""Statements, each with the rows to run it for."""

LOCK_WAIT_SECONDS = 5
_READERS = 15
"""As many as SQLAlchemy's pool lends connections."""
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}


class Conflict(Exception):
    """A write clashed with one that is already stored, and was not applied."""


class Unavailable(Exception):
    """The database is full, locked or out of reach."""


class Unstorable(ValueError):
    """A value that the database cannot hold, such as half of a surrogate pair. The write was not applied."""


def database_url(setting: str) -> URL:
    """The URL with our driver, from a `sqlite:` or `postgresql:` URL or a file's path. Raises `ValueError`."""
    if "://" not in setting:
        return URL.create(_DRIVERS["sqlite"], database=setting)
    try:
        url = make_url(setting)
    except exc.ArgumentError:
        raise ValueError("not a database's address") from None
    if url.get_backend_name() not in _DRIVERS:
        raise ValueError(f"{url.get_backend_name()} is not supported: use sqlite:///FILE or postgresql://…")
    if "sslmode" in url.query:  # As hosted databases write it; asyncpg calls it `ssl`.
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])})
    url = url.difference_update_query(["sslmode", "channel_binding"])
    return url.set(drivername=_DRIVERS[url.get_backend_name()])


def _tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "cache_size=-512"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


@contextmanager
def _sorted_errors() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError as error:
        raise Conflict(str(error.orig)) from error
    except (UnicodeEncodeError, OverflowError) as error:
        raise Unstorable(type(error).__name__) from None
    except exc.DBAPIError as error:
        if str(getattr(error.orig, "sqlstate", "")).startswith("22"):  # PostgreSQL's "data exception" class.
            raise Unstorable(type(error.orig).__name__) from None
        raise Unavailable(str(error.orig)) from error
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(str(error) or type(error).__name__) from error


def _fetch(engine: Engine, query: Executable, parameters: dict[str, Any] | None) -> Sequence[RowMapping]:
    with engine.connect() as connection:
        return connection.execute(query, parameters).mappings().all()


def _commit(engine: Engine, work: Callable[[Connection], Answer]) -> Answer:
    with engine.begin() as connection:
        return work(connection)


@cache
def _upsert(backend: str, table: Table, keeping: tuple[str, ...]) -> Executable:
    dialect = importlib.import_module(f"sqlalchemy.dialects.{backend}")
    insert: sqlite.Insert = dialect.insert(table)  # PostgreSQL's has the same methods.
    replaced = (column.name for column in table.c if not column.primary_key and column.name not in keeping)
    others = {name: insert.excluded[name] for name in replaced}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)


class Database:
    def __init__(self, setting: str) -> None:
        self.url = database_url(setting)
        self.shared = self.url.get_backend_name() != "sqlite"
        """Whether other processes may be writing too."""
        # Parameters hold seeds and sealed lists, so errors must not print them.
        options: dict[str, Any] = {"hide_parameters": True, "connect_args": {"timeout": LOCK_WAIT_SECONDS}}
        self.engine = create_async_engine(self.url, pool_pre_ping=self.shared, **options)
        self.reader, self.writer = (
            create_engine(self.url.set(drivername="sqlite"), **options) if file_of(self.url) else None
            for _each in range(2)
        )
        """A SQLite file's blocking engines. Work goes to their threads once, and not several times a statement."""
        self._readers, self._thread = ThreadPoolExecutor(_READERS, "reader"), ThreadPoolExecutor(1, "writer")
        for engine in () if self.shared else filter(None, (self.engine.sync_engine, self.reader, self.writer)):
            event.listen(engine, "connect", _tune_sqlite)
        self._writing = asyncio.Lock()

    async def read(self, query: Executable, parameters: dict[str, Any] | None = None) -> Sequence[RowMapping]:
        with _sorted_errors():
            if self.reader:
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._readers, _fetch, self.reader, query, parameters)
            async with self.engine.connect() as connection:
                return (await connection.execute(query, parameters)).mappings().all()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """A durable transaction. Writers queue here, because SQLite's own lock starves them and then fails them."""
        async with self._writing:
            with _sorted_errors():
                async with self.engine.begin() as connection:
                    yield connection

    async def transact(self, work: Callable[[Connection], Answer]) -> Answer:
        """A `transaction` that awaits nothing else, at a fraction of the cost. `work` may run in another thread."""
        if self.writer is None:
            async with self.transaction() as connection:
                return await connection.run_sync(work)
        async with self._writing:
            with _sorted_errors():
                return await asyncio.get_running_loop().run_in_executor(self._thread, _commit, self.writer, work)

    async def write(self, statement: Executable, parameters: dict[str, Any] | None = None) -> int:
        """Run one statement in a transaction of its own, and count the rows that it touched."""
        return await self.transact(lambda connection: connection.execute(statement, parameters).rowcount)

    async def write_all(self, writes: Writes) -> None:
        """Run several statements in one transaction."""
        await self.transact(lambda connection: [connection.execute(statement, rows) for statement, rows in writes])

    def cache(self, size: int, life: float, weigh: Callable[[Any], int] | None = None) -> Cache[Any, Any]:
        """A cache for rows. Its entries expire after `life` seconds only where another process could change them."""
        return TTLCache(size, life, getsizeof=weigh) if self.shared else FIFOCache(size, weigh)

    def upsert(self, table: Table, keeping: Sequence[str] = ()) -> Executable:
        """An insert that replaces the row with the same primary key, except for the columns that it is `keeping`."""
        return _upsert(self.url.get_backend_name(), table, tuple(keeping))

    async def close(self) -> None:
        async with self._writing:
            for engine in filter(None, (self.reader, self.writer)):
                await asyncio.get_running_loop().run_in_executor(self._thread, engine.dispose)
            await self.engine.dispose()


class Batcher(Generic[Ask, Answer]):
    """Requests that arrive while a batch is running form the next batch. A lone request waits for nothing."""

    def __init__(self, serve: Callable[[list[Ask]], Awaitable[Sequence[Answer | Exception]]], most: int = 500) -> None:
        self._serve = serve
        self._most = most
        self._waiting: list[tuple[Ask, asyncio.Future[Answer]]] = []
        self._worker: asyncio.Task[None] | None = None

    def ask(self, request: Ask) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return answer

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            try:
                outcomes = await self._serve([request for request, _answer in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_request, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
