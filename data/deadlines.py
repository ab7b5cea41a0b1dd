"""Everything that is due at some time, keyed by its subject."""

from collections.abc import Collection
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from data.connection import IN_SERVERS, Db, servers_parameter, value


class DeadlineKind(StrEnum):
    """What is due. The values are stored."""

    DECISION = "decision"
    """When a person gets their last call, and then when their time is up. By match and seat."""
    REMINDER = "reminder"
    BACKSTOP = "backstop"
    """When a person's hand is finished for them if its clock never ran out, by match and seat."""
    MODEL = "model"
    """A language model's turn, by match and seat."""
    CLOSE = "close"
    """The end of a contest's offer, lobby, check-in, pool or countdown."""
    WAKE = "wake"
    """A contest's next deal."""
    SEASON = "season"
    """The end of a server's season."""
    PLAN = "plan"
    """A daily exhibition, or a tournament that repeats."""


Kinds = tuple[DeadlineKind, ...]

OF_A_CLOCK = (DeadlineKind.DECISION, DeadlineKind.REMINDER)
OF_A_DECISION = (*OF_A_CLOCK, DeadlineKind.BACKSTOP, DeadlineKind.MODEL)
NEED_HEARING = (*OF_A_CLOCK, DeadlineKind.MODEL, DeadlineKind.CLOSE)
"""The kinds that run only while the bot receives their server's events from Discord."""
CLOCKS = (*NEED_HEARING, DeadlineKind.BACKSTOP)
"""The kinds that an outage postpones. The others, called appointments, keep their time."""
_APPOINTMENTS = tuple(kind for kind in DeadlineKind if kind not in CLOCKS)

_KEY = "kind = ? AND subject_id = ? AND detail = ?"


class Deadline(NamedTuple):
    """A deadline's key. For a decision, the subject is the match and `detail` is the seat."""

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


def remove_for_seat(db: Db, match_id: int, seat: int, kinds: Kinds) -> None:
    sql = f"DELETE FROM deadlines WHERE {_kind_in(kinds)} AND subject_id = ? AND detail = ?"
    db.execute(sql, (match_id, seat))


def remove_for(db: Db, subject_id: int, kinds: Kinds) -> None:
    db.execute(f"DELETE FROM deadlines WHERE {_kind_in(kinds)} AND subject_id = ?", (subject_id,))


def remove_for_servers(db: Db, kinds: Kinds, server_ids: Collection[int]) -> None:
    db.execute(
        f"DELETE FROM deadlines WHERE {_kind_in(kinds)} AND {IN_SERVERS}",
        servers_parameter(server_ids),
    )


def take_if_due(db: Db, deadline: Deadline, by: float) -> bool:
    sql = f"DELETE FROM deadlines WHERE {_KEY} AND due_at <= ?"
    return bool(db.execute(sql, (*deadline, by)).rowcount)


def postpone(db: Db, deadline: Deadline, due_at: float) -> None:
    db.execute(f"UPDATE deadlines SET due_at = ? WHERE {_KEY}", (due_at, *deadline))


def due_at(db: Db, deadline: Deadline) -> float | None:
    found: float | None = value(db, f"SELECT due_at FROM deadlines WHERE {_KEY}", *deadline)
    return found


def of_kind(db: Db, kind: DeadlineKind) -> list[Deadline]:
    sql = "SELECT kind, subject_id, detail FROM deadlines WHERE kind = ?"
    return [Deadline(*row) for row in db.execute(sql, (kind,))]


def earliest(db: Db, *, clocks: bool) -> float | None:
    """Return when the next clock is due or, if `clocks` is false, the next appointment."""
    # A unary plus keeps SQLite off that column's index. Clocks are many, so they are searched by
    # time, and appointments are few, so by kind.
    if clocks:
        sql = f"SELECT due_at FROM deadlines WHERE +{_kind_in(CLOCKS)} ORDER BY due_at LIMIT 1"
    else:
        sql = f"SELECT min(+due_at) FROM deadlines WHERE {_kind_in(_APPOINTMENTS)}"
    found: float | None = value(db, sql)
    return found


def due(db: Db, by: float, limit: int, *, clocks: bool) -> list[Deadline]:
    kinds = f"+{_kind_in(CLOCKS)}" if clocks else _kind_in(_APPOINTMENTS)
    sql = (
        "SELECT kind, subject_id, detail FROM deadlines"
        f" WHERE due_at <= ? AND {kinds} ORDER BY due_at LIMIT ?"
    )
    return [Deadline(*row) for row in db.execute(sql, (by, limit))]


def any_set_before(db: Db, moment: float) -> bool:
    """Say whether any running clock was set before `moment`."""
    return bool(
        value(db, f"SELECT 1 FROM deadlines WHERE {_kind_in(CLOCKS)} AND set_at < ?", moment)
    )


def give_back(db: Db, kinds: Kinds, server_ids: Collection[int], since: float, now: float) -> None:
    """Postpone deadlines by the time that they have run since `since`, and at least past `now`."""
    db.execute(
        "UPDATE deadlines"
        " SET due_at = max(due_at + max(:now - max(set_at, :since), 0), :now + 0.001)"
        f" WHERE {_kind_in(kinds)} AND {IN_SERVERS}",
        {"since": since, "now": now} | servers_parameter(server_ids),
    )


def extend(db: Db, kinds: Kinds, server_ids: Collection[int], until: float) -> None:
    sql = (
        "UPDATE deadlines SET due_at = max(due_at, :until)"
        f" WHERE {_kind_in(kinds)} AND {IN_SERVERS}"
    )
    db.execute(sql, {"until": until} | servers_parameter(server_ids))


@cache
def _kind_in(kinds: Kinds) -> str:
    return f"kind IN ({', '.join(repr(kind.value) for kind in kinds)})"
