"""The shared table."""

import pytest

from engine.cards import Move
from referee.admin import jobs, moderation, privacy
from referee.contests import moves, tables
from referee.core.refusals.chips import StillHoldingChips
from referee.core.refusals.play import (
    AlreadyPlaying,
    NotDealtYet,
    NotTheOpener,
    RoundInPlay,
    Stale,
    TableClosed,
    TableFull,
)
from tests.support import decks
from tests.support.casino import ADMIN, ANN, BO, CY
from tests.support.contests import block, people, play_out, statuses, table, verified_record

# The first seat has 20, the second 12, and the third 5, against 18.
ROUND = decks.shoe("K♦ 8♦", "K♠ Q♠", "K♥ 2♥ 2♣ 3♣", "2♦ 3♦ 4♦ 2♠ K♣")


@pytest.fixture
async def dealt(casino):
    casino.stacker.waiting.extend([ROUND] * 3)
    return await table(casino, {ANN: "100", BO: "25"})


async def finish_round(casino):
    await casino.move(ANN, "stand")
    await casino.move(BO, "surrender")


async def test_each_plays_for_their_own_stake_and_a_round_with_no_bet_closes_it(casino, dealt):
    await finish_round(casino)
    assert await casino.balances(ANN, BO) == [1100, 987]
    await casino.wait(14)
    assert not casino.table(dealt).is_over
    await casino.wait(1)
    assert [one["net"] for one in verified_record(casino, dealt)["entrants"]] == [100, -13]
    with pytest.raises(TableClosed):
        await casino.act(ANN, tables.bet, dealt)


async def test_the_deal_comes_once_everyone_has_bet_again_and_has_a_new_salt(casino, dealt):
    await finish_round(casino)
    await casino.act(ANN, tables.bet, dealt)
    assert casino.hand(ANN, dealt).turn is None
    last = casino.actor(BO)
    await casino.referee.act(tables.bet, last, dealt, "50")
    assert [seat.stake for seat in casino.table(dealt).match.seats] == [100, 50]
    await play_out(casino, dealt, [ANN, BO])
    assert verified_record(casino, dealt)["matches"][1]["salt"] == str(last.event)


async def test_whoever_does_not_bet_is_not_dealt_in_and_is_free(casino, dealt):
    await finish_round(casino)
    await casino.act(ANN, tables.bet, dealt)
    await casino.challenge(BO, CY)
    await casino.wait(15)
    assert statuses(casino, dealt) == ["in", "out"]
    with pytest.raises(AlreadyPlaying):
        await casino.act(BO, tables.bet, dealt)


async def test_an_idle_player_holds_the_table_for_half_a_clock(casino, dealt):
    await casino.move(ANN, "stand")
    await casino.wait(29)
    assert casino.table(dealt).match.result is None
    await casino.wait(1)
    assert await casino.balances(ANN, BO) == [1100, 975]


async def test_a_latecomer_bets_on_the_next_round_and_can_change_that_bet(casino, dealt):
    await casino.act(CY, tables.bet, dealt)
    await casino.act(CY, tables.bet, dealt, "all")
    assert await casino.balances(CY) == [0]
    with pytest.raises(NotDealtYet):
        await casino.move(CY, "hit")
    with pytest.raises(RoundInPlay):
        await casino.act(ANN, tables.bet, dealt, "10")
    await finish_round(casino)
    await casino.wait(15)
    await casino.move(CY, "stand")
    assert await casino.balances(CY) == [2000]


async def test_a_double_click_draws_one_card_and_another_seats_move_voids_none(casino, dealt):
    await casino.act(ANN, moves.press_shared, dealt, Move.STAND)
    await casino.act(BO, moves.press_shared, dealt, Move.HIT)
    with pytest.raises(Stale):
        await casino.act(BO, moves.press_shared, dealt, Move.HIT)
    await casino.wait(1)
    await casino.act(BO, moves.press_shared, dealt, Move.HIT)
    assert casino.hand(BO, dealt).hands[0].total == 17


async def test_an_eighth_is_refused(casino):
    *seven, eighth = people(8)
    contest_id = await table(casino, dict.fromkeys(seven, "10"))
    with pytest.raises(TableFull):
        await casino.act(eighth, tables.bet, contest_id)
    assert await casino.balances(eighth) == [1000]


async def test_a_void_returns_what_is_held_and_leaves_earlier_rounds_paid(casino, dealt):
    await finish_round(casino)
    for user in (ANN, BO, CY):
        await casino.act(user, tables.bet, dealt)
    await casino.move(BO, "double")
    await casino.act(ADMIN, moderation.void, dealt)
    await casino.wait(600)
    assert await casino.balances(ANN, BO, CY) == [1100, 987, 1000]


async def test_a_player_can_be_erased_between_rounds_but_not_with_a_bet_down(casino, dealt):
    with pytest.raises(StillHoldingChips):
        await casino.act(BO, privacy.erase)
    await finish_round(casino)
    await casino.act(BO, privacy.erase)
    await casino.act(ANN, tables.bet, dealt)
    await play_out(casino, dealt, [ANN])
    assert [one["player"] for one in verified_record(casino, dealt)["entrants"]] == [
        "Ann",
        "Former player",
    ]


async def test_a_season_lets_the_round_finish_and_takes_no_more_bets(casino, dealt):
    await casino.act(ADMIN, jobs.confirm, await casino.act(ADMIN, jobs.propose, "season"))
    with pytest.raises(TableClosed):
        await casino.act(CY, tables.bet, dealt)
    await finish_round(casino)
    await casino.background.run_jobs()
    assert await casino.balances(ANN, BO) == [1000, 1000]


@pytest.mark.parametrize("why", ["break", "block"])
async def test_a_bet_that_is_not_dealt_yet_comes_back(casino, why):
    for user in (ANN, BO):
        contest_id = (await casino.act(user, tables.open_table, "100")).id
    await (block(casino, ANN) if why == "block" else casino.act(ANN, privacy.take_break, 3600))
    await casino.wait(15)
    assert await casino.balances(ANN) == [1000]
    assert [seat.entrant.user_id for seat in casino.table(contest_id).match.seats] == [BO]


async def test_whoever_opened_a_table_can_deal_its_first_round_at_once(casino):
    casino.stacker.waiting.append(ROUND)
    for user in (ANN, BO):
        contest_id = (await casino.act(user, tables.open_table, "10")).id
    with pytest.raises(NotTheOpener):
        await casino.act(BO, tables.deal_now, contest_id)
    await casino.act(ANN, tables.deal_now, contest_id)
    await finish_round(casino)
    await casino.act(ANN, tables.bet, contest_id)
    await casino.act(ANN, tables.deal_now, contest_id)
    assert casino.table(contest_id).turns == ()


async def test_leaving_takes_a_bet_back_and_is_not_waited_for(casino, dealt):
    with pytest.raises(RoundInPlay):
        await casino.act(ANN, tables.leave, dealt)
    await finish_round(casino)
    for user in (CY, ANN):
        await casino.act(user, tables.bet, dealt)
    for user in (CY, BO):
        await casino.act(user, tables.leave, dealt)
    assert await casino.balances(CY) == [1000]
    assert [turn.user_id for turn in casino.table(dealt).turns] == [ANN]
    await casino.move(ANN, "stand")
    await casino.act(ANN, tables.leave, dealt)
    assert len(verified_record(casino, dealt)["matches"]) == 2
