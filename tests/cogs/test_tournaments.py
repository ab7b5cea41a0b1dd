"""Tournaments through the real cogs."""

import re

import pytest

from tests.support.controls import INPUTS
from tests.support.decks import FIRST_WINS, TIED
from tests.support.server import TIMINGS, buttons, refusal, said, text, verbs


async def lobby(server, *members, **options):
    opened = await server.slash(server.admin, "tournament", **options)
    for member in members:
        assert "You are in" in refusal(await member.click(opened.response, label="Join"))
    return opened


async def check_in(opened, *members):
    for member in members:
        await member.click(opened.response, label="Ready")


async def start(server, opened, *members):
    await server.admin.click(opened.response, label="Start now")
    await check_in(opened, *members)


def own_message(server, member):
    return (server.dms(member) or server.private(member))[-1]


async def stand_if_asked(server, *members):
    for member in members:
        if "Stand" in buttons(message := own_message(server, member)):
            await (member.user if server.dms(member) else member).click(message, label="Stand")
    await server.env.advance_time(TIMINGS.next_hand + 1)


async def test_a_lobby_takes_entries_gives_them_back_and_obeys_only_its_organiser(server):
    opened = await lobby(server, server.ann, server.bo, buy_in="100", prize="300")
    assert "Prizes: **500 chips**" in said(opened)
    assert "still open" in refusal(await server.slash(server.admin, "tournament"))
    again = await server.ann.click(opened.response, label="Join")
    for label in ("Start now", "Cancel"):
        assert "Only the player" in refusal(await server.ann.click(opened.response, label=label))
    start_now = verbs(opened)["start"]
    await server.bo.click(opened.response, label="Leave")
    assert await server.balances(server.ann, server.bo, server.admin) == [900, 1000, 700]
    assert "Start now" not in buttons(opened.response)
    assert "two players" in refusal(await server.click_stale(server.admin, start_now))
    await server.env.advance_time(301)
    assert "needs 2 players" in said(opened)
    assert "needs 2 players" in said(again)
    assert await server.balances(server.ann, server.admin) == [1000, 1000]


async def test_a_knockout_is_played_to_its_podium_with_dms_open_or_closed(server):
    server.close_dms(server.cy)
    members = [server.ann, server.bo, server.cy, server.join("Di"), server.join("Ed")]
    server.stacker.waiting.extend([FIRST_WINS] * 8)
    opened = await lobby(server, *members, format="knockout", buy_in="100")
    await server.env.advance_time(301)
    assert sorted(server.pinged(server.public()[-1])) == [member.id for member in members]
    for member in members:
        await member.click(server.public()[-1], label="Ready")
    assert "**Semi-finals**" in said(opened)
    waiting = [text(own_message(server, member)) for member in members]
    assert sum("Waiting for another pair" in shown for shown in waiting) == 1
    for _ in range(6):
        await stand_if_asked(server, *members)
    assert "wins the tournament!" in text(server.result())
    # By the draw, Cy may wait long enough for a hand to be pinged.
    assert sum("cards are dealt" not in text(message) for message in server.public()) == 3
    assert sorted(await server.balances(*members)) == [900, 900, 900, 1050, 1250]
    balances = await server.balances(*members)
    champion = members[balances.index(1250)]
    assert "Place **1** of 5 · prize: **350 chips**" in text(own_message(server, champion))
    assert "🏆 **Tournaments**: played 1, won 1," in said(await server.slash(champion, "stats"))
    history = await server.slash(champion, "history")
    assert "**place 1 of 5** +250" in said(history)
    wallet = said(await champion.click(history.response, label="Wallet"))
    assert "**+350** tournament prize" in wallet
    assert "**−100** tournament entry" in wallet
    assert "✅" in await server.proof(server.admin, server.result())


@pytest.mark.parametrize("make", INPUTS)
async def test_an_arena_is_played_by_every_control(server, make):
    server.stacker.waiting.extend([FIRST_WINS] * 3)
    opened = await lobby(server, server.ann, server.bo)
    await start(server, opened, server.ann, server.bo)
    for _ in range(2):
        await make(server, server.ann, "stand")
        await make(server, server.bo, "stand")
        assert "The next round starts" in text(server.dms(server.ann)[-1])
        await server.env.advance_time(TIMINGS.next_hand + 1)
    assert "Round 3 of 40" in said(opened)
    assert sum(map(int, re.findall(r"· (\d) point", said(opened)))) == 4


