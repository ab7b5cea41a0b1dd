import pytest

from engine.ai.chart import HEADINGS, charts
from engine.ai.hands import Shape, shape_of
from engine.ai.lookup import move_values
from engine.ai.review import best_move
from engine.ai.solver.house import house_edge
from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.games import HOUSE
from tests.engine.seeded import seeded_results
from tests.support.decks import house
from tests.support.intervals import mean_interval

MOVES = Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT


def dealt(cards, upcard):
    return HOUSE.sight(HOUSE.deal(house(cards, f"{upcard} 7♣")), 0)


@pytest.mark.parametrize(
    ("cards", "upcard", "values"),
    [
        ("K♥ 6♦", "Q♠", (-0.540954, -0.534676, -1.069351)),
        ("2♥ 10♦", "4♠", (-0.211115, -0.210364, -0.420729)),
        ("5♥ 6♦", "6♠", (-0.150826, 0.341332, 0.682665)),
        ("A♥ 7♦", "2♠", (0.124001, 0.063289, 0.120980)),
        ("7♥ A♦", "9♠", (-0.182640, -0.098469, -0.284825)),
        ("8♥ 8♦", "J♠", (-0.536853, -0.535361, -1.070722, -0.483199)),
    ],
)
def test_the_values_are_those_of_an_independent_calculator(cards, upcard, values):
    expected = dict(zip(MOVES, values, strict=False)) | {Move.SURRENDER: -0.5}
    assert move_values(dealt(cards, upcard)) == expected


def by_the_chart():
    (chart,) = charts(HOUSE)
    cells = {
        ((row.hands, number), heading): cell
        for row in chart.rows
        for number in range(row.low, row.high + 1)
        for heading, cell in zip(HEADINGS, row.cells, strict=True)
    }
    moves = dict(zip("SHDPR", (*MOVES, Move.SURRENDER), strict=True))

    def play(sight):
        row = shape_of(sight)
        if row[0] is Shape.PAIR and Move.SPLIT not in sight.moves:
            row = Shape.HARD, max(sight.hand.total, 5)
        named = (moves[letter] for letter in cells[row, sight.upcard[:-1]].upper() + "H")
        return next(move for move in named if move in sight.moves)

    return play


@pytest.mark.parametrize(
    ("make", "surrender", "percent"),
    [
        (lambda: best_move, True, 0.384284),
        (lambda: best_move, False, 0.456886),
        (by_the_chart, True, 0.387229),
    ],
)
def test_the_house_edge_is_that_of_an_independent_calculator(make, surrender, percent):
    play = make()

    def never_surrendering(sight):
        return play(sight._replace(moves=tuple(m for m in sight.moves if m is not Move.SURRENDER)))

    assert round(-100 * house_edge(play if surrender else never_surrendering), 6) == percent


def test_rounds_through_the_engine_agree_with_the_exact_edge():
    results = seeded_results(HOUSE, ["bold"], 5_000)
    _, low, high = mean_interval([result.halves_of(0) / 2 for result in results])
    assert low < house_edge(BUILT_IN["bold"]) < high


def test_perfect_surrenders_and_counts_its_cards():
    perfect = BUILT_IN["perfect"]
    assert [perfect(dealt(cards, "K♠")) for cards in ("K♥ 5♦", "8♥ 7♦")] == ["surrender", "hit"]
    assert [perfect(dealt(cards, "4♠")) for cards in ("K♥ 2♦", "9♥ 3♦")] == ["hit", "stand"]
