"""Decisions to practise on, drawn as they come up in real play."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from engine.ai.hands import UPCARDS, Shape, deck_without, shape_of, starting_hands, with_card
from engine.ai.lookup import move_values
from engine.ai.review import best_move
from engine.cards import BLACKJACK, DECK, VALUE, Card, Hand
from engine.fairness.shuffle import shuffle
from engine.games import DUEL, GAMES
from engine.games.base import Game, GameState, Sight

Leads = tuple[float, float]
"""The least and the most by which a best move leads the next, in stakes."""
CLOSE: Leads = (0.01, 0.15)
CLEAR: Leads = (0.15, 0.7)
"""Beyond this, as with a stand on 20, a question teaches nothing."""


class Situation(NamedTuple):
    """Decisions that a player would call the same, such as hard 16 against a 10.

    >>> Situation(Shape.HARD, 16, 10).key, Situation.from_key(30801)
    (11610, Situation(shape=<Shape.PAIR: 3>, number=8, upcard=1))
    """

    shape: Shape
    number: int
    """The hand's total or, for a pair, the value of one card. An ace is 1."""
    upcard: int
    """0 in the duel, where the upcard hardly matters."""

    @classmethod
    def of(cls, sight: Sight) -> "Situation":
        return cls(*shape_of(sight), 0 if sight.rules == DUEL.name else VALUE[sight.upcard])

    @classmethod
    def from_key(cls, key: int) -> "Situation":
        return cls(Shape(key // 10_000), key // 100 % 100, key % 100)

    @property
    def key(self) -> int:
        """A number for a database row or a button. It must mean the same in every release."""
        return self.shape * 10_000 + self.number * 100 + self.upcard


def draw(game: Game, random: bytes, wanted: Situation | Leads) -> Sight:
    """Deal and play well until a decision comes up that is of this kind, or has such a lead.

    The same bytes give the same decision. A kind that the game lacks raises `ValueError`.
    """
    kind = wanted if isinstance(wanted, Situation) else None
    upcards = range(1) if game is DUEL else range(1, len(UPCARDS) + 1)
    if kind and not (kind[:2] in _shapes(game) and kind.upcard in upcards):
        raise ValueError(f"The {game.name} game has no decision like {kind}.")

    def suits(sight: Sight) -> bool:
        return Situation.of(sight) == kind if kind else wanted[0] <= lead(sight) < wanted[1]

    for state in _deals(game, random, UPCARDS[kind.upcard - 1] if kind and kind.upcard else None):
        if found := list(filter(suits, _sights(game, state))):
            return found[int.from_bytes(random) % len(found)]
    raise AssertionError("The deals never end.")


def lead(sight: Sight) -> float:
    """Return how much better the best move is than the next."""
    *_, second, best = sorted(move_values(sight).values())
    return round(best - second, 6)


def bust_chance(sight: Sight) -> float:
    """Return the chance that one more card busts the hand, given the cards that its seat sees.

    >>> bust_chance(Sight("duel", Hand.of(0, ("KH", "2C")), "QD", ())) == 14 / 49
    True
    """
    seen = (*sight.hand.cards, sight.upcard, *(sight.rival.cards if sight.rival else ()))
    unseen = Counter(DECK * GAMES[sight.rules].decks) - Counter(seen)
    room = BLACKJACK - sum(VALUE[card] for card in sight.hand.cards)
    return sum(left for card, left in unseen.items() if VALUE[card] > room) / unseen.total()


def _deals(game: Game, random: bytes, like: Card | None) -> Iterator[GameState]:
    """Deal without end. Given `like`, the upcard has its value, and each deck is cut everywhere."""
    for salt in count():
        deck = list(shuffle(random, str(salt), game.decks))
        upcard = next(card for card in deck if like is None or VALUE[card] == VALUE[like])
        deck.remove(upcard)
        for _ in range(len(deck) if like else 1):
            deck.append(deck.pop(0))
            state = game.deal(tuple(deck))
            yield state._replace(dealer=(upcard, *state.dealer[1:]))


def _sights(game: Game, state: GameState) -> Iterator[Sight]:
    for hand in state.hands:
        while sight := game.sight(state, hand.seat):
            yield sight
            state = game.play(state, hand.seat, best_move(sight))


@cache
def _shapes(game: Game) -> frozenset[tuple[Shape, int]]:
    """List the hands on which the game has a choice. Three cards are enough to make each."""
    two = list(starting_hands(deck_without()))
    hands = (Hand.of(0, cards) for cards in (*two, *(with_card(cards, "10S") for cards in two)))
    sights = (Sight(game.name, hand, UPCARDS[0], ()) for hand in hands if hand.total < BLACKJACK)
    return frozenset(map(shape_of, sights))
