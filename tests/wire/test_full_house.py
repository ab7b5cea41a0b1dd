"""The most people, the longest names and the longest hands, with pictures for cards."""

import asyncio
import re
import time

import pytest
import pytest_asyncio

from tests.wire.reading import cards_in, contest_of, control, countdown_of, decision_of
from tests.wire.stage import LONG, PATIENCE, SLOW_CLOCKS, staged, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

SEATS, ENTRANTS = 7, 256
TIMINGS = SLOW_CLOCKS | {"double_click": 0, "request_window": 0.01, "dm_wait": PATIENCE}
STAKE = "10,000"
TO_MOVE = """
    SELECT user_id, match_id FROM entrants JOIN players ON id = player_id
    WHERE contest_id = ? AND playing
"""


@pytest_asyncio.fixture(loop_scope="module", scope="module")
async def stage(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    async with staged(folder, TIMINGS, script="tests/wire/stacked_bot.py") as stage:
        await stage.open(starting_chips=10**6)
        await until(lambda: len(stage.discord.emojis.by_name) == 53)
        while "<:" not in (await stage.deal(stage.lobby, stage.person(), ai="basic"))[1].text:
            pass
        yield stage


def people(stage, count):
    """Each has a name of the greatest length, nearly all of which has to be escaped."""
    return [stage.person(f"{number:03}" + "@" * 29) for number in range(count)]


def check(stage):
    for channel in stage.discord.world.channels:
        states = [state for shown in stage.discord.messages(channel) for state in shown.history]
        assert [state.text for state in states if state.text.endswith("\n…")] == []
    stage.check_conduct()


async def all_press(stage, users, message, verb):
    key = await until(lambda: control(message, verb))
    assert all(await asyncio.gather(*(stage.discord.click(user, message, key) for user in users)))


async def test_seven_who_click_at_once_are_each_answered_and_the_table_is_right(stage):
    channel, users = stage.discord.add_channel(), people(stage, SEATS)
    table = await stage.slash(users[0], channel, "table", stake=STAKE)
    await all_press(stage, users[1:], table, "table_bet")
    await until(lambda: all(f"{number:03}" in table.text for number in range(SEATS)))
    await stage.press(users[0], table, "table_deal")
    contest = contest_of(table)
    seen = "SELECT count(shown_at) FROM seats JOIN matches ON id = match_id WHERE contest_id = ?"

    async def all_move(move, cards):
        await until(lambda: len(cards_in(table.text)) == 1 + SEATS * cards)
        await until(lambda: stage.query(seen, contest) == [(SEATS,)])
        assert table.text.count("to move") == SEATS
        await all_press(stage, users, table, f"table_{move}")

    await all_move("split", 2)
    assert "<:" in table.text
    for cards in range(4, 22):  # Eleven twos are bust.
        await all_move("hit", cards)
    await until(lambda: not control(table, "table_hit"))
    assert len(cards_in(table.text)) >= SEATS * 22 + 2
    assert table.text.count("**−10,000**") == 2 * SEATS
    assert stage.discord.messages(channel) == [table]
    check(stage)


# A bracket has two names on each line, so it is the longer.
@pytest.mark.parametrize("format_", ["arena", "knockout"] if LONG else ["knockout"])
async def test_the_largest_tournament_fits(stage, format_):
    discord, channel, users = stage.discord, stage.discord.add_channel(), people(stage, ENTRANTS)
    lobby = await stage.slash(
        users[0], channel, "tournament", format=format_, buy_in=STAKE, minutes=3
    )
    await all_press(stage, users, lobby, "join")
    await until(lambda: f"{ENTRANTS} players" in lobby.text)
    await stage.press(users[0], lobby, "start")

    def pinged():
        return sorted(user for message in discord.messages(channel) for user in message.pings)

    await until(lambda: pinged() == users[1:])  # Start now made the organiser ready.
    for ping in [message for message in discord.messages(channel) if message.pings]:
        await all_press(stage, ping.pings, ping, "ready")
    await until(lambda: re.search(r"and \d+ more", lobby.text))
    if format_ == "arena":
        while stage.phase(contest_of(lobby)) == "playing":
            await all_stand(stage, contest_of(lobby), channel)
        await discord.wait_for(channel, f"{ENTRANTS} players share first", seconds=PATIENCE)
    check(stage)


async def all_stand(stage, contest, channel):
    await asyncio.sleep(0.1)
    for user, match in stage.query(TO_MOVE, contest):
        hand = await stage.hand(user, channel, match=match)
        await stage.discord.click(user, hand, control(hand, "stand"))


async def test_an_arenas_hand_has_one_clock(stage):
    channel, users = stage.discord.add_channel(), people(stage, 2)
    lobby = await stage.slash(users[0], channel, "tournament")
    await all_press(stage, users, lobby, "join")
    await stage.press(users[0], lobby, "start")
    await stage.press(users[1], lobby, "ready")
    hand = await stage.hand(users[0], channel)
    ends_at = countdown_of(hand)
    assert 170 < ends_at - time.time() < 182  # Three clocks, in the first round.
    await asyncio.sleep(2 if LONG else 0)  # A countdown shows only whole seconds.
    hand = await stage.press(users[0], hand, "hit")
    assert decision_of(hand).step == 1
    assert abs(countdown_of(hand) - ends_at) <= 1
    check(stage)
