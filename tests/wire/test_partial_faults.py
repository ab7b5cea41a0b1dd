"""Faults that need the real process: the host's clock, changed text, deletions and budgets."""

import asyncio
import time
from itertools import cycle

from tests.wire.reading import contest_of, control, countdown_of, decision_of
from tests.wire.stage import PATIENCE, SLOW_CLOCKS, side_by_side, staged, until

DAY = 86_400


async def test_the_hosts_clock_changes_nothing(tmp_path):
    async def step(seconds):
        folder = tmp_path / str(seconds)
        timings = SLOW_CLOCKS | {"first_upkeep": 0, "upkeep": 0.2}
        async with staged(folder, timings, script="tests/wire/mistimed_bot.py") as stage:
            discord, user, resting = stage.discord, stage.person(), stage.person()
            await stage.open()
            asked = await stage.slash(stage.admin, stage.lobby, "admin season", ends="week")
            await stage.press(stage.admin, asked, "confirm_seasons")
            await until(lambda: "Seasons end: **every Monday" in asked.text)
            await stage.slash(resting, stage.lobby, "break", duration="1 hour")
            await stage.slash(user, stage.lobby, "daily")
            contest, _ = await stage.deal(stage.lobby, user, ai="perfect", stake="10")
            hand = await stage.hand(user, stage.lobby)
            backups = await until(lambda: list(folder.glob("upcard.db.backups/*.db")))

            (folder / "step").write_text(str(seconds))
            await asyncio.sleep(0.6)
            assert abs(countdown_of(hand) - time.time() - 60) < 30
            await stage.slash(user, discord.dm(user), "stand")
            assert stage.phase(contest) == "finished"
            assert "You collect" not in (await stage.slash(user, stage.lobby, "daily")).text
            assert "break" in (await stage.slash(resting, stage.lobby, "table", stake="10")).text
            assert stage.query("SELECT season FROM servers") == [(1,)]
            assert list(folder.glob("upcard.db.backups/*.db")) == backups
            stage.check_conduct()

    await side_by_side({seconds: step(seconds) for seconds in (5, 40 * DAY)})


async def test_messages_stay_true(tmp_path):
    async with staged(tmp_path, SLOW_CLOCKS | {"presence_check": 0.2, "quick_rematch": 0}) as stage:
        await stage.open(starting_chips=10**6)
        await until(lambda: len(stage.discord.emojis.by_name) == 53)
        cases = changed_text, deleted_lobby, missed_check_in, late_rematches
        for case in (*cases, pictures_after_a_restart):
            await case(stage, stage.discord.add_channel())
        stage.check_conduct()


async def test_slow_and_failing_edits_mislead_nobody(tmp_path):
    timings = SLOW_CLOCKS | {"quick_result": 120}
    async with staged(tmp_path, timings, script="tests/wire/stacked_bot.py") as stage:
        await stage.open()
        cases = result_in_a_slow_redraw, hand_that_is_retired_twice, reaction_before_a_card
        await side_by_side({one: one(stage, stage.discord.add_channel()) for one in cases})
        stage.check_conduct()


async def result_in_a_slow_redraw(stage, channel):
    discord, players = stage.discord, (stage.person(), stage.person())
    contest, table = await stage.deal(channel, *players, rules="classic")
    clock = "SELECT 1 FROM deadlines WHERE kind = 'decision' AND subject_id = ?"
    await until(lambda: stage.query(clock, contest))
    # The first stand's edit is refused late, and so its second route draws the result.
    discord.expire_tokens(channel)
    discord.faults.afflict(None, "PATCH /webhooks", channel=channel, seconds=0.7)
    discord.faults.afflict(None, "PATCH /channels", channel=channel, seconds=0.7, after=True)
    in_turn = cycle(players)
    while stage.phase(contest) == "playing":
        await stage.slash(next(in_turn), channel, "stand")
    again = await until(lambda: control(table, "again"))
    for user in players:
        discord.click(user, table, again)
    await until(lambda: contest_of(table) > contest and not stage.query("SELECT 1 FROM outbox"))
    assert [one for one in discord.messages(channel) if not one.ephemeral] == [table]


