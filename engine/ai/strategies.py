"""The built-in AIs. Each plays all three games from what its seat can see."""

from engine.ai.review import best_move
from engine.cards import VALUE, Move
from engine.games.base import Sight, Strategy

WEAK_UPCARDS = range(2, 7)


def _basic(sight: Sight) -> Move:
    stands_on = 12 if VALUE[sight.upcard] in WEAK_UPCARDS else 17
    return Move.HIT if sight.hand.total < stands_on else Move.STAND


def _hits_below(total: int) -> Strategy:
    return lambda sight: Move.HIT if sight.hand.total < total else Move.STAND


BUILT_IN: dict[str, Strategy] = {
    "perfect": best_move,
    "basic": _basic,
    "steady": _hits_below(17),
    "bold": _hits_below(19),
    "careful": _hits_below(12),
}

DEFAULT_AI = "perfect"
STAND_IN = "steady"
"""The AI that finishes a hand when a language model's server fails."""
