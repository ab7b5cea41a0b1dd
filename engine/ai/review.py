"""What each decision of a finished duel hand cost, against the best move."""

from typing import NamedTuple

from engine.ai.lookup import duel_hit_gain
from engine.cards import BLACKJACK, Card, Hand, Move


class Decision(NamedTuple):
    """One choice between hitting and standing."""

    cards: tuple[Card, ...]
    """The hand as it was when the choice was made."""
    move: Move
    best: Move
    cost: float
    """The share of the stake that the move gave up: 0.0 for the best move."""


def review(hand: Hand, upcard: Card) -> tuple[Decision, ...]:
    """Judge each move against `perfect`, given that it holds no natural.

    >>> [decision.cost for decision in review(Hand.of(0, ("KH", "6C"), (Move.STAND,), True), "QD")]
    [0.1238]
    """
    # The stand on 21 is automatic. A hand that the deal ended has no moves at all.
    chosen = hand.moves[:-1] if hand.total == BLACKJACK else hand.moves
    return tuple(_judge(hand.cards[:held], move, upcard) for held, move in enumerate(chosen, 2))


def _judge(cards: tuple[Card, ...], move: Move, upcard: Card) -> Decision:
    gain = duel_hit_gain(cards, upcard)
    best = Move.HIT if gain > 0 else Move.STAND
    return Decision(cards, move, best, 0.0 if move == best else abs(gain))
