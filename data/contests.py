"""Contests, and the events of their histories."""

from dataclasses import dataclass, fields
from enum import StrEnum

from data import ledger, rows
from data.connection import Db, value
from data.id_floors import next_id
from engine.formats.events import HistoryLine


class Phase(StrEnum):
    """How far a contest has come. The values are stored."""

    OFFERED = "offered"
    """A challenge that awaits its answer, or a tournament's lobby."""
    BETTING = "betting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class CheckIn(StrEnum):
    """Which check-in a lobby is in. The values are stored."""

    EARLY = "early"
    SPENT = "spent"
    """No check-in is under way, and the early one has been used."""
    FINAL = "final"


@dataclass(slots=True, repr=False)  # A repr would put the secret in logs.
class ContestRow:
    """A row of `contests`."""

    id: int
    server_id: int
    channel_id: int | None
    parent_id: int | None
    format: str
    rules: str
    stake: int
    secret: bytes
    pot_id: int = 0
    group_id: int = 0
    previous_id: int | None = None
    round_number: int = 1
    length: int = 1
    """A series' best-of, or an arena's minutes."""
    has_pool: bool = False
    private: bool = False
    language: str = "en"
    """The server's language on Discord. Its language setting in the bot overrides this."""
    organiser_id: int | None = None
    prize: int = 0
    sponsored: bool = False
    phase: str = Phase.OFFERED
    salt: str | None = None
    max_bet: int = 0
    allowance: int = 0
    day: int = 0
    """The day whose allowance its winnings count against."""
    turn_seconds: float = 0
    dealt: int = 0
    expired: bool = False
    """Whether its format's countdown has run out."""
    invited: int | None = None
    cancellation: str | None = None
    voided_by: int | None = None
    void_reason: str | None = None
    ended_at: float | None = None
    version: int = 1
    """The version of its format's rules."""
    starters: int = 0
    """How many entrants began it, which fixes the pot's shares."""
    rounds: int = 0
    winding_up: bool = False
    check_in: str | None = None
    tournament: bool = False
    match_stakes: bool = True
    """This and `tournament` are copied from the format, so that queries can filter by them."""
    started_at: float = 0
    one_message: bool = False
    """Whether its result is shown in its first message, and not posted as a new one."""
    plan_id: int | None = None
    role_id: int = 0
    """The role that is told when a planned tournament's lobby opens."""


_COLUMNS = [field.name for field in fields(ContestRow)]

_add = rows.insert("contests", _COLUMNS)
save = rows.update("contests", _COLUMNS[_COLUMNS.index("phase") :], ["id"])


_NEXT_NUMBER = f"SELECT {next_id('contests')}"


def next_number(db: Db) -> int:
    """Return the number for a new contest, or for a match that is one of several."""
    return int(value(db, _NEXT_NUMBER))


def add(db: Db, contest: ContestRow) -> None:
    """Store a new contest, and give it its number and its pot."""
    contest.id = next_number(db)
    contest.group_id = contest.group_id or contest.id
    contest.pot_id = ledger.add_account(db, contest.server_id, contest_id=contest.id)
    _add(db, contest)


def find(db: Db, contest_id: int) -> ContestRow | None:
    row = db.execute("SELECT * FROM contests WHERE id = ?", (contest_id,)).fetchone()
    return ContestRow(*row) if row else None


def add_event(db: Db, contest_id: int, entry: HistoryLine) -> None:
    db.execute(
        "INSERT INTO contest_events SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4"
        " FROM contest_events WHERE contest_id = ?1",
        (contest_id, *entry),
    )


def history(db: Db, contest_id: int) -> list[HistoryLine]:
    sql = "SELECT event, subject, at FROM contest_events WHERE contest_id = ? ORDER BY number"
    return [HistoryLine(*row) for row in db.execute(sql, (contest_id,))]


def finished_between(db: Db, after: int, through: int) -> list[int]:
    """Return the finished contests in this range of ids, except those of a single match."""
    return _ids(
        db,
        "SELECT id FROM contests WHERE id > ? AND id <= ? AND phase = 'finished'"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE matches.id = contests.id)",
        after,
        through,
    )


def _ids(db: Db, sql: str, *parameters: object) -> list[int]:
    return [contest_id for (contest_id,) in db.execute(sql, parameters)]


def next_round(db: Db, contest_id: int) -> int | None:
    sql = "SELECT id FROM contests WHERE previous_id = ? AND phase <> 'cancelled'"
    return next(iter(_ids(db, sql, contest_id)), None)


