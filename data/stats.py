"""Running totals, kept at settlement so that reading them never grows with the history."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from data.connection import Db, value
from data.players import PlayerRow

# Each board's table, its column, and who is on it. They agree with its index in the schema.
_BOARDS = {
    "chips": ("accounts", "balance", "listed"),
    "net": ("players", "net", "user_id IS NOT NULL AND net <> 0"),
    "wins": ("players", "wins", "user_id IS NOT NULL AND wins > 0"),
    "accuracy": ("board_scores", "board_score", "board_score IS NOT NULL"),
}


class Tally(NamedTuple):
    """Wins, losses and ties, and the chips that came of them."""

    wins: int = 0
    losses: int = 0
    ties: int = 0
    net: int = 0


BoardLine = tuple[int, int, str, float]
"""A place, a user id, a name and a score."""


def add_counts(db: Db, player_id: int, counts: Mapping[str, int]) -> None:
    db.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET count = count + excluded.count",
        [(player_id, name, count) for name, count in counts.items() if count],
    )


def counts(db: Db, player_id: int) -> Counter[str]:
    rows = db.execute("SELECT name, count FROM tallies WHERE player_id = ?", (player_id,))
    return Counter(dict(rows))


def add_result(db: Db, player_id: int, result: Tally) -> None:
    """Count one match towards the boards and the streaks. A tie leaves a streak as it is."""
    if not result.ties:
        streak = "iif(:won, max(streak, 0) + 1, min(streak, 0) - 1)"
        db.execute(
            f"UPDATE players SET net = net + :net, wins = wins + :won, streak = {streak},"
            f" best_streak = max(best_streak, {streak}),"
            f" worst_streak = min(worst_streak, {streak}) WHERE id = :player",
            {"net": result.net, "won": result.wins, "player": player_id},
        )


def add_rivalry(db: Db, player_id: int, rival_id: int, result: Tally) -> None:
    db.execute(
        "INSERT INTO rivalries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
        " wins = wins + excluded.wins, losses = losses + excluded.losses,"
        " ties = ties + excluded.ties, net = net + excluded.net",
        (player_id, rival_id, *result),
    )


def rivalry(db: Db, player_id: int, rival_id: int) -> Tally:
    sql = "SELECT wins, losses, ties, net FROM rivalries WHERE player_id = ? AND rival_id = ?"
    return Tally(*(db.execute(sql, (player_id, rival_id)).fetchone() or ()))


def add_net(db: Db, player_id: int, net: int) -> None:
    db.execute("UPDATE players SET net = net + ? WHERE id = ?", (net, player_id))


def rivalries(db: Db, player_id: int) -> list[tuple[str, Tally]]:
    found = db.execute(
        "SELECT name, rivalries.wins, losses, ties, rivalries.net"
        " FROM rivalries JOIN players ON id = rival_id WHERE player_id = ?",
        (player_id,),
    )
    return [(name, Tally(*tally)) for name, *tally in found]


def recent_results(db: Db, player_id: int, limit: int) -> list[tuple[int, int | None]]:
    """Return the net and the closing balance of a player's last contests, oldest first."""
    return db.execute(
        "SELECT net, balance FROM entrants CROSS JOIN contests ON id = contest_id"
        " WHERE player_id = ? AND phase = 'finished' ORDER BY contest_id DESC LIMIT ?",
        (player_id, limit),
    ).fetchall()[::-1]


def erase(db: Db, player_id: int) -> None:
    db.execute("DELETE FROM tallies WHERE player_id = ?", (player_id,))
    db.execute("DELETE FROM rivalries WHERE player_id = ?", (player_id,))


def board(db: Db, server_id: int, name: str, limit: int, offset: int) -> list[BoardLine]:
    table, column, members = _BOARDS[name]
    rows = db.execute(
        f"SELECT user_id, name, score FROM (SELECT id, {column} AS score FROM {table}"
        f" WHERE server_id = ? AND {members} ORDER BY {column} DESC, id LIMIT ? OFFSET ?)"
        " JOIN players USING (id) ORDER BY score DESC, id",
        (server_id, limit, offset),
    )
    return [
        (place, user, name, score) for place, (user, name, score) in enumerate(rows, offset + 1)
    ]


def line_of(db: Db, server_id: int, name: str, player: PlayerRow) -> BoardLine | None:
    table, column, members = _BOARDS[name]
    on_board = f"FROM {table} WHERE server_id = ? AND {members}"
    score = value(db, f"SELECT {column} {on_board} AND id = ?", server_id, player.id)
    if score is None:
        return None
    count = f"SELECT count(*) {on_board} AND {column}"
    above = value(db, f"{count} > ?", server_id, score)
    level = value(db, f"{count} = ? AND id < ?", server_id, score, player.id)
    return above + level + 1, player.user_id or 0, player.name, score
