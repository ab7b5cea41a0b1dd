"""A database from each released format opens whole, and plays on.

Release 1.0 wrote the `format-1` files. The `.json` holds what it then showed of the one in play.
"""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

import pytest

from data import schema
from data.connection import connect
from data.schema import MIGRATIONS
from engine.cards import Move
from referee.admin import jobs, undo
from referee.contests import build_views, challenges, moves, records, rematches
from referee.contests.moves import DecisionId
from referee.core.context import Actor
from referee.core.refusals.admin import FromAnEarlierSeason
from referee.core.refusals.chips import DailyCollected, OnABreak
from referee.core.refusals.play import PlayerDeleted
from referee.economy import breaks, wallets
from referee.players import boards, preferences, stats
from referee.runtime import model_turns, outbox
from referee.runtime.service import Referee
from referee.servers import configuration
from tests.support.casino import (
    ADMIN,
    ANN,
    BO,
    CHANNEL,
    CY,
    DI,
    SERVER,
    Casino,
    assert_books_balance,
    running_casino,
)
from tests.support.contests import play_out, verified_record

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "format-1-in-play.json").read_text(encoding="utf-8"))
MATCH = RELEASED["matches"]
OPEN_BETS = {BO: 20, CY: 45}
USER = range(100_000_000_000_000_011, 100_000_000_000_000_027)
NEWEST = len(MIGRATIONS)


