"""The formats for a few: a single match, a series and a shared table."""

from collections import Counter
from random import Random

import pytest

from engine.formats import SERIES, SINGLE, TABLE
from engine.formats.base import Status
from engine.games.base import Verdict
from tests.engine.formats.event import Event


@pytest.mark.parametrize("entrants", [1, 2])
def test_a_single_deals_one_match_to_everyone(entrants):
    event = Event(SINGLE, entrants, Random(1)).run()
    assert [[own.number for own in match] for match in event.results] == [[*range(entrants)]]


def winner_by_the_rules(results, best_of):
    """Return after how many matches the series is over, and who has won it, if anyone."""
    wins, idle = Counter(), Counter()
    for count, match in enumerate(results, 1):
        for own in match:
            wins[own.number] += own.verdict is Verdict.WIN
            idle[own.number] = idle[own.number] + 1 if own.timed_out else 0
        present = [number for number in (0, 1) if idle[number] < 2]
        if len(present) == 1:
            return count, present[0]
        if not present or max(wins.values()) == (best_of + 1) // 2:
            return count, None if wins[0] == wins[1] else int(wins[1] > wins[0])
    raise AssertionError("The series stopped early.")


@pytest.mark.parametrize("best_of", [3, 5, 7])
def test_a_series_ends_when_it_is_won_or_forfeited_and_no_sooner(best_of):
    winners = set()
    for seed in range(300):
        event = Event(SERIES, 2, Random(seed), best_of, idleness=seed % 3 / 3).run()
        count, winner = winner_by_the_rules(event.results, best_of)
        paid = {None: [100, 100], 0: [200, 0], 1: [0, 200]}[winner]
        assert (len(event.results), [*SERIES.payouts(event.standings, 200).values()]) == (
            count,
            paid,
        )
        winners.add(winner)
    assert winners == {0, 1, None}


@pytest.mark.parametrize("seats", range(1, 8))
def test_a_table_deals_to_exactly_those_who_bet_and_closes_when_nobody_does(seats):
    for seed in range(30):
        event = Event(TABLE, seats, chance := Random(seed))
        bets, last_round = set(range(seats)), set()

        def on_deal(deal, event=event, bets=bets, last_round=last_round):
            assert set(deal) == bets
            assert event.state.expired or set() < last_round <= bets, "it did not wait"
            last_round.clear()
            last_round.update(deal)
            bets.clear()

        def some_bet(event=event, bets=bets, chance=chance):
            for number, standing in event.standings.items():
                if not standing.playing and len(event.results) < 5 and chance.random() < 0.6:
                    event.set_status(number, Status.IN)
                    bets.add(number)

        event.run(on_deal, some_bet)
        assert (event.state.expired, bets) == (True, set())


def test_a_tables_clock_is_half_the_servers_and_at_least_15_seconds():
    assert [TABLE.clock(seconds) for seconds in (15, 30, 60, 600)] == [15, 15, 30, 300]
