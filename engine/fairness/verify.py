"""Checking a match record from nothing but the record."""

import re
from typing import Any

from engine.cards import Move
from engine.errors import IllegalMove, Refusal
from engine.fairness.record import Record, make_record
from engine.fairness.shuffle import SECRET_BYTES, Shuffle, commitment, shuffle
from engine.games import EVERY_VERSION, GAMES
from engine.games.base import Game, GameState, Outcome, Result, chips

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
_TYPE_NAMES = {int: "a whole number", str: "text in quotes", list: "a list"}


class WrongRecord(Refusal):
    """The first thing that is wrong with a record."""


def verify(record: object, shuffle: Shuffle = shuffle) -> None:
    """Check the commitment, the deck, the moves, the outcome and the chips, in that order."""
    claimed = _shaped(record, _FIELDS, "the record")
    seats = [_shaped(seat, _SEAT_FIELDS, "a seat") for seat in claimed["seats"]]
    game = EVERY_VERSION.get((claimed["rules"], 2 if claimed.get("version") == 2 else 1, False))
    if game is None:
        raise WrongRecord(f"`rules` is none of {', '.join(GAMES)}.")
    if claimed["stake"] < 0 or not claimed["salt"].isprintable():
        raise WrongRecord("`stake` is negative, or `salt` is not plain text.")
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}", claimed["secret"]):
        raise WrongRecord(f"`secret` is not {2 * SECRET_BYTES} hexadecimal digits.")
    secret = bytes.fromhex(claimed["secret"])
    if commitment(secret) != claimed["commitment"].lower():
        raise WrongRecord("The secret does not match the commitment.")
    state = game.deal(shuffle(secret, claimed["salt"], game.decks))
    result = game.result(_replay(game, state, seats))
    withheld = _withheld(game, result, seats, claimed["stake"])
    actual = make_record(
        0, game, claimed["stake"], secret, claimed["salt"], ("", ""), result, withheld
    )
    _compare(claimed, actual)


def _shaped(claimed: object, fields: dict[str, type], what: str) -> Record:
    if not isinstance(claimed, dict):
        raise WrongRecord(f"Expected a JSON object for {what}.")
    for name, kind in fields.items():
        if type(claimed.get(name)) is not kind:
            raise WrongRecord(f"`{name}` in {what} is missing, or is not {_TYPE_NAMES[kind]}.")
    return claimed


def _replay(game: Game, state: GameState, seats: list[Record]) -> GameState:
    """Make each hand's recorded moves for as long as the rules ask that hand for one."""
    while not state.over:
        index, hand = next(pair for pair in enumerate(state.hands) if not pair[1].done)
        if index >= len(seats):
            raise WrongRecord(f"Hand {index + 1} is missing from `seats`.")
        cards, moves = seats[index]["cards"], seats[index]["moves"]
        if Move.SPLIT not in moves[len(hand.moves) :]:
            _expect(f"Hand {index + 1}'s cards", cards[: len(hand.cards)], list(hand.cards))
        if len(moves) <= len(hand.moves):
            raise WrongRecord(f"Hand {index + 1}'s moves stop before the hand is finished.")
        try:
            state = game.play(state, hand.seat, Move(moves[len(hand.moves)]))
        except (IllegalMove, ValueError):
            move = moves[len(hand.moves)]
            raise WrongRecord(
                f"Hand {index + 1}: {move!r:.40} is not a legal move there."
            ) from None
    return state


def _withheld(game: Game, result: Result, seats: list[Record], stake: int) -> list[int]:
    """Return what each seat says that its allowance held back, where the rules let it."""
    withheld = [0, 0]
    if game.seats > 1 and result.outcome is Outcome.DEALER_BUST:
        for hand, halves, seat in zip(result.hands, result.halves, seats, strict=False):
            amount = seat.get("withheld", 0)
            if type(amount) is int and 0 <= amount <= chips(halves, stake):
                withheld[hand.seat] = amount
    return withheld


def _compare(claimed: Record, actual: Record) -> None:
    _expect("The number of hands", len(claimed["seats"]), len(actual["seats"]))
    pairs = list(enumerate(zip(claimed["seats"], actual["seats"], strict=True), 1))
    for number, (said, dealt) in pairs:
        _expect(f"Hand {number}'s seat", said.get("seat", dealt["seat"]), dealt["seat"])
        _expect(f"Hand {number}'s cards", said["cards"], dealt["cards"])
        _expect(f"Hand {number}'s moves", said["moves"], dealt["moves"])
    _expect("The dealer's cards", claimed["dealer"], actual["dealer"])
    _expect("The outcome", claimed["outcome"], actual["outcome"])
    for number, (said, dealt) in pairs:
        _expect(f"Hand {number}'s net", said["net"], dealt["net"])
        _expect(
            f"Hand {number}'s withheld chips", said.get("withheld", 0), dealt.get("withheld", 0)
        )


def _expect(what: str, said: Any, actual: Any) -> None:  # noqa: ANN401 - any JSON value
    if said != actual:
        raise WrongRecord(f"{what}: the record says {said!r:.80}, but the replay gives {actual!r}.")
