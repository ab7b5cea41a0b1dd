"""A database that release 2.0 left in the middle of every format upgrades, and plays on.

The `.json` holds the records that 2.0 wrote of its finished contests. Its `endings` are each
entrant's place and net when 2.0 itself played on from there, with everyone standing.
"""

import json

import pytest

from engine.cards import Move
from engine.fairness.verify import WrongRecord, verify
from referee.admin import jobs
from referee.contests import moves, pools
from referee.contests.moves import DecisionId
from referee.economy import wallets
from tests.data.test_formats import HERE, hosted, written
from tests.support.casino import SERVER, assert_books_balance
from tests.support.contests import block, check_in, verified_record

RELEASED = json.loads((HERE / "format-2-in-play.json").read_text(encoding="utf-8"))
LIVE, RECORDS, BETTORS = RELEASED["live"], RELEASED["records"], RELEASED["bettors"]
OVERDUE = SERVER + 1
OPEN_BETS = "SELECT * FROM bets WHERE payout IS NULL"


@pytest.fixture
async def casino(tmp_path):
    async with hosted(written(tmp_path, "format-2-in-play"), RELEASED["now"]) as casino:
        assert_books_balance(casino.referee)
        yield casino


def view(casino, name):
    return casino.table(LIVE[name]["id"])


def ending(casino, name):
    return [[entrant.place, entrant.net] for entrant in view(casino, name).entrants]


async def play_on(casino, *names):
    """Have everyone in these contests press Stand until all of them are over."""
    for _ in range(100):
        for name in names:
            for user in LIVE[name]["users"]:
                if turn := casino.hand(user, LIVE[name]["id"]).turn:
                    await casino.act(user, moves.press, DecisionId(*turn.decision), Move.STAND)
        if all(view(casino, name).is_over for name in names):
            return
        await casino.wait(5)
    raise AssertionError("A contest does not end.")


async def test_every_finished_contest_has_the_record_that_it_had(casino):
    for released in RECORDS.values():
        record = verified_record(casino, released["id"])
        if "matches" in record:
            assert (record.pop("version"), record.pop("history")) == (1, [])
            assert {entrant.pop("cause") for entrant in record["entrants"]} == {None}
        assert record == released


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_that_the_release_wrote_verifies_and_says_what_it_cannot_prove(name):
    trusted = verify(RECORDS[name])
    assert any("version 1" in what for what in trusted) == ("matches" in RECORDS[name])


def test_a_series_lost_on_timeouts_at_two_to_nothing_stays_lost():
    record = json.loads(json.dumps(RECORDS["series lost on timeouts"]))
    idle, other = record["entrants"]
    assert (len(record["matches"]), idle["net"]) == (2, -100)
    idle.update(place=1, net=100, forfeited=False)
    other.update(place=2, net=-100)
    with pytest.raises(WrongRecord):
        verify(record)


async def test_matches_series_tables_and_knockouts_end_as_they_would_have(casino):
    await play_on(casino, *RELEASED["endings"])
    assert {name: ending(casino, name) for name in RELEASED["endings"]} == RELEASED["endings"]


async def test_a_live_arena_ends_with_the_hands_in_play_and_pays_by_its_standings(casino):
    playing = [one.standing.played + one.standing.playing for one in view(casino, "arena").entrants]
    await play_on(casino, "arena")
    entrants = view(casino, "arena").entrants
    assert [one.standing.played for one in entrants] == playing
    points = [one.standing.points for one in entrants]
    assert [one.place for one in entrants] == [
        1 + sum(other > own for other in points) for own in points
    ]
    assert sum(one.net for one in entrants) == 101


async def test_unsettled_pools_are_refunded_and_one_that_is_open_takes_new_bets(casino):
    before = await casino.balances(*BETTORS)
    assert not casino.referee.read(lambda ctx: ctx.db.execute(OPEN_BETS).fetchall())
    for side, user in enumerate(BETTORS):
        await casino.act(user, pools.bet, LIVE["betting"]["id"], side, "10")
    names = "pool", "series", "exhibition series", "exhibition", "betting"
    await play_on(casino, *names)
    assert {view(casino, name).phase for name in names} == {"finished"}
    after = await casino.balances(*BETTORS)
    assert sorted(now - then for now, then in zip(after, before, strict=True)) == [-10, 10]


async def test_an_entrant_who_was_playing_elsewhere_can_play_their_pairing(casino):
    await play_on(casino, "elsewhere")
    await play_on(casino, "away")
    record = verified_record(casino, LIVE["away"]["id"])
    assert not any(entrant["forfeited"] for entrant in record["entrants"])


async def test_a_block_after_the_upgrade_leaves_a_record_that_verifies(casino):
    for name in ("knockout", "arena"):
        await block(casino, LIVE[name]["users"][0])
        await play_on(casino, name)
        assert verified_record(casino, LIVE[name]["id"])["version"] == 1


@pytest.mark.parametrize("name", ["arena lobby", "knockout lobby"])
async def test_a_lobby_gets_a_check_in_and_the_new_rules(casino, name):
    await casino.wait(300)
    assert view(casino, name).phase == "offered"
    await check_in(casino, LIVE[name]["id"], LIVE[name]["users"])
    await play_on(casino, name)
    assert verified_record(casino, LIVE[name]["id"])["version"] == 2


async def test_an_overdue_season_ends_with_the_hands_in_play(casino):
    await casino.wait(30)
    assert casino.referee.read(jobs.is_pending, OVERDUE)
    await play_on(casino, "overdue series", "overdue knockout")
    assert view(casino, "overdue lobby").cancellation == "reset"
    assert view(casino, "overdue knockout").cancellation == "reset"
    assert view(casino, "overdue series").phase == "finished"
    await casino.background.run_jobs()
    for user in LIVE["overdue series"]["users"]:
        wallet = await casino.referee.act(wallets.balance, casino.actor(user, OVERDUE))
        assert wallet.balance == 1000


async def test_if_nobody_comes_back_the_clocks_end_everything(casino):
    for _ in range(20):
        await casino.wait(700)
    assert [name for name in LIVE if not view(casino, name).is_over] == []
