"""The solver's tables, each read on first use."""

import csv
from array import array
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from engine.cards import BLACKJACK, DECK, VALUE, Card, Hand

DUEL_TABLE = Path(__file__).with_name("tables") / "duel.csv"
CLASSIC_TABLE = DUEL_TABLE.with_name("classic.csv")

UPCARDS = DECK[:10]
"""One card of each value from ace to ten, in the order of the tables' columns."""

TOTALS = (
    *((total, False) for total in range(4, BLACKJACK)),
    *((total, True) for total in range(12, BLACKJACK)),
)
"""Each total, hard and then soft, on which there is a choice."""

_TOTAL_COLUMN = {total: column for column, total in enumerate(TOTALS)}

# One digit for each value, so that a hand's sum is the same whatever its suits and order.
_DIGIT = {card: (BLACKJACK + 1) ** (value - 1) for card, value in VALUE.items()}


def ranks(cards: tuple[Card, ...]) -> str:
    """Write cards by value alone, in ascending order.

    >>> ranks(("KH", "3C", "AD"))
    'A 3 10'
    """
    return " ".join(UPCARDS[value - 1][:-1] for value in sorted(VALUE[card] for card in cards))


def total_name(total: int, soft: bool) -> str:
    return f"{'soft' if soft else 'hard'} {total}"


def rival_name(total: int, soft: bool, done: bool) -> str:
    """Say all that matters in classic about the other hand."""
    if not done:
        return f"{total_name(total, soft)} to play"
    return "bust" if total > BLACKJACK else f"stood on {total}"


def duel_hit_gain(cards: tuple[Card, ...], upcard: Card) -> float:
    """Return the edge of hitting less that of standing, against `perfect`.

    >>> duel_hit_gain(("KH", "6C"), "QD"), duel_hit_gain(("KH", "7C"), "9D")
    (0.1238, -0.0601)
    """
    return _duel_gains()[sum(map(_DIGIT.__getitem__, cards))][VALUE[upcard] - 1]


def classic_hits(hand: Hand, rival: Hand, upcard: Card) -> bool:
    moves = _classic_moves()[rival_name(rival.total, rival.soft, rival.done)][VALUE[upcard] - 1]
    return moves[_TOTAL_COLUMN[hand.total, hand.soft]] == "H"


@cache
def _duel_gains() -> dict[int, "array[float]"]:
    # A cell is empty where the hand and the upcard would need a fifth card of one rank.
    return {
        sum(_DIGIT[rank + "S"] for rank in hand.split()): array(
            "d", [float(gain or "nan") for gain in gains]
        )
        for hand, *gains in _rows(DUEL_TABLE)
    }


@cache
def _classic_moves() -> dict[str, list[str]]:
    moves: dict[str, list[str]] = {}
    for rival, _upcard, hard, soft in _rows(CLASSIC_TABLE):
        moves.setdefault(rival, []).append(hard + soft)
    return moves


def _rows(table: Path) -> Iterator[list[str]]:
    with table.open(encoding="ascii", newline="") as file:
        rows = csv.reader(file)
        next(rows)
        yield from rows
