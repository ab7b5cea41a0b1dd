"""Every hand that a game allows, with suits and the order of the cards left out."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import chain, combinations_with_replacement

from engine.cards import BLACKJACK, DECK, VALUE, Card, Hand, Move, score
from engine.games import HOUSE
from engine.games.base import HIT_OR_STAND, Game, Sight

Cards = tuple[Card, ...]
"""A hand in ascending order. One spade stands for all the cards of its value."""
Total = tuple[int, bool]
"""A hand's best total, and whether it is soft."""

UPCARDS = DECK[:10]
"""One card of each value from ace to ten, in the order of the tables' columns."""

TOTALS: tuple[Total, ...] = (
    *((total, False) for total in range(4, BLACKJACK)),
    *((total, True) for total in range(12, BLACKJACK)),
)
"""Each total, hard and then soft, on which there is a choice."""


class Shape(IntEnum):
    """How a chart sorts hands."""

    HARD = 1
    SOFT = 2
    PAIR = 3


def shape_of(sight: Sight) -> tuple[Shape, int]:
    """Return a hand's shape and total or, for a pair in a game with splits, one card's value."""
    cards = sight.hand.cards
    if sight.rules == HOUSE.name and len(cards) == 2 and VALUE[cards[0]] == VALUE[cards[1]]:
        return Shape.PAIR, VALUE[cards[0]]
    return Shape.SOFT if sight.hand.soft else Shape.HARD, sight.hand.total


def ranks(cards: tuple[Card, ...]) -> str:
    """Write cards by value alone, in ascending order.

    >>> ranks(("KH", "3C", "AD"))
    'A 3 10'
    """
    return " ".join(UPCARDS[value - 1][:-1] for value in sorted(VALUE[card] for card in cards))


def with_card(cards: Cards, card: Card) -> Cards:
    return tuple(sorted((*cards, card), key=VALUE.__getitem__))


def deck_without(*gone: Card, decks: int = 1) -> dict[Card, int]:
    """Count the cards of each value that are left to deal."""
    counts = Counter(VALUE[card] for card in DECK * decks)
    counts.subtract(VALUE[card] for card in gone)
    return {card: counts[VALUE[card]] for card in UPCARDS}


def live_hands(*gone: Card, decks: int = 1) -> list[Cards]:
    """List the hands that are not bust, shortest first, starting with the empty one."""
    deck = deck_without(*gone, decks=decks)
    hands: list[Cards] = [()]
    for hand in hands:
        room = BLACKJACK - sum(VALUE[card] for card in hand)
        choices = UPCARDS[VALUE[hand[-1]] - 1 if hand else 0 : room]
        hands.extend([(*hand, card) for card in choices if hand.count(card) < deck[card]])
    return hands


def starting_hands(deck: dict[Card, int]) -> dict[Cards, float]:
    """Return the chance of being dealt each two cards."""
    ways = {
        (low, high): deck[low] * (deck[low] - 1 if low == high else 2 * deck[high])
        for position, low in enumerate(UPCARDS)
        for high in UPCARDS[position:]
    }
    in_all = sum(ways.values())
    return {cards: count / in_all for cards, count in ways.items()}


def is_decision(cards: Cards) -> bool:
    return len(cards) >= 2 and score(cards)[0] < BLACKJACK


@cache
def house_moves(cards: Cards) -> tuple[Move, ...]:
    """Ask the rules what they offer on two cards as dealt."""
    sight = HOUSE.sight(HOUSE.deal((*cards, "2S", "2S")), 0)
    return sight.moves if sight else ()


def sight_of(game: Game, cards: Cards, upcard: Card) -> Sight:
    """Return what a seat sees on an unsplit hand, in a game where it sees no rival."""
    moves = house_moves(cards) if game.banked and len(cards) == 2 else HIT_OR_STAND
    return Sight(game.name, Hand.of(0, cards), upcard, moves)


def every_sight(game: Game) -> Iterator[Sight]:
    """Yield everything that such a seat can be asked."""
    for upcard in UPCARDS:
        for cards in filter(is_decision, live_hands(upcard, decks=game.decks)):
            yield sight_of(game, cards, upcard)


@cache
def hand_with_total(total: Total, *, done: bool = False) -> Hand:
    """Return one of the shortest hands with this total, for classic, where only totals matter."""
    hands = chain.from_iterable(combinations_with_replacement(UPCARDS, size) for size in (2, 3))
    return Hand(0, next(cards for cards in hands if score(cards) == total), (), *total, done)


def classic_rivals() -> list[Hand]:
    """List each hand that a seat in classic can face: yet to play, then finished, then bust."""
    finished = (hand_with_total((total, False), done=True) for total in range(4, BLACKJACK + 2))
    return [*map(hand_with_total, TOTALS), *finished]