async def test_a_latecomer_is_paired_and_a_timeout_or_a_button_pauses(server):
    server.stacker.waiting.extend([FIRST_WINS] * 4)
    opened = await lobby(server, server.ann, server.bo, buy_in="10")
    await start(server, opened, server.ann, server.bo)
    assert "no opponent in this round" in refusal(
        await server.cy.click(opened.response, label="Join")
    )
    await server.press(server.ann, "Stand")
    await server.env.advance_time(46 + TIMINGS.next_hand)
    assert "You are paused" in text(server.dms(server.bo)[-1])
    assert "Your hand against Ann" in text(server.dms(server.cy)[-1])
    assert "Place **" in refusal(await server.bo.click(opened.response, label="My place"))
    await server.press(server.bo, "Play on")
    await server.press(server.bo, "Pause")
    assert "Bo" in next(line for line in said(opened).splitlines() if "paused" in line)
    assert "You are paused" in said(await server.slash(server.bo, "hand"))
    assert "challenges anyone" in said(await server.slash(server.bo, "challenge"))
    await server.env.advance_time(1100)
    assert "The tournament is over" in said(opened)


async def test_an_admin_can_void_a_tournament_in_play(server):
    server.stacker.waiting.append(FIRST_WINS)
    opened = await lobby(server, server.ann, server.bo, buy_in="10", prize="5")
    await start(server, opened, server.ann, server.bo)
    await server.slash(server.admin, "admin void", match=1)
    assert "called this off" in said(opened)
    assert buttons(server.dms(server.ann)[-1]) == []
    assert await server.balances(server.ann, server.bo, server.admin) == [1000] * 3


async def test_an_entrant_who_moves_by_dm_is_left_with_that_one_message(server):
    server.stacker.waiting.extend([FIRST_WINS] * 2)
    opened = await lobby(server, server.ann, server.bo)
    await start(server, opened, server.ann, server.bo)
    await server.press(server.ann, "Stand")
    assert "Stand" in buttons(server.private(server.bo)[-1])
    await stand_if_asked(server, server.bo)
    for member in (server.ann, server.bo):
        assert "Stand" in buttons(server.dms(member)[-1])
        assert [buttons(message) for message in server.private(member)] == [[]]


async def test_a_first_hand_long_after_the_start_comes_with_a_ping(server):
    members = [server.ann, server.bo, server.cy]
    server.stacker.waiting.extend([FIRST_WINS] * 4)
    for member in members:
        server.close_dms(member)
    opened = await lobby(server, *members, format="knockout", starts_in=20)
    await server.env.advance_time(1201)
    await check_in(opened, *members)
    await server.env.advance_time(200)
    _, call, *later = server.public()
    assert sorted(server.pinged(call)) == [member.id for member in members]
    assert later
    assert all("your cards are dealt" in text(ping) for ping in later)


async def test_an_early_check_in_shows_who_is_ready_and_lapses_without_cost(server):
    opened = await lobby(server, server.ann, server.bo, buy_in="100")
    start_now = verbs(opened)["start"]
    await server.admin.click(opened.response, label="Start now")
    ready = await server.ann.click(server.public()[-1], label="Ready")
    assert "You are ready" in refusal(ready)
    assert "Ann ✓, Bo\n" in said(opened)
    assert "1 of 2 are ready" in said(opened)
    assert "**Join** first" in refusal(await server.cy.click(opened.response, label="Ready"))
    await server.env.advance_time(61)
    assert "Ready" not in buttons(opened.response)
    assert "You will get a ping" in said(ready)
    assert "Start now" not in buttons(opened.response)
    assert "only once" in refusal(await server.click_stale(server.admin, start_now))


async def test_a_large_sponsored_prize_asks_first_and_is_logged(server):
    asked = await server.slash(server.admin, "tournament", prize="5m", sponsored=True)
    assert "**5,000,000 chips**?" in refusal(asked)
    assert server.public() == []
    assert "Prizes: **5,000,000" in said(await server.admin.click(asked.response, label="Sponsor"))
    assert "no longer open" in refusal(await server.admin.click(asked.response, label="Sponsor"))
    assert "5,000,000" in refusal(await server.slash(server.admin, "admin log"))


