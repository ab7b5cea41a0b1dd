"""The shuffle for many decks at once, for simulations. The bot itself never loads NumPy."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.cards import DECK, Card
from engine.fairness.shuffle import card_numbers, shuffle


def shuffle_all(keys: Sequence[tuple[bytes, str]], decks: int) -> Iterator[tuple[Card, ...]]:
    """Give what `shuffle` gives for each secret and salt."""
    cards = np.array(DECK * decks, dtype=object)
    stream = b"".join([card_numbers(secret, salt, 0, len(cards)) for secret, salt in keys])
    numbers = np.frombuffer(stream, ">u4").reshape(len(keys), len(cards)).astype(np.int64)
    # Each number carries its card's position in its low bits, since `sort` beats `argsort`.
    ranked = np.sort(numbers << 16 | np.arange(len(cards)))
    ties = (np.diff(ranked >> 16) == 0).any(axis=1).tolist()
    for key, has_tie, deck in zip(keys, ties, cards[ranked & 0xFFFF].tolist(), strict=True):
        yield shuffle(*key, decks) if has_tie else tuple(deck)
