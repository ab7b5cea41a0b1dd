"""Opening a SQLite file, and saying what is wrong when that or any statement fails."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from engine.errors import StorageFailed

Db = sqlite3.Connection

OLDEST_SQLITE = (3, 37)  # For STRICT tables.
IN_SERVERS = "server_id IN (SELECT value FROM json_each(:servers))"
"""A condition on a list of servers, which is bound as JSON to the parameter `:servers`."""

_RESTORE = "Nothing was changed. Check the path, or bring back a backup with `restore FILE`."
_ADVICE = {
    sqlite3.SQLITE_FULL: "can't grow: the disk is full. Free some space; nothing was lost.",
    sqlite3.SQLITE_IOERR: "can't be read or written. Check the disk and its free space.",
    sqlite3.SQLITE_CORRUPT: f"is damaged. {_RESTORE}",
    sqlite3.SQLITE_NOTADB: f"is damaged or is not a database. {_RESTORE}",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check the path and its permissions.",
    sqlite3.SQLITE_READONLY: (
        "is read-only. Give this user write access to it, to its -wal and -shm files, and to its "
        "folder."
    ),
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program.",
}


def explain(error: Exception, path: Path) -> Exception:
    """Return the error to raise: for a fault of the file or disk, one that says how to mend it."""
    if isinstance(error, OSError):
        failure = StorageFailed(f"Can't use {path}: {error.strerror}. Check the path and the disk.")
    elif advice := _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        failure = StorageFailed(f"The database {path} {advice}")
    else:
        return error
    failure.__cause__ = error
    return failure


@contextmanager
def explain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(error, path)  # noqa: B904 - `explain` sets the cause.


def require_file(path: Path) -> None:
    if not path.is_file():
        raise StorageFailed(f"There is no database at {path}. Check --db, or UPCARD_DB.")


def connect(path: Path, *, writable: bool) -> Db:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageFailed(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Upcard needs "
            f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later. Install a newer Python or SQLite."
        )
    # A commit runs on another thread than its statements, though never at the same time.
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, cached_statements=256)
    try:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
        db.execute("PRAGMA secure_delete = ON")
        db.execute(f"PRAGMA query_only = {not writable}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def value(db: Db, sql: str, *parameters: object) -> Any:  # noqa: ANN401 - whatever the column holds
    """Return the first column of the first row, or None."""
    row = db.execute(sql, parameters).fetchone()
    return row[0] if row else None


def servers_parameter(server_ids: Iterable[int]) -> dict[str, str]:
    return {"servers": json.dumps(list(server_ids))}
