"""Each server's settings and season, and `facts`, the bot's own key-value store."""

import json
from typing import Any

from data.connection import Db, value
from data.ledger import last_transfer


def settings_json(db: Db, server_id: int) -> str:
    return value(db, "SELECT settings FROM servers WHERE id = ?", server_id) or "{}"


def save_settings(db: Db, server_id: int, changed: dict[str, Any]) -> None:
    db.execute(
        "INSERT INTO servers (id, settings) VALUES (?, ?)"
        " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings",
        (server_id, json.dumps(changed)),
    )


def season(db: Db, server_id: int) -> int:
    return value(db, "SELECT season FROM servers WHERE id = ?", server_id) or 1


def season_start(db: Db, server_id: int) -> int:
    """Return the last transfer before the present season."""
    return value(db, "SELECT season_start FROM servers WHERE id = ?", server_id) or 0


def chips_moved_this_season(db: Db, server_id: int) -> bool:
    """Say whether any chips moved, other than to open, reset or erase a wallet."""
    moved = (
        f"EXISTS (SELECT 1 FROM transfers WHERE {side} = players.id AND transfers.id > ?2"
        " AND reason NOT IN ('start', 'season', 'erasure'))"
        for side in ("source", "target")
    )
    sql = f"SELECT 1 FROM players WHERE server_id = ?1 AND ({' OR '.join(moved)})"
    return bool(value(db, f"{sql} LIMIT 1", server_id, season_start(db, server_id)))


def start_season(db: Db, server_id: int) -> None:
    db.execute(
        "INSERT INTO servers (id, season, season_start) VALUES (?1, 2, ?2)"
        " ON CONFLICT (id) DO UPDATE SET season = season + 1, season_start = ?2",
        (server_id, last_transfer(db)),
    )


def fact(db: Db, name: str) -> str | None:
    found: str | None = value(db, "SELECT value FROM facts WHERE name = ?", name)
    return found


def set_fact(db: Db, name: str, text: str) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, text))


def with_wallets(db: Db) -> list[int]:
    """List the servers, by leaping through the index from each to the next."""
    found, sql = [0], "SELECT min(server_id) FROM players WHERE server_id > ?"
    while server_id := value(db, sql, found[-1]):
        found.append(server_id)
    return found[1:]
