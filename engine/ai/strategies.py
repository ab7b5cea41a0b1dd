"""The built-in AIs. Each plays all three games from what its seat can see."""

from typing import NamedTuple

from engine.ai.lookup import classic_hits, duel_hit_gain
from engine.cards import VALUE, Move
from engine.errors import Refusal
from engine.games import CLASSIC, DUEL, HOUSE
from engine.games.base import Sight, Strategy


class Ai(NamedTuple):
    """A built-in opponent."""

    description: str
    play: Strategy


class UnknownAi(Refusal):
    """A name that no built-in AI has."""


# Textbook basic strategy for six decks, where the dealer stands on soft 17 and split hands may
# double: the upcards against which each move is right. An ace is 1.
_ANY_UPCARD = range(1, 11)
_WEAK_UPCARDS = range(2, 7)
_SPLIT_PAIR_OF = {
    1: _ANY_UPCARD,
    2: range(2, 8),
    3: range(2, 8),
    4: (5, 6),
    6: _WEAK_UPCARDS,
    7: range(2, 8),
    8: _ANY_UPCARD,
    9: (*_WEAK_UPCARDS, 8, 9),
}
_DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_DOUBLE_SOFT = {
    13: range(5, 7),
    14: range(5, 7),
    15: range(4, 7),
    16: range(4, 7),
    17: range(3, 7),
    18: range(3, 7),
}
_STAND_HARD = {
    12: range(4, 7),
    **dict.fromkeys(range(13, 17), _WEAK_UPCARDS),
    **dict.fromkeys(range(17, 21), _ANY_UPCARD),
}
_STAND_SOFT = {18: range(2, 9), 19: _ANY_UPCARD, 20: _ANY_UPCARD}


def _textbook(sight: Sight) -> Move:
    hand, upcard = sight.hand, VALUE[sight.upcard]
    if Move.SPLIT in sight.moves and upcard in _SPLIT_PAIR_OF.get(VALUE[hand.cards[0]], ()):
        return Move.SPLIT
    double, stand = (_DOUBLE_SOFT, _STAND_SOFT) if hand.soft else (_DOUBLE_HARD, _STAND_HARD)
    if Move.DOUBLE in sight.moves and upcard in double.get(hand.total, ()):
        return Move.DOUBLE
    return Move.STAND if upcard in stand.get(hand.total, ()) else Move.HIT


def _equilibrium(sight: Sight) -> Move:
    return Move.HIT if duel_hit_gain(sight.hand.cards, sight.upcard) > 0 else Move.STAND


def _by_both_totals(sight: Sight) -> Move:
    if sight.rival is None:
        raise ValueError("A seat in classic always sees the other hand.")
    return Move.HIT if classic_hits(sight.hand, sight.rival, sight.upcard) else Move.STAND


_BEST_PLAY = {DUEL.name: _equilibrium, CLASSIC.name: _by_both_totals, HOUSE.name: _textbook}


def _perfect(sight: Sight) -> Move:
    return _BEST_PLAY[sight.rules](sight)


def _basic(sight: Sight) -> Move:
    stands_on = 12 if VALUE[sight.upcard] in _WEAK_UPCARDS else 17
    return Move.HIT if sight.hand.total < stands_on else Move.STAND


def _hits_below(total: int) -> Strategy:
    return lambda sight: Move.HIT if sight.hand.total < total else Move.STAND


BUILT_IN: dict[str, Ai] = {
    "perfect": Ai("Plays the solved game: nobody has an edge over it in a duel", _perfect),
    "basic": Ai("Hits below 17, but stands from 12 when the dealer shows 2 to 6", _basic),
    "steady": Ai("Hits below 17, like a dealer, and is hard to beat in a duel", _hits_below(17)),
    "bold": Ai("Hits below 19: big hands, and plenty of busts", _hits_below(19)),
    "careful": Ai("Hits below 12, so it never busts", _hits_below(12)),
}

DEFAULT_AI = "perfect"
STAND_IN = "steady"
"""The AI that finishes a hand when a language model's server fails."""


def built_in_name(typed: str) -> str:
    """Return the key in `BUILT_IN` for a name in any letter case, or raise `UnknownAi`."""
    name = typed.strip().casefold()
    if name not in BUILT_IN:
        raise UnknownAi(f"No built-in AI is called {typed!r}. Choose from {', '.join(BUILT_IN)}.")
    return name
