"""What a server has planned to happen again and again: exhibitions and tournaments."""

import json
from typing import Any, NamedTuple

from data.connection import Db


class PlanRow(NamedTuple):
    """A row of `plans`."""

    id: int
    """0 until it is stored."""
    server_id: int
    channel_id: int
    author_id: int | None
    """A user. None if a plan from format 2 has no known author."""
    language: str
    kind: str
    period_seconds: int
    last_at: float
    """When it was last due and dealt with. Its times are whole periods after this."""
    times_left: int | None
    role_id: int
    terms: dict[str, Any]


def save(db: Db, row: PlanRow) -> PlanRow:
    """Store a plan, and return it with its id."""
    sql = f"INSERT OR REPLACE INTO plans VALUES (nullif(?, 0){', ?' * len(row[1:])})"
    return row._replace(id=db.execute(sql, (*row[:-1], json.dumps(row.terms))).lastrowid or 0)


def _all(db: Db, condition: str, *parameters: object) -> list[PlanRow]:
    rows = db.execute(f"SELECT * FROM plans WHERE {condition} ORDER BY id", parameters)
    return [PlanRow._make((*row[:-1], json.loads(row[-1]))) for row in rows]


def find(db: Db, plan_id: int) -> PlanRow | None:
    return next(iter(_all(db, "id = ?", plan_id)), None)


def in_server(db: Db, server_id: int) -> list[PlanRow]:
    return _all(db, "server_id = ?", server_id)


def by_author(db: Db, user_id: int) -> list[PlanRow]:
    return _all(db, "author_id = ?", user_id)


def everywhere(db: Db) -> list[PlanRow]:
    return _all(db, "true")


def delete(db: Db, plan_id: int) -> None:
    db.execute("DELETE FROM plans WHERE id = ?", (plan_id,))


def last_starters(db: Db, plan_id: int, limit: int) -> list[int]:
    """Return how many started in each of a plan's latest lobbies that have closed."""
    sql = (
        "SELECT starters FROM contests WHERE plan_id = ? AND phase <> 'offered'"
        " ORDER BY id DESC LIMIT ?"
    )
    return [starters for (starters,) in db.execute(sql, (plan_id, limit))]