@pytest.mark.parametrize("where", ["lobby", "own message"])
async def test_nothing_says_you_are_in_after_leaving(server, where):
    opened = await lobby(server, server.ann, buy_in="100")
    assert "Admin, you have not entered" in said(opened)
    message = opened.response if where == "lobby" else server.private(server.ann)[-1]
    await server.ann.click(message, label="Leave")
    shown = {(text(one), *buttons(one)) for one in server.private(server.ann)}
    assert shown == {("You are no longer taking part.",)}
    assert "You are in" in refusal(await server.ann.click(opened.response, label="Join"))


async def test_a_forfeit_tells_each_player_what_became_of_them(server):
    opened = await lobby(server, server.ann, server.bo, format="knockout")
    server.stacker.waiting.extend([TIED] * 2)
    await start(server, opened, server.ann, server.bo)
    await server.press(server.bo, "Stand")
    await server.env.advance_time(61 + TIMINGS.next_hand)
    assert "you forfeit" in str([call.json for call in server.env.http_requests])
    await server.press(server.bo, "Stand")
    await server.env.advance_time(61)
    idle, other = (text(server.dms(member)[-1]) for member in (server.ann, server.bo))
    assert "**You are out:** you ran out of time twice.\nPlace **2** of 2" in idle
    assert other.startswith("### You win the tournament!")
    assert "Ann ran out of time twice." in other
    assert "Bo wins the tournament!" in text(server.result())


@pytest.mark.parametrize(("who", "prizes"), [("admin", " · Prizes: **300 chips**"), ("cy", "")])
async def test_again_opens_the_same_lobby_with_a_prize_only_from_its_giver(server, who, prizes):
    server.stacker.waiting.extend([FIRST_WINS] * 2)
    opened = await lobby(server, server.ann, server.bo, format="knockout", buy_in="50", prize="300")
    await start(server, opened, server.ann, server.bo)
    for _ in range(2):
        await stand_if_asked(server, server.ann, server.bo)
    podium, organiser = server.result(), getattr(server, who)
    pressed = await organiser.click(podium, label="Again")
    if prizes:
        assert "with **300 chips** from your wallet?" in said(pressed)
        pressed = await organiser.click(pressed.response, label="Again")
    again = said(pressed)
    assert again.startswith("### 🏆 Knock-out tournament")
    assert f"Entry: 50 chips{prizes}\n" in again
    assert await server.balances(organiser) == [400 if prizes else 1000]
    assert "already open" in refusal(await server.bo.click(podium, label="Again"))


async def test_whoever_sits_a_later_round_out_is_told_so(server):
    members = server.ann, server.bo, server.cy
    server.stacker.waiting.extend([FIRST_WINS] * 2)
    await start(server, await lobby(server, *members), *members)
    await stand_if_asked(server, *members)
    shown = [text(own_message(server, member)) for member in members]
    assert sum("Round 2 of" in one for one in shown) == 2
    assert sum("no opponent in this round" in one for one in shown) == 1


async def test_a_wait_in_an_arena_names_that_rounds_clock_and_a_pause_counts_no_duel(server):
    members = server.ann, server.bo
    server.stacker.waiting.extend([FIRST_WINS] * 2)
    await start(server, await lobby(server, *members), *members)
    assert "up to 45 seconds" in said(await server.press(server.ann, "Stand"))
    await server.press(server.bo, "Stand")
    for label in ("Pause", "Play on") * 3:
        await server.press(server.ann, label)
    await server.env.advance_time(TIMINGS.next_hand + 1)
    waiting = said(await server.press(server.ann, "Stand"))
    assert "up to 15 seconds" in waiting
    assert "The dealer doesn't count" in waiting


@pytest.mark.parametrize(("prize", "pot"), [("100 coins", "100 coins"), ("all", "500 coins")])
async def test_a_prize_is_read_like_any_other_amount(server, prize, pot):
    await server.slash(server.admin, "admin currency", name="coins")
    opened = await server.slash(server.join("New", age_days=0), "tournament", prize=prize)
    assert f"Prizes: **{pot}**" in said(opened)


async def test_a_break_ends_an_entry_that_could_win_a_prize(server):
    opened = await lobby(server, server.ann, server.bo, prize="100")
    await server.slash(server.ann, "break", duration="1 hour")
    assert "Ann" not in said(opened)


async def test_an_ending_waits_until_its_old_message_can_be_edited(server):
    opened = await lobby(server, server.ann)
    for path in ("/webhooks/*", f"/channels/{server.channel.id}/messages/*"):
        server.env.inject_error("PATCH", path, status=400, code=30046, times=4)
    await server.admin.click(opened.response, label="Cancel")
    await server.env.advance_time(60)
    assert "Join" not in buttons(opened.response)
