import pytest

from engine.ai.chart import COLUMNS, ChartKind, FinishedHand, charts
from engine.ai.hands import TOTALS, Shape, classic_rivals, hand_with_total
from engine.ai.review import judge
from engine.cards import Move
from engine.games import CLASSIC, DUEL, HOUSE
from engine.games.base import HIT_OR_STAND, Sight


def test_the_duel_chart_is_short_and_unmarked():
    (chart,) = charts(DUEL)
    assert [(*row[:3], "".join(row.cells)) for row in chart.rows] == [
        (Shape.HARD, 4, 16, "HHHHHHHHHH"),
        (Shape.HARD, 17, 20, "SSSSSSSSSS"),
        (Shape.SOFT, 12, 17, "HHHHHHHHHH"),
        (Shape.SOFT, 18, 18, "HSHHHHHHHH"),
        (Shape.SOFT, 19, 20, "SSSSSSSSSS"),
    ]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ((Shape.HARD, 12, 12), "H H S S S H H H H H"),
        ((Shape.HARD, 16, 16), "S S S S S H H R R R"),
        ((Shape.HARD, 17, 20), "S S S S S S S S S S"),
        ((Shape.SOFT, 18, 18), "S Ds Ds Ds Ds S S H H H"),
        ((Shape.PAIR, 9, 9), "P P P P P S P P S S"),
    ],
)
def test_the_house_chart_is_the_textbook_one(row, cells):
    (chart,) = charts(HOUSE)
    assert (*row, tuple(cells.split())) in chart.rows


def test_whoever_follows_the_classic_charts_makes_no_mistake():
    rows = {chart.kind is ChartKind.SOFT_STANDS_FROM: chart.rows for chart in charts(CLASSIC)}
    for rival in classic_rivals():
        hands = (Shape.HARD, Shape.SOFT)[rival.soft]
        if rival.done:
            hands = FinishedHand.BUST if rival.bust else FinishedHand.STOOD
        for hand in map(hand_with_total, TOTALS):
            (row,) = (
                r for r in rows[hand.soft] if r.hands is hands and r.low <= rival.total <= r.high
            )
            for upcard, cell in zip(COLUMNS, row.cells, strict=True):
                move = Move.HIT if hand.total < int(cell) else Move.STAND
                assert not judge(Sight("classic", hand, upcard, HIT_OR_STAND, rival), move).cost