def written(folder, name="format-1-in-play"):
    path = folder / "old.db"
    with closing(sqlite3.connect(path)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        old.executescript((HERE / f"{name}.sql").read_text(encoding="utf-8"))
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def hosted(path, now=RELEASED["now"]):
    return running_casino(path, now, first_event=10**6)  # It remembers the earlier events.


@pytest.fixture
async def upgraded(tmp_path):
    async with Referee(written(tmp_path), clock=lambda: RELEASED["now"]) as referee:
        yield referee


@pytest.fixture
async def playing_on(tmp_path):
    async with hosted(written(tmp_path)) as casino:
        yield casino


async def test_the_first_fixture_keeps_its_chips_history_and_live_matches(tmp_path):
    with closing(sqlite3.connect(path := written(tmp_path, "format-1"))) as old:
        balances = dict(old.execute("SELECT user_id, balance FROM players"))
    async with hosted(path) as casino:
        assert await casino.balances(ANN, BO, CY, DI) == [*map(balances.get, (ANN, BO, CY)), 0]
        assert [view.contest.id for view in casino.read(ANN, records.recent, 9, 0)] == [3, 2, 1]
        assert verified_record(casino, 2)
        assert casino.referee.read(breaks.break_until, DI)
        assert (await casino.act(CY, wallets.claim_daily))[0] == 250

        await casino.move(ANN, "stand")
        await casino.wait(3600)
        assert [casino.table(number).phase for number in (4, 5)] == ["finished", "cancelled"]
        assert sum(casino.read(ANN, stats.profile, ANN).endings.values()) == 4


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
            await casino.act(ADMIN, undo.undo, 900)
        assert (await casino.act(ADMIN, undo.undo, 902)).recovered == 7
    finally:
        await casino.close()


async def test_every_balance_stat_and_history_is_as_the_release_showed_it(upgraded):
    for shown in RELEASED["wallets"]:
        actor = Actor(shown["user"], "", shown["server"])
        profile = upgraded.read(stats.profile, actor, actor.user_id)
        movements = upgraded.read(stats.movements, actor, 99, 0)
        refunds = list(takewhile(lambda one: one.reason == "pool_refund", movements))
        assert sum(one.change for one in refunds) == OPEN_BETS.get(actor.user_id, 0)
        played = upgraded.read(records.recent, actor, 99, 0)
        assert profile.recent_nets == [view.me.net for view in reversed(played)]
        assert shown == shown | {
            "name": profile.name,
            "balance": profile.balance - OPEN_BETS.get(actor.user_id, 0),
            "endings": {" ".join(ending): times for ending, times in profile.endings.items()},
            "counts": {name: profile.counts[name] for name in shown["counts"]},
            "streaks": [profile.streak, profile.best_streak, profile.worst_streak],
            "trend": [view.me.balance for view in reversed(played)],
            "history": [view.contest.id for view in played],
            "movements": [[one.change, one.reason, one.note] for one in movements[len(refunds) :]],
        }
    assert_books_balance(upgraded)
    assert upgraded.read(lambda ctx: ctx.db.execute("PRAGMA foreign_key_check").fetchall()) == []


async def test_every_record_is_the_same_and_verifies(upgraded):
    for released in RELEASED["records"]:
        server_id = upgraded.read(build_views.server_of, released["id"])
        proof = upgraded.read(records.proof, Actor.host(server_id), released["id"])
        for seat in proof.record["seats"]:
            seat.pop("finished_by", None)
            seat.pop("own_moves", None)
        assert (proof.record, proof.problem) == (released, None)


async def test_every_live_hand_has_the_same_cards_at_the_same_step(upgraded):
    for user, shown in RELEASED["hands"].items():
        assert upgraded.read(build_views.locate, Actor(int(user), "")).id == shown["match"]
        view = upgraded.read(build_views.private, shown["match"], int(user))
        assert [list(hand.cards) for hand in view.hands] == shown["cards"]
        assert (view.turn and view.turn.step) == shown["step"]
    assert upgraded.read(model_turns.waiting) == [(MATCH["model"], 1)]


async def test_an_untold_result_and_the_messages_of_a_live_match_are_kept(upgraded):
    untold = [
        update for update in upgraded.read(outbox.pending) if update.ref.id == MATCH["untold"]
    ]
    assert sorted((update.topic, update.user_id) for update in untold) == [
        ("hand", ANN),
        ("hand", BO),
        ("result", 0),
        ("table", 0),
    ]
    assert upgraded.read(outbox.messages, MATCH["untold"]) == {
        ("table", 0): 7001,
        ("hand", ANN): 7002,
    }
    assert upgraded.read(outbox.messages, MATCH["duel"]) == {
        ("table", 0): 7003,
        ("hand", USER[1]): 7004,
    }


async def test_settings_preferences_breaks_and_erasures_still_hold(playing_on):
    casino = playing_on
    settings = casino.read(ADMIN, configuration.current_settings)
    assert (settings.daily_chips, settings.turn_seconds) == (250, 90)
    assert (settings.channels, settings.games_off) == ((CHANNEL,), ("classic",))
    assert casino.referee.read(preferences.preferences, BO)[:3] == (False, False, True)
    with pytest.raises(DailyCollected):
        await casino.act(ANN, wallets.claim_daily)
    with pytest.raises(OnABreak):
        await casino.challenge(USER[15], rules="house")
    with pytest.raises(PlayerDeleted):
        await casino.act(ANN, wallets.give, DI, "Di", "1")
    assert await casino.balances(DI) == [0]


async def test_old_buttons_and_offers_play_on_without_their_pools(playing_on):
    casino = playing_on
    await casino.act(USER[1], moves.press, DecisionId(MATCH["duel"], 1, 0), Move.STAND)
    await casino.act(BO, rematches.play_again, MATCH["untold"])
    await casino.act(USER[11], challenges.accept, MATCH["invitation"])
    assert Move.SURRENDER not in casino.hand(USER[5], MATCH["house"]).turn.sight.moves
    assert casino.hand(USER[5], MATCH["house"]).turn.deadline == casino.now + 90

    for name, users in {"split": [USER[4]], "classic": USER[2:4], "pool": USER[7:9]}.items():
        await play_out(casino, MATCH[name], users)
    await casino.wait(600)

    for name in MATCH.keys() - {"open", "before a season"}:
        assert "version" not in verified_record(casino, MATCH[name]), name
    assert [casino.table(MATCH[name]).pool for name in ("pool", "exhibition")] == [None, None]
    assert casino.table(MATCH["open"]).cancellation == "expired"
    assert await casino.balances(USER[9]) == [1000]


async def test_a_season_that_waited_for_a_match_follows_it(playing_on):
    casino, actor = playing_on, playing_on.actor(USER[12], SERVER + 1)
    assert casino.referee.read(jobs.is_pending, SERVER + 1)
    await casino.move(USER[12], "stand")
    await casino.background.run_jobs()
    assert (await casino.referee.act(wallets.balance, actor)).balance == 1000


async def test_the_file_is_backed_up_first_and_ends_with_a_new_files_schema(tmp_path, caplog):
    before = dump(path := written(tmp_path))
    async with Referee(path) as upgraded, Referee(tmp_path / "new.db") as new:
        sql = "SELECT name, sql FROM sqlite_schema ORDER BY name"
        assert upgraded.read(lambda ctx: ctx.db.execute(sql).fetchall()) == new.read(
            lambda ctx: ctx.db.execute(sql).fetchall()
        )
    assert dump(tmp_path / f"old.db.backups/before-format-{NEWEST}.db") == before
    assert f"now in format {NEWEST}" in caplog.text


# Upgrades a copy in a child for each point, until one is not killed. Every page is written at once.
KILLING = """
import os, shutil, signal, sys
from itertools import count
from pathlib import Path
from data import connection, schema

for point in count():
    path = shutil.copy(sys.argv[1], Path(sys.argv[1]).with_name(f"killed-{point}.db"))
    if not os.fork():
        db, steps = connection.connect(path, writable=True), count()
        db.executescript("PRAGMA cache_size = 1; PRAGMA synchronous = OFF")
        last = point * int(sys.argv[2])
        db.set_progress_handler(lambda: next(steps) == last and os.kill(os.getpid(), 9), 1)
        schema.migrate(db, path)
        os._exit(0)
    if (status := os.wait()[1]) != signal.SIGKILL:
        sys.exit(status != 0)
"""
STEPS_BETWEEN_KILLS = 100 if os.environ.get("UPCARD_LONG") == "1" else 4_000


@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
@pytest.mark.parametrize("version", [1, 2])
def test_a_kill_at_any_point_leaves_one_format_or_the_other(tmp_path, version):
    old = dump(path := written(tmp_path, f"format-{version}-in-play"))
    command = [sys.executable, "-c", KILLING, path, str(STEPS_BETWEEN_KILLS // version)]
    subprocess.run(command, cwd=HERE.parents[1], check=True, capture_output=True)
    *killed, whole = sorted(tmp_path.glob("killed-*.db"), key=lambda path: int(path.stem[7:]))
    new = dump(whole)

    print(f"{len(killed)} kills")
    assert (old[0], new[0], len(killed) > 5) == (version, NEWEST, True)
    for path in killed:
        assert dump(path) in (old, new)
        with closing(connect(path, writable=True)) as db:
            schema.migrate(db, path)
        assert dump(path) == new
