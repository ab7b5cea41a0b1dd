"""How the dealer's hand ends, worked out exactly for many decks at once."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.ai.hands import UPCARDS, Cards, with_card
from engine.cards import Card, score
from engine.games.base import DEALER_STANDS_ON

Floats = NDArray[np.float64]


def over_dealer_hands(
    upcard: Card, decks: Floats, worth: Callable[[Cards], Floats | float]
) -> Floats:
    """Return, for each deck, the mean worth of the hand on which the dealer ends.

    A deck is a row that counts the cards left of each value, with the hole card still among them.
    """
    left, in_all = dict(zip(UPCARDS, decks.T.copy(), strict=True)), decks.sum(axis=1)

    @cache
    def mean(drawn: Cards) -> Floats | float:
        if score((upcard, *drawn))[0] >= DEALER_STANDS_ON:
            return worth((upcard, *drawn))
        # A count below zero is harmless: the draw that led to it had probability 0.
        draws = ((left[card] - drawn.count(card)) * mean(with_card(drawn, card)) for card in left)
        after_a_draw: Floats = sum(draws) / (in_all - len(drawn))
        return after_a_draw

    means = np.asarray(mean(()))
    mean.cache_clear()  # It refers to itself, so its arrays would outlive the call.
    return means
