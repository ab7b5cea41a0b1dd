"""What holds of an arena and a knock-out, for every number of entrants."""

from collections import Counter, defaultdict
from random import Random

import pytest

from engine.formats import ARENA, KNOCKOUT
from engine.formats.base import ContestState, Standing, Status
from engine.formats.events import EXCLUSIONS, Event
from engine.games.base import Verdict
from engine.shares import share_prizes
from tests.engine.formats.contest import Contest
from tests.ledger.judge import prizes

SIZES = (*range(2, 67), 127, 128, 129, 255, 256)


def assert_paid_by_merit(contest, merits):
    pot = contest.chance.choice((0, 1, 101, contest.chance.randrange(10**15)))
    paid = contest.payouts(stake=0, prize=pot)
    assert sum(paid) == pot
    assert paid == list(prizes(dict(enumerate(merits)), pot, len(merits)).values())


def check_knockout(entrants):
    contest = Contest(KNOCKOUT, entrants, Random(entrants), idleness=0.05)
    rounds = next(rounds for rounds in range(9) if 2**rounds >= entrants)
    rivals = defaultdict(set)

    def on_deal(deal):
        first, second = map(contest.standings.get, deal)
        assert first.stage == second.stage == (first.slot ^ second.slot).bit_length() - 1
        rivals[first.number, first.stage].add(second.number)
        rivals[second.number, first.stage].add(first.number)

    contest.run(on_deal)

    assert all(len(met) == 1 for met in rivals.values())
    assert len(rivals) == 2 * (entrants - 1)
    playing = Counter(stage for _, stage in rivals)
    assert entrants - playing[0] == 2**rounds - entrants, "the byes"
    assert all(playing[stage] == 2 ** (rounds - stage) for stage in range(1, rounds))
    stages = [standing.stage for standing in contest.standings.values()]
    assert sorted(stages)[-2:] == [rounds - 1, rounds]
    assert_paid_by_merit(contest, stages)


def check_arena(entrants):
    contest = Contest(ARENA, entrants, Random(entrants), length=3, idleness=0.05)

    def on_deal(deal):
        first, second = map(contest.standings.get, deal)
        assert first.status is second.status is Status.IN
        assert max(first.free_at, second.free_at) <= contest.state.now

    contest.run(on_deal)

    points, idle = Counter(), set()
    for own in (own for match in contest.results for own in match):
        assert own.number not in idle, "dealt in after a timeout"
        points[own.number] += {Verdict.WIN: 2, Verdict.TIE: 1, Verdict.LOSS: 0}[own.verdict]
        idle |= {own.number} if own.timed_out else set()
    assert len(contest.round_starts) == 12
    assert len(contest.results) >= entrants // 2
    if all(standing.played for standing in contest.standings.values()):
        assert_paid_by_merit(contest, [points[number] for number in range(entrants)])


@pytest.mark.parametrize("check", [check_knockout, check_arena])
def test_every_contest_pairs_by_the_rules_ends_and_pays_its_pot_exactly(check):
    for entrants in SIZES:
        try:
            check(entrants)
        except AssertionError as error:
            error.add_note(f"With {entrants} entrants.")
            raise


@pytest.mark.parametrize("format_", [ARENA, KNOCKOUT], ids=["arena", "knockout"])
def test_a_contest_ends_whoever_leaves_or_is_idle(format_):
    for seed in range(150):
        chance = Random(seed)
        contest = Contest(format_, chance.randint(2, 20), chance, 3, chance.choice((0, 0.5, 1)))

        def someone_leaves(contest=contest, chance=chance):
            if chance.random() < 0.3:
                contest.happen(chance.choice(EXCLUSIONS), chance.randrange(len(contest.standings)))

        def only_those_who_are_in(deal, contest=contest):
            assert {contest.standings[number].status for number in deal} == {Status.IN}

        contest.run(only_those_who_are_in, someone_leaves)
        if format_.places(contest.standings):
            assert sum(contest.payouts(7, 1001)) == 7 * len(contest.standings) + 1001, seed


def waiting(*standings, **state):
    return ContestState({standing.number: standing for standing in standings}, **state)


def test_an_arena_pairs_those_who_have_met_least():
    met = {0: "1 2 1 3", 1: "0 3 0 2", 2: "3 0 3 1", 3: "2 1 2 0"}
    for rounds in range(4, 12):
        standings = (Standing(number, rivals=rivals) for number, rivals in met.items())
        step = ARENA.next(waiting(*standings, length=3, rounds=rounds, expired=True))
        assert {frozenset(deal) for deal in step.deals}.isdisjoint({frozenset((0, 1))})


@pytest.mark.parametrize("entrants", [3, 5, 7])
def test_an_arenas_odd_one_out_rotates(entrants):
    contest = Contest(ARENA, entrants, Random(1), length=entrants).run()
    assert {one.played for one in contest.standings.values()} == {4 * entrants - 4}


def test_an_arenas_first_clock_is_longer_and_an_empty_round_lasts_as_long_as_a_full_one():
    steps = [
        ARENA.next(waiting(Standing(0), length=3, rounds=rounds, expired=True)) for rounds in (0, 1)
    ]
    assert [(step.deals, step.hand_seconds, step.countdown) for step in steps] == [
        ([], 45, 48),
        ([], 15, 18),
    ]


def test_an_arena_takes_entries_until_half_its_rounds_are_dealt():
    open_ = [ARENA.accepts(waiting(length=3, rounds=rounds), Event.JOINED) for rounds in range(13)]
    assert open_ == [True] * 6 + [False] * 7


@pytest.mark.parametrize(("format_", "called_off"), [(ARENA, False), (KNOCKOUT, True)])
def test_cut_short_an_arena_pays_by_its_standings_and_a_knockout_is_refunded(format_, called_off):
    contest = Contest(format_, 4, Random(1), length=3)
    contest.run(meanwhile=contest.close)
    assert (len(contest.results), contest.called_off) == (2, called_off)


@pytest.mark.parametrize(("points", "winner"), [((0, 0), 1), ((1, 0), 0), ((0, 1), 1)])
def test_when_both_forfeit_the_leader_or_else_the_draws_earlier_player_goes_on(points, winner):
    pair = [Standing(n, points=points[n], slot=1 - n, timeouts=2) for n in (0, 1)]
    step = KNOCKOUT.next(waiting(*pair))
    assert step.over
    assert KNOCKOUT.places(step.applied_to(waiting(*pair)).standings)[winner] == 1


@pytest.mark.parametrize(
    ("places", "paid"),
    [
        ([1, 2, 2], [1000, 0, 0]),
        ([1, 2, 3, 3], [700, 300, 0, 0]),
        ([1, 2, 3, 3, 5, 5, 5], [700, 300, 0, 0, 0, 0, 0]),
        ([1, 2, 3, 3, 5, 5, 5, 5], [500, 300, 100, 100, 0, 0, 0, 0]),
        ([1, 1, 1], [334, 333, 333]),
    ],
)
def test_the_shares_of_the_pot(places, paid):
    assert list(share_prizes(dict(enumerate(places)), 1000, len(places)).values()) == paid
