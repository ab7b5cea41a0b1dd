"""Tournaments through the real cogs."""

import pytest

from tests.support.controls import INPUTS
from tests.support.decks import FIRST_WINS
from tests.support.server import TIMINGS, buttons, refusal, said, text


async def lobby(server, *members, **options):
    opened = await server.slash(server.admin, "tournament", **options)
    for member in members:
        assert "You are in" in refusal(await member.click(opened.response, label="Join"))
    return opened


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
    assert "already has" in refusal(await server.slash(server.ann, "tournament"))
    again = await server.ann.click(opened.response, label="Join")
    await server.bo.click(opened.response, label="Leave")
    assert await server.balances(server.ann, server.bo, server.admin) == [900, 1000, 700]
    for label in ("Start now", "Cancel"):
        assert "Only the player" in refusal(await server.ann.click(opened.response, label=label))
    assert "two players" in refusal(await server.admin.click(opened.response, label="Start now"))
    await server.env.advance_time(301)
    assert "needs two players" in said(opened)
    assert "needs two players" in said(again)
    assert await server.balances(server.ann, server.admin) == [1000, 1000]


async def test_a_knockout_is_played_to_its_podium_with_dms_open_or_closed(server):
    server.close_dms(server.cy)
    members = [server.ann, server.bo, server.cy, server.join("Di"), server.join("Ed")]
    server.stacker.waiting.extend([FIRST_WINS] * 8)
    opened = await lobby(server, *members, format="knockout", buy_in="100")
    await server.env.advance_time(301)
    assert sorted(server.pinged(server.public()[-1])) == [member.id for member in members]
    assert "**Semi-final**" in said(opened)
    waiting = [text(own_message(server, member)) for member in members]
    assert sum("Waiting for another pair" in shown for shown in waiting) == 1
    for _ in range(6):
        await stand_if_asked(server, *members)
    assert "wins the tournament!" in text(server.result())
    assert len(server.public()) == 3
    assert sorted(await server.balances(*members)) == [900, 900, 900, 1050, 1250]
    balances = await server.balances(*members)
    champion = members[balances.index(1250)]
    assert "Place **1** of 5 · wins 350 chips" in text(own_message(server, champion))
    assert "won 1 🏆" in said(await server.slash(champion, "stats"))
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
    await server.admin.click(opened.response, label="Start now")
    for _ in range(2):
        await make(server, server.ann, "stand")
        await make(server, server.bo, "stand")
        assert "Looking for your next opponent" in text(server.dms(server.ann)[-1])
        await server.env.advance_time(TIMINGS.next_hand + 1)
    assert "· 4 points" in said(opened)


async def test_a_latecomer_is_paired_and_a_timeout_or_a_button_pauses(server):
    server.stacker.waiting.extend([FIRST_WINS] * 4)
    opened = await lobby(server, server.ann, server.bo, buy_in="10")
    await server.admin.click(opened.response, label="Start now")
    assert "Looking for" in refusal(await server.cy.click(opened.response, label="Join"))
    await server.press(server.ann, "Stand")
    await server.env.advance_time(61 + TIMINGS.next_hand)
    assert "You are paused" in text(server.dms(server.bo)[-1])
    assert "Beat **Ann**" in text(server.dms(server.cy)[-1])
    assert "Place **" in refusal(await server.bo.click(opened.response, label="My place"))
    await server.press(server.bo, "Play on")
    await server.press(server.bo, "Pause")
    assert "Bo" in next(line for line in said(opened).splitlines() if "paused" in line)
    assert "You are paused" in said(await server.slash(server.bo, "hand"))
    assert "challenges anyone" in said(await server.slash(server.bo, "challenge"))
    await server.env.advance_time(600)
    assert "The tournament is over" in said(opened)


async def test_an_admin_can_void_a_tournament_in_play(server):
    server.stacker.waiting.append(FIRST_WINS)
    opened = await lobby(server, server.ann, server.bo, buy_in="10", prize="5")
    await server.admin.click(opened.response, label="Start now")
    await server.slash(server.admin, "admin void", match=1)
    assert "called this off" in said(opened)
    assert buttons(server.dms(server.ann)[-1]) == []
    assert await server.balances(server.ann, server.bo, server.admin) == [1000] * 3


async def test_an_entrant_who_moves_by_dm_is_left_with_that_one_message(server):
    server.stacker.waiting.extend([FIRST_WINS] * 2)
    opened = await lobby(server, server.ann, server.bo)
    await server.admin.click(opened.response, label="Start now")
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
    await lobby(server, *members, format="knockout", starts_in=20)
    await server.env.advance_time(1201)
    await server.env.advance_time(200)
    _, start, *later = server.public()
    assert sorted(server.pinged(start)) == [member.id for member in members]
    assert {user for ping in later for user in server.pinged(ping)} == set(server.pinged(start))
