"""Playing again, and challenges that cross."""

import pytest

from referee.admin import privacy
from referee.contests import challenges, rematches
from referee.core.refusals.chips import NotEnoughChips, StakeOutOfRange
from referee.core.refusals.play import (
    AlreadyAskedAgain,
    AlreadyDealtAgain,
    NotAnEntrant,
    OpponentCantPay,
    OtherStakeOffered,
    PlayerDeleted,
)
from referee.economy import wallets
from tests.support.casino import ANN, BO, CY
from tests.support.contests import play_out
from tests.support.decks import FIRST_WINS, TIED


async def test_both_ask_and_one_round_is_dealt_with_the_score_carried_over(casino):
    last = await casino.stand_off(FIRST_WINS)
    casino.stacker.waiting.append(TIED)
    offer = await casino.act(BO, rematches.play_again, last)
    for user, refusal in ((BO, AlreadyAskedAgain), (CY, NotAnEntrant)):
        with pytest.raises(refusal):
            await casino.act(user, rematches.play_again, last)
    assert await casino.act(ANN, rematches.play_again, last) == offer
    with pytest.raises(AlreadyDealtAgain):
        await casino.act(ANN, rematches.play_again, last)
    view = casino.table(offer.id)
    assert {entrant.name: entrant.score for entrant in view.entrants} == {"Ann": 1, "Bo": 0}
    assert (view.round_number, await casino.balances(ANN, BO)) == (2, [1000, 800])


async def test_an_offer_lapses_after_a_minute_and_can_be_made_again(casino):
    last = await casino.stand_off(FIRST_WINS)
    first = await casino.act(BO, rematches.play_again, last)
    await casino.wait(60)
    assert await casino.balances(BO) == [900]
    assert (await casino.act(BO, rematches.play_again, last)).id != first.id


async def test_after_a_lost_all_in_the_stake_can_change_and_nobody_accepts_it_unseen(casino):
    last = await casino.stand_off(FIRST_WINS, stake="all")
    with pytest.raises(NotEnoughChips):
        await casino.act(BO, rematches.play_again, last)
    await casino.act(BO, wallets.claim_daily)
    offer = await casino.act(BO, rematches.play_again, last, "half")
    with pytest.raises(OtherStakeOffered):
        await casino.act(ANN, rematches.play_again, last)
    casino.stacker.waiting.append(TIED)
    await casino.act(ANN, challenges.accept, offer.id)
    assert await casino.balances(ANN, BO) == [1750, 250]


async def test_a_counter_offer_replaces_the_offer_unless_it_is_refused(casino):
    last = await casino.stand_off(FIRST_WINS)
    await casino.act(BO, rematches.play_again, last)
    with pytest.raises(StakeOutOfRange):
        await casino.act(ANN, rematches.play_again, last, "1")
    assert await casino.balances(ANN, BO) == [1100, 800]
    await casino.act(ANN, rematches.play_again, last, "20")
    assert await casino.balances(ANN, BO) == [1080, 900]


async def test_a_series_is_played_again_as_a_series(casino):
    last = await casino.deal(None, "steady", best_of=5)
    await play_out(casino, last, [ANN])
    assert casino.table((await casino.act(ANN, rematches.play_again, last)).id).length == 5


async def test_an_erased_rival_is_not_asked(casino):
    last = await casino.stand_off(FIRST_WINS)
    await casino.act(BO, privacy.erase)
    with pytest.raises(PlayerDeleted):
        await casino.act(ANN, rematches.play_again, last)


async def test_two_who_challenge_each_other_all_in_can_play(casino):
    casino.stacker.waiting.append(TIED)
    anns, bos = await casino.challenge(ANN, BO, "all"), await casino.challenge(BO, ANN, "all")
    await casino.act(BO, challenges.accept, anns)
    assert (casino.table(anns).phase, casino.table(bos).phase) == ("playing", "cancelled")


async def test_nobody_is_pinged_for_a_stake_that_they_cannot_pay(casino):
    await casino.act(BO, wallets.claim_daily)
    await casino.act(BO, wallets.give, CY, "Cy", "1401")
    with pytest.raises(OpponentCantPay):
        await casino.challenge(ANN, BO, "100")
    await casino.challenge(ANN, BO, "99")
