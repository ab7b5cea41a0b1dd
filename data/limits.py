"""Limits that still apply after a person's data is erased, so they are keyed by a hashed id."""

from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from data.connection import Db, value


def marker(*ids: int) -> str:
    return sha256(repr(ids).encode()).hexdigest()[:32]


class ErasedWallet(NamedTuple):
    """What an erased wallet had already been given."""

    season: int
    daily_day: int
    allowance_day: int
    allowance_used: int


def remember_wallet(db: Db, server_id: int, user_id: int, wallet: ErasedWallet) -> None:
    sql = "INSERT OR REPLACE INTO erased_wallets VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, (marker(server_id, user_id), *wallet))


def erased_wallet(db: Db, server_id: int, user_id: int) -> ErasedWallet | None:
    sql = "SELECT * FROM erased_wallets WHERE marker = ?"
    row = db.execute(sql, (marker(server_id, user_id),)).fetchone()
    return ErasedWallet(*row[1:]) if row else None


def server_marker(server_id: int) -> str:
    return marker(server_id, 0)


def note_erasure(db: Db, whose: str, at: float) -> None:
    db.execute("INSERT OR REPLACE INTO erasures VALUES (?, ?)", (whose, at))


def erased_at(db: Db, whose: str) -> float | None:
    at: float | None = value(db, "SELECT at FROM erasures WHERE marker = ?", whose)
    return at


class EntryBar(StrEnum):
    """Why someone can't enter a contest. The values are stored."""

    ERASED = "erased"
    """They were in it when they deleted their data."""
    MODERATED = "moderated"
    """They blocked one of its entrants."""


def bar_entry(db: Db, contest_id: int, user_id: int, why: EntryBar) -> None:
    sql = "INSERT OR IGNORE INTO barred_entrants VALUES (?, ?, ?)"
    db.execute(sql, (contest_id, marker(user_id), why))


def entry_bar(db: Db, contest_id: int, user_id: int) -> EntryBar | None:
    sql = "SELECT reason FROM barred_entrants WHERE contest_id = ? AND marker = ?"
    reason = value(db, sql, contest_id, marker(user_id))
    return EntryBar(reason) if reason else None


def break_until(db: Db, user_id: int) -> float:
    return value(db, "SELECT until FROM breaks WHERE marker = ?", marker(user_id)) or 0.0


def set_break(db: Db, user_id: int, until: float) -> None:
    db.execute("INSERT OR REPLACE INTO breaks VALUES (?, ?)", (marker(user_id), until))


def count_offer(db: Db, user_id: int, now: float, seconds: float) -> tuple[int, float]:
    """Count one more unanswered offer. Return the count, and when it resets."""
    ((count, until),) = db.execute(
        "INSERT INTO unanswered_offers VALUES (:marker, 1, :until) ON CONFLICT DO UPDATE SET"
        " count = iif(until > :now, count + 1, 1), until = iif(until > :now, until, :until)"
        " RETURNING count, until",
        {"marker": marker(user_id), "now": now, "until": now + seconds},
    )
    return count, until


def forgive_offer(db: Db, user_id: int) -> None:
    sql = "UPDATE unanswered_offers SET count = max(count - 1, 0) WHERE marker = ?"
    db.execute(sql, (marker(user_id),))


def model_usage(db: Db, day: int, scope: str) -> int:
    return value(db, "SELECT count FROM model_usage WHERE day = ? AND scope = ?", day, scope) or 0


def add_model_usage(db: Db, day: int, scope: str, count: int) -> None:
    db.execute(
        "INSERT INTO model_usage VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET count = max(count + excluded.count, 0)",
        (day, scope, count),
    )


def prune(db: Db, now: float, day: int) -> None:
    db.execute("DELETE FROM breaks WHERE until < ?", (now,))
    db.execute("DELETE FROM unanswered_offers WHERE until < ?", (now,))
    db.execute("DELETE FROM blocks WHERE until < ?", (now,))
    db.execute("DELETE FROM traffic WHERE day < ?", (day,))
    db.execute("DELETE FROM model_usage WHERE day < ?", (day,))
    db.execute(
        "DELETE FROM barred_entrants WHERE (SELECT ended_at FROM contests WHERE id = contest_id)"
    )
