"""The limits on what passes between people, and on what one opponent adds to a board."""

from dataclasses import replace
from functools import partial

import pytest

from referee.admin import plans, presence, privacy
from referee.contests import challenges, pools, tournaments
from referee.contests.tournaments import TournamentTerms
from referee.core.context import DAY_SECONDS
from referee.core.refusals.chips import GiftTooSoon, NewAccountUsedUp, TooManyGiftChips
from referee.core.refusals.play import PrizeNotForNewAccounts
from referee.economy import transfer_limits, wallets
from referee.players import boards
from referee.servers import configuration
from tests.support.casino import ADMIN, ANN, BO, CY, NOON, SERVER
from tests.support.decks import FIRST_WINS, classic, house

NEW = int((NOON - DAY_SECONDS - transfer_limits.DISCORD_EPOCH) * 1000) << 22


def give(casino, giver, receiver, amount):
    return casino.act(giver, wallets.give, receiver, "Them", amount)


async def duel(casino, winner, loser, stake):
    await casino.deal(FIRST_WINS, opponent=loser, stake=stake, user=winner)
    await casino.move(winner, "stand")
    await casino.move(loser, "stand")


def scores(casino, by):
    return {line.user_id: line.score for line in casino.read(ANN, boards.leaderboard, by, 10, 0)}


async def test_every_route_draws_on_one_limit_from_the_moment_chips_are_at_stake(casino):
    await give(casino, NEW, ANN, "100")
    await duel(casino, ANN, NEW, "100")
    lobby = await casino.act(
        NEW, tournaments.open_lobby, TournamentTerms(buy_in="100", prize="100")
    )
    await casino.act(NEW, tournaments.join, lobby.id)
    pool = await casino.deal(FIRST_WINS, stake="500", pool=True)
    assert (await casino.act(NEW, pools.bet, pool, 0, "all")).amount == 100
    offer = await casino.challenge(CY, stake="10")
    for action, *args in (
        (wallets.give, ANN, "Ann", "1"),
        (pools.bet, pool, 0, "1"),
        (challenges.accept, offer),
    ):
        with pytest.raises(NewAccountUsedUp):
            await casino.act(NEW, action, *args)
    await casino.act(NEW, tournaments.call_off, lobby.id)
    assert await give(casino, NEW, CY, "all") == 200


async def test_lost_bets_buy_ins_and_prizes_stay_counted(casino):
    pool = await casino.deal(FIRST_WINS, stake="100", pool=True)
    await casino.act(NEW, pools.bet, pool, 1, "100")
    await casino.act(CY, pools.bet, pool, 0, "10")
    await casino.wait(31)
    await casino.move(ANN, "stand")
    await casino.move(BO, "stand")
    asked = TournamentTerms("knockout", buy_in="50", prize="70")
    lobby = await casino.act(NEW, tournaments.open_lobby, asked)
    for user in (NEW, ANN):
        await casino.act(user, tournaments.join, lobby.id)
    casino.stacker.waiting.append(FIRST_WINS)
    await casino.act(NEW, tournaments.start_now, lobby.id)
    await casino.act(ANN, tournaments.ready, lobby.id)
    await casino.referee.run(presence.update, SERVER, {NEW: None})
    await casino.wait(120)
    (balance,) = await casino.balances(NEW)
    assert casino.table(lobby.id).is_over
    assert balance < 900
    assert await give(casino, NEW, ANN, "all") == balance - 500


async def test_it_is_net_leaves_the_house_open_renews_daily_and_ends_with_age(casino):
    await duel(casino, NEW, BO, "300")
    await casino.deal(house("A♠ K♠", "9♦ 9♥"), stake="1000", rules="house", user=NEW)
    await duel_an_ai(casino)
    assert await give(casino, NEW, ANN, "all") == 800
    await casino.wait(DAY_SECONDS)
    assert await give(casino, NEW, ANN, "all") == 500
    await casino.wait(5 * DAY_SECONDS)
    assert await give(casino, NEW, ANN, "all") > 500


async def duel_an_ai(casino):
    await casino.deal(FIRST_WINS, opponent="perfect", stake="1000", user=NEW)
    await casino.move(NEW, "stand")


async def test_erasing_renews_nothing(casino):
    await give(casino, NEW, ANN, "500")
    await casino.act(NEW, privacy.erase)
    await casino.act(NEW, wallets.claim_daily)
    with pytest.raises(NewAccountUsedUp):
        await give(casino, NEW, ANN, "1")
    await casino.act(ADMIN, configuration.change, new_account_days=0)
    assert await give(casino, NEW, ANN, "all") == 500


async def test_forty_new_accounts_fill_a_wallet_by_five_thousand(casino):
    for spare in range(NEW, NEW + 10):
        await give(casino, spare, ANN, "all")
    for spare in range(NEW + 10, NEW + 40):
        with pytest.raises(TooManyGiftChips):
            await give(casino, spare, ANN, "all")
    assert await casino.balances(ANN) == [6000]


async def test_gifts_have_a_cooldown(casino):
    casino.timings = replace(casino.timings, gift_gap=10)
    await casino.restart()
    await give(casino, ANN, BO, "1")
    with pytest.raises(GiftTooSoon):
        await give(casino, ANN, CY, "1")
    await casino.wait(10)
    assert await give(casino, ANN, CY, "1") == 1


async def test_thrown_duels_and_free_house_hands_do_not_top_a_board(casino):
    await casino.deal(house("A♠ K♠", "9♦ 9♥"), stake=None, rules="house", user=CY)
    for _ in range(8):
        await duel(casino, ANN, BO, "400")
        await give(casino, ANN, BO, "400")
    assert scores(casino, "wins") == {ANN: 5}
    assert scores(casino, "net") == {ANN: 1000, BO: -1000}
    await duel(casino, ANN, CY, "400")
    await casino.wait(DAY_SECONDS)
    await duel(casino, ANN, BO, "400")
    assert (scores(casino, "wins")[ANN], scores(casino, "net")[ANN]) == (7, 1800)


async def test_a_shared_win_is_the_houses_even_if_the_other_side_of_it_is_withheld(casino):
    async def both_beat_the_dealer(rival):
        deck = classic("K♠ Q♠", "K♥ Q♥", "K♦ 6♦", "6♠")
        contest_id = await casino.deal(deck, opponent=rival, stake="100", rules="classic")
        for _ in range(2):
            await casino.move(casino.table(contest_id).turns[0].user_id, "stand")

    await casino.act(ADMIN, configuration.change, allowance=100)
    await both_beat_the_dealer(BO)
    await both_beat_the_dealer(NEW)
    assert await casino.balances(ANN, NEW) == [1100, 1100]
    assert await give(casino, NEW, CY, "all") == 500


async def test_a_new_account_cannot_make_up_the_number_for_a_regular_prize(casino):
    asked = TournamentTerms(prize="500", sponsored=True)
    plan = partial(plans.plan_tournament, confirmed=True)
    lobby = await casino.act(ADMIN, plan, asked, plans.Repeat("daily"))
    await casino.act(ANN, tournaments.join, lobby.id)
    with pytest.raises(PrizeNotForNewAccounts):
        await casino.act(NEW, tournaments.join, lobby.id)
