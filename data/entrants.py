"""The people and AIs who have entered a contest, and how each stands in it."""

from dataclasses import dataclass, fields
from typing import Any

from data import rows
from data.connection import Db, value
from data.contests import ContestRow
from engine.formats.base import Standing, Status


@dataclass(slots=True)
class EntrantRow:
    """A row of `entrants`, preceded by three columns of `players`. `standing` stays last."""

    user_id: int | None
    ai: str | None
    name: str
    contest_id: int
    player_id: int
    stake: int = 0
    held: int = 0
    """Their chips in the pot."""
    backed: int = 0
    """The spectators' bets on them."""
    score: int = 0
    """Rounds won, over a run of rematches."""
    match_id: int | None = None
    net: int = 0
    balance: int | None = None
    place: int | None = None
    standing: Standing = Standing(0)  # noqa: RUF009 - a tuple

    @property
    def number(self) -> int:
        return self.standing.number

    @property
    def is_erased(self) -> bool:
        return self.user_id is None and self.ai is None


_FIELDS_BEFORE_STANDING = [field.name for field in fields(EntrantRow)][:-1]
_COLUMNS = _FIELDS_BEFORE_STANDING[3:] + [f"standing.{name}" for name in Standing._fields]
_KEY = ["contest_id", "standing.number"]
_STATUS = {status.value: status for status in Status}

add = rows.insert("entrants", _COLUMNS)
save = rows.update("entrants", [name for name in _COLUMNS[2:] if name not in _KEY], _KEY)

_SELECT = (
    "SELECT user_id, ai, name, "
    + ", ".join(f"entrants.{column.removeprefix('standing.')}" for column in _COLUMNS)
    + " FROM entrants JOIN players ON players.id = player_id WHERE contest_id = ?"
)


def of_contest(db: Db, contest_id: int) -> list[EntrantRow]:
    return [_entrant(row) for row in db.execute(f"{_SELECT} ORDER BY number", (contest_id,))]


def current(db: Db, contest_id: int, most_nets: int) -> list[EntrantRow]:
    """Return those whom a shared table needs, out of all who have ever sat there.

    They are those seated, those of its last match, the `most_nets` who have won most, and the last
    to enter, from whom the next number follows.
    """
    own = "FROM entrants WHERE contest_id = ?1"
    sql = f"""
        {_SELECT} AND number IN (
            SELECT number {own} AND (status <> 'out' OR match_id = (SELECT max(match_id) {own}))
            UNION SELECT * FROM (SELECT number {own} AND net ORDER BY net DESC, number LIMIT ?2)
            UNION SELECT max(number) {own})
    """
    return [_entrant(row) for row in db.execute(sql, (contest_id, most_nets))]


def get(db: Db, contest_id: int, number: int) -> EntrantRow:
    return _entrant(db.execute(f"{_SELECT} AND number = ?", (contest_id, number)).fetchone())


def number_of(db: Db, contest: ContestRow, user_id: int) -> int | None:
    number: int | None = value(
        db,
        "SELECT number FROM players CROSS JOIN entrants ON player_id = players.id"
        " WHERE user_id = ? AND server_id = ? AND contest_id = ?",
        user_id,
        contest.server_id,
        contest.id,
    )
    return number


def _entrant(row: tuple[Any, ...]) -> EntrantRow:
    own = len(_FIELDS_BEFORE_STANDING)
    values: tuple[Any, ...] = (
        *row[:own],
        Standing(row[own], _STATUS[row[own + 1]], *row[own + 2 :]),
    )
    return EntrantRow(*values)


def remove(db: Db, entrant: EntrantRow) -> None:
    sql = "DELETE FROM entrants WHERE contest_id = ? AND number = ?"
    db.execute(sql, (entrant.contest_id, entrant.number))
