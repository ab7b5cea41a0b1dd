"""Accounts, and transfers between them: the only way that chips move."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from data.connection import Db, value
from data.id_floors import next_id

HOUSE = 0
"""The account that chips come from and return to. A wallet's account is its player's id."""

_ADD_ACCOUNT = (
    "INSERT INTO accounts (id, server_id, contest_id, listed)"
    f" VALUES ({next_id('accounts')}, ?, ?, ?)"
)
_ADD_TRANSFER = (
    "INSERT INTO transfers (id, key, source, target, amount, reason, note, at)"
    f" VALUES ({next_id('transfers')}, ?, ?, ?, ?, ?, ?, ?)"
    " ON CONFLICT (key) WHERE key IS NOT NULL DO NOTHING"
)


class Reason(StrEnum):
    """Why chips moved. The values are stored."""

    START = "start"
    DAILY = "daily"
    GIFT = "gift"
    ADMIN = "admin"
    UNDO = "undo"
    IMPORT = "import"
    SEASON = "season"
    ERASURE = "erasure"
    STAKE = "stake"
    PAYOUT = "payout"
    TIE_REFUND = "tie_refund"
    UNUSED_HOLD = "unused_hold"
    CANCELLED = "cancelled"
    BET = "bet"
    POOL_PAYOUT = "pool_payout"
    POOL_REFUND = "pool_refund"
    BUY_IN = "buy_in"
    SPONSORSHIP = "sponsorship"
    PRIZE = "prize"
    HOUSE = "house"


class ConflictingTransfer(Exception):
    """A transfer's key was already used with a different amount, which means a bug."""


def add_account(
    db: Db, server_id: int, *, contest_id: int | None = None, listed: bool = False
) -> int:
    return db.execute(_ADD_ACCOUNT, (server_id, contest_id, listed)).lastrowid or 0


def balance(db: Db, account: int) -> int:
    return int(value(db, "SELECT balance FROM accounts WHERE id = ?", account))


def transfer(
    db: Db,
    reason: Reason,
    source: int,
    target: int,
    amount: int,
    at: float,
    *,
    once: int | str | None = None,
    note: str | None = None,
) -> None:
    """Move chips, the other way if `amount` is negative. An unknown account raises.

    `once` names an occasion, such as a match or a day, on which this may happen only once. The
    very same transfer again then moves nothing, and a different amount raises.
    """
    if amount == 0:
        return
    key = None if once is None else f"{once}:{reason}:{source}:{target}"
    movement = (source, target, amount) if amount > 0 else (target, source, -amount)
    if not db.execute(_ADD_TRANSFER, (key, *movement, reason.value, note, at)).rowcount:
        earlier = db.execute("SELECT source, target, amount FROM transfers WHERE key = ?", (key,))
        if earlier.fetchone() != movement:
            raise ConflictingTransfer(key)


def last_transfer(db: Db) -> int:
    return value(db, "SELECT max(id) FROM transfers") or 0


def movements(db: Db, player_id: int, limit: int, offset: int) -> Iterator[tuple[Any, ...]]:
    """Return a wallet's transfers, newest first: change, reason, note, time, contest, name, id."""
    return db.execute(
        """
        SELECT change, reason, note, at, contest_id, players.name, page.id
        FROM (
            SELECT id, -amount AS change, reason, note, at, target AS other
            FROM transfers WHERE source = :player
            UNION ALL
            SELECT id, amount, reason, note, at, source FROM transfers WHERE target = :player
            ORDER BY id DESC LIMIT :limit OFFSET :offset
        ) AS page JOIN accounts ON accounts.id = other LEFT JOIN players ON players.id = other
        ORDER BY page.id DESC
        """,
        {"player": player_id, "limit": limit, "offset": offset},
    )


def erase_notes(db: Db, player_id: int) -> None:
    db.execute(
        "UPDATE transfers SET note = NULL"
        " WHERE (source = :player OR target = :player) AND note IS NOT NULL",
        {"player": player_id},
    )


def flows(db: Db, server_id: int) -> dict[Reason, int]:
    """Return what the house has put into a server, or taken out of it, for each reason."""
    sql = "SELECT reason, billions, units FROM flows WHERE server_id = ?"
    found = db.execute(sql, (server_id,))
    return {Reason(reason): billions * 10**9 + units for reason, billions, units in found}


def total(db: Db, accounts: str, *parameters: object) -> tuple[int, int]:
    """Count and add up the balances that a FROM clause selects, however large their sum."""
    count, billions, units = db.execute(
        f"SELECT count(*), sum(balance / 1000000000), sum(balance % 1000000000) FROM {accounts}",
        parameters,
    ).fetchone()
    return count, (billions or 0) * 10**9 + (units or 0)


def in_wallets(db: Db, server_id: int) -> tuple[int, int]:
    """Return how many wallets a server has, and the chips in them."""
    return total(
        db, "players JOIN accounts USING (id) WHERE players.server_id = ? AND user_id", server_id
    )


def in_pots(db: Db, server_id: int) -> int:
    pots = "contests JOIN accounts ON accounts.id = pot_id"
    return total(db, f"{pots} WHERE contests.server_id = ? AND ended_at IS NULL", server_id)[1]
