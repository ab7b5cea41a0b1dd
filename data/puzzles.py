"""Each person's answers to the daily puzzle, and each server's scores."""

from typing import NamedTuple

from data.connection import Db

_ON_BOARD = (
    "server_id = :server AND day = :day AND NOT EXISTS (SELECT 1 FROM departures"
    " WHERE departures.server_id = :server AND departures.player_id = puzzle_scores.player_id)"
)


class PuzzleRow(NamedTuple):
    """A row of `puzzles`."""

    user_id: int
    day: int
    moves: str
    """Their answers so far, separated by spaces."""
    touched_at: float


class ScoreRow(NamedTuple):
    """A row of `puzzle_scores`: a finished puzzle, as one server counts it."""

    server_id: int
    day: int
    player_id: int
    score: int
    cost: float
    shared: bool = False


def find(db: Db, user_id: int, day: int) -> PuzzleRow | None:
    sql = "SELECT * FROM puzzles WHERE user_id = ? AND day = ?"
    row = db.execute(sql, (user_id, day)).fetchone()
    return PuzzleRow(*row) if row else None


def of_user(db: Db, user_id: int) -> list[PuzzleRow]:
    return [
        PuzzleRow(*row) for row in db.execute("SELECT * FROM puzzles WHERE user_id = ?", (user_id,))
    ]


def save(db: Db, row: PuzzleRow) -> None:
    db.execute("INSERT OR REPLACE INTO puzzles VALUES (?, ?, ?, ?)", row)


def add_score(db: Db, row: ScoreRow, right: list[bool]) -> bool:
    """Put a player on a day's board, and count their answers. Say whether they are new to it."""
    added = db.execute("INSERT OR IGNORE INTO puzzle_scores VALUES (?, ?, ?, ?, ?, ?)", row)
    if is_new := bool(added.rowcount):
        db.executemany(
            "INSERT INTO puzzle_totals VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE"
            " SET right_answers = right_answers + excluded.right_answers, answers = answers + 1",
            [(row.server_id, row.day, *answer) for answer in enumerate(right)],
        )
    return is_new


def mark_shared(db: Db, server_id: int, day: int, player_id: int) -> bool:
    """Note that a score was posted, and say whether this is the first time."""
    sql = (
        "UPDATE puzzle_scores SET shared = 1"
        " WHERE server_id = ? AND day = ? AND player_id = ? AND NOT shared"
    )
    return bool(db.execute(sql, (server_id, day, player_id)).rowcount)


def totals(db: Db, server_id: int, day: int) -> list[tuple[int, int]]:
    """Return how many got each question right, and how many answered it."""
    sql = (
        "SELECT right_answers, answers FROM puzzle_totals WHERE server_id = ? AND day = ?"
        " ORDER BY question"
    )
    return db.execute(sql, (server_id, day)).fetchall()


def best(db: Db, server_id: int, day: int, limit: int) -> list[tuple[int, str, int, float]]:
    """Return the top of a day's board: each user's id, name, score and cost."""
    return db.execute(
        "SELECT user_id, name, score, cost FROM (SELECT player_id AS id, score, cost"
        f" FROM puzzle_scores WHERE {_ON_BOARD} ORDER BY score DESC, cost LIMIT :limit)"
        " JOIN players USING (id) ORDER BY score DESC, cost, id",
        {"server": server_id, "day": day, "limit": limit},
    ).fetchall()


def count_ahead(db: Db, row: ScoreRow) -> int:
    count = f"SELECT count(*) FROM puzzle_scores WHERE {_ON_BOARD}"
    sql = f"SELECT ({count} AND score > :score) + ({count} AND score = :score AND cost < :cost)"
    return int(db.execute(sql, row._asdict() | {"server": row.server_id}).fetchone()[0])


def remove_scores(db: Db, server_id: int, player_id: int) -> None:
    sql = "DELETE FROM puzzle_scores WHERE server_id = ? AND player_id = ?"
    db.execute(sql, (server_id, player_id))


def forget_person(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM puzzles WHERE user_id = ?", (user_id,))


def prune(db: Db, before_day: int) -> None:
    for table in ("puzzles", "puzzle_scores", "puzzle_totals"):
        db.execute(f"DELETE FROM {table} WHERE day < ?", (before_day,))
