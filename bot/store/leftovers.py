"""Clears the half-written files of a backup, restore or upgrade that was killed.

A backup may be anywhere, and may be running while the bot starts. So it leaves a note of its file beside the database,
and holds that note's lock for as long as it lives.
"""

import glob
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL

from bot.store.files import file_of

_NOTES = "sitrep-backup-*.note"


def _home(url: URL) -> Path:
    return live.parent if (live := file_of(url)) else Path.cwd()


def _remove_drafts(folder: Path, names: str) -> None:
    """Those that `whole_or_not_at_all` made for these names, with SQLite's journals and the drafts of drafts."""
    for draft in folder.glob(f"{names}.{'[a-z0-9_]' * 8}.part*"):
        draft.unlink(missing_ok=True)


@contextmanager
def noted(url: URL, file: Path) -> Iterator[None]:
    """Write a backup inside it. One whose note cannot be written goes ahead without."""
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
                _remove_drafts(file.parent, glob.escape(file.name))
            path.unlink()
    return idle


def clear_leftovers(url: URL) -> None:
    """For a start, which has the sole use of the database: no restore or upgrade can be running."""
    if clear_backups(url) and (live := file_of(url)):
        with suppress(OSError):
            _remove_drafts(live.parent, glob.escape(live.name))
            _remove_drafts(live.parent, f"{glob.escape(live.name)}.*.bak")
