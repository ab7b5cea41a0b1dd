"""A best-of-N series for one stake."""

import pytest

from referee.admin import moderation
from referee.contests import pools, records
from referee.core.refusals.chips import OverAllowance
from referee.core.refusals.play import AlreadyPlaying, NotDealtYet
from referee.players import stats
from referee.servers import configuration
from tests.support.casino import ADMIN, ANN, BO, CY, DI
from tests.support.contests import play_out, verified_record
from tests.support.decks import FIRST_WINS, SECOND_WINS, TIED, classic, duel

NATURAL = duel("A♠ K♠", "9♥ 9♦")


async def series(casino, *decks, best_of=3, **terms):
    contest_id = await casino.deal(decks[0], best_of=best_of, **terms)
    casino.stacker.waiting.extend(decks[1:])
    return contest_id


async def test_a_tie_is_replayed_a_natural_is_one_win_and_one_stake_is_paid(casino):
    contest_id = await series(casino, SECOND_WINS, TIED, NATURAL, FIRST_WINS)
    assert await casino.balances(ANN, BO) == [900, 900]

    await play_out(casino, contest_id, [ANN, BO], seconds=3)

    assert await casino.balances(ANN, BO) == [1100, 900]
    assert len(verified_record(casino, contest_id)["matches"]) == 4
    profile = casino.read(ANN, stats.profile, ANN, BO)
    assert (profile.versus[1], profile.counts["chips won"]) == ((2, 1, 1, 100), 100)


async def test_classic_holds_one_stake_and_a_shared_win_is_replayed(casino):
    shared, won = classic("K♠ Q♠", "2♠ 3♥", "K♦ 6♦", "6♠"), classic("A♠ K♠", "2♠ 3♥", "K♦ 6♦")
    contest_id = await series(casino, shared, won, won, rules="classic", stake="all")
    await casino.move(ANN, "stand")
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(ANN, BO) == [2000, 0]


@pytest.mark.parametrize(
    ("awake", "decks", "balances"),
    [
        ([BO], [FIRST_WINS, TIED], [900, 1100]),
        ([], [FIRST_WINS, TIED], [1100, 900]),
        ([], [FIRST_WINS, SECOND_WINS], [1000, 1000]),
    ],
    ids=["one forfeits, though ahead", "both do, and the leader wins", "both do, level"],
)
async def test_two_timeouts_running_forfeit(casino, awake, decks, balances):
    contest_id = await series(casino, *decks, best_of=7)
    await play_out(casino, contest_id, awake, seconds=60)
    assert await casino.balances(ANN, BO) == balances
    assert len(verified_record(casino, contest_id)["matches"]) == 2


async def test_between_matches_nobody_is_free_and_a_restart_loses_nothing(casino):
    contest_id = await series(casino, NATURAL, FIRST_WINS)
    with pytest.raises(AlreadyPlaying):
        await casino.challenge(ANN, rules="house")
    with pytest.raises(NotDealtYet):
        await casino.move(ANN, "hit")
    await casino.restart()
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(ANN, BO) == [1100, 900]


async def test_a_finished_match_can_be_checked_at_once_and_tells_nothing_of_the_next(casino):
    contest_id = await series(casino, NATURAL, FIRST_WINS)
    first = casino.table(contest_id).match.id
    await casino.wait(3)
    assert verified_record(casino, first)["outcome"] == "blackjack"
    for number in (contest_id, casino.table(contest_id).match.id):
        assert casino.read(ANN, records.proof, number).record is None


async def test_the_allowance_applies_as_to_one_match(casino):
    await casino.act(ADMIN, configuration.change, allowance=150)
    await play_out(casino, await series(casino, NATURAL, NATURAL, opponent="bold"), [ANN])
    with pytest.raises(OverAllowance) as refusal:
        await casino.challenge(ANN, "bold", best_of=3)
    assert refusal.value.largest == 50


@pytest.mark.parametrize(
    ("voided", "balances"), [(False, [900, 1100, 980, 1020]), (True, [1000] * 4)]
)
async def test_a_pool_is_on_the_whole_series(casino, voided, balances):
    contest_id = await series(casino, NATURAL, SECOND_WINS, SECOND_WINS, pool=True)
    await casino.act(CY, pools.bet, contest_id, 0, "30")
    await casino.act(DI, pools.bet, contest_id, 1, "20")
    await casino.wait(30)
    if voided:
        await casino.act(ADMIN, moderation.void, casino.table(contest_id).match.id)
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(ANN, BO, CY, DI) == balances


async def test_a_series_that_is_won_is_not_lost_on_timeouts(casino):
    contest_id = await series(casino, FIRST_WINS, FIRST_WINS)
    await play_out(casino, contest_id, [BO])
    assert await casino.balances(ANN, BO) == [1100, 900]
    assert not verified_record(casino, contest_id)["entrants"][0]["forfeited"]