async def hand_that_is_retired_twice(stage, channel):
    discord, user = stage.discord, stage.person(dms=False)
    await stage.deal(channel, user, ai="basic")
    await stage.hand(user, channel)
    old = await stage.slash(user, channel, "hand")
    trouble = discord.faults.afflict(503, "DELETE /webhooks", channel=channel)
    await stage.slash(user, channel, "hand")
    discord.expire_tokens(channel)  # So that only the press's token can delete it.
    await stage.press(user, old, "hit")
    newest = await stage.slash(user, channel, "hand")
    discord.faults.heal(trouble)
    await until(lambda: old.deleted)
    assert decision_of(newest).step == 1


async def reaction_before_a_card(stage, channel, tries=5):
    discord, user = stage.discord, stage.person()
    match, _ = await stage.deal(channel, user, ai="basic")
    hand = await stage.hand(user, channel)
    moves = "SELECT moves FROM seats WHERE match_id = ? AND number = 0"
    discord.faults.afflict(None, "/callback", channel=hand.channel, seconds=0.8)
    discord.click(user, hand, control(hand, "hit"))
    await until(lambda: stage.query(moves, match) == [("hit",)])
    discord.react(user, hand, "👊")
    sent_at = time.monotonic()
    await asyncio.sleep(1.3)
    await until(lambda: len(hand.history) > 1)
    if sent_at < hand.history[1].at - 0.5:
        assert stage.query(moves, match) == [("hit",)]
    else:  # A busy machine sent it too late.
        assert tries > 1
        await reaction_before_a_card(stage, channel, tries - 1)


async def changed_text(stage, channel):
    discord, user = stage.discord, stage.person()
    discord.outages.text_changes = True
    await stage.deal(channel, user, ai="basic")
    hand = await stage.hand(user, channel)
    await discord.type_dm(user, "hit")
    await asyncio.sleep(0.5)
    # A match that ended at its deal has left an earlier DM.
    assert (
        sum(one.author != user and one.id > hand.id for one in discord.messages(hand.channel)) == 1
    )
    discord.outages.text_changes = False


async def deleted_lobby(stage, channel):
    lobby = await stage.slash(stage.admin, channel, "tournament")
    await until(lambda: control(lobby, "join"))
    stage.discord.delete_message(lobby)
    assert contest_of(await stage.result(channel, "join")) == contest_of(lobby)


async def missed_check_in(stage, channel):
    await stage.deal(stage.lobby, stage.person(), ai="basic")  # A clock keeps the scheduler awake.
    *present, absent = (stage.person() for _ in range(3))
    lobby = await stage.slash(absent, channel, "tournament")
    *_, entered = [await stage.press(user, lobby, "join") for user in (*present, absent)]
    await until(lambda: control(entered, "leave"))
    stage.end_countdown(contest_of(lobby))
    ping = await stage.discord.wait_for(channel, lambda shown: shown.pings, seconds=PATIENCE)
    assert {*ping.pings} == {*present, absent}
    for user in present:
        await stage.press(user, ping, "ready")
    stage.end_countdown(contest_of(lobby))
    await until(lambda: "no longer taking part" in entered.text and not entered.buttons)


async def late_rematches(stage, channel):
    """Contests that open between a click's check and its commit take the numbers that it saw."""
    users = [stage.person() for _ in range(6)]
    results = []
    for user in users:
        _, table = await stage.deal(channel, user, command="blackjack")
        await stage.press(user, table, "stand")
        results.append((user, table, table.text))
    clicks = [stage.press(user, table, "again") for user, table, _ in results]
    assert not {*await asyncio.gather(*clicks)} & {table for _, table, _ in results}
    await asyncio.sleep(0.2)
    assert [table.text for _, table, _ in results] == [before for *_, before in results]


async def pictures_after_a_restart(stage, channel):
    user = stage.person()
    await stage.deal(channel, user, ai="basic")
    hand = await stage.hand(user, channel)
    await asyncio.sleep(1)  # So that its new countdown differs.
    await stage.bot.restart()
    await until(lambda: len(stage.discord.messages(hand.channel)) > 1 or hand.edits)
    hands = [one for dm in stage.discord.messages(hand.channel) for one in dm.history]
    assert all("<:XX:" in shown.text for shown in hands if decision_of(shown))
