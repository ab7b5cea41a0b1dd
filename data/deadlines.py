"""Everything that is due at some time, keyed by its subject."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from data.connection import Db, value


class Kind(StrEnum):
    """What is due. The values are stored."""

    DECISION = "decision"
    """A person's clock, by match and seat."""
    REMINDER = "reminder"
    MODEL = "model"
    """A language model's turn, by match and seat."""
    CLOSE = "close"
    """The end of a contest's offer, pool or countdown."""
    WAKE = "wake"
    """A contest's start, or its next deal."""
    SEASON = "season"
    """The end of a server's season."""
    EXHIBITION = "exhibition"
    """A server's daily exhibition."""


CLOCKS = (Kind.DECISION, Kind.REMINDER, Kind.MODEL, Kind.CLOSE)
"""The kinds that run only while people can reach the bot. The others are appointments."""

_IS_CLOCK = f"kind IN ({', '.join(repr(kind.value) for kind in CLOCKS)})"
_ON_SHARD = "(server_id >> 22) % :shards = :shard"
_KEY = "kind = ? AND subject_id = ? AND detail = ?"


class Deadline(NamedTuple):
    """Which deadline."""

    kind: str
    subject_id: int
    detail: int = 0


def put(
    db: Db, deadline: Deadline, server_id: int, due_at: float, now: float, *, replace: bool = True
) -> None:
    sql = f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO deadlines VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(sql, (*deadline, server_id, due_at, now))


def remove(db: Db, deadline: Deadline) -> None:
    db.execute(f"DELETE FROM deadlines WHERE {_KEY}", deadline)


def remove_for_match(db: Db, match_id: int) -> None:
    sql = "DELETE FROM deadlines WHERE kind IN ('decision', 'reminder', 'model') AND subject_id = ?"
    db.execute(sql, (match_id,))


def take_if_due(db: Db, deadline: Deadline, by: float) -> bool:
    sql = f"DELETE FROM deadlines WHERE {_KEY} AND due_at <= ?"
    return bool(db.execute(sql, (*deadline, by)).rowcount)


def postpone(db: Db, deadline: Deadline, due_at: float) -> None:
    db.execute(f"UPDATE deadlines SET due_at = ? WHERE {_KEY}", (due_at, *deadline))


def due_at(db: Db, deadline: Deadline) -> float | None:
    found: float | None = value(db, f"SELECT due_at FROM deadlines WHERE {_KEY}", *deadline)
    return found


def of_kind(db: Db, kind: Kind) -> list[Deadline]:
    sql = "SELECT kind, subject_id, detail FROM deadlines WHERE kind = ?"
    return [Deadline(*row) for row in db.execute(sql, (kind,))]


def earliest(db: Db, *, clocks: bool) -> float | None:
    """Return when the next clock, or else the next appointment, is due."""
    if clocks:
        sql = f"SELECT due_at FROM deadlines WHERE +{_IS_CLOCK} ORDER BY due_at LIMIT 1"
    else:
        sql = f"SELECT min(+due_at) FROM deadlines WHERE {_is_appointment()}"
    found: float | None = value(db, sql)
    return found


def due_appointments(db: Db, by: float, limit: int) -> list[Deadline]:
    return _due(db, _is_appointment(), by, limit)


def due_clocks(db: Db, by: float, limit: int, up: Collection[int], shards: int) -> list[Deadline]:
    on_shards = f"(server_id >> 22) % {shards:d} IN ({', '.join(f'{shard:d}' for shard in up)})"
    return _due(db, f"+{_IS_CLOCK} AND {on_shards}", by, limit)


def _is_appointment() -> str:
    return f"kind IN ({', '.join(repr(kind.value) for kind in Kind if kind not in CLOCKS)})"


def _due(db: Db, condition: str, by: float, limit: int) -> list[Deadline]:
    sql = (
        "SELECT kind, subject_id, detail FROM deadlines"
        f" WHERE due_at <= ? AND {condition} ORDER BY due_at LIMIT ?"
    )
    return [Deadline(*row) for row in db.execute(sql, (by, limit))]


def give_back(db: Db, shard: int, shards: int, since: float, now: float, least: float) -> None:
    """Add the time from `since` to a shard's clocks, and leave each at least `least` seconds."""
    db.execute(
        "UPDATE deadlines SET set_at = :now,"
        " due_at = max(due_at + max(:now - max(set_at, :since), 0), :now + :least)"
        f" WHERE {_IS_CLOCK} AND {_ON_SHARD}",
        {"shard": shard, "shards": shards, "since": since, "now": now, "least": least},
    )


def stop_decisions(db: Db, shard: int, shards: int) -> None:
    db.execute(
        f"DELETE FROM deadlines WHERE kind IN ('decision', 'reminder') AND {_ON_SHARD}",
        {"shard": shard, "shards": shards},
    )
