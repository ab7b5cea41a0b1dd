"""Every hand that one deck allows, with suits and the order of the cards left out."""

from collections import Counter
from collections.abc import Iterator

from engine.ai.lookup import UPCARDS
from engine.cards import BLACKJACK, DECK, VALUE, Card, Hand, score
from engine.games import DUEL
from engine.games.base import HIT_OR_STAND, Sight

Cards = tuple[Card, ...]
"""A hand in ascending order. One spade stands for all the cards of its value."""


def deck_without(upcard: Card | None) -> dict[Card, int]:
    """Count the cards of each value that are left to deal."""
    counts = Counter(VALUE[card] for card in DECK if card != upcard)
    return {card: counts[VALUE[card]] for card in UPCARDS}


def live_hands(upcard: Card | None) -> list[Cards]:
    """List the hands that are not bust, shortest first, starting with the empty one."""
    deck = deck_without(upcard)
    hands: list[Cards] = [()]
    for hand in hands:
        room = BLACKJACK - sum(VALUE[card] for card in hand)
        choices = UPCARDS[VALUE[hand[-1]] - 1 if hand else 0 : room]
        hands.extend([(*hand, card) for card in choices if hand.count(card) < deck[card]])
    return hands


def is_decision(cards: Cards) -> bool:
    return len(cards) >= 2 and score(cards)[0] < BLACKJACK


def duel_sight(cards: Cards, upcard: Card) -> Sight:
    return Sight(DUEL.name, Hand.of(0, cards), upcard, HIT_OR_STAND)


def duel_decisions() -> Iterator[Sight]:
    """Yield everything that a seat in a duel can be asked."""
    for upcard in UPCARDS:
        for cards in filter(is_decision, live_hands(upcard)):
            yield duel_sight(cards, upcard)
