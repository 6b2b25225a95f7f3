import asyncio
import sqlite3
from contextlib import closing

from sqlalchemy import text

from bot.store import erasure
from bot.store.database import Database
from tests.clocks import let_tasks_run


async def test_a_flush_that_waits_for_a_reader_lets_others_write(tmp_path):
    database, wal = Database(str(tmp_path / "x.db")), tmp_path / "x.db-wal"
    await database.write(text("CREATE TABLE t (n)"))
    with closing(sqlite3.connect(tmp_path / "x.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM t").fetchall()
        await database.write(text("INSERT INTO t VALUES (1)"))
        flushing = asyncio.create_task(erasure.flush(database))
        await let_tasks_run()
        await database.write(text("INSERT INTO t VALUES (2)"))
        assert not flushing.done() and wal.stat().st_size
        backup.rollback()
        await flushing
        assert wal.stat().st_size == 0
    await database.close()
