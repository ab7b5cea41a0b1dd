"""Undoing, blocking, their limits, and what an erasure leaves of them."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from referee.admin import blocks, jobs, moderation, presence, privacy, undo
from referee.admin.imports import BalanceFile
from referee.contests import pools, tournaments
from referee.contests.tournaments import TournamentTerms
from referee.core.refusals.admin import (
    FromAnEarlierSeason,
    FromBeforeAnImport,
    InTheSameContest,
    NothingToUndo,
    VoidingOwnMatch,
)
from referee.core.refusals.chips import BlockedForGood
from referee.core.refusals.play import PlayerDeleted
from referee.economy import wallets
from referee.players import boards
from referee.runtime import importing
from referee.servers import configuration, winner_roles
from tests.support.casino import ADMIN, ANN, BO, CY, DI, SERVER, downloaded
from tests.support.contests import block, check_in, tournament
from tests.support.decks import FIRST_WINS


async def adjust(casino, user, amount, take=False):
    why = "a secret reason"
    entry, _ = await casino.act(ADMIN, moderation.adjust, user, "Them", amount, why, take=take)
    return entry.subject_id


async def test_a_take_is_undone_in_full_and_only_in_its_own_server_and_season(casino):
    early, taken = await adjust(casino, ANN, "1"), await adjust(casino, ANN, "301", take=True)
    with pytest.raises(NothingToUndo):
        await casino.referee.act(undo.undo, casino.actor(ADMIN, SERVER + 1), taken)
    assert (await casino.act(ADMIN, undo.undo, taken)).recovered == 301
    for number in (1, taken, taken + 1, 10**9):  # The start, the take, the undo, and nothing.
        with pytest.raises(NothingToUndo):
            await casino.act(ADMIN, undo.undo, number)
    await casino.act(ADMIN, jobs.confirm, await casino.act(ADMIN, jobs.propose, "season"))
    await casino.background.run_jobs()
    with pytest.raises(FromAnEarlierSeason):
        await casino.act(ADMIN, undo.undo, early)


async def test_chips_in_a_match_are_left_there_and_the_undo_can_be_tried_again(casino):
    granted = await adjust(casino, ANN, "500")
    await adjust(casino, BO, "500")
    await casino.deal(FIRST_WINS, stake="all")
    undone = await casino.act(ADMIN, undo.undo, granted)
    assert (undone.recovered, undone.held, undone.moved_on) == (0, 1500, [])
    await casino.move(ANN, "stand")
    await casino.move(BO, "stand")
    assert (await casino.act(ADMIN, undo.undo, granted)).recovered == 500


async def test_a_block_ends_offers_and_entries_and_outlasts_an_erasure(casino):
    lobby = await casino.act(CY, tournaments.open_lobby, TournamentTerms(buy_in="100"))
    await casino.act(BO, tournaments.join, lobby.id)
    offers = [await casino.challenge(BO), await casino.challenge(ANN, BO)]
    await casino.act(ADMIN, blocks.block, BO, "Bo", None, "spam")
    assert [casino.table(offer).phase for offer in offers] == ["cancelled"] * 2
    assert casino.table(lobby.id).entrants == ()
    assert await casino.balances(ANN, BO) == [1000, 1000]
    await casino.act(BO, privacy.erase)
    with pytest.raises(BlockedForGood):
        await casino.act(BO, tournaments.join, lobby.id)
    await casino.referee.act(wallets.claim_daily, casino.actor(BO, SERVER + 1))
    await casino.act(ADMIN, blocks.unblock, BO, "Bo")
    await casino.act(BO, wallets.claim_daily)


async def test_a_block_in_a_running_tournament_holds_nobody_up(casino):
    lobby = await casino.act(CY, tournaments.open_lobby, TournamentTerms("knockout", buy_in="100"))
    for user in (ANN, BO):
        await casino.act(user, tournaments.join, lobby.id)
    casino.stacker.waiting.append(FIRST_WINS)
    await casino.act(CY, tournaments.start_now, lobby.id)
    await check_in(casino, lobby.id, [ANN, BO])
    await casino.act(ADMIN, blocks.block, BO, "Bo", 3600, "spam")
    await casino.move(ANN, "stand")
    await casino.move(BO, "stand")
    assert casino.table(lobby.id).phase == "finished"


async def test_an_erasure_leaves_no_id_name_or_reason_in_the_log(casino):
    granted = await adjust(casino, ANN, "5")
    await casino.referee.run(presence.update, SERVER, {ANN: None})
    for user in (ANN, ADMIN):
        assert "a secret reason" in casino.read(user, downloaded)
    for user in (ANN, ADMIN):
        await casino.act(user, privacy.erase)
    with closing(sqlite3.connect(casino.path)) as db:
        everything = "\n".join(db.iterdump())
    for trace in (ANN, ADMIN, "Them", "a secret reason"):
        assert str(trace) not in everything
    with pytest.raises(PlayerDeleted):
        await casino.act(ADMIN, undo.undo, granted)


async def test_ones_own_place_skips_those_who_have_left(casino):
    for user, amount in ((ANN, "3"), (BO, "2"), (CY, "2")):
        await adjust(casino, user, amount)
    await casino.referee.run(presence.update, SERVER, {ANN: None})
    board = casino.read(CY, boards.leaderboard, "chips", 10, 0)
    assert [line.user_id for line in board] == [BO, CY]
    assert casino.read(CY, boards.own_line, "chips") == board[1]


async def test_the_winners_role_passes_on_and_goes_with_an_erasure(casino):
    role, winners = 77, []
    await casino.act(ADMIN, configuration.set_role, "winner_role", role)
    for entrants in ((ANN, BO), (CY, DI)):
        lobby = await casino.act(ADMIN, tournaments.open_lobby, TournamentTerms("knockout"))
        for user in entrants:
            await casino.act(user, tournaments.join, lobby.id)
        casino.stacker.waiting.append(FIRST_WINS)
        await casino.act(ADMIN, tournaments.start_now, lobby.id)
        await check_in(casino, lobby.id, entrants)
        await block(casino, entrants[1])
        for user in entrants:
            await casino.move(user, "stand")
        winners += [one.user_id for one in casino.table(lobby.id).entrants if one.place == 1]
    holders = casino.referee.read(winner_roles.holders, SERVER, role)
    assert [(one.user_id, one.keeps) for one in holders] == [(winners[0], 0), (winners[1], 1)]
    await casino.act(winners[1], privacy.erase)
    assert not any(one.keeps for one in casino.referee.read(winner_roles.holders, SERVER, role))


async def test_nothing_is_undone_in_a_wallet_that_an_import_has_set_since(casino):
    taken, other = [await adjust(casino, user, "300", take=True) for user in (ANN, BO)]
    job_id = await importing.store(casino.referee, casino.actor(ADMIN), BalanceFile({ANN: 1000}))
    await casino.act(ADMIN, jobs.confirm, job_id)
    await casino.background.run_jobs()
    with pytest.raises(FromBeforeAnImport):
        await casino.act(ADMIN, undo.undo, taken)
    await casino.act(ADMIN, undo.undo, other)
    assert await casino.balances(ANN, BO) == [1000, 1000]


async def as_moderator(casino, user, action, *args, **kwargs):
    await casino.act(ADMIN, configuration.set_role, "moderator_role", 5)
    return await casino.referee.act(
        action, casino.actor(user)._replace(role_ids=(5,)), *args, **kwargs
    )


@pytest.mark.parametrize("part", ["entered", "bet"])
async def test_a_moderator_has_no_power_over_a_contest_that_they_have_a_part_in(casino, part):
    granted = await adjust(casino, BO, "5")
    if part == "entered":
        casino.stacker.waiting.append(FIRST_WINS)
        contest_id = await tournament(casino, "knockout", [CY, BO])
    else:
        contest_id = await casino.deal(FIRST_WINS, pool=True)
        await casino.act(CY, pools.bet, contest_id, 0, "10")
        await casino.wait(30)
    for action, *args in (
        (blocks.block, BO, "Bo", None, "a rival"),
        (partial(moderation.adjust, take=True), BO, "Bo", "all", "a rival"),
        (undo.undo, granted),
        (moderation.void, contest_id),
    ):
        with pytest.raises((InTheSameContest, VoidingOwnMatch)):
            await as_moderator(casino, CY, action, *args)
    await as_moderator(casino, DI, blocks.block, BO, "Bo", None, "cheating")


async def test_an_admin_can_block_a_rival_and_anyone_can_void_before_the_deal(casino):
    await casino.act(ADMIN, moderation.void, await casino.challenge(ADMIN))
    await casino.deal(FIRST_WINS, user=ADMIN)
    await block(casino, BO)
    with pytest.raises(InTheSameContest):
        await adjust(casino, BO, "5", take=True)
