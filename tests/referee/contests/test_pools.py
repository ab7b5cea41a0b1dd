"""Paying a pool, and the house's side against a lone bettor."""

import pytest

from referee import errors
from referee.contests import challenges, pools
from referee.economy import jobs, wallets
from referee.servers import configuration
from referee.views import PoolRefund
from tests.support.casino import ADMIN, ANN, BO, CY, DI
from tests.support.contests import people, play_out, verified_record
from tests.support.decks import FIRST_WINS, SECOND_WINS, TIED


async def exhibition(casino, bets):
    contest_id = (await casino.act(DI, challenges.exhibit, "duel", "steady", "basic")).id
    for user, (side, amount) in bets.items():
        await casino.act(user, pools.bet, contest_id, side, amount)
    return contest_id


async def deal_exhibition(casino, deck):
    casino.stacker.waiting.append(deck)
    await casino.wait(30)


async def test_one_one_and_one_against_a_hundred_pay_out_exactly_103(casino):
    await exhibition(casino, {**dict.fromkeys(backers := people(3), (0, "1")), CY: (1, "100")})
    await deal_exhibition(casino, FIRST_WINS)
    assert await casino.balances(*backers, CY) == [1034, 1033, 1033, 900]


@pytest.mark.parametrize(
    ("deck", "amount", "balance", "allowance"),
    [
        (FIRST_WINS, "100", 1100, 50),
        (SECOND_WINS, "100", 900, 250),
        (TIED, "100", 1000, 150),
        (FIRST_WINS, "400", 1150, 0),
        (SECOND_WINS, "400", 850, 300),
    ],
)
async def test_the_house_matches_a_lone_bettor_within_the_allowance(
    casino, deck, amount, balance, allowance
):
    await casino.act(ADMIN, configuration.set_number, "allowance", "150")
    await exhibition(casino, {CY: (0, amount)})
    await deal_exhibition(casino, deck)
    wallet = await casino.act(CY, wallets.balance)
    assert (wallet.balance, wallet.allowance_left) == (balance, allowance)


async def test_a_one_sided_pool_on_people_is_refunded(casino):
    contest_id = await casino.deal(FIRST_WINS, pool=True)
    await casino.act(CY, pools.bet, contest_id, 0, "50")
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(ANN, CY) == [1100, 1000]


async def test_a_lone_bet_cannot_use_up_the_allowance_under_an_open_stake(casino):
    await casino.act(ADMIN, configuration.set_number, "allowance", "500")
    await exhibition(casino, {ANN: (0, "500")})
    match_id = await casino.deal(FIRST_WINS, "steady", "400")
    await deal_exhibition(casino, FIRST_WINS)
    await casino.move(ANN, "stand")
    assert await casino.balances(ANN) == [1500]
    assert verified_record(casino, match_id)["seats"][0]["net"] == 400


async def test_a_stake_agreed_before_midnight_is_paid_in_full_after_it(casino):
    await casino.act(ADMIN, configuration.set_number, "allowance", "100")
    await casino.wait(12 * 3600 - 10)
    await casino.deal(SECOND_WINS, "steady", "100")
    await casino.move(ANN, "stand")
    match_id = await casino.deal(FIRST_WINS, "steady", "200")
    await casino.wait(20)
    await exhibition(casino, {ANN: (0, "10")})
    await deal_exhibition(casino, FIRST_WINS)
    await casino.move(ANN, "stand")
    assert verified_record(casino, match_id)["seats"][0]["net"] == 200


async def test_no_bet_is_taken_once_a_season_is_ending(casino):
    contest_id = await exhibition(casino, {})
    await casino.act(ADMIN, jobs.confirm, await casino.act(ADMIN, jobs.propose, "season"))
    with pytest.raises(errors.SeasonUnderWay):
        await casino.act(CY, pools.bet, contest_id, 0, "10")


async def test_a_refunded_pool_says_why(casino):
    contest_id = await exhibition(casino, {ANN: (0, "10"), BO: (1, "20")})
    await deal_exhibition(casino, TIED)
    assert casino.table(contest_id).pool[:2] == (30, PoolRefund.NO_SINGLE_WINNER)
