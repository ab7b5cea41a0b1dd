"""The one writer: other programs' locks, and faults in what follows a commit."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from engine.errors import StorageFailed
from referee.economy import wallets
from referee.runtime.service import Referee
from tests.support.casino import ANN, BO, CY


async def test_an_outside_write_lock_is_waited_for_while_the_loop_and_reads_go_on(casino):
    await casino.balances(ANN)
    with closing(sqlite3.connect(casino.path, isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        gift = casino.act(ANN, wallets.give, BO, "Bo", "5")
        await asyncio.sleep(0.05)  # A frozen loop would come back only once the gift had failed.
        assert not gift.done()
        assert casino.referee.read(wallets.is_deleted, 1, ANN) is False
        outsider.rollback()
        assert await gift == 5


async def test_a_lock_that_lasts_is_named_and_moves_nothing(casino):
    with closing(sqlite3.connect(casino.path, isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageFailed, match="locked by another program"):
            await casino.act(ANN, wallets.claim_daily)
    assert (await casino.act(ANN, wallets.claim_daily))[1] == 1500


@pytest.mark.logs_errors
async def test_a_listener_that_fails_strands_no_other_listener_and_no_caller(casino):
    heard = []
    casino.referee.listeners[:] = [lambda _: 1 / 0, lambda effects: heard.append(effects.user_id)]
    paid = await asyncio.gather(*(casino.act(user, wallets.claim_daily) for user in (ANN, BO, CY)))
    assert (paid, heard) == ([(500, 1500)] * 3, [ANN, BO, CY])


async def test_an_action_with_a_bug_undoes_only_itself(casino):
    def faulty(ctx, actor):
        wallets.claim_daily(ctx, actor)
        raise KeyError

    tries = {ANN: wallets.claim_daily, BO: faulty, CY: wallets.claim_daily}
    answers = await asyncio.gather(*map(casino.act, tries, tries.values()), return_exceptions=True)
    assert isinstance(answers[1], KeyError)
    assert await casino.balances(ANN, BO, CY) == [1500, 1000, 1500]


async def test_a_second_writer_is_refused(casino):
    with pytest.raises(StorageFailed, match="Another Upcard"):
        await Referee(casino.path).__aenter__()


async def test_a_read_only_database_gets_advice_that_names_all_its_files(casino):
    writer = await casino.referee.run(lambda ctx: ctx.db)
    writer.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageFailed, match="its -wal and -shm files"):
        await casino.act(ANN, wallets.claim_daily)


async def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(StorageFailed, match=r"needs 3\.37 or later"):
        await Referee(tmp_path / "upcard.db").__aenter__()
