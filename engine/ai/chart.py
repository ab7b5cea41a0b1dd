"""How a strategy plays each game, as rows of short cells with a column for each upcard."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from itertools import groupby
from typing import NamedTuple

from engine.ai.hands import (
    TOTALS,
    UPCARDS,
    Shape,
    classic_rivals,
    deck_without,
    every_sight,
    hand_with_total,
    is_decision,
    ranks,
    shape_of,
    sight_of,
    starting_hands,
)
from engine.ai.lookup import move_values
from engine.ai.review import best_move
from engine.cards import BLACKJACK, Card, Hand, Move
from engine.games import CLASSIC
from engine.games.base import HIT_OR_STAND, Game, Sight, Strategy

COLUMNS = (*UPCARDS[1:], UPCARDS[0])
HEADINGS = tuple(ranks((upcard,)) for upcard in COLUMNS)
"""The upcards as charts print them: 2 to 10, and then the ace."""

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
OR_STAND = "s"
"""Follows `D` or `R` where a hand that may not make that move stands, rather than hits."""
CARDS_MATTER = "*"
"""Ends a cell in which some hands are played another way."""

_HARD_20 = ("2S", "8S", "10S")
"""Gives hard 20 a row in games where two tens count as a pair instead."""


class ChartKind(Enum):
    """What a chart's cells hold."""

    MOVES = auto()
    HARD_STANDS_FROM = auto()
    """The lowest hard total to stand on. Each row is for one hand of the rival's."""
    SOFT_STANDS_FROM = auto()


class FinishedHand(StrEnum):
    """A rival's hand that has been played."""

    STOOD = "stood"
    BUST = "bust"


class Row(NamedTuple):
    """The hands from `low` to `high`, which are played alike. A pair's number is one card's."""

    hands: Shape | FinishedHand
    low: int
    high: int
    cells: tuple[str, ...]


class Chart(NamedTuple):
    """One grid, under `HEADINGS`."""

    kind: ChartKind
    rows: tuple[Row, ...]


def charts(game: Game, play: Strategy = best_move, *, marked: bool = False) -> tuple[Chart, ...]:
    """Return one chart of moves or, for classic, two of the totals to stand on.

    `marked` flags the cells where the exact cards matter. It is slow: it tries every hand.
    """
    if game.name == CLASSIC.name:
        return (
            Chart(ChartKind.HARD_STANDS_FROM, _merged(_classic_rows(play, soft=False))),
            Chart(ChartKind.SOFT_STANDS_FROM, _merged(_classic_rows(play, soft=True))),
        )
    return (Chart(ChartKind.MOVES, _merged(_move_rows(game, play, marked))),)


def _move_rows(game: Game, play: Strategy, marked: bool) -> Iterator[Row]:
    dealt: dict[tuple[Shape, int], dict[Card, dict[Sight, float]]] = {}
    for upcard in COLUMNS:
        chances = starting_hands(deck_without(upcard, decks=game.decks)) | {_HARD_20: 0.0}
        for cards, chance in chances.items():
            if is_decision(cards):
                sight = sight_of(game, cards, upcard)
                dealt.setdefault(shape_of(sight), defaultdict(dict))[upcard][sight] = chance
    rules = {
        (row, upcard): _rule(play, chances)
        for row, columns in dealt.items()
        for upcard, chances in columns.items()
    }
    mixed = set()
    for sight in every_sight(game) if marked else ():
        cell = shape_of(sight), sight.upcard
        if cell in rules and play(sight) is not next(m for m in rules[cell] if m in sight.moves):
            mixed.add(cell)
    for row in sorted(dealt):
        cells = (_letters(*rules[row, up]) + CARDS_MATTER * ((row, up) in mixed) for up in COLUMNS)
        yield Row(*row, row[1], tuple(cells))


def _rule(play: Strategy, chances: dict[Sight, float]) -> tuple[Move, Move]:
    """Return a cell's move, and its move where only a hit or a stand is on offer."""
    plain = {sight._replace(moves=HIT_OR_STAND): chance for sight, chance in chances.items()}
    return _usual_move(play, chances), _usual_move(play, plain)


def _usual_move(play: Strategy, chances: dict[Sight, float]) -> Move:
    """Of the moves that the strategy makes on these hands, pick the best for them all."""
    return max(
        sorted(set(map(play, chances))),
        key=lambda move: sum(chance * move_values(each)[move] for each, chance in chances.items()),
    )


def _letters(move: Move, otherwise: Move) -> str:
    first_move_only = move in (Move.DOUBLE, Move.SURRENDER)
    return LETTERS[move] + OR_STAND * (first_move_only and otherwise is Move.STAND)


def _classic_rows(play: Strategy, soft: bool) -> Iterator[Row]:
    hands = [hand_with_total(total) for total in TOTALS if total[1] == soft]

    def stands_from(rival: Hand, upcard: Card) -> int:
        sights = (Sight(CLASSIC.name, hand, upcard, HIT_OR_STAND, rival) for hand in hands[::-1])
        hit = next((sight.hand for sight in sights if play(sight) is Move.HIT), None)
        return hit.total + 1 if hit else hands[0].total

    for rival in classic_rivals():
        cells = tuple(str(stands_from(rival, upcard)) for upcard in COLUMNS)
        yield Row(_rival_hands(rival), rival.total, rival.total, cells)


def _rival_hands(rival: Hand) -> Shape | FinishedHand:
    if rival.done:
        return FinishedHand.BUST if rival.total > BLACKJACK else FinishedHand.STOOD
    return Shape.SOFT if rival.soft else Shape.HARD


def _merged(rows: Iterable[Row]) -> tuple[Row, ...]:
    runs = (list(run) for _, run in groupby(rows, key=lambda row: (row.hands, row.cells)))
    return tuple(run[0]._replace(high=run[-1].high) for run in runs)
