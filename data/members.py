"""A person's state in a server: blocks, departures, winners' roles and daily transfer totals.

Blocks and daily totals still apply after an erasure, so they are keyed by a hashed id.
"""

from dataclasses import astuple, dataclass
from typing import NamedTuple

from data.connection import Db, value
from data.limits import marker


def blocked_until(db: Db, server_id: int, user_id: int) -> float:
    return value(db, "SELECT until FROM blocks WHERE marker = ?", marker(server_id, user_id)) or 0.0


def set_block(db: Db, server_id: int, user_id: int, until: float) -> None:
    sql = "INSERT OR REPLACE INTO blocks VALUES (?, ?, ?)"
    db.execute(sql, (marker(server_id, user_id), server_id, until))


def servers_with_blocks(db: Db) -> list[int]:
    return [server_id for (server_id,) in db.execute("SELECT DISTINCT server_id FROM blocks")]


@dataclass(slots=True)
class DailyTransfers:
    """The chips that moved between one person and others on one day."""

    day: int
    passed: int = 0
    """The net chips passed to others. It is counted for new accounts only."""
    received: int = 0
    """The chips received as gifts."""
    gave_at: float = 0


def daily_transfers(db: Db, server_id: int, user_id: int, day: int) -> DailyTransfers:
    # `day >= ?`, so that setting the system clock back doesn't reset the limits.
    sql = "SELECT day, passed, received, gave_at FROM traffic WHERE marker = ? AND day >= ?"
    return DailyTransfers(
        *(db.execute(sql, (marker(server_id, user_id), day)).fetchone() or (day,))
    )


def save_daily_transfers(db: Db, server_id: int, user_id: int, counted: DailyTransfers) -> None:
    sql = "INSERT OR REPLACE INTO traffic VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(sql, (marker(server_id, user_id), server_id, *astuple(counted)))


class Listing(NamedTuple):
    """A person's name on the leaderboards, and whether they have left the server."""

    player_id: int
    name: str
    departed: bool


def listing(db: Db, server_id: int, user_id: int) -> Listing | None:
    row = db.execute(
        "SELECT id, name, EXISTS (SELECT 1 FROM departures"
        " WHERE departures.server_id = ?1 AND player_id = id)"
        " FROM players WHERE server_id = ?1 AND user_id = ?2",
        (server_id, user_id),
    ).fetchone()
    return Listing(*row) if row else None


def set_departed(db: Db, server_id: int, player_id: int, departed: bool) -> None:
    adding = "INSERT OR IGNORE INTO departures VALUES (?, ?)"
    removing = "DELETE FROM departures WHERE server_id = ? AND player_id = ?"
    db.execute(adding if departed else removing, (server_id, player_id))


class RoleHolder(NamedTuple):
    """Someone who has been given a winner's role."""

    role_id: int
    user_id: int
    keeps: bool
    """False while the role has yet to be taken back."""


def holders(db: Db, server_id: int) -> list[RoleHolder]:
    sql = "SELECT role_id, user_id, keeps FROM role_holders WHERE server_id = ? ORDER BY keeps"
    return [RoleHolder(*row) for row in db.execute(sql, (server_id,))]


def roles_held(db: Db, user_id: int) -> list[tuple[int, int]]:
    """Return each server and role."""
    sql = "SELECT server_id, role_id FROM role_holders WHERE user_id = ?"
    return db.execute(sql, (user_id,)).fetchall()


def save_holder(db: Db, server_id: int, holder: RoleHolder) -> None:
    db.execute("INSERT OR REPLACE INTO role_holders VALUES (?, ?, ?, ?)", (server_id, *holder))


def remove_holder(db: Db, server_id: int, holder: RoleHolder) -> None:
    db.execute(
        "DELETE FROM role_holders WHERE (server_id, role_id, user_id, keeps) = (?, ?, ?, ?)",
        (server_id, *holder),
    )
