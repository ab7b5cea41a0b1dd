"""Holding stakes, races, and the limits on what the house pays."""

import asyncio
import sqlite3

import pytest

from data import ledger
from data.ledger import HOUSE, ConflictingTransfer, Reason
from engine.cards import Move
from engine.errors import Refusal
from referee.admin import jobs, moderation, privacy
from referee.admin.imports import read_balances
from referee.contests import challenges, moves, pools, records, rematches
from referee.contests.moves import DecisionId
from referee.core.refusals.chips import AllowanceUsedUp, NotEnoughChips, OverAllowance, WalletFull
from referee.core.refusals.play import (
    AlreadyPlaying,
    BettingClosed,
    NoSuchMatch,
    NotOverYet,
    OfferClosed,
    Repeated,
    Stale,
)
from referee.economy import wallets
from referee.runtime import scheduler
from referee.servers import configuration
from tests.support.casino import ADMIN, ANN, BO, CY, SERVER
from tests.support.decks import EXAMPLE, FIRST_WINS, LOW_CARDS, classic, duel, house

NATURAL = duel("A♠ K♠", "9♥ 9♦")
RIVALS_NATURAL = duel("9♥ 9♦", "A♠ K♠")


async def successes(attempts):
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    failures = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    assert all(isinstance(failure, Refusal | Repeated) for failure in failures), failures
    return len(outcomes) - len(failures)


async def test_after_going_all_in_nothing_else_can_be_paid_for(casino):
    await casino.deal(EXAMPLE, stake="all")
    exhibition = await casino.act(CY, challenges.exhibit, "duel", "basic", "bold")
    with pytest.raises(NotEnoughChips):
        await casino.act(ANN, wallets.give, CY, "Cy", "1")
    with pytest.raises(NotEnoughChips):
        await casino.act(ANN, pools.bet, exhibition.id, 0, "1")
    with pytest.raises(AlreadyPlaying):
        await casino.challenge(ANN, CY, stake=None)
    with pytest.raises(AlreadyPlaying):
        await casino.referee.act(
            challenges.challenge, casino.actor(ANN, SERVER + 1), challenges.Challenge("house")
        )


async def test_once_dealt_there_is_no_way_out_but_a_result(casino):
    match_id = await casino.deal(duel("K♠ 2♠", "K♥ Q♥"))
    for user, action in (
        (ANN, challenges.decline),
        (BO, challenges.decline),
        (ANN, rematches.play_again),
    ):
        with pytest.raises((OfferClosed, NotOverYet)):
            await casino.act(user, action, match_id)
    await casino.act(CY, wallets.give, ANN, "Ann", "1")
    await casino.wait(60)
    assert await casino.balances(ANN, BO) == [901, 1100]


async def test_being_challenged_ties_up_nothing(casino):
    await casino.challenge(ANN, BO)
    await casino.deal(house("A♠ K♠", "9♥ 9♦"), rules="house", stake="all", user=BO)
    assert await casino.balances(BO) == [2500]


async def test_twenty_dailies_at_once_pay_one(casino):
    assert await successes(casino.act(ANN, wallets.claim_daily) for _ in range(20)) == 1
    assert await casino.balances(ANN) == [1500]


async def test_two_accepts_start_one_match_and_one_person_accepts_one(casino):
    casino.stacker.waiting.extend([EXAMPLE, EXAMPLE])
    first, second = await casino.challenge(ANN), await casino.challenge(ADMIN)
    tries = [(BO, first), (CY, first), (BO, second)]
    assert await successes(casino.act(user, challenges.accept, match) for user, match in tries) == 1
    assert await casino.balances(BO, CY) == [900, 1000]


