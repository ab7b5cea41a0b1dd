"""The leaderboards: the current ones, and the final ones of past seasons."""

from typing import NamedTuple

from data.connection import Db, value
from data.players import PlayerRow

# Each board's table, score column and WHERE condition, which must match its index in the schema.
_BOARDS = {
    "chips": ("accounts", "balance", "listed"),
    "net": ("players", "net", "user_id IS NOT NULL AND net <> 0"),
    "wins": ("players", "wins", "user_id IS NOT NULL AND wins > 0"),
    "accuracy": ("board_scores", "board_score", "board_score IS NOT NULL"),
}
LAST_PLACE = 2_000
"""Counting stops here, so that finding a place takes no longer in a large server."""
_DEPARTED = "SELECT player_id FROM departures WHERE departures.server_id = :server"


class BoardLine(NamedTuple):
    """One line of a leaderboard."""

    place: int
    user_id: int | None
    """None for someone in a past season who has been erased."""
    name: str
    score: float


def _current_sql(name: str) -> str:
    table, column, members = _BOARDS[name]
    return (
        f"SELECT id, {column} AS score FROM {table} WHERE server_id = :server AND {members}"
        f" AND NOT EXISTS ({_DEPARTED} AND player_id = id)"
        f" ORDER BY {column} DESC, id LIMIT :limit OFFSET :offset"
    )


_ARCHIVED = (
    "SELECT player_id AS id, score FROM past_boards"
    " WHERE server_id = :server AND season = :season AND board = :board"
    " ORDER BY score DESC, id LIMIT :limit OFFSET :offset"
)


def page(
    db: Db, server_id: int, name: str, limit: int, offset: int, season: int | None = None
) -> list[BoardLine]:
    rows = db.execute(
        f"SELECT user_id, name, score FROM ({_ARCHIVED if season else _current_sql(name)})"
        " JOIN players USING (id) ORDER BY score DESC, id",
        {"server": server_id, "board": name, "season": season, "limit": limit, "offset": offset},
    )
    return [BoardLine(place, *row) for place, row in enumerate(rows, offset + 1)]


def line_of(db: Db, name: str, player: PlayerRow) -> BoardLine | None:
    """Return a player's line. Everyone below `LAST_PLACE` is given the place after it."""
    table, column, members = _BOARDS[name]
    on_board = f"WHERE server_id = :server AND {members}"
    given = {"server": player.server_id, "player": player.id}
    own = db.execute(f"SELECT {column} FROM {table} {on_board} AND id = :player", given).fetchone()
    if own is None:
        return None
    ahead = 0
    for condition in (f"{column} > :own", f"{column} = :own AND id < :player"):
        sql = (
            f"SELECT count(*) FROM (SELECT 1 FROM {table} {on_board} AND {condition}"
            f" AND NOT EXISTS ({_DEPARTED} AND player_id = id) LIMIT :most)"
        )
        ahead += db.execute(sql, given | {"own": own[0], "most": LAST_PLACE - ahead}).fetchone()[0]
    return BoardLine(ahead + 1, player.user_id, player.name, own[0])


def archive(db: Db, server_id: int, season: int, name: str, places: int) -> None:
    db.execute(
        f"INSERT INTO past_boards SELECT :server, :season, :board, * FROM ({_current_sql(name)})",
        {"server": server_id, "season": season, "board": name, "limit": places, "offset": 0},
    )


def drop_departed(db: Db, server_id: int, season: int) -> None:
    db.execute(
        "DELETE FROM past_boards WHERE server_id = :server AND season = :season"
        f" AND EXISTS ({_DEPARTED} AND departures.player_id = past_boards.player_id)",
        {"server": server_id, "season": season},
    )


def drop_from_archive(db: Db, season: int, player: PlayerRow) -> None:
    sql = "DELETE FROM past_boards WHERE server_id = ? AND season = ? AND player_id = ?"
    db.execute(sql, (player.server_id, season, player.id))


def is_archived(db: Db, server_id: int, season: int) -> bool:
    sql = "SELECT 1 FROM past_boards WHERE server_id = ? AND season = ?"
    return bool(value(db, sql, server_id, season))


def past_scores(db: Db, player: PlayerRow) -> list[tuple[int, str, int]]:
    """Return each season, board and score."""
    sql = "SELECT season, board, score FROM past_boards WHERE server_id = ? AND player_id = ?"
    return db.execute(sql, (player.server_id, player.id)).fetchall()


def add(db: Db, player_id: int, net: int) -> None:
    db.execute("UPDATE players SET net = net + ? WHERE id = ?", (net, player_id))


def reset(db: Db, player_id: int) -> None:
    db.execute("UPDATE players SET net = 0, wins = 0 WHERE id = ?", (player_id,))
