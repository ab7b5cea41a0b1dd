"""Tracing a wallet's chips: one transfer, or whom its transfers were with."""

from typing import NamedTuple

from data.connection import Db
from engine.games import GAMES

_BANKED = ", ".join(repr(name) for name, game in GAMES.items() if game.banked)


class Transfer(NamedTuple):
    """A movement of chips, from one account to another."""

    source: int
    target: int
    amount: int
    reason: str


def find_transfer(db: Db, server_id: int, transfer_id: int) -> Transfer | None:
    row = db.execute(
        "SELECT source, target, amount, reason FROM transfers"
        " JOIN accounts ON accounts.id = max(source, target)"
        " WHERE transfers.id = ? AND server_id = ?",
        (transfer_id, server_id),
    ).fetchone()
    return Transfer(*row) if row else None


def imported_since(db: Db, player_id: int, transfer_id: int) -> bool:
    sql = """
        SELECT 1 FROM transfers WHERE source = ?1 AND id > ?2 AND reason = 'import'
        UNION ALL SELECT 1 FROM transfers WHERE target = ?1 AND id > ?2 AND reason = 'import'
    """
    return db.execute(sql, (player_id, transfer_id)).fetchone() is not None


class Counterparty(NamedTuple):
    """What a wallet got, net, from a person, from a pool or tournament, or else from the house."""

    net: int
    user_id: int | None
    name: str | None
    contest_id: int | None


def of_wallet(db: Db, player_id: int, limit: int, after: int | None = None) -> list[Counterparty]:
    """Add up a wallet's latest transfers, or those after the id `after`, largest sum first."""
    rows = db.execute(
        f"""
        WITH chosen AS (
            SELECT id, -amount AS change, target AS other FROM transfers
            WHERE source = :player AND id > :after
            UNION ALL
            SELECT id, amount, source FROM transfers WHERE target = :player AND id > :after
            ORDER BY id {"DESC" if after is None else "ASC"} LIMIT :limit
        ), by_account AS MATERIALIZED (
            SELECT other, chips, contest_id, tournament OR (
                has_pool AND EXISTS (
                    SELECT 1 FROM bets WHERE contest_id = contests.id AND player_id = :player)
            ) AS many, rules
            FROM (SELECT other, sum(change) AS chips FROM chosen GROUP BY other HAVING chips)
            JOIN accounts ON accounts.id = other LEFT JOIN contests ON contests.id = contest_id
            WHERE contest_id IS NULL OR ended_at IS NOT NULL
        ), by_party AS MATERIALIZED (
            SELECT chips, iif(many, contest_id, NULL) AS crowd, CASE
                WHEN contest_id IS NULL THEN nullif(other, 0)
                WHEN NOT many AND rules NOT IN ({_BANKED}) THEN (
                    SELECT player_id FROM entrants JOIN players ON players.id = player_id
                    WHERE entrants.contest_id = by_account.contest_id AND ai IS NULL
                        AND iif(chips > 0, entrants.net < 0, entrants.net > 0))
                END AS person
            FROM by_account
        )
        SELECT sum(chips) AS total, user_id, name, crowd
        FROM by_party LEFT JOIN players ON players.id = person
        GROUP BY person, crowd HAVING total ORDER BY abs(total) DESC, person
        """,
        {"player": player_id, "after": after or 0, "limit": limit},
    )
    return [Counterparty(*row) for row in rows]
