"""Decisions to practise on, drawn as they come up in real play."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from engine.ai.hands import UPCARDS, Shape, deck_without, shape_of, starting_hands, with_card
from engine.ai.lookup import move_values
from engine.ai.review import best_move
from engine.cards import BLACKJACK, VALUE, Card, Hand
from engine.fairness.shuffle import shuffle
from engine.games.base import Game, GameState, Sight

OBVIOUS_LEAD = 0.35
"""A best move that leads the next by this many stakes, as a stand on 20 does, teaches nothing."""


class Situation(NamedTuple):
    """Decisions that a player would call the same, such as hard 16 against a 10.

    >>> Situation(Shape.HARD, 16, 10).key, Situation.from_key(30801)
    (11610, Situation(shape=<Shape.PAIR: 3>, number=8, upcard=1))
    """

    shape: Shape
    number: int
    """The hand's total or, for a pair, the value of one card. An ace is 1."""
    upcard: int

    @classmethod
    def of(cls, sight: Sight) -> "Situation":
        return cls(*shape_of(sight), VALUE[sight.upcard])

    @classmethod
    def from_key(cls, key: int) -> "Situation":
        return cls(Shape(key // 10_000), key // 100 % 100, key % 100)

    @property
    def key(self) -> int:
        """A number for a database row or a button. It must mean the same in every release."""
        return self.shape * 10_000 + self.number * 100 + self.upcard


def draw(game: Game, random: bytes, kind: Situation | None = None) -> Sight:
    """Deal and play well until a decision of this kind comes up, or by default any non-obvious one.

    The same bytes give the same decision. A kind that the game lacks raises `ValueError`.
    """
    if kind and not (kind[:2] in _shapes(game) and 1 <= kind.upcard <= len(UPCARDS)):
        raise ValueError(f"{game.title} has no decision like {kind}.")
    for state in _deals(game, random, UPCARDS[kind.upcard - 1] if kind else None):
        sights = _sights(game, state)
        if found := [s for s in sights if (Situation.of(s) == kind if kind else _is_close_call(s))]:
            return found[int.from_bytes(random) % len(found)]
    raise AssertionError("The deals never end.")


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


def _is_close_call(sight: Sight) -> bool:
    *_, second, best = sorted(move_values(sight).values())
    return 0 < best - second < OBVIOUS_LEAD


@cache
def _shapes(game: Game) -> frozenset[tuple[Shape, int]]:
    """List the hands on which the game has a choice. Three cards are enough to make each."""
    two = list(starting_hands(deck_without()))
    hands = (Hand.of(0, cards) for cards in (*two, *(with_card(cards, "10S") for cards in two)))
    sights = (Sight(game.name, hand, UPCARDS[0], ()) for hand in hands if hand.total < BLACKJACK)
    return frozenset(map(shape_of, sights))
