"""A database from each released format opens whole."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from referee.contests import records
from referee.economy import wallets
from referee.players import boards, preferences, stats
from referee.servers import tracing
from referee.servers.errors import FromAnEarlierSeason
from tests.support.casino import ADMIN, ANN, BO, CY, DI, Casino, assert_books_balance


async def test_a_released_database_keeps_its_chips_history_and_live_matches(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
        balances = dict(old.execute("SELECT user_id, balance FROM players"))
    casino = await Casino(tmp_path / "old.db").open()
    casino.events = count(1000)  # The database remembers those that it was made with.
    try:
        assert await casino.balances(ANN, BO, CY, DI) == [*map(balances.get, (ANN, BO, CY)), 0]
        assert [view.contest.id for view in casino.read(ANN, records.recent, 9, 0)] == [3, 2, 1]
        assert casino.read(ANN, records.proof, 2).problem is None
        assert casino.referee.read(preferences.break_until, DI)
        assert (await casino.act(CY, wallets.claim_daily))[0] == 250

        await casino.move(ANN, "stand")
        await casino.wait(3600)
        assert [casino.table(match_id).phase for match_id in (4, 5)] == ["finished", "cancelled"]
        assert sum(casino.read(ANN, stats.profile, ANN).endings.values()) == 4
        assert_books_balance(casino.referee)
    finally:
        await casino.close()


async def test_old_wins_count_against_people_only_and_old_seasons_stay_closed(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
        old.executescript(
            "UPDATE players SET wins = wins + 8 WHERE id IN (1, 2);"  # Against the house.
            " INSERT INTO transfers VALUES (900, 'a', 0, 1, 5, 'admin', 'x', 0),"
            " (901, 'b', 1, 0, 5, 'season', NULL, 0), (902, 'c', 0, 1, 7, 'admin', 'x', 0)"
        )
    casino = await Casino(tmp_path / "old.db").open()
    casino.events = count(1000)
    try:
        assert casino.read(ANN, boards.leaderboard, "wins", 9, 0) == [(1, BO, "Bo", 1)]
        with pytest.raises(FromAnEarlierSeason):
            await casino.act(ADMIN, tracing.undo, 900)
        assert (await casino.act(ADMIN, tracing.undo, 902)).recovered == 7
    finally:
        await casino.close()
