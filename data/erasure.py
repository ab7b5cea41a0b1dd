"""Removing a whole server, and carrying erasures over from one file to another."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from data import id_floors, limits, schema
from data.connection import Db, connect, explain_errors
from data.database import lock_database

_CONTESTS = "(SELECT id FROM contests WHERE server_id = :server)"
_PLAYERS = "(SELECT id FROM players WHERE server_id = :server)"
_ACCOUNTS = "(SELECT id FROM accounts WHERE server_id = :server)"

# The tables that `_BY_COLUMN` can't reach. They go first, while the rows that they join to exist.
_INDIRECT = {
    "seats": f"match_id IN (SELECT id FROM matches WHERE contest_id IN {_CONTESTS})",
    "messages": f"group_id IN {_CONTESTS}",
    "transfers": f"source IN {_ACCOUNTS} OR target IN {_ACCOUNTS}",
    "job_batches": "job_id IN (SELECT id FROM jobs WHERE server_id = :server)",
    "servers": "id = :server",
}
_BY_COLUMN = {
    "contest_id": f"IN {_CONTESTS}",
    "player_id": f"IN {_PLAYERS}",
    "server_id": "= :server",
}


def erase_server(path: Path, server_id: int, now: float) -> None:
    """Delete every row of a server from a file that no bot has open."""
    with explain_errors(path), lock_database(path), closing(connect(path, writable=True)) as db:
        schema.migrate(db, path)
        db.execute("PRAGMA foreign_keys = OFF")  # Checking would scan a table for each row.
        db.execute("BEGIN IMMEDIATE")
        id_floors.retire(db)
        parameters = {"server": server_id}
        db.execute(
            f"UPDATE users SET contest_id = NULL WHERE contest_id IN {_CONTESTS}", parameters
        )
        for table, condition in [*_INDIRECT.items(), *_direct(db)]:
            db.execute(f"DELETE FROM {table} WHERE {condition}", parameters)
        limits.note_erasure(db, limits.server_marker(server_id), now)
        db.commit()


def _direct(db: Db) -> list[tuple[str, str]]:
    """List the tables with a `_BY_COLUMN` column, from the schema so that none is forgotten."""
    sql = (
        "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table' AND columns.name = ? AND tables.name <> 'users'"
    )
    return [
        (table, f"{column} {condition}")
        for column, condition in _BY_COLUMN.items()
        for (table,) in db.execute(sql, (column,)).fetchall()
    ]


class PrivacyRequests(NamedTuple):
    """Breaks and deletions, by hashed id, which a restore must apply again."""

    breaks: dict[str, float]
    erasures: dict[str, float]
    erased_wallets: dict[str, tuple[int, ...]]


def read_requests(paths: list[Path]) -> PrivacyRequests:
    """Merge the requests in these files, keeping the latest for each id. Skip what is damaged."""
    requests = PrivacyRequests({}, {}, {})
    for path in paths:
        for table, found in requests._asdict().items():
            with suppress(sqlite3.Error), closing(connect(path, writable=False)) as db:
                for marker, *values in db.execute(f"SELECT * FROM {table}"):
                    new = values[0] if len(values) == 1 else tuple(values)
                    found[marker] = max(new, found.get(marker, new))
    return requests


def keep_requests(db: Db, requests: PrivacyRequests) -> None:
    db.executemany("INSERT OR REPLACE INTO breaks VALUES (?, ?)", requests.breaks.items())
    db.executemany("INSERT OR REPLACE INTO erasures VALUES (?, ?)", requests.erasures.items())
    wallets = ((marker, *wallet) for marker, wallet in requests.erased_wallets.items())
    db.executemany("INSERT OR REPLACE INTO erased_wallets VALUES (?, ?, ?, ?, ?)", wallets)


def people_to_erase(db: Db, requests: PrivacyRequests) -> set[int]:
    """Return who is in this file although they were erased after it was written."""
    people = db.execute("SELECT id FROM users UNION SELECT user_id FROM players WHERE user_id")
    wallets = db.execute("SELECT server_id, user_id FROM players WHERE user_id").fetchall()
    return {
        user for (user,) in people if _erased_since_backup(db, requests, limits.marker(user))
    } | {
        user
        for server, user in wallets
        if limits.marker(server, user) in requests.erased_wallets
        and not limits.erased_wallet(db, server, user)
    }


def servers_to_erase(db: Db, requests: PrivacyRequests) -> list[int]:
    known = db.execute("SELECT id FROM servers UNION SELECT server_id FROM players").fetchall()
    return [
        server
        for (server,) in known
        if _erased_since_backup(db, requests, limits.server_marker(server))
    ]


def _erased_since_backup(db: Db, requests: PrivacyRequests, marker: str) -> bool:
    return requests.erasures.get(marker, 0) > (limits.erased_at(db, marker) or 0)
