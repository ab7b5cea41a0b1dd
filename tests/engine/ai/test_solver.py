from collections import Counter
from functools import cache
from math import sqrt

import pytest

from engine.ai.lookup import move_values
from engine.ai.solver.classic import dealer_bust_chance
from engine.ai.solver.duel import Tree
from engine.ai.solver.odds import best_counter_edge, duel_odds
from engine.ai.strategies import BUILT_IN
from engine.cards import Hand, score
from engine.games import DUEL
from engine.games.base import HIT_OR_STAND, Outcome, Sight
from tests.engine.ai.exact_classic import exact_values
from tests.engine.seeded import seeded_results


@cache
def exact(first, second):
    return duel_odds(BUILT_IN[first], BUILT_IN[second])


@pytest.mark.parametrize(
    ("name", "percent"),
    [("basic", 6.2505), ("steady", 0.3838), ("bold", 13.9161), ("careful", 16.2438)],
)
def test_the_edge_of_each_best_counter(name, percent):
    assert round(100 * best_counter_edge(BUILT_IN[name]), 4) == percent


def test_nothing_has_an_edge_over_perfect():
    assert abs(best_counter_edge(BUILT_IN["perfect"])) < 1e-12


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
    reply = tree.best_reply(tree.policy(BUILT_IN["perfect"]))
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


@pytest.mark.parametrize(
    ("upcard", "for_points"),
    [("2D", False), ("6D", False), ("9D", False), ("AD", False), ("6D", True), ("AD", True)],
)
@pytest.mark.parametrize(
    ("own", "rival", "done"),
    [
        (("KH", "4H"), ("QC", "8C"), False),
        (("9H", "7H"), ("QC", "3C"), False),
        (("AH", "6H"), ("QC", "9C"), False),
        (("KH", "5H"), ("QC", "2C", "7C"), True),
        (("KH", "8H"), ("QC", "8C"), True),
    ],
)
def test_the_classic_table_is_near_the_values_by_exact_cards(own, rival, done, upcard, for_points):
    sight = Sight("classic", Hand.of(0, own), upcard, HIT_OR_STAND, Hand.of(1, rival, done=done))
    sight = sight._replace(for_points=for_points)
    assert move_values(sight) == pytest.approx(exact_values(sight), abs=0.1)
