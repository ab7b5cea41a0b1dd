"""Requests that wait for their author to press Confirm."""

import json
from typing import Any

from data.connection import Db, value


def add(db: Db, id_: int, server_id: int, user_id: int | None, now: float, request: object) -> None:
    sql = "INSERT INTO confirmations VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, (id_, server_id, user_id, now, json.dumps(request)))


def take(db: Db, id_: int, server_id: int, asked_since: float) -> list[Any] | None:
    """Remove a request and return its values, unless it is gone or too old."""
    rows = "FROM confirmations WHERE id = ? AND server_id = ? AND asked_at >= ?"
    request = value(db, f"SELECT request {rows}", id_, server_id, asked_since)
    db.execute(f"DELETE {rows}", (id_, server_id, asked_since))
    return json.loads(request) if request else None


def prune(db: Db, asked_before: float) -> None:
    db.execute("DELETE FROM confirmations WHERE asked_at < ?", (asked_before,))


def forget_person(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM confirmations WHERE user_id = ?", (user_id,))
