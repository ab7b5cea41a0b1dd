"""Backups, what they may keep, and restoring one."""

import os
import sqlite3
from contextlib import closing

import pytest

from data import servers
from engine.errors import StorageFailed
from referee.admin import blocks, jobs, moderation, privacy, undo
from referee.contests import tables, tournaments
from referee.core.context import DAY_SECONDS
from referee.core.refusals.chips import OnABreak
from referee.core.refusals.play import NoSuchMatch
from referee.economy import wallets
from referee.runtime import backups
from referee.servers import configuration, winner_roles
from referee.servers.permissions import blocked_until
from referee.state import user
from tests.ledger.faulty import everything
from tests.support.casino import ADMIN, ANN, BO, CHANNEL, CY, DI, SERVER
from tests.support.contests import lobby, people, table, tournament
from tests.support.decks import FIRST_WINS


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "upcard.db.backups"


async def restore(casino, backup, meanwhile=lambda: None):
    await casino.close()
    try:
        meanwhile()
        return (await backups.restore(backup, casino.path)).voided
    finally:
        await casino.open()


@pytest.mark.parametrize(
    ("begin", "format_"), [(lobby, "arena"), (tournament, "arena"), (tournament, "knockout")]
)
async def test_a_restore_voids_every_open_contest_and_retires_every_secret(
    casino, copy, begin, format_
):
    await casino.deal(None, best_of=3)
    await begin(casino, format_, entrants := people(3), prize="50")
    await casino.act(CY, tables.open_table, "100")
    promised = await casino.act(ANN, user.next_commitment)
    await backups.back_up(casino.path, copy)

    assert await restore(casino, copy) == 3

    assert await casino.balances(ANN, BO, CY, DI, *entrants) == [1000] * 7
    assert await casino.act(ANN, user.next_commitment) != promised


@pytest.mark.parametrize("lost", [False, True], ids=["from the live file", "from a later backup"])
async def test_a_restore_keeps_erasures_and_breaks(casino, copy, lost):
    await casino.stand_off(FIRST_WINS)
    await backups.back_up(casino.path, copy)
    await casino.act(BO, privacy.erase)
    await casino.act(ANN, privacy.take_break, 3600)
    await backups.run_upkeep(casino.referee)

    await restore(casino, copy, lambda: lost and casino.path.write_bytes(b"no database" * 1000))

    assert str(BO) not in repr(everything(casino))
    assert BO.to_bytes(8) not in casino.path.read_bytes()
    assert await casino.balances(ANN, BO) == [1100, 0]
    with pytest.raises(OnABreak):
        await casino.challenge(ANN, rules="house")


async def test_someone_who_came_back_before_the_backup_is_not_erased_again(casino, copy):
    await casino.balances(BO)
    await casino.act(BO, privacy.erase)
    await casino.wait(1)
    await casino.act(BO, wallets.claim_daily)
    await backups.back_up(casino.path, copy)
    await restore(casino, copy)
    assert await casino.balances(BO) == [500]


async def test_an_erased_server_leaves_no_row_harms_no_other_and_stays_erased(casino, copy):
    await casino.stand_off(FIRST_WINS)
    await tournament(casino, "arena", [ANN, BO], prize="50")
    await table(casino, {CY: "10"})
    await casino.referee.act(wallets.claim_daily, casino.actor(ANN, SERVER + 1))
    await backups.back_up(casino.path, copy)

    await restore(casino, copy, lambda: backups.erase_server(casino.path, SERVER))

    stored = everything(casino)
    assert str(SERVER) not in repr(stored)
    assert (
        casino.referee.read(lambda ctx: ctx.db.execute("PRAGMA foreign_key_check").fetchall()) == []
    )
    assert [len(stored[name]) for name in ("players", "transfers", "seats")] == [1, 2, 0]


async def use_numbers(casino, user):
    """Use a number of every kind, and return them."""
    await casino.act(ADMIN, configuration.mirror_log, CHANNEL)
    entry, _ = await casino.act(ADMIN, moderation.adjust, user, "New", "5", "x", take=False)
    contest_id = await casino.stand_off(FIRST_WINS)
    job_id = await casino.act(ADMIN, jobs.propose, "season")
    stored = everything(casino)
    return (
        entry.id,
        entry.subject_id,
        contest_id,
        job_id,
        *(max(stored[table])[0] for table in ("players", "outbox")),
    )


LOSSES = {
    "whole": lambda _: None,
    "damaged": lambda path: path.write_bytes(b"no database" * 1000),
    "missing": lambda path: path.unlink(),
    "started afresh": lambda path: (path.unlink(), backups.erase_server(path, SERVER + 1)),
    "server erased": lambda path: backups.erase_server(path, SERVER),
}


@pytest.mark.parametrize("loss", LOSSES)
async def test_no_number_is_used_again_after_one_restore_or_two(casino, copy, monkeypatch, loss):
    monkeypatch.setattr(backups, "time", lambda: casino.now)
    await casino.balances(ANN, BO)
    await backups.back_up(casino.path, copy)
    before = await use_numbers(casino, CY)
    for _ in range(2):
        await casino.wait(60)
        await restore(casino, copy, lambda: LOSSES[loss](casino.path))
        after = await use_numbers(casino, DI)
        assert all(old < new for old, new in zip(before, after, strict=True)), (before, after)
        before = after
    assert (max(after) < 100) == (loss in ("whole", "server erased"))


