"""Matching a pool's bets at the close, and paying them."""

import pytest

from referee.admin import jobs
from referee.contests import challenges, pools
from referee.core.refusals.chips import OverAllowance, SeasonUnderWay
from referee.core.refusals.play import BettingClosed
from referee.core.views import PoolRefund
from referee.economy import wallets
from referee.servers import configuration
from tests.support.casino import ADMIN, ANN, BO, CY, DI, assert_books_balance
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


async def test_a_bet_of_ten_wins_ten_and_the_rest_goes_back_at_the_close(casino):
    contest_id = await casino.deal(FIRST_WINS, stake="1000", pool=True)
    backers = dict(zip(people(2), ("600", "400"), strict=True))
    await casino.act(CY, pools.bet, contest_id, 0, "10")
    for user, amount in backers.items():
        await casino.act(user, pools.bet, contest_id, 1, amount)
    await casino.wait(30)
    assert [(await casino.act(user, wallets.balance))[:2] for user in backers] == [
        (994, 6),
        (996, 4),
    ]
    assert_books_balance(casino.referee)
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(CY, *backers) == [1010, 994, 996]


async def test_a_player_who_throws_a_match_loses_all_that_a_friend_wins(casino):
    contest_id = await casino.deal(SECOND_WINS, stake="100", pool=True)
    await casino.act(CY, pools.bet, contest_id, 1, "1000")
    await casino.act(DI, pools.bet, contest_id, 0, "1000")
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(ANN, CY, DI) == [900, 1100, 900]


async def test_a_match_with_a_pool_that_is_thrown_to_an_ai_gives_no_allowance_back(casino):
    contest_id = await casino.deal(SECOND_WINS, "steady", pool=True)
    await play_out(casino, contest_id, [ANN])
    assert (await casino.act(ANN, wallets.balance))[::3] == (900, 1000)


async def test_a_loss_from_yesterday_gives_none_of_todays_allowance_back(casino):
    await casino.wait(12 * 3600 - 10)
    await casino.deal(SECOND_WINS, "steady", "500")
    await exhibition(casino, {ANN: (0, "100")})
    await deal_exhibition(casino, FIRST_WINS)
    await casino.move(ANN, "stand")
    assert (await casino.act(ANN, wallets.balance))[::3] == (600, 900)


async def test_the_house_matches_what_the_other_side_leaves(casino):
    await casino.act(ADMIN, configuration.change, allowance=50)
    contest_id = await exhibition(casino, {ANN: (0, "100"), BO: (1, "30")})
    await deal_exhibition(casino, FIRST_WINS)
    assert await casino.balances(ANN, BO) == [1080, 970]
    assert casino.table(contest_id).pool == (110, None, True, (("Ann", 80, 160),))


async def test_a_losing_bet_cannot_be_cancelled_by_tying_up_the_allowance(casino):
    contest_id = (await casino.act(DI, challenges.exhibit, "duel", "steady", "basic", 3)).id
    await casino.act(ANN, pools.bet, contest_id, 0, "600")
    await deal_exhibition(casino, SECOND_WINS)
    with pytest.raises(OverAllowance):
        await casino.challenge(ANN, "steady", "401")
    await casino.deal(TIED, "steady", "400")
    await deal_exhibition(casino, SECOND_WINS)
    await casino.move(ANN, "stand")
    assert (await casino.act(ANN, wallets.balance))[::3] == (400, 1000)


@pytest.mark.parametrize(
    ("deck", "amount", "balance", "allowance"),
    [
        (FIRST_WINS, "100", 1100, 50),
        (SECOND_WINS, "100", 900, 150),
        (TIED, "100", 1000, 150),
        (FIRST_WINS, "400", 1150, 0),
        (SECOND_WINS, "400", 850, 150),
    ],
)
async def test_the_house_matches_a_lone_bettor_within_the_allowance(
    casino, deck, amount, balance, allowance
):
    await casino.act(ADMIN, configuration.change, allowance=150)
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
    await casino.act(ADMIN, configuration.change, allowance=500)
    await exhibition(casino, {ANN: (0, "500")})
    match_id = await casino.deal(FIRST_WINS, "steady", "400")
    await deal_exhibition(casino, FIRST_WINS)
    await casino.move(ANN, "stand")
    assert await casino.balances(ANN) == [1500]
    assert verified_record(casino, match_id)["seats"][0]["net"] == 400


async def test_a_stake_agreed_before_midnight_is_paid_in_full_after_it(casino):
    await casino.act(ADMIN, configuration.change, allowance=100)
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
    with pytest.raises(BettingClosed):
        await casino.act(CY, pools.bet, contest_id, 0, "10")
    with pytest.raises(SeasonUnderWay):
        await exhibition(casino, {})


async def test_a_refunded_pool_says_why(casino):
    contest_id = await exhibition(casino, {ANN: (0, "10"), BO: (1, "20")})
    await deal_exhibition(casino, TIED)
    assert casino.table(contest_id).pool[:2] == (30, PoolRefund.NO_SINGLE_WINNER)
