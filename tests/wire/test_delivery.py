"""Hands reach their players by some route, and what Discord showed as failed did not happen."""

import asyncio
from contextlib import contextmanager

import pytest
import pytest_asyncio

from tests.wire.reading import cards_in, contest_of, control, decision_of
from tests.wire.stage import HURRIED, side_by_side, staged, until
from tests.wire.witness import Witness

pytestmark = pytest.mark.asyncio(loop_scope="module")

TIMINGS = HURRIED | {"clock_scale": 0.05, "table_betting": 1, "rematch_offer": 60}
LATE_SECONDS = 1.7


@pytest_asyncio.fixture(loop_scope="module", scope="module")
async def running(tmp_path_factory):
    """One bot serves every test here. Its host's clock is ten minutes ahead of Discord's."""
    async with staged(tmp_path_factory.mktemp("delivery"), TIMINGS, skew=-600) as stage:
        await stage.open(turn_seconds=600, challenge_seconds=600)
        yield stage


@pytest_asyncio.fixture(loop_scope="module")
async def stage(running):
    async with Witness(running) as witness:
        yield running
    await witness.check_secrets()
    running.check_conduct()


@contextmanager
def silent(discord, answer_seconds):
    interactions = discord.interactions
    usual, interactions.answer_seconds = interactions.answer_seconds, answer_seconds
    discord.gateway.silence()
    yield
    interactions.answer_seconds = usual
    discord.gateway.restore()


def moves(stage, contest):
    sql = "SELECT moves FROM seats WHERE match_id = ? AND number = 0"
    return stage.query(sql, contest)[0][0].split()


