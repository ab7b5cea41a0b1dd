"""The house game, solved exactly for every hand that six decks allow."""

from collections.abc import Callable
from functools import cache

import numpy as np

from engine.ai.hands import (
    UPCARDS,
    Cards,
    deck_without,
    house_moves,
    is_decision,
    live_hands,
    starting_hands,
    with_card,
)
from engine.ai.lookup import NATURAL_VALUE, SURRENDER_VALUE
from engine.ai.solver.dealer import Floats, over_dealer_hands
from engine.cards import BLACKJACK, VALUE, Card, Hand, Move, is_natural, score
from engine.games import HOUSE
from engine.games.base import HIT_OR_STAND, Sight, Strategy

_AFTER_A_SPLIT = (*HIT_OR_STAND, Move.DOUBLE)


class Shoe:
    """What each move wins against one upcard, in stakes, given that the dealer has no natural.

    Later moves are the strategy's or, with none, the best. A split hand is played as an unsplit
    one would be, and draws from a shoe that lacks the pair's other card.
    """

    def __init__(
        self, upcard: Card, strategy: Strategy | None = None, split_from: Card | None = None
    ) -> None:
        self._upcard = upcard
        self._strategy = strategy
        gone = (upcard, split_from) if split_from else (upcard,)
        self._deck = deck_without(*gone, decks=HOUSE.decks)
        self._size = sum(self._deck.values())
        self._hole_for_natural = next((c for c in UPCARDS if is_natural((upcard, c))), None)
        self._standing = self._standing_values(split_from)
        self.value = cache(self._value)

    def edge(self) -> float:
        """Return the stakes won per round, naturals included."""
        edge = 0.0
        for cards, chance in starting_hands(self._deck).items():
            no_natural = self._no_natural(cards)
            if is_natural(cards):
                edge += chance * no_natural * NATURAL_VALUE
            else:
                edge += chance * (
                    no_natural * self._played(cards, house_moves(cards)) - (1 - no_natural)
                )
        return edge

    def _choose(self, sight: Sight) -> Move:
        if self._strategy:
            return self._strategy(sight)
        return max(sight.moves, key=lambda move: self.value(sight.hand.cards, move))

    def _value(self, cards: Cards, move: Move) -> float:
        match move:
            case Move.STAND:
                return self._stand(cards)
            case Move.HIT:
                return self._after_a_draw(cards, lambda held: self._played(held, HIT_OR_STAND))
            case Move.DOUBLE:
                return 2 * self._after_a_draw(cards, self._stand)
            case Move.SPLIT:
                return 2 * Shoe(self._upcard, self._choose, cards[0])._split_hand(cards[:1])
            case Move.SURRENDER:
                return SURRENDER_VALUE

    def _stand(self, cards: Cards) -> float:
        return self._standing.get(cards, -1.0)

    def _played(self, cards: Cards, moves: tuple[Move, ...]) -> float:
        if not is_decision(cards):
            return self._stand(cards)
        sight = Sight(HOUSE.name, Hand.of(0, cards), self._upcard, moves)
        return self.value(cards, self._choose(sight))

    def _split_hand(self, cards: Cards) -> float:
        if VALUE[cards[0]] == 1:
            return self._after_a_draw(cards, self._stand)
        return self._after_a_draw(cards, lambda held: self._played(held, _AFTER_A_SPLIT))

    def _after_a_draw(self, cards: Cards, worth: Callable[[Cards], float]) -> float:
        """Average `worth` over the next card, given that the dealer has no natural."""
        total = 0.0
        for card, count in self._deck.items():
            held = with_card(cards, card)
            total += (count - cards.count(card)) * self._no_natural(held) * worth(held)
        return total / (self._size - len(cards)) / self._no_natural(cards)

    def _no_natural(self, cards: Cards) -> float:
        hole = self._hole_for_natural
        if hole is None:
            return 1.0
        return 1 - (self._deck[hole] - cards.count(hole)) / (self._size - len(cards))

    def _standing_values(self, holding: Card | None) -> dict[Cards, float]:
        hands, held, totals = _hands_with(holding)

        def winnings(dealer: Cards) -> Floats | float:
            total = score(dealer)[0]
            if is_natural(dealer):
                return 0.0
            return 1.0 if total > BLACKJACK else np.sign(totals - total)

        decks = np.array(list(self._deck.values())) - held
        values = over_dealer_hands(self._upcard, decks, winnings).tolist()
        return {
            hand: value / self._no_natural(hand) for hand, value in zip(hands, values, strict=True)
        }


def house_edge(strategy: Strategy) -> float:
    """Return the stakes that a strategy wins per round, which is negative."""
    deck = deck_without()
    edges = (count * Shoe(upcard, strategy).edge() for upcard, count in deck.items())
    return sum(edges) / sum(deck.values())


@cache
def _hands_with(card: Card | None) -> tuple[list[Cards], Floats, Floats]:
    """Return the live hands that hold a card, their counts of each value, and their totals."""
    hands = [hand for hand in live_hands(decks=HOUSE.decks) if card is None or card in hand]
    held = np.array([[hand.count(value) for value in UPCARDS] for hand in hands], dtype=float)
    return hands, held, np.array([score(hand)[0] for hand in hands], dtype=float)
