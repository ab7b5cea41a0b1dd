"""The text of each shipped table, worked out afresh."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from engine.ai.hands import (
    TOTALS,
    UPCARDS,
    Cards,
    classic_rivals,
    hand_with_total,
    is_decision,
    live_hands,
    ranks,
    sight_of,
)
from engine.ai.lookup import CLASSIC_FOR_POINTS, TABLE_FOLDER, TABLE_MOVES, classic_label
from engine.ai.solver.classic import ClassicSolver
from engine.ai.solver.duel import Tree
from engine.ai.solver.house import Shoe
from engine.cards import Card, Move
from engine.games import CLASSIC, DUEL, HOUSE

Row = tuple[str, Iterable[Sequence[float]]]
"""A label and, for each upcard, the moves' values in the order of `TABLE_MOVES`."""


def duel_table() -> str:
    columns = [_duel_values(upcard) for upcard in UPCARDS]
    # A hand and an upcard that would need a fifth card of one rank never meet.
    rows = [
        (ranks(cards), [values.get(cards, (0, 0)) for values in columns])
        for cards in filter(is_decision, live_hands())
    ]
    return _text("cards", TABLE_MOVES[:2], rows)


def classic_table(*, for_points: bool = False) -> str:
    columns = [ClassicSolver(upcard, for_points=for_points) for upcard in UPCARDS]
    rows: list[Row] = []
    for rival in classic_rivals():
        plans = [column.against(rival) for column in columns]
        for total in TOTALS:
            values = [(plan(total).standing, plan(total).hitting) for plan in plans]
            rows.append((classic_label(hand_with_total(total), rival), values))
    return _text("hands", TABLE_MOVES[:2], rows)


def house_table() -> str:
    shoes = [Shoe(upcard) for upcard in UPCARDS]
    rows: list[Row] = []
    for cards in filter(is_decision, live_hands(decks=HOUSE.decks)):
        moves = [move for move in TABLE_MOVES if move in sight_of(HOUSE, cards, UPCARDS[0]).moves]
        rows.append((ranks(cards), [[shoe.value(cards, move) for move in moves] for shoe in shoes]))
    return _text("cards", TABLE_MOVES, rows)


TABLES: dict[Path, Callable[[], str]] = {
    TABLE_FOLDER / f"{DUEL.name}.csv": duel_table,
    TABLE_FOLDER / f"{CLASSIC.name}.csv": classic_table,
    TABLE_FOLDER / f"{CLASSIC_FOR_POINTS}.csv": partial(classic_table, for_points=True),
    TABLE_FOLDER / f"{HOUSE.name}.csv": house_table,
}


def _duel_values(upcard: Card) -> dict[Cards, tuple[float, float]]:
    tree = Tree(upcard)
    reply = tree.equilibrium()
    return dict(zip(tree.hands, zip(reply.standing, reply.hitting, strict=True), strict=True))


def _text(subject: str, moves: Sequence[Move], rows: Iterable[Row]) -> str:
    lines = [[subject, *(f"{move} v {ranks((upcard,))}" for move in moves for upcard in UPCARDS)]]
    for label, by_upcard in rows:
        by_move = zip(*by_upcard, strict=True)
        lines.append([label, *(str(round(value * 1e6)) for values in by_move for value in values)])
    return "".join(",".join(line) + "\n" for line in lines)
