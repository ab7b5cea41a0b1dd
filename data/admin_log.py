"""What each server's admins have done."""

import json
from typing import Any, NamedTuple

from data.connection import Db, value
from data.id_floors import next_id


class LogEntry(NamedTuple):
    """A row of `admin_log`."""

    id: int
    server_id: int
    at: float
    action: str
    admin_id: int | None
    """0 for the bot itself or its host, and None for someone who was erased."""
    admin_name: str
    member_id: int | None
    member_name: str
    subject_id: int | None
    """A transfer, a contest or a role, as the action says."""
    reason: str | None
    details: dict[str, Any]


def add(db: Db, entry: LogEntry) -> int:
    sql = f"INSERT INTO admin_log VALUES ({next_id('admin_log')}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return db.execute(sql, (*entry[1:-1], json.dumps(entry.details))).lastrowid or 0


def _all(db: Db, condition: str, *parameters: object) -> list[LogEntry]:
    rows = db.execute(f"SELECT * FROM admin_log WHERE {condition}", parameters)
    return [LogEntry._make((*row, json.loads(details))) for *row, details in rows]


def get(db: Db, entry_id: int) -> LogEntry:
    return _all(db, "id = ?", entry_id)[0]


def page(db: Db, server_id: int, user_id: int | None, limit: int, offset: int) -> list[LogEntry]:
    """Return a server's entries, or those by or about one person, newest first."""
    condition = (
        "+server_id = ?1 AND (admin_id = ?2 OR member_id = ?2)" if user_id else "server_id = ?1"
    )
    return _all(
        db, f"{condition} ORDER BY id DESC LIMIT ?3 OFFSET ?4", server_id, user_id, limit, offset
    )


def naming(db: Db, user_id: int) -> list[LogEntry]:
    return _all(db, "admin_id = ?1 OR member_id = ?1 ORDER BY id", user_id)


def is_undone(db: Db, transfer_id: int) -> bool:
    sql = "SELECT 1 FROM admin_log WHERE action = 'undo' AND subject_id = ?"
    return bool(value(db, sql, transfer_id))


def anonymise(db: Db, user_id: int, name: str) -> None:
    sql = "UPDATE admin_log SET admin_id = NULL, admin_name = ? WHERE admin_id = ?"
    db.execute(sql, (name, user_id))
    sql = (
        "UPDATE admin_log SET member_id = NULL, member_name = ?, reason = NULL WHERE member_id = ?"
    )
    db.execute(sql, (name, user_id))
