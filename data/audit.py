"""Queries that each find the rows on which the ledger and the rest of the database disagree."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from data.connection import Db


def _sum(side: str, account: str, other: str = "") -> str:
    return f"(SELECT coalesce(sum(amount), 0) FROM transfers WHERE {side} = {account} {other})"


def _net_from_pot(reasons: str) -> str:
    # The unary plus makes SQLite search the pot's few transfers, not the wallet's many.
    return (
        f"{_sum('source', 'pot_id', f'AND +target = player_id AND {reasons}')}"
        f" - {_sum('target', 'pot_id', f'AND +source = player_id AND {reasons}')}"
    )


_NOT_SPONSORSHIP = "reason <> 'sponsorship'"

CHECKS = {
    "account {} (server {}) holds {}, but its transfers add up to {}": f"""
        SELECT id, server_id, balance,
            {_sum("target", "accounts.id")} - {_sum("source", "accounts.id")} AS expected
        FROM accounts WHERE id <> 0 AND balance <> expected""",
    "contest {} has {} in its pot, but its stakes, bets and prize come to {}": """
        SELECT contests.id, balance, iif(ended_at IS NULL, prize + (
            SELECT coalesce(sum(held + backed), 0) FROM entrants WHERE contest_id = contests.id
        ), 0) AS expected
        FROM contests JOIN accounts ON accounts.id = pot_id WHERE balance <> expected""",
    "contest {} gives entrant {} a net of {}, but its transfers come to {}": f"""
        SELECT contests.id, number, net - held AS stated, {_net_from_pot(_NOT_SPONSORSHIP)} AS moved
        FROM contests JOIN entrants ON contest_id = contests.id
        WHERE stated <> moved AND (SELECT ai FROM players WHERE id = player_id) IS NULL""",
    "contest {} gives bet {} a net of {}, but its transfers come to {}": f"""
        SELECT contests.id, bets.id, coalesce(payout, returned) - amount AS stated,
            {_net_from_pot(_NOT_SPONSORSHIP)} AS moved
        FROM bets JOIN contests ON contest_id = contests.id WHERE stated <> moved""",
    "contest {} took {} in bets on both sides, but paid out {}": """
        SELECT contests.id, sum(amount) AS taken, sum(payout) AS paid
        FROM bets JOIN contests ON contest_id = contests.id WHERE ended_at IS NOT NULL
        GROUP BY contests.id HAVING count(DISTINCT entrant) > 1 AND paid IS NOT taken
            AND abs(paid - taken) IS NOT sum(reserved)""",
    "tournament {} took {} in buy-ins and its prize, but paid out {} more": """
        SELECT id, prize + sum(contests.stake), sum(net) - prize AS extra
        FROM contests JOIN entrants ON contest_id = id
        WHERE tournament AND phase = 'finished'
        GROUP BY id HAVING extra <> 0""",
    "contest {} gives entrant {} a net of {}, but its matches come to {}": """
        SELECT id, number, net, (
            SELECT coalesce(sum(seats.net), 0) FROM seats
            WHERE entrant = entrants.number AND match_id IN (
                SELECT contests.id UNION ALL
                SELECT id FROM matches WHERE contest_id = contests.id AND id <> contest_id)
        ) AS expected
        FROM contests JOIN entrants ON contest_id = id
        WHERE match_stakes AND net <> expected""",
    "transfer {} moves {} from account {} to account {}, and one of them does not exist": """
        SELECT id, amount, source, target FROM transfers
        WHERE source NOT IN (SELECT id FROM accounts) OR target NOT IN (SELECT id FROM accounts)""",
}


def disagreements(db: Db, wording: str, most: int) -> list[str]:
    return [wording.format(*row) for row in db.execute(f"{CHECKS[wording]} LIMIT ?", (most,))]


def server_ids(db: Db) -> list[int]:
    sql = "SELECT server_id FROM flows UNION SELECT server_id FROM players"
    return [server_id for (server_id,) in db.execute(sql)]


def sizes(db: Db) -> tuple[int, int, int]:
    """Count the wallets, the finished matches and the transfers."""
    wallets, matches, transfers = db.execute(
        "SELECT (SELECT count(*) FROM players WHERE ai IS NULL),"
        " (SELECT count(outcome) FROM matches), (SELECT count(*) FROM transfers)"
    ).fetchone()
    return wallets, matches, transfers


def every_nth_match(db: Db, step: int) -> list[int]:
    ids = db.execute("SELECT id FROM matches ORDER BY id")
    return [match_id for (match_id,) in islice(ids, step - 1, None, step)]


class StoredSeat(NamedTuple):
    """One seat of a finished match, with all that is needed to replay the match."""

    match_id: int
    contest_id: int
    number: int
    format: str
    rules: str
    version: int
    secret: bytes
    salt: str
    outcome: str
    moves: str
    stake: int
    net: int | None


def finished_seats(db: Db, after: int, through: int) -> Iterator[StoredSeat]:
    """Yield each seat of the finished matches in this range of ids."""
    return map(
        StoredSeat._make,
        db.execute(
            "SELECT matches.id, contest_id, matches.number, format, rules, matches.version,"
            " secret, matches.salt, outcome, moves, seats.stake, net"
            " FROM matches JOIN contests ON contests.id = contest_id"
            " JOIN seats ON match_id = matches.id"
            " WHERE matches.id > ? AND matches.id <= ? AND outcome IS NOT NULL"
            " ORDER BY matches.id, seats.number",
            (after, through),
        ),
    )
