"""A SQLite database as a file: looking into it, copying it, claiming it, and clearing half-written copies."""

import glob
import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL

from bot.errors import PERMANENT, TEMPORARY, StartupError

_DAMAGED = "is damaged or is not a database ({error}). Bring back a backup with `sitrep restore FILE`."
_PROBLEMS = {
    sqlite3.SQLITE_ERROR: ("is not laid out as expected ({error}), and was left as it is.", PERMANENT),
    sqlite3.SQLITE_CORRUPT: (_DAMAGED, PERMANENT),
    sqlite3.SQLITE_NOTADB: (_DAMAGED, PERMANENT),
    sqlite3.SQLITE_BUSY: ("is locked by another program. Close that, then try again.", TEMPORARY),
    sqlite3.SQLITE_FULL: ("is on a full disk. Free some space, then try again.", TEMPORARY),
    sqlite3.SQLITE_IOERR: ("cannot be read or written ({error}). Check the disk and its free space.", TEMPORARY),
}
_UNWRITABLE = "cannot be written ({error}). Its folder must exist, and this user must be allowed to write both."


_NOTES = "sitrep-backup-*.note"


def file_of(url: URL) -> Path | None:
    """None for PostgreSQL, and for a database in memory."""
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        return None
    return Path(url.database or "").absolute()


def file_trouble(path: Path | None, error: BaseException) -> StartupError:
    problem, exit_code = _PROBLEMS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, (_UNWRITABLE, PERMANENT))
    return StartupError(f"The database {path} {problem.format(error=getattr(error, 'strerror', error))}", exit_code)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    # The last connection that may write folds the write-ahead log into the file; one that may not leaves an empty log.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)) as connection:
        yield connection


def stored_revision(path: Path) -> str | None:
    """The schema's revision, or None if the file is missing or empty. Refuses a damaged file, or another program's."""
    try:
        if not path.exists():
            return None
        with _reading(path) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise StartupError(f"The database {path} {_DAMAGED.format(error=verdict.splitlines()[-1])}")
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if "alembic_version" in tables:
                return next((str(row[0]) for row in connection.execute("SELECT * FROM alembic_version")), None)
    except (sqlite3.Error, OSError) as error:
        raise file_trouble(path, error) from None
    if tables:
        raise StartupError(f"The database {path} belongs to another program, and was left as it is. Name another file.")
    return None


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[Path]:
    """A file to fill, which only its owner may read. It takes the name once it is complete and on disk."""
    try:
        handle, name = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".part", dir=path.parent)
        os.close(handle)
        part = Path(name)
        try:
            yield part
            with part.open("rb+") as written:
                os.fsync(written.fileno())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise file_trouble(path.absolute(), error) from None


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it stood at one moment, even while it is being written, into one self-contained file."""
    with whole_or_not_at_all(target) as part, _reading(source) as connection:
        connection.execute("VACUUM INTO ?", [str(part)])


@contextmanager
def sole_use(url: URL) -> Iterator[None]:
    """Keep a second bot, a restore or a move off a SQLite file. The claim ends with the process, however that ends."""
    path = file_of(url)
    if path is None:
        yield
        return
    try:
        # SQLite's own lock, on a file beside it, works on every system.
        lock = sqlite3.connect(f"{path.resolve()}-lock", timeout=0)
    except sqlite3.Error as error:
        raise file_trouble(path, error) from None
    with closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StartupError(f"Sitrep is already running on {path}. Stop it first.", TEMPORARY) from None
            raise file_trouble(path, error) from None
        yield


def _home(url: URL) -> Path:
    return live.parent if (live := file_of(url)) else Path.cwd()


def _remove_parts(folder: Path, names: str) -> None:
    """Those that `whole_or_not_at_all` made for these names, with SQLite's journals and the parts of parts."""
    for part in folder.glob(f"{names}.{'[a-z0-9_]' * 8}.part*"):
        part.unlink(missing_ok=True)


@contextmanager
def noted(url: URL, file: Path) -> Iterator[None]:
    """Write a backup inside it. One whose note cannot be written goes ahead without.

    A backup may be anywhere, and may be running while the bot starts. So it leaves a note of its file beside the
    database, and holds that note's lock for as long as it lives.
    """
    path = _home(url) / _NOTES.replace("*", secrets.token_hex(4))
    with ExitStack() as stack:
        with suppress(sqlite3.Error):
            note = sqlite3.connect(path, isolation_level=None)
            stack.callback(path.unlink, missing_ok=True)
            stack.callback(note.close)
            note.executescript("PRAGMA journal_mode=OFF; PRAGMA locking_mode=EXCLUSIVE; CREATE TABLE backup (file)")
            note.execute("INSERT INTO backup VALUES (?)", [bytes(file.absolute())])
        yield


def clear_backups(url: URL) -> bool:
    """Remove what killed backups left. False if one is running now."""
    idle = True
    for path in _home(url).glob(_NOTES):
        files = []
        try:
            with closing(sqlite3.connect(path, timeout=0)) as note:
                files = [Path(os.fsdecode(file)) for (file,) in note.execute("SELECT file FROM backup")]
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                idle = False
                continue
        with suppress(OSError):  # The note stays for someone who may write there.
            for file in files:
                _remove_parts(file.parent, glob.escape(file.name))
            path.unlink()
    return idle


def clear_leftovers(url: URL) -> None:
    """For a start, which has the sole use of the database: no restore or upgrade can be running."""
    if clear_backups(url) and (live := file_of(url)):
        with suppress(OSError):
            _remove_parts(live.parent, glob.escape(live.name))
            _remove_parts(live.parent, f"{glob.escape(live.name)}.*.bak")