async def test_an_old_join_button_enters_no_new_tournament(casino, copy):
    await backups.back_up(casino.path, copy)
    old = await lobby(casino, "arena", [ANN])
    await restore(casino, copy)
    await lobby(casino, "arena", [ANN])
    with pytest.raises(NoSuchMatch):
        await casino.act(BO, tournaments.join, old)
    assert await casino.balances(BO) == [1000]


@pytest.mark.parametrize("loss", ["whole", "damaged", "started afresh"])
async def test_a_restore_keeps_later_blocks_and_roles_but_no_lifted_block(casino, copy, loss):
    await casino.act(ADMIN, blocks.block, ANN, "Ann", None, "x")
    await casino.referee.run(winner_roles.award, SERVER, 7, [CY])
    await backups.back_up(casino.path, copy)
    await casino.act(ADMIN, blocks.unblock, ANN, "Ann")
    await casino.act(ADMIN, blocks.block, BO, "Bo", 3600, "x")
    await casino.referee.run(winner_roles.award, SERVER, 7, [DI])
    await casino.wait(1)
    await backups.run_upkeep(casino.referee)

    await restore(casino, copy, lambda: LOSSES[loss](casino.path))

    blocked = [user for user in (ANN, BO) if casino.referee.read(blocked_until, SERVER, user)]
    holders = casino.referee.read(winner_roles.holders, SERVER, 7)
    assert (blocked, [one.user_id for one in holders if one.keeps]) == ([BO], [DI])


async def test_erasing_a_server_frees_no_number_and_leaves_undo_working_elsewhere(casino):
    def elsewhere(action, *args, **kwargs):
        return casino.referee.act(action, casino.actor(ADMIN, SERVER + 1), *args, **kwargs)

    await elsewhere(moderation.adjust, ANN, "Ann", "5", "x", take=False)
    before = await use_numbers(casino, CY)
    await casino.referee.run(lambda ctx: servers.start_season(ctx.db, SERVER + 1))
    await casino.close()
    backups.erase_server(casino.path, SERVER)
    await casino.open()

    entry, _ = await elsewhere(moderation.adjust, ANN, "Ann", "70", "x", take=False)
    assert (await elsewhere(undo.undo, entry.subject_id)).recovered == 70
    after = await use_numbers(casino, DI)
    assert all(old < new for old, new in zip(before, after, strict=True)), (before, after)


async def test_a_restore_refuses_a_database_that_is_in_use(casino, copy):
    await backups.back_up(casino.path, copy)
    await casino.act(ANN, wallets.claim_daily)
    with pytest.raises(StorageFailed, match="Another Upcard"):
        await backups.restore(copy, casino.path)
    assert await casino.balances(ANN) == [1500]


@pytest.mark.parametrize("host_is_behind", [0, 40 * DAY_SECONDS])
async def test_every_kind_of_copy_expires_but_not_the_hosts_own_files(
    casino, folder, monkeypatch, host_is_behind
):
    monkeypatch.setattr(backups, "time", lambda: casino.now - host_is_behind)
    (folder / "replaced-2027-01-15").mkdir(parents=True)
    (folder / "restoring-x").mkdir()
    for name in (
        "before-format-2.db",
        "daily-2027-01-14.db.partial",
        "restoring-x/a.db",
        "mine.db",
    ):
        (folder / name).touch()
    for path in folder.iterdir():
        os.utime(path, (casino.now - host_is_behind,) * 2)

    casino.now += 4 * DAY_SECONDS
    await backups.run_upkeep(casino.referee)
    assert len(list(folder.iterdir())) == 6
    casino.now += 2 * DAY_SECONDS
    await backups.run_upkeep(casino.referee)

    kept = sorted(path.name for path in folder.iterdir())
    assert kept == ["daily-2027-01-19.db", "daily-2027-01-21.db", "mine.db"]


def damage_an_index(path):
    """Change a user's id in the index alone, which leaves every page well formed."""
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        page, size = db.execute(sql, ("players_by_user",)).fetchone()
    content = bytearray(path.read_bytes())
    at = content.index(ANN.to_bytes(8), (page - 1) * size, page * size)
    content[at : at + 8] = BO.to_bytes(8)
    path.write_bytes(content)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA quick_check").fetchall() == [("ok",)]


async def test_a_damaged_index_is_neither_backed_up_nor_restored(casino, copy, tmp_path):
    await casino.balances(ANN)
    await backups.back_up(casino.path, copy)
    damage_an_index(copy)
    with pytest.raises(StorageFailed, match="is damaged"):
        await backups.back_up(copy, tmp_path / "another.db")
    with pytest.raises(StorageFailed, match="is damaged"):
        await restore(casino, copy)
    assert not (tmp_path / "another.db").exists()
    assert await casino.balances(ANN) == [1000]
