"""Preferences, breaks and privacy through the real cogs."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from referee.core.context import Actor
from referee.economy import wallets
from tests.support.decks import EXAMPLE, FIRST_WINS, TIED, duel, house
from tests.support.server import buttons, refusal, said, text


async def erase(server, member):
    page = await server.slash(member, "privacy")
    question = await member.click(page.response, label="Delete…")
    return said(await member.click(question.response, label="Delete"))


async def test_a_hand_can_come_privately_in_the_channel_or_without_reactions(server):
    chosen = await server.slash(server.ann, "preferences", hand="channel")
    assert "**in the channel**" in refusal(chosen)
    await server.bo.user.slash("preferences", reactions=False)
    await server.deal(EXAMPLE)
    assert server.dms(server.ann) == []
    assert "`9♠` `5♦`" in text(server.private(server.ann)[-1])
    assert server.dms(server.bo)[-1].reactions == []
    await server.ann.send_dm("hit")
    assert "`6♣`" in text(server.dms(server.ann)[-1])


async def test_challenges_can_be_turned_off(server):
    await server.slash(server.bo, "preferences", challenges=False)
    assert "turned challenges off" in refusal(
        await server.slash(server.ann, "challenge", opponent=server.bo)
    )
    assert "**can't**" in said(await server.slash(server.bo, "preferences"))


async def test_a_break_stops_every_stake_and_bet_and_cannot_be_shortened(server):
    await server.stand_off(TIED)
    result = server.result()
    await server.slash(server.ann, "challenge", stake="100")
    await server.slash(server.ann, "break", duration="1 day")
    assert "**Ann** withdrew" in text(server.public()[-1])
    await server.slash(server.ann, "break", duration="1 hour")
    await server.env.advance_time(7200)

    offer = await server.slash(server.cy, "challenge", stake="10")
    await server.slash(server.bo, "watch")
    for attempt in (
        server.ann.click(result, label="Play again"),
        server.ann.click(offer.response, label="Accept"),
        server.slash(server.ann, "challenge", ai="perfect", stake="10"),
        server.slash(server.ann, "blackjack", stake="10"),
        server.slash(server.ann, "bet", side="basic", amount="10"),
    ):
        assert "on a break" in refusal(await attempt)
    assert "wins with a blackjack." in said(
        await server.start(house("A♠ K♠", "9♦ 9♥"), "blackjack")
    )
    await erase(server, server.ann)
    await server.slash(server.ann, "daily")
    assert "on a break" in refusal(await server.slash(server.ann, "blackjack", stake="10"))
    await server.env.advance_time(86_400)
    dealt = await server.start(house("9♠ 5♦", "9♦ 9♥"), "blackjack", stake="10")
    assert "10 chips" in said(dealt)


async def test_a_break_taken_mid_hand_allows_no_further_stake(server):
    table = await server.start(house("8♠ 8♥", "K♦ 7♦"), "blackjack", stake="100")
    await server.slash(server.ann, "break", duration="1 hour")
    assert "on a break" in refusal(await server.ann.click(table.response, label="Double"))
    assert "Split" not in buttons((await server.slash(server.ann, "hand")).response)


async def test_the_download_has_finished_matches_and_no_live_one(server):
    await server.stand_off(FIRST_WINS)
    await server.deal(EXAMPLE)
    page = await server.slash(server.ann, "privacy")
    download = (await server.ann.click(page.response, label="Download")).response
    assert download.ephemeral
    (stored,) = json.loads(await download.attachments[0].read())["servers"]
    assert [record["id"] for record in stored["matches"]] == [1]
    assert {movement["contest_id"] for movement in stored["chips"]} == {None, 1, 2}
    assert stored["rivalries"] == [{"rival": "Bo", "wins": 1, "losses": 0, "ties": 0, "net": 100}]
    assert stored["best_streak"] == 1


async def test_erasure_waits_for_held_chips_and_leaves_opponents_whole(server):
    await server.deal(FIRST_WINS, pool=True)
    await server.slash(server.cy, "bet", side="Ann", amount="10")
    for member in (server.ann, server.cy):
        assert "When it has ended" in await erase(server, member)
    await server.env.advance_time(100)
    await server.slash(server.admin, "admin grant", player=server.ann, amount="1", reason="for Ann")
    await server.slash(server.bo, "challenge", opponent=server.ann, stake="50")
    assert "is deleted" in await erase(server, server.ann)

    assert await server.balances(server.bo) == [900]
    assert "**lost** −100 · Duel · vs Former player" in said(
        await server.slash(server.bo, "history")
    )
    assert "✅" in said(await server.slash(server.bo, "match"))
    assert "deleted their data" in refusal(
        await server.bo.click(server.result(), label="Play again")
    )
    gift = await server.slash(server.bo, "give", player=server.ann, amount="1")
    assert "deleted their data" in refusal(gift)
    with closing(sqlite3.connect(server.path)) as db:
        stored = "\n".join(db.iterdump())
    assert str(server.bo.id) in stored
    assert str(server.ann.id) not in stored
    assert "Ann" not in stored


async def test_erasure_renews_no_chips_and_no_allowance(server):
    await server.slash(server.ann, "daily")
    await server.start(duel("A♠ K♠", "9♥ 9♦"), "challenge", ai="bold", stake="1000")
    await erase(server, server.ann)
    assert said(await server.slash(server.ann, "balance")) == "### You have 0 chips"
    ann = Actor(server.ann.id, "Ann", server.guild.id)
    assert (await server.referee.act(wallets.balance, ann)).allowance_left == 0
    assert "already have today's" in refusal(await server.slash(server.ann, "daily"))


async def test_a_long_break_starts_only_when_it_is_confirmed(server):
    question = await server.slash(server.ann, "break", duration="1 year")
    assert "Ends" in said(await server.slash(server.ann, "challenge", stake="10"))
    await server.ann.click(question.response, label="Start the break")
    assert "on a break" in refusal(await server.slash(server.ann, "blackjack", stake="10"))


@pytest.mark.parametrize("in_dm", [False, True])
async def test_each_preference_is_switched_in_place_and_back(server, in_dm):
    user = server.ann.user if in_dm else server.ann
    panel = await (user.slash("preferences") if in_dm else server.slash(user, "preferences"))
    before = said(panel), buttons(panel.response)
    for label in before[1]:
        await user.click(panel.response, label=label)
    assert re.findall(r"\*\*(.+?)\*\*", said(panel)) == ["in the channel", "off", "can't", "text"]
    assert "turned challenges off" in refusal(
        await server.slash(server.bo, "challenge", opponent=server.ann)
    )
    for label in buttons(panel.response):
        await user.click(panel.response, label=label)
    assert (said(panel), buttons(panel.response)) == before
