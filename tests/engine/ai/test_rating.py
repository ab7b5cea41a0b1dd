from random import Random
from statistics import fmean, median

import pytest

from engine.ai.rating import (
    Level,
    Rating,
    gap,
    level_of,
    mean_cost,
    next_level,
    paired_gap,
)
from tests.engine.ai.rating_trials import TRUE_COST, covered, duel_costs, in_order, rated, trials


@pytest.fixture(scope="module")
def costs():
    return {name: duel_costs(name, 4_000) for name in TRUE_COST}


def test_the_mean_cost_of_a_duel_is_the_edge_that_perfect_has(costs):
    for name, truth in TRUE_COST.items():
        _, low, high = mean_cost(costs[name])
        assert low <= truth <= high < low + 0.015


def test_400_matches_put_the_ais_in_order_and_intervals_cover_the_truth(costs):
    results = trials(costs, 400, 200)
    assert in_order(results, lambda rating: rating.cautious) >= 0.95
    shares = [covered(results, name, fmean(costs[name])) for name in ("basic", "bold", "careful")]
    assert 0.93 < fmean(shares) < 0.98
    assert covered(results, "steady", fmean(costs["steady"])) > 0.93


def test_a_short_faultless_run_does_not_top_a_board(costs):
    proven = rated(costs["basic"][:400])
    assert all(rated([0] * run).cautious > proven.cautious for run in (0, 1, 10, 50, 100))
    assert rated([0] * 200).cautious < proven.cautious


def test_the_number_climbs_with_good_play_and_with_evidence(costs):
    assert [rated([0] * count).points for count in (19, 20, 200, 1000)] == [None, 641, 1954, 1988]
    basic = [
        median(one["basic"].points for one in trials(costs, count, 41)) for count in (200, 1000)
    ]
    assert basic == [pytest.approx(1490, abs=50), pytest.approx(1560, abs=50)]


@pytest.mark.parametrize("played", [100, 1000])
def test_a_learner_who_mends_one_habit_sees_it_rise_within_100_duels(costs, played):
    """`basic` differs from `steady` only in standing early against a low upcard."""
    random = Random(played)
    for _ in range(20):
        before = random.choices(costs["basic"], k=played)
        mended = rated(before + random.choices(costs["steady"], k=100))
        assert mended.points > rated(before).points + 40


def test_the_rating_follows_recent_play(costs):
    learner = rated(costs["careful"] + [0] * 1_000)
    assert learner.mean < 0.01 < rated([0] * 4_000 + costs["careful"][:100]).mean
    assert Rating(*learner) == learner


def test_each_level_has_to_be_shown(costs):
    assert [level_of(points) for points in (100, 1000, 1500, 1750, 1900)] == list(Level)
    assert (next_level(1749), next_level(1900)) == ((Level.EXPERT, 1750), None)
    levels = [
        level_of(rated(costs[name]).points) for name in ("steady", "basic", "bold", "careful")
    ]
    assert levels == [Level.MASTER, Level.GOOD, Level.LEARNER, Level.BEGINNER]


def test_a_gap_is_real_only_when_luck_does_not_explain_it(costs):
    basic, perfect = costs["basic"], costs["perfect"]
    assert paired_gap(basic[:100], perfect[:100]).low > 0 > paired_gap(perfect, basic).high
    assert gap(mean_cost(basic[:200]), mean_cost(perfect[:200])).real
    assert not any(paired_gap([0.1] * n, [0] * n).real for n in (0, 1, 2))

    random = Random(1)
    alike = [[random.choices(basic, k=300) for _ in range(2)] for _ in range(300)]
    assert 0 < fmean(paired_gap(*pair).real for pair in alike) < 0.07
    assert 0 < fmean(gap(*map(mean_cost, pair)).real for pair in alike) < 0.07
