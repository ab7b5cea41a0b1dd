"""Scripted cheats, none of whom does better than an honest player."""

from itertools import pairwise
from random import Random

import pytest

from engine.formats import ARENA, KNOCKOUT, SERIES, version1
from engine.formats.base import Played, Status
from engine.formats.events import Event
from engine.games.base import Verdict
from tests.engine.formats.contest import Contest

CHAMPION, FRIENDS = 0, {1, 2, 3}
RING = {CHAMPION, *FRIENDS}


class Ring(Contest):
    """Three friends lose every hand that they play against a fourth."""

    def seconds_for(self, deal):
        return self.chance.choice((2, 5, 8))

    def result_of(self, deal):
        if CHAMPION in deal and set(deal) <= RING:
            return [Played(one, Verdict.LOSS if one in FRIENDS else Verdict.WIN) for one in deal]
        return super().result_of(deal)

    def scheme(self):
        pass

    def keep_in(self, numbers, wanted):
        for number in numbers:
            self.happen(Event.RESUMED if wanted else Event.PAUSED, number)


class FinishesFirst(Ring):
    def seconds_for(self, deal):
        return 1 if RING & set(deal) else super().seconds_for(deal)


class FinishesLast(Ring):
    def seconds_for(self, deal):
        return 14 if RING & set(deal) else super().seconds_for(deal)


class MissesRoundsTogether(Ring):
    def seconds_for(self, deal):
        return 20 if RING & set(deal) else super().seconds_for(deal)


class ComesBackTogether(Ring):
    def scheme(self):
        self.keep_in(RING, self.state.rounds % 2)


class FriendsComeLate(Ring):
    def scheme(self):
        self.keep_in(FRIENDS, self.state.rounds >= 20)


@pytest.mark.parametrize(
    "ring", [FinishesFirst, FinishesLast, MissesRoundsTogether, ComesBackTogether, FriendsComeLate]
)
def test_a_ring_cannot_choose_its_pairings_by_speed_or_by_pausing(ring):
    thrown = rounds = 0
    for seed in range(20):
        arena = ring(ARENA, 16, Random(seed), length=10)
        arena.run(meanwhile=arena.scheme)
        pairs = [{own.number for own in match} for match in arena.results]
        thrown += sum(CHAMPION in pair and pair <= RING for pair in pairs)
        rounds += arena.state.rounds
    assert rounds == 20 * 40
    assert thrown / rounds < 3 / 15 + 0.02


class Staller(Contest):
    stalls = 0

    def seconds_for(self, deal):
        return self.stalls if 0 in deal else self.chance.uniform(2, 8)


@pytest.mark.parametrize("seconds", [14.9, 15, 17, 25, 600])
def test_a_staller_holds_a_round_up_for_three_seconds_past_its_clock_at_most(seconds):
    arena = Staller(ARENA, 4, Random(1), length=3)
    arena.stalls = seconds
    arena.run()
    first, *later = (after - before for before, after in pairwise(arena.round_starts))
    assert len(arena.round_starts) == 12
    assert first <= 45 + 3
    assert max(later) <= 15 + 3 + 1e-9
    assert arena.standings[0].played <= max(arena.standings[one].played for one in (1, 2, 3))


class LowestWins(Contest):
    timing_out = frozenset()

    def result_of(self, deal):
        return [
            Played(one, Verdict.WIN if one == min(deal) else Verdict.LOSS, one in self.timing_out)
            for one in deal
        ]


@pytest.mark.parametrize(("starters", "shares"), [(3, [1000]), (7, [700, 300])])
def test_a_late_entrant_does_not_change_the_shares(starters, shares):
    arena = LowestWins(ARENA, starters, Random(1), length=10)
    arena.run(meanwhile=lambda: starters in arena.standings or arena.happen(Event.JOINED, starters))
    assert arena.standings[starters].played
    assert [paid for paid in arena.payouts(stake=0, prize=1000) if paid] == shares


def test_an_entrant_who_is_never_dealt_in_has_no_place_and_changes_nobodys_prize():
    def paid(absent):
        arena = LowestWins(ARENA, 3, Random(1), length=3)

        def join_and_pause():
            if absent and 3 not in arena.standings:
                assert arena.happen(Event.JOINED, 3)
                arena.happen(Event.PAUSED, 3)

        arena.run(meanwhile=join_and_pause)
        assert 3 not in ARENA.places(arena.standings)
        return arena.payouts()

    assert (paid(absent=False), paid(absent=True)) == ([300, 0, 0], [300, 0, 0, 100])


def test_a_starter_who_drops_out_does_not_change_the_shares():
    arena = LowestWins(ARENA, 4, Random(1), length=3)
    arena.happen(Event.PAUSED, 3)
    assert arena.run().payouts() == [210, 90, 0, 100]


@pytest.mark.parametrize(
    ("format_", "paid"),
    [
        (SERIES, [200, 0]),
        (KNOCKOUT, [200, 0]),
        (version1.SERIES, [0, 200]),
        (version1.KNOCKOUT, [0, 200]),
    ],
    ids=["series", "knockout", "series 1", "knockout 1"],
)
def test_two_wins_on_timeouts_take_a_pairing_except_under_version_1(format_, paid):
    contest = LowestWins(format_, 2, Random(1), length=3)
    contest.timing_out = {0}
    assert (contest.run().payouts(), len(contest.results)) == (paid, 2)


@pytest.mark.parametrize("format_", [ARENA, KNOCKOUT], ids=["arena", "knockout"])
def test_a_winner_who_is_blocked_at_the_end_takes_nothing_and_the_next_moves_up(format_):
    contest = LowestWins(format_, 2, Random(1), length=3).run()
    contest.happen(Event.BLOCKED, 0)
    assert (format_.places(contest.standings), contest.payouts()) == ({1: 1}, [0, 200])
    contest.happen(Event.RESTORED, 0)
    assert (contest.standings[0].status, contest.payouts()) == (Status.LEFT, [200, 0])
