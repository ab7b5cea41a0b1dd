"""Matches and their seats."""

from collections.abc import Collection
from dataclasses import dataclass, fields

from data import rows
from data.connection import IN_SERVERS, Db, servers_parameter, value


@dataclass(slots=True)
class MatchRow:
    """A row of `matches`."""

    id: int
    contest_id: int
    number: int
    version: int
    salt: str
    outcome: str | None = None


@dataclass(slots=True, repr=False)  # A repr would put a live hand's moves in logs.
class SeatRow:
    """A row of `seats`, preceded by `due_at` from its decision's deadline."""

    due_at: float | None
    match_id: int
    number: int
    entrant: int
    stake: int
    moves: str = ""
    finished_by: str | None = None
    own_moves: int = 0
    moved_at: float | None = None
    shown_at: float | None = None
    held: int = 0
    net: int | None = None
    hinted: int = 0  # A bit for each step at which a hint was taken.
    short_steps: int = 0  # A bit for each step at which they couldn't afford to double or split.
    last_call: bool = False
    hand_seconds: float | None = None
    """If one clock covers the whole hand, the seconds left when the current decision began."""

    @property
    def step(self) -> int:
        """The number of this seat's moves. A count per match would reveal the rival's."""
        return len(self.moves.split())


_SEAT_COLUMNS = [field.name for field in fields(SeatRow)][1:]

add = rows.insert("matches", [field.name for field in fields(MatchRow)])
save = rows.update("matches", ["outcome"], ["id"])
add_seat = rows.insert("seats", _SEAT_COLUMNS)
save_seat = rows.update(
    "seats", _SEAT_COLUMNS[_SEAT_COLUMNS.index("moves") :], ["match_id", "number"]
)


def find(db: Db, match_id: int) -> MatchRow | None:
    row = db.execute("SELECT * FROM matches WHERE id = ?", (match_id,)).fetchone()
    return MatchRow(*row) if row else None


def seats(db: Db, match_id: int) -> list[SeatRow]:
    found = db.execute(
        "SELECT due_at, seats.* FROM seats LEFT JOIN deadlines"
        " ON kind = 'decision' AND subject_id = match_id AND detail = number"
        " WHERE match_id = ? ORDER BY number",
        (match_id,),
    )
    return [SeatRow(*row) for row in found]


def mark_shown(
    db: Db, match_id: int, seat: int, step: int, last_call: bool, at: float | None
) -> bool:
    """Record when a decision was first shown. Return False if the seat has moved on since."""
    return bool(
        db.execute(
            "UPDATE seats SET shown_at = coalesce(shown_at, ?) WHERE match_id = ? AND number = ?"
            " AND length(moves) - length(replace(moves, ' ', '')) + (moves <> '') = ?"
            " AND last_call = ?"
            " AND EXISTS (SELECT 1 FROM matches JOIN contests ON contests.id = contest_id"
            " WHERE matches.id = match_id AND outcome IS NULL AND ended_at IS NULL)",
            (at, match_id, seat, step, last_call),
        ).rowcount
    )


# Seats have no `server_id`, but every person's open decision has a backstop deadline, which does.
_AT_LAST_CALL = (
    "last_call AND (match_id, number) IN"
    f" (SELECT subject_id, detail FROM deadlines WHERE kind = 'backstop' AND {IN_SERVERS})"
)


def at_last_call(db: Db, server_ids: Collection[int]) -> list[tuple[int, int]]:
    sql = f"SELECT match_id, number FROM seats WHERE {_AT_LAST_CALL}"
    return db.execute(sql, servers_parameter(server_ids)).fetchall()


def forget_last_calls(db: Db, server_ids: Collection[int]) -> None:
    db.execute(
        f"UPDATE seats SET last_call = 0 WHERE {_AT_LAST_CALL}", servers_parameter(server_ids)
    )


_OF_CONTEST = "FROM matches WHERE contest_id = ?1 AND id <> contest_id"


def of_contest(db: Db, contest_id: int) -> list[int]:
    """Return a contest's matches, in the order dealt."""
    sql = f"SELECT id FROM matches WHERE id = ?1 UNION ALL SELECT id {_OF_CONTEST} ORDER BY id"
    return [match_id for (match_id,) in db.execute(sql, (contest_id,))]


def last_finished(db: Db, contest_id: int) -> int | None:
    sql = "SELECT max(id) FROM matches WHERE contest_id = ? AND outcome IS NOT NULL"
    latest: int | None = value(db, sql, contest_id)
    return latest


def finished_by(db: Db, contest_id: int, entrant: int) -> list[int]:
    sql = (
        "SELECT match_id FROM seats WHERE entrant = ?2 AND net IS NOT NULL"
        f" AND match_id IN (SELECT ?1 UNION ALL SELECT id {_OF_CONTEST})"
    )
    return [match_id for (match_id,) in db.execute(sql, (contest_id, entrant))]


def numbered(db: Db, contest_id: int, number: int) -> int | None:
    """Return the id of one of a contest's several matches."""
    found: int | None = value(db, f"SELECT id {_OF_CONTEST} AND number = ?2", contest_id, number)
    return found
