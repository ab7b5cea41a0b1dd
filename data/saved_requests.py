"""Requests that are kept until their author presses a button."""

import json
from typing import Any, NamedTuple

from data.connection import Db


class SavedRequest(NamedTuple):
    """A row of `saved_requests`."""

    id: int
    kind: str
    server_id: int
    user_id: int
    asked_at: float
    request: Any


def add(db: Db, saved: SavedRequest) -> None:
    sql = "INSERT OR REPLACE INTO saved_requests VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(sql, saved._replace(request=json.dumps(saved.request)))


def find(db: Db, id_: int, kind: str, asked_since: float) -> SavedRequest | None:
    sql = "SELECT * FROM saved_requests WHERE id = ? AND kind = ? AND asked_at >= ?"
    row = db.execute(sql, (id_, kind, asked_since)).fetchone()
    return SavedRequest(*row)._replace(request=json.loads(row[-1])) if row else None


def remove(db: Db, id_: int) -> None:
    db.execute("DELETE FROM saved_requests WHERE id = ?", (id_,))


def prune(db: Db, asked_before: float) -> None:
    db.execute("DELETE FROM saved_requests WHERE asked_at < ?", (asked_before,))


def forget_person(db: Db, user_id: int) -> None:
    # Someone else's refused challenge may hold this person's id, as its opponent.
    db.execute("DELETE FROM saved_requests WHERE user_id = ?1 OR instr(request, ?1)", (user_id,))
