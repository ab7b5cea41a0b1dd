"""What holds of an arena and a knock-out, for every number of entrants."""

from collections import Counter, defaultdict
from random import Random

import pytest

from engine.formats import ARENA, KNOCKOUT
from engine.formats.base import ContestState, Standing, Status
from engine.formats.prizes import share_prizes
from engine.games.base import Verdict
from tests.engine.formats.event import Event
from tests.ledger.judge import prizes

EVERY_SIZE = range(2, 257)


def assert_paid_by_merit(event, merits):
    pot = event.chance.choice((0, 1, 101, event.chance.randrange(10**15)))
    paid = list(event.format.payouts(event.standings, pot).values())
    assert sum(paid) == pot
    assert paid == prizes(merits, pot)


def check_knockout(entrants):
    event = Event(KNOCKOUT, entrants, Random(entrants), idleness=0.05)
    rounds = next(rounds for rounds in range(9) if 2**rounds >= entrants)
    rivals = defaultdict(set)

    def on_deal(deal):
        first, second = map(event.standings.get, deal)
        assert first.stage == second.stage == (first.slot ^ second.slot).bit_length() - 1
        rivals[first.number, first.stage].add(second.number)
        rivals[second.number, first.stage].add(first.number)

    event.run(on_deal)

    assert all(len(met) == 1 for met in rivals.values())
    assert len(rivals) == 2 * (entrants - 1)
    playing = Counter(stage for _, stage in rivals)
    assert entrants - playing[0] == 2**rounds - entrants, "the byes"
    assert all(playing[stage] == 2 ** (rounds - stage) for stage in range(1, rounds))
    stages = [standing.stage for standing in event.standings.values()]
    assert sorted(stages)[-2:] == [rounds - 1, rounds]
    assert_paid_by_merit(event, stages)


def check_arena(entrants):
    event = Event(ARENA, entrants, Random(entrants), length=3, idleness=0.05)
    event.state = event.state._replace(minute_seconds=10)

    def on_deal(deal):
        first, second = map(event.standings.get, deal)
        assert event.state.now < 30
        assert first.status is second.status is Status.IN
        assert max(first.free_at, second.free_at) <= event.state.now
        if second.number == first.rival or first.number == second.rival:
            present = (one.status is Status.IN or one.playing for one in event.standings.values())
            assert sum(present) == 2, "a repeat, while someone else is playing"

    event.run(on_deal)

    points, idle = Counter(), set()
    for own in (own for match in event.results for own in match):
        assert own.number not in idle, "dealt in after a timeout"
        points[own.number] += {Verdict.WIN: 2, Verdict.TIE: 1, Verdict.LOSS: 0}[own.verdict]
        idle |= {own.number} if own.timed_out else set()
    assert event.state.now >= 30, "it ended before the bell"
    assert len(event.results) >= entrants // 2
    assert_paid_by_merit(event, [points[number] for number in range(entrants)])


@pytest.mark.parametrize("check", [check_knockout, check_arena])
def test_every_event_pairs_by_the_rules_ends_and_pays_its_pot_exactly(check):
    for entrants in EVERY_SIZE:
        try:
            check(entrants)
        except AssertionError as error:
            error.add_note(f"With {entrants} entrants.")
            raise


@pytest.mark.parametrize("format_", [ARENA, KNOCKOUT], ids=["arena", "knockout"])
def test_an_event_ends_whoever_leaves_is_away_or_is_idle(format_):
    for seed in range(150):
        chance = Random(seed)
        event = Event(format_, chance.randint(2, 20), chance, 3, chance.choice((0, 0.5, 1)))
        for number in chance.sample(event.draw, chance.randint(0, 2)):
            event.set_status(number, format_.when_busy)

        def someone_leaves(event=event, chance=chance):
            number = chance.choice(event.draw)
            if event.standings[number].status is not Status.OUT and chance.random() < 0.3:
                event.set_status(number, Status.LEFT)

        def only_those_who_are_in(deal, event=event):
            assert {event.standings[number].status for number in deal} == {Status.IN}

        event.run(only_those_who_are_in, someone_leaves)
        assert sum(format_.payouts(event.standings, 1001).values()) == 1001, seed


def waiting(*standings, **state):
    return ContestState({standing.number: standing for standing in standings}, **state)


def test_an_arena_pairs_those_who_are_nearest_in_points():
    state = waiting(*(Standing(n, points=points) for n, points in enumerate((9, 0, 8, 1, 4))))
    assert ARENA.next(state).deals == [(0, 2), (1, 3)]


def test_an_arena_repeats_a_pairing_only_when_nobody_else_is_playing():
    rivals = Standing(0, rival=1), Standing(1, rival=0)
    assert ARENA.next(waiting(*rivals, Standing(2, Status.PAUSED))).deals == [(0, 1)]
    busy = Standing(2, playing=True), Standing(3, playing=True)
    assert ARENA.next(waiting(*rivals, *busy)).deals == []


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
    assert list(share_prizes(dict(enumerate(places)), 1000).values()) == paid
