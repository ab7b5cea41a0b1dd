"""Cards and hands."""

from enum import StrEnum
from typing import NamedTuple

Card = str
"""A rank and a suit, as the match record writes them: `AS`, `10H`."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUE: dict[Card, int] = {card: min(RANKS.index(card[:-1]) + 1, 10) for card in DECK}
"""What each card counts, with an ace as 1."""

BLACKJACK = 21


class Move(StrEnum):
    """What a player can do with a hand."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


def score(cards: tuple[Card, ...]) -> tuple[int, bool]:
    """Return the best total, and whether it counts an ace as 11.

    >>> score(("AH", "3C")), score(("AH", "AS", "10D"))
    ((14, True), (12, False))
    """
    total = 0
    has_ace = False
    for card in cards:
        value = VALUE[card]
        total += value
        if value == 1:
            has_ace = True
    if has_ace and total + 10 <= BLACKJACK:
        return total + 10, True
    return total, False


def is_natural(cards: tuple[Card, ...]) -> bool:
    """Say whether these cards, as dealt, are a blackjack."""
    return len(cards) == 2 and score(cards)[0] == BLACKJACK


class Hand(NamedTuple):
    """One hand of one seat, with the moves made on it."""

    seat: int
    cards: tuple[Card, ...]
    moves: tuple[Move, ...]
    total: int
    soft: bool
    done: bool

    @classmethod
    def of(
        cls, seat: int, cards: tuple[Card, ...], moves: tuple[Move, ...] = (), done: bool = False
    ) -> "Hand":
        """Score the cards. A hand that reaches 21 stands by itself.

        >>> [str(move) for move in Hand.of(0, ("AH", "3C", "7S"), (Move.HIT,)).moves]
        ['hit', 'stand']
        """
        total, soft = score(cards)
        if total == BLACKJACK and not done:
            moves += (Move.STAND,)
        return cls(seat, cards, moves, total, soft, done or total >= BLACKJACK)

    @property
    def decisions(self) -> int:
        """How many of its moves were asked for: all but the stand that 21 makes by itself."""
        return len(self.moves) - (self.total == BLACKJACK and self.moves[-1:] == (Move.STAND,))

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK
