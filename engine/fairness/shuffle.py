"""The deck as a function of a secret and a salt, so that anyone can check it afterwards."""

from collections.abc import Callable
from hashlib import sha256, shake_256
from operator import itemgetter
from struct import unpack

from engine.cards import DECK, Card

SECRET_BYTES = 32

Shuffle = Callable[[bytes, str, int], tuple[Card, ...]]


def commitment(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def card_numbers(secret: bytes, salt: str, attempt: int, cards: int) -> bytes:
    """Return four bytes for each card."""
    return shake_256(f"{secret.hex()}:{salt}:{attempt}".encode()).digest(4 * cards)


def shuffle(secret: bytes, salt: str, decks: int) -> tuple[Card, ...]:
    """Give every card a pseudo-random number, and sort the cards by their numbers.

    >>> shuffle(bytes(32), "1", 1)[:4]
    ('9D', '7C', '8D', 'KH')
    """
    cards = DECK * decks
    attempt = 0
    while True:
        numbers = unpack(f">{len(cards)}I", card_numbers(secret, salt, attempt, len(cards)))
        numbered = dict(zip(numbers, cards, strict=True))
        # Breaking a tie between numbers would favour one order, so a tie draws them all again.
        if len(numbered) == len(cards):
            return tuple(itemgetter(*sorted(numbers))(numbered))
        attempt += 1
