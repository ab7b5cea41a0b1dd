"""Bulk jobs: stored first, then applied in short batches."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.connection import Db, value


class JobRow(NamedTuple):
    """A row of `jobs`."""

    id: int
    server_id: int
    kind: str
    confirmed: bool
    position: int
    made_at: float
    channel_id: int | None
    """Where the end of a season is announced."""


def _first(db: Db, condition: str, *parameters: object) -> JobRow | None:
    row = db.execute(f"SELECT * FROM jobs WHERE {condition} ORDER BY id", parameters).fetchone()
    return JobRow(*row) if row else None


def propose(db: Db, server_id: int, kind: str, now: float, channel_id: int | None) -> int:
    """Store a job that awaits confirmation, replacing any other in the server that does."""
    db.execute("DELETE FROM jobs WHERE server_id = ? AND NOT confirmed", (server_id,))
    sql = "INSERT INTO jobs (server_id, kind, made_at, channel_id) VALUES (?, ?, ?, ?)"
    return db.execute(sql, (server_id, kind, now, channel_id)).lastrowid or 0


def add_batch(db: Db, job_id: int, number: int, balances: Iterable[tuple[int, int]]) -> None:
    sql = "INSERT INTO job_batches SELECT id, ?, ? FROM jobs WHERE id = ?"
    db.execute(sql, (number, json.dumps(list(balances)), job_id))


def batch(db: Db, job_id: int, number: int) -> list[tuple[int, int]]:
    sql = "SELECT balances FROM job_batches WHERE job_id = ? AND number = ?"
    return [
        (user_id, chips) for user_id, chips in json.loads(value(db, sql, job_id, number) or "[]")
    ]


def find(db: Db, server_id: int, *, confirmed: bool) -> JobRow | None:
    return _first(db, "server_id = ? AND confirmed = ?", server_id, confirmed)


def any_confirmed(db: Db) -> bool:
    return _first(db, "confirmed") is not None


def next_ready(db: Db) -> JobRow | None:
    """Return a confirmed job whose server has no chips left in pots."""
    return _first(
        db,
        "confirmed AND NOT EXISTS (SELECT 1 FROM contests INDEXED BY contests_open"
        " CROSS JOIN accounts ON accounts.id = pot_id"
        " WHERE contests.server_id = jobs.server_id AND ended_at IS NULL AND balance > 0)",
    )


def confirm(db: Db, job_id: int) -> None:
    db.execute("UPDATE jobs SET confirmed = 1 WHERE id = ?", (job_id,))


def set_position(db: Db, job_id: int, position: int) -> None:
    db.execute("UPDATE jobs SET position = ? WHERE id = ?", (position, job_id))


def delete(db: Db, job_id: int) -> None:
    db.execute("DELETE FROM jobs WHERE id = ?", (job_id,))


def prune(db: Db, made_before: float) -> None:
    db.execute("DELETE FROM jobs WHERE NOT confirmed AND made_at < ?", (made_before,))
