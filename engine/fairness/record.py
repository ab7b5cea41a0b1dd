"""The match record: one JSON object that lets anyone check a finished match."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.fairness.shuffle import commitment
from engine.formats.base import Format
from engine.formats.events import HistoryLine
from engine.games.base import Game, Result, chips

Record = dict[str, Any]


class SeatRecord(NamedTuple):
    """What a record says of a seat, beyond its cards."""

    player: str
    stake: int | None = None
    """Only where it differs from the match's, as at a shared table."""
    withheld: int = 0
    """The part of a shared win that the player's allowance did not cover."""
    finished_by: str | None = None
    own_moves: int = 0
    """How many moves were the player's own, where something else finished the hand."""
    entrant: int | None = None


def make_record(
    match_id: int,
    game: Game,
    stake: int,
    secret: bytes,
    salt: str,
    seats: Sequence[SeatRecord],
    result: Result,
) -> Record:
    entries = []
    for hand, halves in zip(result.hands, result.halves, strict=True):
        seat = seats[hand.seat]
        entry = {
            "player": seat.player,
            "seat": hand.seat,
            "cards": list(hand.cards),
            "moves": [move.value for move in hand.moves],
            "net": chips(halves, stake if seat.stake is None else seat.stake) - seat.withheld,
        }
        if seat.stake is not None:
            entry["stake"] = seat.stake
        if seat.withheld:
            entry["withheld"] = seat.withheld
        if seat.finished_by:
            entry |= {"finished_by": str(seat.finished_by), "own_moves": seat.own_moves}
        if seat.entrant is not None:
            entry["entrant"] = seat.entrant
        entries.append(entry)
    record = {
        "id": match_id,
        "rules": game.name,
        "stake": stake,
        "commitment": commitment(secret),
        "secret": secret.hex(),
        "salt": salt,
        "seats": entries,
        "dealer": list(result.dealer),
        "outcome": result.outcome.value,
    }
    if game.version > 1:
        record["version"] = game.version
    if game.shared_table:
        record["shared_table"] = True
    return record


class EntrantRecord(NamedTuple):
    """How an entrant came out of a contest."""

    entrant: int
    player: str
    place: int | None
    net: int
    slot: int
    forfeited: bool = False
    """Whether they gave up a pairing, by leaving or by letting their clock run out."""
    cause: str | None = None
    """Why they were taken out, where it was not by timeouts."""


def make_contest_record(
    contest_id: int,
    format_: Format,
    length: int,
    stake: int,
    prize: int,
    secret: bytes,
    salt: str,
    entrants: Sequence[EntrantRecord],
    matches: Sequence[Record],
    history: Sequence[HistoryLine],
) -> Record:
    """Describe a finished contest of several matches, which are listed in the order dealt."""
    return {
        "id": contest_id,
        "format": format_.name,
        "version": format_.version,
        "length": length,
        "stake": stake,
        "prize": prize,
        "commitment": commitment(secret),
        "secret": secret.hex(),
        "salt": salt,
        "entrants": [entrant._asdict() for entrant in entrants],
        "matches": list(matches),
        "history": [list(entry) for entry in history],
    }
