"""The match record: one JSON object that lets anyone check a finished match."""

from collections.abc import Sequence
from typing import Any

from engine.fairness.shuffle import commitment
from engine.games.base import Game, Result, chips

Record = dict[str, Any]


def make_record(
    match_id: int,
    game: Game,
    stake: int,
    secret: bytes,
    salt: str,
    players: Sequence[str],
    result: Result,
    withheld: Sequence[int] = (0, 0),
) -> Record:
    """Describe a finished match. `players` and `withheld` are by seat.

    `withheld` is the part of a shared win that the player's allowance did not cover.
    """
    seats = []
    for hand, halves in zip(result.hands, result.halves, strict=True):
        seat = {
            "player": players[hand.seat],
            "seat": hand.seat,
            "cards": list(hand.cards),
            "moves": [move.value for move in hand.moves],
            "net": chips(halves, stake) - withheld[hand.seat],
        }
        seats.append(seat | {"withheld": withheld[hand.seat]} if withheld[hand.seat] else seat)
    return {
        "id": match_id,
        "rules": game.name,
        **({"version": game.version} if game.version > 1 else {}),
        "stake": stake,
        "commitment": commitment(secret),
        "secret": secret.hex(),
        "salt": salt,
        "seats": seats,
        "dealer": list(result.dealer),
        "outcome": result.outcome.value,
    }
