"""Running totals, kept at settlement so that reading them never scans the history."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from data.connection import Db


class WinRecord(NamedTuple):
    """Wins, losses and ties, and the chips that came of them."""

    wins: int = 0
    losses: int = 0
    ties: int = 0
    net: int = 0


def add_counts(db: Db, player_id: int, counts: Mapping[str, int]) -> None:
    db.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET count = count + excluded.count",
        [(player_id, name, count) for name, count in counts.items() if count],
    )


def counts(db: Db, player_id: int) -> Counter[str]:
    rows = db.execute("SELECT name, count FROM tallies WHERE player_id = ?", (player_id,))
    return Counter(dict(rows))


def add_result(db: Db, player_id: int, result: WinRecord, on_boards: WinRecord) -> None:
    """Add `result` to the streaks, and `on_boards` to the leaderboards. A tie changes neither."""
    if not result.ties:
        streak = "iif(:won, max(streak, 0) + 1, min(streak, 0) - 1)"
        db.execute(
            f"UPDATE players SET net = net + :net, wins = wins + :wins, streak = {streak},"
            f" best_streak = max(best_streak, {streak}),"
            f" worst_streak = min(worst_streak, {streak}) WHERE id = :player",
            {"net": on_boards.net, "wins": on_boards.wins, "won": result.wins, "player": player_id},
        )


def add_rivalry(db: Db, player_id: int, rival_id: int, result: WinRecord, day: int) -> WinRecord:
    """Count a result against someone, and return the day's wins and net against them."""
    ((wins, net),) = db.execute(
        "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?3, ?6) ON CONFLICT DO UPDATE"
        " SET wins = wins + ?3, losses = losses + ?4, ties = ties + ?5, net = net + ?6,"
        " day = max(day, ?7), day_wins = iif(day < ?7, 0, day_wins) + ?3,"
        " day_net = iif(day < ?7, 0, day_net) + ?6 RETURNING day_wins, day_net",
        (player_id, rival_id, *result, day),
    )
    return WinRecord(wins=wins, net=net)


def rivalry(db: Db, player_id: int, rival_id: int) -> WinRecord:
    sql = (
        "SELECT wins, losses, ties, net FROM rivalries"
        " WHERE player_id = ? AND rival_id = ? AND rival_id <> player_id"
    )
    return WinRecord(*(db.execute(sql, (player_id, rival_id)).fetchone() or ()))


def rivalries(db: Db, player_id: int) -> list[tuple[str, WinRecord]]:
    found = db.execute(
        "SELECT name, rivalries.wins, losses, ties, rivalries.net"
        " FROM rivalries JOIN players ON id = rival_id"
        " WHERE player_id = ? AND rival_id <> player_id",
        (player_id,),
    )
    return [(name, WinRecord(*tally)) for name, *tally in found]


def recent_nets(db: Db, player_id: int, limit: int) -> list[int]:
    """Return what a player's last contests won or lost, oldest first."""
    found = db.execute(
        "SELECT net FROM entrants CROSS JOIN contests ON id = contest_id"
        " WHERE player_id = ? AND (phase = 'finished' OR net) ORDER BY contest_id DESC LIMIT ?",
        (player_id, limit),
    )
    return [net for (net,) in found][::-1]


def erase(db: Db, player_id: int) -> None:
    db.execute("DELETE FROM tallies WHERE player_id = ?", (player_id,))
    db.execute("DELETE FROM rivalries WHERE player_id = ?", (player_id,))
