import csv
from collections import Counter
from functools import cache
from math import sqrt

import pytest

import terminal.solve
from engine.ai.solver.classic import dealer_bust_chance
from engine.ai.solver.duel import Tree
from engine.ai.solver.odds import best_counter_edge, duel_odds
from engine.ai.solver.tables import TABLES
from engine.ai.strategies import BUILT_IN
from engine.cards import score
from engine.errors import Refusal
from engine.games import DUEL
from engine.games.base import Outcome
from terminal.odds import odds
from terminal.strategy import strategy
from tests.engine.seeded import seeded_results


@cache
def exact(first, second):
    return duel_odds(BUILT_IN[first].play, BUILT_IN[second].play)


def printed_rows(capsys):
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("name", "percent"),
    [("basic", 6.2505), ("steady", 0.3838), ("bold", 13.9161), ("careful", 16.2438)],
)
def test_the_edge_of_each_best_counter(name, percent):
    assert round(100 * best_counter_edge(BUILT_IN[name].play), 4) == percent


def test_nothing_has_an_edge_over_perfect():
    assert abs(best_counter_edge(BUILT_IN["perfect"].play)) < 1e-12


@pytest.mark.parametrize(
    ("name", "percent"),
    [("perfect", 0), ("basic", 3.73), ("steady", 0.38), ("bold", 6.69), ("careful", 9.61)],
)
def test_the_edge_of_perfect(name, percent):
    assert round(100 * exact("perfect", name).edge, 2) == percent


@pytest.mark.parametrize(
    ("first", "second", "percents"),
    [
        ("basic", "basic", [4.938, 9.299, 0.177, 42.793]),
        ("steady", "steady", [8.009, 9.310, 0.177, 41.252]),
        ("basic", "steady", [4.938, 8.064, 0.177, 41.618]),
    ],
)
def test_tie_rates_and_wins(first, second, percents):
    figures = exact(first, second)
    kinds = Outcome.BOTH_BUST, Outcome.SAME_TOTAL, Outcome.BOTH_BLACKJACK
    shares = [*(figures.ties[kind] for kind in kinds), figures.first_wins]
    assert [round(100 * share, 3) for share in shares] == percents


@pytest.mark.parametrize(
    ("cards", "upcard", "standing", "hitting"),
    [
        (("6S", "10S"), "10S", -0.403, -0.279),
        (("3S", "10S"), "5S", -0.393, -0.199),
        (("7S", "10S"), "9S", -0.253, -0.313),
        (("AS", "7S"), "6S", 0.031, 0.049),
    ],
)
def test_the_edges_of_single_hands(cards, upcard, standing, hitting):
    tree = Tree(upcard)
    reply = tree.best_reply(tree.policy(BUILT_IN["perfect"].play))
    hand = tree.hands.index(cards)
    assert (round(reply.standing[hand], 3), round(reply.hitting[hand], 3)) == (standing, hitting)


def test_duels_through_the_engine_agree_with_the_exact_odds():
    matches = 40_000
    results = seeded_results(DUEL, ("perfect", "basic"), matches)
    seen = Counter(result.winners or result.outcome for result in results)
    figures = exact("perfect", "basic")
    expected = {(0,): figures.first_wins, (1,): figures.second_wins, **figures.ties}
    assert seen.keys() == expected.keys()
    for ending, chance in expected.items():
        error = sqrt(chance * (1 - chance) / matches)
        assert seen[ending] / matches == pytest.approx(chance, abs=3 * error)


def test_the_dealer_busts_as_often_as_the_classic_solver_expects():
    matches = 20_000
    surplus = 0
    chance = cache(dealer_bust_chance)
    for result in seeded_results(DUEL, ("steady", "steady"), matches):
        if result.hands[0].moves:
            surplus += (score(result.dealer)[0] > 21) - chance(result.dealer[0])
    assert abs(surplus / matches) < 3 * sqrt(0.28 * 0.72 / matches)


def test_solve_writes_the_shipped_tables(tmp_path, monkeypatch, capsys):
    moved = {tmp_path / path.name: cache(make) for path, make in TABLES.items()}
    monkeypatch.setattr(terminal.solve, "TABLES", moved)
    (tmp_path / "duel.csv").write_text("stale")
    terminal.solve.solve()
    assert capsys.readouterr().out.count("Wrote") == 2
    for shipped in TABLES:
        assert (tmp_path / shipped.name).read_text().splitlines() == (
            shipped.read_text().splitlines()
        )
    terminal.solve.solve()
    assert capsys.readouterr().out.count("up to date") == 2


def test_odds_prints_the_exact_figures(capsys):
    odds("BASIC", "Steady")
    assert {
        "basic wins 41.6179%",
        "steady wins 45.2021%",
        "Tie: both bust 4.9383%",
        "Tie: same total 8.0643%",
        "Tie: both blackjack 0.1773%",
        "Edge of basic -3.5842%",
        "Edge of the best counter to steady +0.3838%",
    } <= set(printed_rows(capsys))


def test_the_csv_lists_every_hand_that_the_deck_allows(capsys):
    strategy("Perfect", as_csv=True)
    header, *rows = csv.reader(capsys.readouterr().out.splitlines())
    moves = {(upcard, cards): move for upcard, cards, move in rows}
    assert header == ["upcard", "cards", "move"]
    assert len(moves) == len(rows)
    assert (moves["6", "A 7"], moves["9", "7 10"]) == ("hit", "stand")

    # Grown card by card here, in every order, unlike in the solver.
    hands, growing = set(), {()}
    while growing:
        longer = {tuple(sorted((*hand, value))) for hand in growing for value in range(1, 11)}
        growing = {hand for hand in longer if sum(hand) < 21 and max(map(hand.count, hand)) <= 4}
        hands |= {hand for hand in growing if len(hand) > 1 and not (1 in hand and sum(hand) == 11)}
    names = dict(enumerate(["A", *map(str, range(2, 11))], 1))
    assert moves.keys() == {
        (names[upcard], " ".join(names[value] for value in hand))
        for upcard in names
        for hand in hands
        if hand.count(upcard) < 4
    }


def test_the_chart_marks_only_cells_where_the_exact_cards_matter(capsys):
    strategy("perfect", as_csv=False)
    assert "hard 16 H* H* H* H* H H H H H H" in printed_rows(capsys)
    strategy("basic", as_csv=False)
    rows = printed_rows(capsys)
    assert {"Upcard 2 3 4 5 6 7 8 9 10 A", "hard 12 to 16 S S S S S H H H H H"} <= set(rows)
    assert "*" not in "".join(rows)


@pytest.mark.parametrize(
    "command", [lambda: odds("perfect", "gpt"), lambda: strategy("gpt", as_csv=True)]
)
def test_an_unknown_ai_is_refused_with_the_known_ones(command, capsys):
    with pytest.raises(Refusal, match=r"'gpt'.*perfect, basic, steady, bold, careful"):
        command()
    assert not capsys.readouterr().out
