"""Checking a match's record from nothing but the record."""

import re
from collections import Counter
from math import inf
from typing import Any

from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.errors import HostError, IllegalMove
from engine.fairness.record import Record, SeatRecord, make_record
from engine.fairness.shuffle import SECRET_BYTES, Shuffle, commitment, shuffle
from engine.games import EVERY_VERSION, GAMES
from engine.games.base import Game, GameState, Result
from engine.games.house import SharedTable

_FIELDS = {
    "id": int,
    "rules": str,
    "stake": int,
    "commitment": str,
    "secret": str,
    "salt": str,
    "seats": list,
    "dealer": list,
    "outcome": str,
}
_SEAT_FIELDS = {"player": str, "cards": list, "moves": list, "net": int}
_TYPE_NAMES = {int: "a whole number", str: "text in quotes", list: "a list", bool: "true or false"}
# More than any sum of amounts. Python refuses to print a number of some thousands of digits.
_LARGEST_NUMBER = 2**128


class WrongRecord(HostError):
    """The first thing that is wrong with a record."""


def verify_match(record: object, shuffle: Shuffle = shuffle) -> Result:
    """Check the commitment, the deck, the moves, the outcome and the chips, in that order."""
    claimed = require_fields(record, _FIELDS, "the record")
    entries = [require_fields(entry, _SEAT_FIELDS, "a seat") for entry in claimed["seats"]]
    game = _game(claimed)
    secret = revealed_secret(claimed)
    seats = len({repr(entry.get("seat")) for entry in entries}) if game.shared_table else game.seats
    if not 0 < seats <= SharedTable.MOST_SEATS:
        raise WrongRecord(f"A table has 1 to {SharedTable.MOST_SEATS} seats.")
    state = game.deal(shuffle(secret, claimed["salt"], game.decks), seats)
    result = game.result(_replay(game, state, entries))
    said = {hand.seat: entry for hand, entry in zip(result.hands, entries, strict=False)}
    stated = [_seat(game, result, seat, said.get(seat, {}), claimed) for seat in range(seats)]
    _compare(
        claimed, make_record(0, game, claimed["stake"], secret, claimed["salt"], stated, result)
    )
    return result


def is_amount(said: object) -> bool:
    return type(said) is int and 0 <= said < 2**63


def revealed_secret(claimed: Record) -> bytes:
    if not is_amount(claimed["stake"]) or not claimed["salt"].isprintable():
        raise WrongRecord("`stake` is negative or too large, or `salt` is not plain text.")
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}", claimed["secret"]):
        raise WrongRecord(f"`secret` is not {2 * SECRET_BYTES} hexadecimal digits.")
    secret = bytes.fromhex(claimed["secret"])
    if commitment(secret) != claimed["commitment"].lower():
        raise WrongRecord("The secret does not match the commitment.")
    return secret


def _game(claimed: Record) -> Game:
    if claimed["rules"] not in GAMES:
        raise WrongRecord(f"`rules` is none of {', '.join(GAMES)}.")
    wanted = claimed["rules"], claimed.get("version", 1), claimed.get("shared_table", False)
    for key, game in EVERY_VERSION.items():
        if key == wanted:
            return game
    raise WrongRecord("`version` names rules that this Upcard doesn't know. Try a newer Upcard.")


def require_fields(claimed: object, fields: dict[str, type], what: str) -> Record:
    if not isinstance(claimed, dict):
        raise WrongRecord(f"Expected a JSON object for {what}.")
    for name, kind in fields.items():
        if type(claimed.get(name)) is not kind:
            raise WrongRecord(f"`{name}` in {what} is missing, or is not {_TYPE_NAMES[kind]}.")
        if kind is int and abs(claimed[name]) > _LARGEST_NUMBER:
            raise WrongRecord(f"`{name}` in {what} is too large.")
    return claimed


def _replay(game: Game, state: GameState, seats: list[Record]) -> GameState:
    """Make each hand's recorded moves for as long as the rules ask that hand for one."""
    made: Counter[int] = Counter()
    while not state.over:
        index, hand = next(pair for pair in enumerate(state.hands) if not pair[1].done)
        if index >= len(seats):
            raise WrongRecord(f"Hand {index + 1} is missing from `seats`.")
        cards, moves = seats[index]["cards"], seats[index]["moves"]
        if Move.SPLIT not in moves[len(hand.moves) :]:
            expect(f"Hand {index + 1}'s cards", cards[: len(hand.cards)], list(hand.cards))
        if len(moves) <= len(hand.moves):
            raise WrongRecord(f"Hand {index + 1}'s moves stop before the hand is finished.")
        move, sight = moves[len(hand.moves)], game.sight(state, hand.seat)
        try:
            state = game.play(state, hand.seat, Move(move))
        except (IllegalMove, ValueError):
            raise WrongRecord(
                f"Hand {index + 1}: {move!r:.40} is not a legal move there."
            ) from None
        if sight and made[hand.seat] >= _moves_before_timeout(seats[index]):
            expect(f"Hand {index + 1}'s timeout", move, FinishedBy.TIMEOUT.strategy(sight).value)
        made[hand.seat] += 1
    for hand, entry in zip(state.hands, seats, strict=False):
        if made[hand.seat] <= _moves_before_timeout(entry) < inf:
            raise WrongRecord(f"Seat {hand.seat} is said to time out, with no move left to make.")
    return state


def _moves_before_timeout(entry: Record) -> float:
    if entry.get("finished_by") != FinishedBy.TIMEOUT:
        return inf
    if not is_amount(entry.get("own_moves")):
        raise WrongRecord("`own_moves` in a seat that timed out is missing, or is not a count.")
    return int(entry["own_moves"])


def _seat(game: Game, result: Result, seat: int, entry: Record, claimed: Record) -> SeatRecord:
    """Trust the record for a seat's stake and withheld chips, within what the rules allow."""
    stake, withheld = entry.get("stake"), entry.get("withheld")
    if not (game.shared_table and is_amount(stake)):
        stake = None
    most = result.cappable(seat, claimed["stake"])
    return SeatRecord("", stake, withheld if type(withheld) is int and 0 <= withheld <= most else 0)


def _compare(claimed: Record, actual: Record) -> None:
    expect("The number of hands", len(claimed["seats"]), len(actual["seats"]))
    pairs = list(enumerate(zip(claimed["seats"], actual["seats"], strict=True), 1))
    for number, (said, dealt) in pairs:
        expect(f"Hand {number}'s seat", said.get("seat", dealt["seat"]), dealt["seat"])
        expect(f"Hand {number}'s cards", said["cards"], dealt["cards"])
        expect(f"Hand {number}'s moves", said["moves"], dealt["moves"])
    expect("The dealer's cards", claimed["dealer"], actual["dealer"])
    expect("The outcome", claimed["outcome"], actual["outcome"])
    for number, (said, dealt) in pairs:
        expect(f"Hand {number}'s net", said["net"], dealt["net"])
        expect(f"Hand {number}'s withheld chips", said.get("withheld", 0), dealt.get("withheld", 0))


def expect(what: str, said: Any, actual: Any) -> None:  # noqa: ANN401 - any JSON value
    if said != actual:
        raise WrongRecord(f"{what}: the record says {said!r:.80}, but the replay gives {actual!r}.")