async def test_what_discord_showed_as_failed_moved_no_chips_but_a_stand_counts(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    giver, taker, doubler = stage.person(), stage.person(), stage.person()
    contest, _ = await stage.deal(channel, taker, ai="basic")
    hand = await stage.hand(taker, channel)
    house, table = await stage.deal(channel, doubler, command="blackjack", stake="10")
    double, late = await until(lambda: control(table, "double")), discord.errors[10062]
    with silent(discord, LATE_SECONDS):
        answers = await asyncio.gather(
            *(discord.slash(giver, channel, "give", player=taker, amount="200") for _ in range(3)),
            discord.click(doubler, table, double),
            discord.click(taker, hand, control(hand, "stand")),
        )
    assert all(answer.failed for answer in answers)
    await until(lambda: discord.errors[10062] == late + len(answers))
    assert "1,000" in (await stage.slash(giver, channel, "balance")).text
    assert (moves(stage, contest), moves(stage, house)) == (["stand"], [])
    await until(lambda: control(hand, "again"))

    await stage.slash(giver, channel, "give", player=taker, amount="200")
    assert "800" in (await stage.slash(giver, channel, "balance")).text


async def test_a_hit_that_is_sent_again_unanswered_draws_one_card(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    typist, commander = stage.person(), stage.person()
    contests = [(await stage.deal(channel, user, ai="basic"))[0] for user in (typist, commander)]
    for user in (typist, commander):
        await stage.hand(user, channel)
    with silent(discord, discord.interactions.answer_seconds):
        sent = [discord.type_dm(typist, "hit") for _ in range(2)]
        sent += [discord.slash(commander, channel, "hit") for _ in range(2)]
        await asyncio.sleep(0.1)  # Longer than the bot's allowance for ids' rounded times.
    assert all(await asyncio.gather(*sent))
    await stage.slash(typist, channel, "balance")
    assert [moves(stage, contest) for contest in contests] == [["hit"], ["hit"]]


@pytest.mark.parametrize(("outage", "value"), [("dm_seconds", 3), ("dms_throttled", True)])
async def test_a_hand_that_no_dm_brings_is_shown_in_the_channel(stage, monkeypatch, outage, value):
    channel, first, second = stage.discord.add_channel(), stage.person(), stage.person()
    monkeypatch.setattr(stage.discord.outages, outage, value)
    contest, _ = await stage.deal(channel, first, second, stake="10")
    for user in (first, second):
        hand = await stage.hand(user, channel, by_dm=False)
        assert len(cards_in(hand.text)) == 3
        await stage.press(user, hand, "stand")
    await stage.result(channel)
    assert stage.phase(contest) == "finished"
    if outage == "dms_throttled":
        assert stage.bot.log.count("holding back the bot's DMs") == 1


async def test_closed_dms_are_remembered_and_warned_of_once(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    users, refused = [stage.person(dms=False) for _ in range(4)], discord.errors[50007]
    for user in users * 2:
        contest, _ = await stage.deal(channel, user, ai="basic")
        await stage.press(user, await stage.hand(user, channel), "stand")
        assert stage.phase(contest) == "finished"
    assert discord.errors[50007] - refused == len(users)
    assert stage.bot.log.count("DMs are closed") == 1


async def test_a_player_who_is_out_of_reach_is_pinged_each_time_that_they_are_lost(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    lost, rival = stage.person(dms=False), stage.person()
    await stage.deal(channel, rival, lost, best_of=7)

    def pings():
        return [message for message in discord.messages(channel) if lost in message.pings]

    hand = await stage.hand(lost, channel)
    for count in (1, 2):
        match = decision_of(hand).match
        await stage.press(lost, hand, "stand")
        discord.expire_tokens()
        await stage.press(rival, await stage.hand(rival, channel, match=match), "stand")
        await until(lambda count=count: len(pings()) == count or is_over(stage, lost))
        if is_over(stage, lost):  # Naturals can end a series early.
            return
        hand = await stage.press(lost, pings()[-1], "own_hand")
        assert hand.only_for == lost


def is_over(stage, user):
    return stage.phase(stage.latest_contest(user)) == "finished"


async def test_a_deleted_table_is_posted_again_and_its_token_is_left_alone(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    first, second = stage.person(), stage.person()
    contest, table = await stage.deal(channel, first, second, rules="classic")
    await until(lambda: decision_of(table))
    discord.delete_message(table)
    while stage.phase(contest) == "playing":
        for user in (first, second):
            await discord.slash(user, channel, "stand")
    result = await stage.result(channel)
    assert contest_of(result) == contest
    assert discord.errors[10008]  # The fixture checks that no token was used after its 404.


async def test_nobody_stalls_or_voids_a_match_by_hiding_from_the_bot(stage):
    discord, server = stage.discord, stage.discord.add_guild()
    await stage.configure(discord.add_channel(server), turn_seconds=15, challenge_seconds=600)

    async def hide(has_rival, dms, **options):
        channel = discord.add_channel(server)
        users = [stage.person(dms=dms) for _ in range(1 + has_rival)]
        contest, _ = await stage.deal(channel, *users, stake="10", **options)
        discord.delete_channel(channel)
        for user in users:
            discord.leave(user, server)
        await asyncio.sleep(1)
        for user in users:
            discord.close_dms(user)
            for message in discord.messages(discord.dm(user)):
                discord.delete_message(message)
        await until(lambda: stage.phase(contest) != "playing", every=0.1)
        assert stage.phase(contest) == "finished"

    games = {
        "duel": (True, {}),
        "classic": (True, {"rules": "classic"}),
        "series": (True, {"rules": "classic", "best_of": 3}),
        "house": (False, {"command": "blackjack"}),
        "private": (False, {"command": "blackjack", "private": True}),
        "table": (False, {"command": "table"}),
    }
    await side_by_side(
        {
            f"{name}, with DMs {dms}": hide(has_rival, dms, **options)
            for name, (has_rival, options) in games.items()
            for dms in (True, False)
        }
    )


async def test_an_old_dm_starts_nothing_for_someone_who_is_banned(stage):
    discord, channel, user = stage.discord, stage.discord.add_channel(), stage.person()
    discord.add_guild()  # Which they still share with the bot.
    contest, _ = await stage.deal(channel, user, ai="perfect", stake="10")
    result = await stage.press(user, await stage.hand(user, channel), "stand")
    discord.ban(user)
    refusal = await stage.press(user, result, "again")
    assert not cards_in(refusal.text)
    assert stage.latest_contest(user) == contest
