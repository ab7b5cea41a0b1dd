"""The formats for a few: a single match, a series and a shared table."""

from collections import Counter
from random import Random

import pytest

from engine.formats import SERIES, SINGLE, TABLE
from engine.formats.events import Event
from engine.games.base import Verdict
from tests.engine.formats.contest import Contest


@pytest.mark.parametrize("entrants", [1, 2])
def test_a_single_deals_one_match_to_everyone(entrants):
    contest = Contest(SINGLE, entrants, Random(1)).run()
    assert [[own.number for own in match] for match in contest.results] == [[*range(entrants)]]


def winner_by_the_rules(results, best_of):
    """Return after how many matches the series is over, and who has won it, if anyone."""
    wins, idle = Counter(), Counter()
    for count, match in enumerate(results, 1):
        for own in match:
            wins[own.number] += own.verdict is Verdict.WIN
            idle[own.number] = idle[own.number] + 1 if own.timed_out else 0
        present = [number for number in (0, 1) if idle[number] < 2]
        if max(wins.values()) == (best_of + 1) // 2:
            return count, int(wins[1] > wins[0])
        if len(present) == 1:
            return count, present[0]
        if not present:
            return count, None if wins[0] == wins[1] else int(wins[1] > wins[0])
    raise AssertionError("The series stopped early.")


@pytest.mark.parametrize("best_of", [3, 5, 7])
def test_a_series_ends_when_it_is_won_or_forfeited_and_no_sooner(best_of):
    winners = set()
    for seed in range(300):
        contest = Contest(SERIES, 2, Random(seed), best_of, idleness=seed % 3 / 3).run()
        count, winner = winner_by_the_rules(contest.results, best_of)
        paid = {None: [100, 100], 0: [200, 0], 1: [0, 200]}[winner]
        assert (len(contest.results), contest.payouts()) == (count, paid)
        winners.add(winner)
    assert winners == {0, 1, None}


def test_a_series_that_is_cut_short_goes_to_its_leader_or_is_refunded():
    endings = set()
    for seed in range(20):
        contest = Contest(SERIES, 2, Random(seed), 7)
        (first,) = contest.run(meanwhile=contest.close).results
        endings.add((first[0].verdict, *contest.payouts()))
    assert endings == {(Verdict.WIN, 200, 0), (Verdict.LOSS, 0, 200), (Verdict.TIE, 100, 100)}


def test_a_table_waits_for_nobody_who_has_left():
    contest = Contest(TABLE, 2, Random(1))
    dealt_at = []

    def one_bets_and_one_leaves():
        if contest.results:
            contest.happen(Event.RESUMED if len(contest.results) == 1 else Event.LEFT, 0)
            contest.happen(Event.LEFT, 1)

    contest.seconds_for = lambda deal: 5
    contest.run(lambda deal: dealt_at.append((contest.state.now, deal)), one_bets_and_one_leaves)
    assert (dealt_at, contest.state.now) == ([(15, (0, 1)), (20, (0,))], 25)


@pytest.mark.parametrize("seats", range(1, 8))
def test_a_table_deals_to_exactly_those_who_bet_and_closes_when_nobody_does(seats):
    for seed in range(30):
        contest = Contest(TABLE, seats, chance := Random(seed))
        bets, last_round = set(range(seats)), set()

        def on_deal(deal, contest=contest, bets=bets, last_round=last_round):
            assert set(deal) == bets
            assert contest.state.expired or set() < last_round <= bets, "it did not wait"
            last_round.clear()
            last_round.update(deal)
            bets.clear()

        def some_bet(contest=contest, bets=bets, chance=chance):
            for number, standing in contest.standings.items():
                if not standing.playing and len(contest.results) < 5 and chance.random() < 0.6:
                    contest.happen(Event.RESUMED, number)
                    bets.add(number)

        contest.run(on_deal, some_bet)
        assert (contest.state.expired, bets) == (True, set())


def test_a_tables_clock_is_half_the_servers_and_at_least_15_seconds():
    assert [TABLE.clock(seconds) for seconds in (15, 30, 60, 600)] == [15, 15, 30, 300]
