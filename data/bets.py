"""Spectators' bets."""

from typing import NamedTuple

from data.connection import Db


class BetRow(NamedTuple):
    """All that one player has bet on one contest."""

    id: int
    contest_id: int
    player_id: int
    name: str
    entrant: int
    amount: int
    returned: int
    """The part that nobody matched, which went back when betting closed."""
    reserved: int
    """The part that the house matched, which is reserved from the player's allowance."""
    payout: int | None
    """All that the player got back, including `returned`."""
    user_id: int | None

    @property
    def riding(self) -> int:
        return self.amount - self.returned


def _all(db: Db, condition: str, *parameters: object) -> list[BetRow]:
    rows = db.execute(
        "SELECT bets.id, contest_id, player_id, name, entrant, amount, returned, reserved, payout,"
        f" user_id FROM bets JOIN players ON players.id = player_id WHERE {condition}",
        parameters,
    )
    return [BetRow(*row) for row in rows]


def on_contest(db: Db, contest_id: int) -> list[BetRow]:
    return _all(db, "contest_id = ? ORDER BY bets.id", contest_id)


def of_player(db: Db, player_id: int) -> list[BetRow]:
    return _all(db, "player_id = ? ORDER BY bets.id", player_id)


def find(db: Db, contest_id: int, player_id: int) -> BetRow | None:
    return next(iter(_all(db, "contest_id = ? AND player_id = ?", contest_id, player_id)), None)


def add(db: Db, contest_id: int, player_id: int, entrant: int, amount: int) -> None:
    db.execute(
        "INSERT INTO bets (contest_id, player_id, entrant, amount) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (contest_id, player_id) DO UPDATE SET amount = amount + excluded.amount",
        (contest_id, player_id, entrant, amount),
    )


def set_matched(db: Db, bet_id: int, returned: int, reserved: int) -> None:
    sql = "UPDATE bets SET returned = ?, reserved = ? WHERE id = ?"
    db.execute(sql, (returned, reserved, bet_id))


def set_payout(db: Db, bet_id: int, payout: int) -> None:
    db.execute("UPDATE bets SET payout = ? WHERE id = ?", (payout, bet_id))
