"""Each server's daily exhibition."""

import json
from typing import NamedTuple

from data.connection import Db


class ScheduleRow(NamedTuple):
    """A row of `daily_exhibitions`."""

    server_id: int
    channel_id: int
    language: str
    rules: str
    length: int
    starts_at: int
    """Seconds after midnight, UTC."""
    pairing: int
    """Which pair of its AIs is next."""
    ais: tuple[str, ...]


def find(db: Db, server_id: int) -> ScheduleRow | None:
    row = db.execute("SELECT * FROM daily_exhibitions WHERE server_id = ?", (server_id,)).fetchone()
    return ScheduleRow._make((*row[:-1], tuple(json.loads(row[-1])))) if row else None


def channels(db: Db) -> list[tuple[int, int]]:
    """Return the server and the channel of every daily exhibition."""
    return db.execute("SELECT server_id, channel_id FROM daily_exhibitions").fetchall()


def save(db: Db, row: ScheduleRow) -> None:
    sql = "INSERT OR REPLACE INTO daily_exhibitions VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(sql, (*row[:-1], json.dumps(row.ais)))


def delete(db: Db, server_id: int) -> None:
    db.execute("DELETE FROM daily_exhibitions WHERE server_id = ?", (server_id,))
