"""Everything that is due at some time, keyed by its subject."""

from collections.abc import Collection
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from data.connection import IN_SERVERS, Db, listed, value


class DeadlineKind(StrEnum):
    """What is due. The values are stored."""

    DECISION = "decision"
    """A person's last call, and then the end of their clock, by match and seat."""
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
    EXHIBITION = "exhibition"
    """A server's daily exhibition."""


Kinds = tuple[DeadlineKind, ...]

OF_A_CLOCK = (DeadlineKind.DECISION, DeadlineKind.REMINDER)
OF_A_DECISION = (*OF_A_CLOCK, DeadlineKind.BACKSTOP, DeadlineKind.MODEL)
NEED_HEARING = (*OF_A_CLOCK, DeadlineKind.MODEL, DeadlineKind.CLOSE)
"""The kinds that run only while the bot can hear their server."""
CLOCKS = (*NEED_HEARING, DeadlineKind.BACKSTOP)
"""The kinds that an outage holds back. The others are appointments."""
_APPOINTMENTS = tuple(kind for kind in DeadlineKind if kind not in CLOCKS)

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


def remove_for_seat(db: Db, match_id: int, seat: int, kinds: Kinds) -> None:
    sql = f"DELETE FROM deadlines WHERE {_is(kinds)} AND subject_id = ? AND detail = ?"
    db.execute(sql, (match_id, seat))


def remove_for(db: Db, subject_id: int, kinds: Kinds) -> None:
    db.execute(f"DELETE FROM deadlines WHERE {_is(kinds)} AND subject_id = ?", (subject_id,))


def remove_for_servers(db: Db, kinds: Kinds, server_ids: Collection[int]) -> None:
    db.execute(f"DELETE FROM deadlines WHERE {_is(kinds)} AND {IN_SERVERS}", listed(server_ids))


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
    """Return when the next clock, or else the next appointment, is due."""
    if clocks:
        sql = f"SELECT due_at FROM deadlines WHERE +{_is(CLOCKS)} ORDER BY due_at LIMIT 1"
    else:
        sql = f"SELECT min(+due_at) FROM deadlines WHERE {_is(_APPOINTMENTS)}"
    found: float | None = value(db, sql)
    return found


def due(db: Db, by: float, limit: int, *, clocks: bool) -> list[Deadline]:
    kinds = f"+{_is(CLOCKS)}" if clocks else _is(_APPOINTMENTS)
    sql = (
        "SELECT kind, subject_id, detail FROM deadlines"
        f" WHERE due_at <= ? AND {kinds} ORDER BY due_at LIMIT ?"
    )
    return [Deadline(*row) for row in db.execute(sql, (by, limit))]


def any_set_before(db: Db, moment: float) -> bool:
    """Say whether a clock has been running since then."""
    return bool(value(db, f"SELECT 1 FROM deadlines WHERE {_is(CLOCKS)} AND set_at < ?", moment))


def give_back(db: Db, kinds: Kinds, server_ids: Collection[int], since: float, now: float) -> None:
    """Add the time from `since` to these deadlines. None is left in the past."""
    db.execute(
        "UPDATE deadlines"
        " SET due_at = max(due_at + max(:now - max(set_at, :since), 0), :now + 0.001)"
        f" WHERE {_is(kinds)} AND {IN_SERVERS}",
        {"since": since, "now": now} | listed(server_ids),
    )


def extend(db: Db, kinds: Kinds, server_ids: Collection[int], until: float) -> None:
    sql = f"UPDATE deadlines SET due_at = max(due_at, :until) WHERE {_is(kinds)} AND {IN_SERVERS}"
    db.execute(sql, {"until": until} | listed(server_ids))


@cache
def _is(kinds: Kinds) -> str:
    return f"kind IN ({', '.join(repr(kind.value) for kind in kinds)})"
