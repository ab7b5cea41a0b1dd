"""Slow models, bulk jobs and backups, none of which holds up play."""

import asyncio
from dataclasses import replace
from math import inf
from unittest.mock import Mock

import pytest

from engine.errors import StorageFailed
from referee.admin import jobs
from referee.admin.imports import BalanceFile
from referee.core.model_list import ModelList
from referee.core.timings import Timings
from referee.runtime import backups, importing, logins, outbox
from referee.runtime.service import Referee
from tests.referee.ai.models.server import Held, ModelServer
from tests.support.casino import ADMIN, ANN, BO, CY, SERVER, Casino, assert_books_balance
from tests.support.decks import FIRST_WINS, SECOND_WINS


async def result_of(casino, match_id):
    async with asyncio.timeout(10):
        while not (contest := casino.table(match_id)).is_over:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return contest.match


async def test_a_slow_model_delays_nobody_and_is_asked_again_after_a_restart(tmp_path):
    slow = Held("stand")
    async with ModelServer(slow, "stand") as models:
        casino = Casino(tmp_path / "upcard.db", ModelList({"claude": models.model("Claude")}))
        await casino.open()
        try:
            waiting = await casino.deal(SECOND_WINS, "claude", user=CY)
            await casino.move(CY, "stand")
            await slow.asked.wait()
            await casino.stand_off(FIRST_WINS)
            assert await casino.balances(ANN) == [1100]
            await casino.restart()
            seat = (await result_of(casino, waiting)).seats[1]
            assert (seat.net, seat.finished_by) == (100, None)
        finally:
            await casino.close()


async def test_a_model_that_never_answers_or_is_unlisted_gets_a_stand_in(tmp_path):
    async with ModelServer(Held("stand")) as models:
        casino = Casino(tmp_path / "upcard.db", ModelList({"claude": models.model("Claude")}))
        await casino.open()
        try:
            overdue = await casino.deal(SECOND_WINS, "claude")
            await casino.wait(400)
            unlisted = await casino.deal(SECOND_WINS, "claude")
            await casino.move(ANN, "stand")
            casino.models = None
            await casino.restart()
            for match_id in (overdue, unlisted):
                assert (await result_of(casino, match_id)).seats[1].finished_by.stood_in
        finally:
            await casino.close()


async def test_matches_settle_during_an_import_and_a_backup_and_a_restart_resumes(casino, tmp_path):
    elsewhere = casino.actor(ADMIN, SERVER + 1)
    file = BalanceFile({10**17 + number: number for number in range(20 * jobs.BATCH_SIZE)})
    job_id = await importing.store(casino.referee, elsewhere, file)
    await casino.referee.act(jobs.confirm, casino.actor(ADMIN, SERVER + 1), job_id)
    casino.background.run_jobs()
    backing_up = asyncio.create_task(backups.back_up(casino.path, tmp_path / "copy.db"))
    await casino.stand_off(FIRST_WINS)
    assert await casino.balances(ANN, BO) == [1100, 900]
    assert casino.referee.read(jobs.is_pending, SERVER + 1)

    await casino.restart()
    await casino.background.run_jobs()
    assert casino.referee.read(importing.preview, elsewhere, file)[1:3] == (0, 0)
    await backing_up
    async with Referee(tmp_path / "copy.db", shuffle=casino.stacker) as copy:
        assert_books_balance(copy)


async def test_one_backup_is_taken_a_day_and_only_the_last_few_are_kept(casino):
    for _ in range(16):
        await backups.run_upkeep(casino.referee)
        casino.now += 43_200
    kept = sorted(path.name for path in (casino.path.parent / "upcard.db.backups").iterdir())
    assert kept == [f"daily-2027-01-{day}.db" for day in range(19, 24)]


async def test_the_running_bot_takes_its_daily_backup(server):
    await server.env.advance_time(200)
    assert len(list((server.path.parent / "upcard.db.backups").glob("daily-*.db"))) == 1


async def test_dm_channels_are_forgotten_when_the_database_moves_to_another_bot(casino):
    match_id = await casino.deal(FIRST_WINS)
    await casino.referee.run(logins.adopt_application, 1)
    await casino.referee.run(outbox.remember_dm_channel, ANN, 55)
    for application, channel in ((1, 55), (2, None)):
        await casino.referee.run(logins.adopt_application, application)
        assert casino.hand(ANN, match_id).dm_channel_id == channel


@pytest.mark.logs_errors
async def test_recurring_work_starts_again_after_a_failure(casino):
    runs = asyncio.Queue()

    async def work():
        runs.put_nowait(recurring.failures)
        if not recurring.failures:
            raise KeyError
        return inf

    casino.referee.timings = Timings(retry=0.01)
    recurring = casino.background.supervise("A test", work)
    recurring.wake()
    async with asyncio.timeout(10):
        assert [await runs.get(), await runs.get()] == [0, 1]
    assert recurring.failures == 0


@pytest.mark.logs_errors
async def test_a_season_goes_on_as_soon_as_a_full_disk_has_room(tmp_path, monkeypatch):
    casino = await Casino(
        tmp_path / "upcard.db", timings=replace(Casino.TIMINGS, retry=0.01)
    ).open()
    try:
        await casino.stand_off(FIRST_WINS)
        with monkeypatch.context() as disk:
            disk.setattr(jobs, "apply_batch", Mock(side_effect=StorageFailed("The disk is full.")))
            await casino.act(ADMIN, jobs.confirm, await casino.act(ADMIN, jobs.propose, "season"))
            await casino.background.run_jobs()
        async with asyncio.timeout(10):
            while casino.referee.read(jobs.is_pending, SERVER):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        assert await casino.balances(ANN) == [1000]
    finally:
        await casino.close()
