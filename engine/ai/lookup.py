"""What each move is worth, from the solver's tables. Each table is read on first use."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from pathlib import Path

from engine.ai.hands import UPCARDS
from engine.cards import BLACKJACK, VALUE, Card, Hand, Move
from engine.games import CLASSIC
from engine.games.base import NATURAL_WIN, SURRENDERED, WIN, Sight

TABLE_FOLDER = Path(__file__).with_name("tables")
TABLE_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)
"""A row is a label and then, for as many of these as the hand allows, a value for each upcard."""
CLASSIC_FOR_POINTS = "classic_for_points"
"""The duel needs no second table, since its chips and its points are the same."""
NATURAL_VALUE = NATURAL_WIN / WIN
SURRENDER_VALUE = SURRENDERED / WIN

_MILLION = 1_000_000
_COLUMN = {move: position * len(UPCARDS) for position, move in enumerate(TABLE_MOVES)}
# A base-22 digit for each card value, since no hand has 22 cards.
_DIGIT = {card: (BLACKJACK + 1) ** (value - 1) for card, value in VALUE.items()}


def move_values(sight: Sight) -> dict[Move, float]:
    """Return what each move on offer is worth in stakes or points, with best play afterwards.

    >>> move_values(Sight("house", Hand.of(0, ("KH", "6C")), "QD", (Move.STAND, Move.SURRENDER)))
    {<Move.STAND: 'stand'>: -0.540954, <Move.SURRENDER: 'surrender'>: -0.5}
    """
    has_own_table = sight.for_points and sight.rules == CLASSIC.name
    starts, millionths = _table(CLASSIC_FOR_POINTS if has_own_table else sight.rules)
    if sight.rival is None:
        start = starts[hand_key(sight.hand.cards)]
    else:
        start = starts[classic_label(sight.hand, sight.rival)]
    start += VALUE[sight.upcard] - 1
    return {
        move: millionths[start + _COLUMN[move]] / _MILLION if move in _COLUMN else SURRENDER_VALUE
        for move in sight.moves
    }


def hand_key(cards: Iterable[Card]) -> int:
    """Return a number that is the same for cards of the same values, in any order."""
    key = 0
    for card in cards:
        key += _DIGIT[card]
    return key


def total_label(hand: Hand) -> str:
    return f"{'soft' if hand.soft else 'hard'} {hand.total}"


def rival_label(rival: Hand) -> str:
    """Label the rival's hand as the rows of the classic table do."""
    if not rival.done:
        return f"{total_label(rival)} to play"
    return "bust" if rival.bust else f"stood on {rival.total}"


def classic_label(hand: Hand, rival: Hand) -> str:
    return f"{total_label(hand)} v {rival_label(rival)}"


def _cards_key(label: str) -> int:
    return hand_key(rank + "S" for rank in label.split())


@cache
def _table(name: str) -> tuple[dict[Hashable, int], "array[int]"]:
    """Return where each row starts in one flat array, which takes an eighth of a list's memory."""
    by_totals = name in (CLASSIC.name, CLASSIC_FOR_POINTS)
    key: Callable[[str], Hashable] = str if by_totals else _cards_key
    starts, millionths = {}, array("i")
    with (TABLE_FOLDER / f"{name}.csv").open(encoding="ascii") as rows:
        next(rows)
        for row in rows:
            label, *cells = row.split(",")
            starts[key(label)] = len(millionths)
            millionths.extend(map(int, cells))
    return starts, millionths