@pytest.mark.parametrize("stand_first", [True, False])
async def test_a_stand_racing_the_clock_settles_once(casino, stand_first):
    await casino.deal(FIRST_WINS)
    await casino.move(BO, "stand")
    casino.now += 60
    racers = [
        lambda: casino.act(ANN, moves.command, Move.STAND),
        lambda: casino.referee.run(scheduler.expire_all),
    ]
    await successes([racer() for racer in (racers if stand_first else reversed(racers))])
    assert await casino.balances(ANN, BO) == [1100, 900]


async def test_a_double_click_or_a_repeated_event_draws_one_card(casino):
    before_the_deal = casino.actor(ANN)._replace(sent_at=casino.now - 1)
    match_id = await casino.deal(LOW_CARDS)
    decision = DecisionId(match_id, 0, 0)
    assert await successes(casino.act(ANN, moves.press, decision, Move.HIT) for _ in range(2)) == 1
    event = casino.actor(ANN)
    assert (
        await successes(casino.referee.act(moves.command, event, Move.HIT) for _ in range(2)) == 1
    )
    with pytest.raises(Stale):
        await casino.referee.act(moves.command, before_the_deal, Move.HIT)
    await casino.wait(60)
    hand = casino.read(ANN, records.proof, match_id).record["seats"][0]
    assert hand["cards"][:4] == ["2S", "3S", "2H", "3H"]
    assert hand["moves"] == ["hit"] * 3 + ["stand"]


async def test_a_repeated_transfer_moves_nothing_and_a_different_one_is_a_bug(casino):
    def grant(ctx, amount):
        ledger.transfer(ctx.db, Reason.ADMIN, HOUSE, 1, amount, ctx.now, once="prize")

    await casino.balances(ANN)
    await casino.referee.run(grant, 5)
    await casino.referee.run(grant, 5)
    with pytest.raises(ConflictingTransfer):
        await casino.referee.run(grant, 6)
    assert await casino.balances(ANN) == [1005]


@pytest.mark.parametrize(("source", "target"), [(HOUSE, 99), (99, HOUSE), (1, 99), (99, 1)])
async def test_a_transfer_with_an_account_that_does_not_exist_raises(casino, source, target):
    await casino.balances(ANN)
    with pytest.raises(sqlite3.IntegrityError):
        await casino.referee.run(
            lambda ctx: ledger.transfer(ctx.db, Reason.ADMIN, source, target, 5, ctx.now)
        )
    assert await casino.balances(ANN) == [1000]


async def test_net_winnings_from_a_beatable_ai_stop_at_the_allowance(casino):
    await casino.deal(NATURAL, "bold", stake="900")
    with pytest.raises(OverAllowance) as refusal:
        await casino.deal(NATURAL, "bold", stake="101")
    assert refusal.value.largest == 100
    casino.stacker.waiting.clear()
    await casino.deal(RIVALS_NATURAL, "careful", stake="50")
    await casino.deal(NATURAL, "basic", stake="all")
    assert await casino.balances(ANN) == [2000]
    with pytest.raises(AllowanceUsedUp):
        await casino.challenge(ANN, "perfect", stake="all", rules="classic")

    await casino.deal(NATURAL, "bold", stake=None)
    await casino.deal(NATURAL, "perfect", stake="all")
    await casino.deal(house("A♠ K♠", "9♥ 9♦"), rules="house", stake="all")
    await casino.wait(86_400)
    await casino.deal(NATURAL, "bold", stake="all")
    assert await casino.balances(ANN) == [11_000]


async def test_all_in_classic_leaves_room_for_three_to_two(casino):
    deck = classic("9♥ 9♦", "A♠ K♠", "5♦ 6♦")
    match_id = await casino.deal(deck, stake="all", rules="classic")
    assert casino.table(match_id).stake == 667
    assert await casino.balances(ANN, BO) == [0, 2000]


async def test_two_friends_who_never_hit_cannot_print_chips(casino):
    for _ in range(3):
        deck = classic("2♠ 3♠", "2♦ 3♦", "K♦ 6♦", "Q♦")
        await casino.stand_off(deck, stake="400", rules="classic")
    assert await casino.balances(ANN, BO) == [2000, 2000]