def latest_offer(db: Db, contest_id: int) -> int | None:
    """Return the last round that was proposed to follow this one, whatever became of it."""
    offer_id: int | None = value(
        db, "SELECT max(id) FROM contests WHERE previous_id = ?", contest_id
    )
    return offer_id


def all_open(db: Db) -> list[int]:
    sql = "SELECT id FROM contests INDEXED BY contests_open WHERE ended_at IS NULL ORDER BY id"
    return _ids(db, sql)


def servers_with_open(db: Db) -> list[int]:
    sql = "SELECT DISTINCT server_id FROM contests INDEXED BY contests_open WHERE ended_at IS NULL"
    return _ids(db, sql)


def count_live_matches(db: Db) -> int:
    sql = (
        "SELECT count(DISTINCT match_id) FROM contests INDEXED BY contests_open"
        " CROSS JOIN entrants ON contest_id = contests.id WHERE ended_at IS NULL AND playing"
    )
    return int(value(db, sql))


def lobbies(db: Db) -> list[int]:
    """Return the contests that an organiser has opened, and that have yet to start."""
    return _ids(
        db,
        "SELECT id FROM contests INDEXED BY contests_open"
        " WHERE ended_at IS NULL AND phase = 'offered' AND organiser_id IS NOT NULL",
    )


def open_in(
    db: Db,
    server_id: int,
    *,
    channel_id: int | None = None,
    phase: Phase | None = None,
    format_: str | None = None,
) -> list[int]:
    in_channel = "" if channel_id is None else f"AND channel_id = {channel_id:d}"
    return _ids(
        db,
        "SELECT id FROM contests INDEXED BY contests_open WHERE server_id = ? AND ended_at IS NULL"
        f" {in_channel} AND phase = coalesce(?, phase) AND format = coalesce(?, format)",
        server_id,
        phase,
        format_,
    )


def exhibition_in(db: Db, server_id: int, channel_id: int | None) -> bool:
    sql = """
        SELECT 1 FROM contests WHERE server_id = ? AND channel_id = ? AND ended_at IS NULL
        AND has_pool AND NOT stake
    """
    return bool(value(db, sql, server_id, channel_id))


def inviting(db: Db, user_id: int) -> list[int]:
    return _ids(db, "SELECT id FROM contests WHERE invited = ? AND ended_at IS NULL", user_id)


def open_with(db: Db, player_id: int, server_id: int) -> list[int]:
    """Return the open contests that a player has entered or organises."""
    return _ids(
        db,
        "SELECT id FROM contests INDEXED BY contests_open WHERE server_id = ?2 AND ended_at IS NULL"
        " AND (organiser_id = ?1 OR EXISTS"
        " (SELECT 1 FROM entrants WHERE player_id = ?1 AND contest_id = contests.id))",
        player_id,
        server_id,
    )


def tournament_entrants(db: Db) -> list[tuple[int, int]]:
    """Return the server and user id of each entrant of a tournament in its check-in or in play."""
    return db.execute(
        "SELECT contests.server_id, user_id FROM contests INDEXED BY contests_open"
        " CROSS JOIN entrants ON contest_id = contests.id"
        " CROSS JOIN players ON players.id = player_id"
        " WHERE ended_at IS NULL AND tournament AND user_id IS NOT NULL"
        " AND (phase = ? OR check_in IN (?, ?))",
        (Phase.PLAYING, CheckIn.EARLY, CheckIn.FINAL),
    ).fetchall()


def finished_by(db: Db, player_id: int, limit: int = -1, offset: int = 0) -> list[int]:
    """Return the contests in which a player has a result, newest first."""
    return _ids(
        db,
        "SELECT id FROM entrants CROSS JOIN contests ON id = contest_id"
        " WHERE player_id = ?"
        " AND (phase = 'finished' OR phase = 'cancelled' AND match_stakes AND played)"
        " ORDER BY contest_id DESC LIMIT ? OFFSET ?",
        player_id,
        limit,
        offset,
    )


def entered_by(db: Db, player_id: int) -> list[int]:
    return _ids(
        db, "SELECT contest_id FROM entrants WHERE player_id = ? ORDER BY 1 DESC", player_id
    )


def forget_person(db: Db, user_id: int) -> None:
    db.execute("UPDATE contests SET invited = NULL WHERE invited = ?", (user_id,))
