"""Each player's rating in each game, and the kinds of decision that have cost them most."""

from collections.abc import Iterable
from typing import NamedTuple

from data.connection import Db, value
from engine.ai.rating import Rating

_RATING = "matches, mean, mean_square"


class Rated(NamedTuple):
    """A rating, and the chips that its mistakes have cost in all."""

    rating: Rating = Rating()
    chips_lost: float = 0.0


class Mistake(NamedTuple):
    """What one kind of decision has cost, in stakes, less what training has made good."""

    rules: str
    kind: int
    cost: float


def rating(db: Db, player_id: int, rules: str) -> Rating:
    sql = f"SELECT {_RATING} FROM ratings WHERE player_id = ? AND rules = ?"
    return Rating(*(db.execute(sql, (player_id, rules)).fetchone() or ()))


def ratings(db: Db, player_id: int) -> dict[str, Rated]:
    sql = f"SELECT rules, chips_lost, {_RATING} FROM ratings WHERE player_id = ?"
    found = db.execute(sql, (player_id,))
    return {rules: Rated(Rating(*fields), chips) for rules, chips, *fields in found}


def save_rating(
    db: Db, player_id: int, rules: str, server_id: int, new: Rated, board_score: float | None
) -> None:
    """Replace a rating, and add to the chips lost."""
    db.execute(
        f"INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET ({_RATING})"
        " = (excluded.matches, excluded.mean, excluded.mean_square),"
        " chips_lost = chips_lost + excluded.chips_lost, board_score = excluded.board_score",
        (player_id, rules, server_id, *new.rating, new.chips_lost, board_score),
    )


def add_mistakes(db: Db, player_id: int, made: Iterable[Mistake]) -> None:
    db.executemany(
        "INSERT INTO mistakes VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET cost = cost + excluded.cost",
        [(player_id, *mistake) for mistake in made],
    )


def halve_mistake(db: Db, player_id: int, rules: str, kind: int) -> None:
    sql = "UPDATE mistakes SET cost = cost / 2 WHERE player_id = ? AND rules = ? AND kind = ?"
    db.execute(sql, (player_id, rules, kind))


def mistakes(db: Db, player_id: int) -> list[Mistake]:
    """List them with the costliest first. A game has only a few hundred kinds."""
    sql = "SELECT rules, kind, cost FROM mistakes WHERE player_id = ? ORDER BY cost DESC, kind"
    return [Mistake(*row) for row in db.execute(sql, (player_id,))]


def erase(db: Db, player_id: int) -> None:
    db.execute("DELETE FROM ratings WHERE player_id = ?", (player_id,))
    db.execute("DELETE FROM mistakes WHERE player_id = ?", (player_id,))


def rated_up_to(db: Db) -> int | None:
    """Return the last match that catching up has reached, or None once it is done."""
    found: int | None = value(db, "SELECT match_id FROM rated_up_to")
    return found


def set_rated_up_to(db: Db, match_id: int | None) -> None:
    db.execute("DELETE FROM rated_up_to")
    if match_id is not None:
        db.execute("INSERT INTO rated_up_to VALUES (?)", (match_id,))


def matches_after(db: Db, match_id: int, limit: int) -> list[tuple[int, bool]]:
    """Return the next matches, and whether each has a result."""
    sql = "SELECT id, outcome IS NOT NULL FROM matches WHERE id > ? ORDER BY id LIMIT ?"
    return db.execute(sql, (match_id, limit)).fetchall()