async def test_a_wallet_can_be_filled_only_so_far_but_always_takes_its_winnings(casino):
    full = wallets.LARGEST_BALANCE
    await casino.balances(ANN)
    await casino.referee.run(
        lambda ctx: ledger.transfer(ctx.db, Reason.ADMIN, HOUSE, 1, full - 1001, ctx.now)
    )
    await casino.act(CY, wallets.give, ANN, "Ann", "1")
    with pytest.raises(WalletFull):
        await casino.act(ADMIN, moderation.adjust, ANN, "Ann", "1", "why", take=False)
    with pytest.raises(WalletFull):
        await casino.act(BO, wallets.give, ANN, "Ann", "1")
    await casino.stand_off(FIRST_WINS)
    assert await casino.balances(ANN) == [full + 100]


async def test_no_secret_serves_twice_even_when_a_match_is_cancelled(casino):
    commitments = set()
    for _ in range(3):
        match_id = await casino.challenge(ANN)
        commitments.add(casino.read(ANN, records.proof, match_id).commitment)
        await casino.act(ANN, challenges.decline, match_id)
    assert len(commitments) == 3


async def test_a_bet_after_the_deadline_is_refused_even_before_the_deal(casino):
    exhibition = await casino.act(CY, challenges.exhibit, "duel", "basic", "bold")
    casino.now += 30
    with pytest.raises(BettingClosed):
        await casino.act(ANN, pools.bet, exhibition.id, 0, "10")


async def test_a_challenge_cannot_be_accepted_from_another_server(casino):
    match_id = await casino.challenge(ANN)
    with pytest.raises(NoSuchMatch):
        await casino.referee.act(challenges.accept, casino.actor(BO, SERVER + 1), match_id)


async def test_a_player_is_shown_by_their_latest_name(casino):
    match_id = await casino.stand_off(FIRST_WINS)
    await casino.referee.act(wallets.balance, casino.actor(ANN)._replace(name="Annie"))
    assert [entrant.name for entrant in casino.table(match_id).entrants] == ["Annie", "Bo"]


async def test_no_daily_is_promised_where_there_is_none(casino):
    await casino.act(ADMIN, configuration.change, daily_chips=0)
    assert not (await casino.act(ANN, wallets.balance)).daily_ready


async def test_the_last_of_the_allowance_is_offered_if_it_makes_a_stake(casino):
    await casino.act(ADMIN, configuration.change, allowance=10)
    with pytest.raises(OverAllowance) as refusal:
        await casino.challenge(ANN, "bold", stake="11")
    assert (type(refusal.value), refusal.value.largest) == (OverAllowance, 10)


@pytest.mark.parametrize("how", ["season", "import", "erasure"])
async def test_chips_thrown_to_an_ai_buy_no_allowance_once_the_balance_is_set_anew(casino, how):
    await casino.deal(RIVALS_NATURAL, "careful", stake="all")
    assert (await casino.act(ANN, wallets.balance)).allowance_left == 2000
    if how == "erasure":
        await casino.act(ANN, privacy.erase)
    else:
        job_id = await casino.act(ADMIN, jobs.propose, how)
        await casino.referee.run(jobs.add_batch, job_id, 1, [(ANN, 1000)])
        await casino.act(ADMIN, jobs.confirm, job_id)
        await casino.background.run_jobs()
    assert (await casino.act(ANN, wallets.balance)).allowance_left == 1000


async def test_the_fullest_wallet_exports_and_imports_again(casino):
    await casino.balances(ANN)
    await casino.referee.run(
        lambda ctx: ledger.transfer(
            ctx.db, Reason.ADMIN, HOUSE, 1, wallets.LARGEST_BALANCE, ctx.now
        )
    )
    exported = casino.read(ADMIN, moderation.export, False).encode()
    assert read_balances(exported, SERVER).balances == {ANN: wallets.LARGEST_BALANCE + 1000}
