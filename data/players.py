"""People and AIs within one server, and people's wallets."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data import ledger
from data.connection import Db, value


class PlayerRow(NamedTuple):
    """A row of `players`, and its wallet's balance."""

    id: int
    server_id: int
    user_id: int | None
    ai: str | None
    name: str
    daily_day: int
    allowance_day: int
    allowance_used: int
    net: int
    wins: int
    streak: int
    best_streak: int
    worst_streak: int
    balance: int


_BALANCE = "(SELECT balance FROM accounts WHERE accounts.id = players.id)"
_COLUMNS = ", ".join(_BALANCE if name == "balance" else name for name in PlayerRow._fields)


def _all(db: Db, condition: str, *parameters: object) -> list[PlayerRow]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM players WHERE {condition}", parameters)
    return [PlayerRow(*row) for row in rows]


def get(db: Db, player_id: int) -> PlayerRow:
    return _all(db, "id = ?", player_id)[0]


def find(db: Db, server_id: int, who: int | str) -> PlayerRow | None:
    """Find a person by user id, or an AI by name."""
    column = "ai" if isinstance(who, str) else "user_id"
    found = _all(db, f"{column} = ? AND server_id = ?", who, server_id)
    return found[0] if found else None


def identity(db: Db, server_id: int, player_id: int) -> int | str | None:
    """Return a person's user id or an AI's name, as `find` takes it."""
    sql = "SELECT coalesce(user_id, ai) FROM players WHERE id = ? AND server_id = ?"
    found: int | str | None = value(db, sql, player_id, server_id)
    return found


def of_user(db: Db, user_id: int) -> list[PlayerRow]:
    return _all(db, "user_id = ?", user_id)


def last_server(db: Db, user_id: int) -> int | None:
    latest = "(SELECT max(contest_id) FROM entrants WHERE player_id = players.id)"
    sql = f"SELECT server_id FROM players WHERE user_id = ? ORDER BY {latest} DESC"
    found: int | None = value(db, sql, user_id)
    return found


def people_after(db: Db, server_id: int, player_id: int, limit: int) -> list[PlayerRow]:
    condition = "server_id = ? AND id > ? AND +user_id IS NOT NULL ORDER BY id LIMIT ?"
    return _all(db, condition, server_id, player_id, limit)


def add(db: Db, server_id: int, who: int | str, name: str) -> int:
    column = "ai" if isinstance(who, str) else "user_id"
    player_id = ledger.add_account(db, server_id, listed=column == "user_id")
    sql = f"INSERT INTO players (id, server_id, {column}, name) VALUES (?, ?, ?, ?)"
    db.execute(sql, (player_id, server_id, who, name))
    return player_id


def rename(db: Db, player_id: int, name: str) -> None:
    db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player_id))


def set_daily_day(db: Db, player_id: int, day: int) -> None:
    db.execute("UPDATE players SET daily_day = ? WHERE id = ?", (day, player_id))


def set_allowance(db: Db, player_id: int, day: int, used: int) -> None:
    sql = "UPDATE players SET allowance_day = ?, allowance_used = ? WHERE id = ?"
    db.execute(sql, (day, used, player_id))


def anonymise(db: Db, player_id: int, name: str) -> None:
    db.execute(
        "UPDATE players SET user_id = NULL, name = ?, net = 0, wins = 0,"
        " streak = 0, best_streak = 0, worst_streak = 0 WHERE id = ?",
        (name, player_id),
    )
    db.execute("UPDATE accounts SET listed = 0 WHERE id = ?", (player_id,))


def held(db: Db, player_id: int) -> int:
    """Return how many of a player's chips are in stakes, bets and prizes that are still open."""
    return value(db, "SELECT sum(chips) FROM holds WHERE player_id = ?", player_id) or 0


def holds(db: Db, player_id: int) -> list[tuple[int, int]]:
    """Return each open stake, bet and prize of a player's: its contest, and its chips."""
    sql = "SELECT contest_id, chips FROM holds WHERE player_id = ?"
    return db.execute(sql, (player_id,)).fetchall()


def holdings(db: Db, server_id: int, users: Iterable[int] | None = None) -> list[tuple[int, int]]:
    """Return the id and chips of these users or of all, held chips included, richest first."""
    wanted = "IS NOT NULL" if users is None else "IN (SELECT value FROM json_each(:users))"
    index = "players_by_server" if users is None else "players_by_user"
    return db.execute(
        f"""
        WITH held AS MATERIALIZED (SELECT player_id, sum(chips) AS chips FROM holds GROUP BY 1)
        SELECT user_id, balance + coalesce(chips, 0) AS total
        FROM players INDEXED BY {index} JOIN accounts USING (id) LEFT JOIN held ON player_id = id
        WHERE players.server_id = :server AND user_id {wanted} ORDER BY total DESC, user_id
        """,
        {"server": server_id, "users": json.dumps(list(users or ()))},
    ).fetchall()
