"""Large databases for the load benchmark, made of copies of a game that the bot itself stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

FIRST_CHANNEL = 600_000_000_000_000_000


def _copy(connection: sqlite3.Connection, table: str, count: int, **changed: str) -> None:
    """Copy a table's first row `count` times. `changed` gives SQL for some columns, in terms of the copy's number n."""
    columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(column, f'first."{column}"') for column in columns)
    connection.execute(
        f"""WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})
        INSERT INTO {table} SELECT {values} FROM copies, (SELECT * FROM {table} ORDER BY rowid LIMIT 1) AS first"""
    )


def multiply_games(database: Path, games: int) -> None:
    """From one game with one event to this many, in channels `FIRST_CHANNEL` onwards."""
    identity, channel = "printf('%014x', n * 2654435761 % 72057594037927931)", f"{FIRST_CHANNEL} + n"
    with closing(sqlite3.connect(database)) as connection, connection:
        _copy(connection, "game", games - 1, id=identity, channel_id=channel, open_in=channel)
        _copy(connection, "event", games - 1, game_id=identity, once="CAST(n AS TEXT)")


def lengthen_log(database: Path, events: int) -> None:
    """From one game with one event to one game with this many."""
    with closing(sqlite3.connect(database)) as connection, connection:
        _copy(connection, "event", events - 1, seq="n + 1", once="CAST(n AS TEXT)")
        connection.execute("UPDATE game SET seq = ?", (events,))
