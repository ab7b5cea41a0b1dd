"""Each player's rating in each game, and the kinds of decision that have cost them most."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from data.connection import Db, value
from engine.ai.rating import Rating


class Habits(NamedTuple):
    """Three habits in the duel: how often each showed, and how often it could have."""

    high_hits: int = 0
    high_hands: int = 0
    low_stands: int = 0
    low_hands: int = 0
    soft_hits: int = 0
    soft_hands: int = 0


class RatingPoint(NamedTuple):
    """A rating after so many matches, or its change over so many."""

    matches: int
    points: int


class Rated(NamedTuple):
    """What is known of a player's skill in one game."""

    rating: Rating = Rating()
    chips_lost: float = 0.0
    """What their mistakes have cost in all, on average."""
    habits: Habits = Habits()
    history: str = ""
    """Earlier ratings as `matches:points`, oldest first. As text, a settlement need not read it."""

    @property
    def earlier(self) -> list[RatingPoint]:
        return [RatingPoint(*map(int, point.split(":"))) for point in self.history.split()]

    @property
    def recent_change(self) -> RatingPoint | None:
        """The change since the last stored rating but one, which is 11 to 20 matches ago."""
        if not (earlier := self.earlier[-2:]):
            return None
        matches, points = earlier[0]
        return RatingPoint(self.rating.matches - matches, (self.rating.points or 0) - points)


_FIELDS = (*Rating._fields, "chips_lost", *Habits._fields, "history")
_SELECT = f"SELECT rules, {', '.join(_FIELDS)} FROM ratings WHERE player_id = ?"
_SAVE = (
    f"INSERT INTO ratings VALUES (?, ?, ?, ?{', ?' * len(_FIELDS)}) ON CONFLICT DO UPDATE SET "
    + ", ".join(f"{field} = excluded.{field}" for field in ("board_score", *_FIELDS))
)


class Mistake(NamedTuple):
    """What one kind of decision has cost, in stakes."""

    rules: str
    kind: int
    cost: float
    right_answers: int = 0
    """In training, since it was last made."""


def rated(db: Db, player_id: int, rules: str) -> Rated:
    row = db.execute(f"{_SELECT} AND rules = ?", (player_id, rules)).fetchone()
    return _rated(row) if row else Rated()


def ratings(db: Db, player_id: int) -> dict[str, Rated]:
    return {row[0]: _rated(row) for row in db.execute(_SELECT, (player_id,))}


def _rated(row: tuple[Any, ...]) -> Rated:
    return Rated(Rating(*row[1:4]), row[4], Habits(*row[5:-1]), row[-1])


def save(
    db: Db, player_id: int, rules: str, server_id: int, board_score: float | None, new: Rated
) -> None:
    values = (*new.rating, new.chips_lost, *new.habits, new.history)
    db.execute(_SAVE, (player_id, rules, server_id, board_score, *values))


def add_mistakes(db: Db, player_id: int, made: Iterable[Mistake]) -> None:
    db.executemany(
        "INSERT INTO mistakes VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET cost = cost + excluded.cost, right_answers = 0",
        [(player_id, *mistake) for mistake in made],
    )


def count_right_answer(db: Db, player_id: int, rules: str, kind: int) -> None:
    db.execute(
        "UPDATE mistakes SET right_answers = right_answers + 1"
        " WHERE player_id = ? AND rules = ? AND kind = ?",
        (player_id, rules, kind),
    )


def mistakes(db: Db, player_id: int) -> list[Mistake]:
    """List a player's mistakes, costliest first. A game has only a few hundred kinds."""
    columns = ", ".join(Mistake._fields)
    sql = f"SELECT {columns} FROM mistakes WHERE player_id = ? ORDER BY cost DESC, kind"
    return [Mistake(*row) for row in db.execute(sql, (player_id,))]


def erase(db: Db, player_id: int) -> None:
    db.execute("DELETE FROM ratings WHERE player_id = ?", (player_id,))
    db.execute("DELETE FROM mistakes WHERE player_id = ?", (player_id,))


def rated_up_to(db: Db) -> int | None:
    """Return the last match rated of those from before ratings existed, or None once all are."""
    found: int | None = value(db, "SELECT match_id FROM rated_up_to")
    return found


def set_rated_up_to(db: Db, match_id: int | None) -> None:
    db.execute("DELETE FROM rated_up_to")
    if match_id is not None:
        db.execute("INSERT INTO rated_up_to VALUES (?)", (match_id,))


def finished_after(db: Db, match_id: int, limit: int) -> list[int]:
    sql = "SELECT id FROM matches WHERE id > ? AND outcome IS NOT NULL ORDER BY id LIMIT ?"
    return [found for (found,) in db.execute(sql, (match_id, limit))]
