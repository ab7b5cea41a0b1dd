"""A shared table through the real cogs."""

import re

import pytest

from tests.support.decks import shoe
from tests.support.server import buttons, refusal, said, text

DEAL = shoe("K♦ 8♦", "2♠ 3♠ 4♠ 5♠ 6♠", "8♥ 8♣ K♥ Q♥", "K♣ 6♣")


async def seat_three(server):
    server.stacker.waiting.append(DEAL)
    await server.slash(server.ann, "table", stake="100")
    await server.bo.click(server.table(), label="Bet")
    form = await server.cy.click(server.table(), label="Change stake")
    await server.cy.submit_modal(form, {"amount": "25"})
    await server.env.advance_time(16)


async def press(server, member, label):
    await server.env.advance_time(1)
    return await member.click(server.table(), label=label)


async def test_a_round_is_played_at_once_on_one_message(server):
    await seat_three(server)
    assert text(server.table()).count("**to move**") == 3
    assert "8♦" not in text(server.table())
    await press(server, server.bo, "Split")
    await press(server, server.cy, "Surrender")
    await press(server, server.ann, "Hit")
    assert text(server.table()).count("**to move**") == 2
    await server.slash(server.ann, "hit")
    await server.slash(server.ann, "hit")
    await server.slash(server.ann, "stand")
    await press(server, server.bo, "Stand")
    await press(server, server.bo, "Stand")
    shown = text(server.table())
    for line in (
        "`6♠` 20 · Ann · **+100**",
        "`8♥` `K♥` 18 · Bo · **100** back",
        "`8♣` `Q♥` 18 · Bo · **100** back",
        "16 · Cy · gave up · **−13**",
    ):
        assert line in shown
    assert await server.balances(server.ann, server.bo, server.cy) == [1100, 1000, 987]
    assert len(server.public()) == 1
    assert server.counted() == []


async def test_a_double_click_draws_one_card_and_no_move_changes_a_button(server):
    await seat_three(server)
    ids = [one.custom_id for row in server.table().components for one in row.children]
    await press(server, server.ann, "Hit")
    assert "did nothing" in refusal(await server.ann.click(server.table(), label="Hit"))
    assert "`2♠` `3♠` `4♠` 9" in text(server.table())
    assert [one.custom_id for row in server.table().components for one in row.children] == ids
    assert "Choose another move" in refusal(await press(server, server.cy, "Split"))
    assert "not playing" in refusal(await press(server, server.admin, "Hit"))


async def test_the_next_round_comes_as_soon_as_everyone_has_bet_again(server):
    await seat_three(server)
    await server.slash(server.admin, "table", stake="100")
    assert "In the next round: Admin 100" in text(server.table())
    assert "Wait until" in refusal(await server.click_stale(server.ann, "table_bet:1"))
    await server.env.advance_time(31)
    server.stacker.waiting.append(shoe("K♦ 8♦", *["2♠ 3♠"] * 4))
    for member in (server.ann, server.bo, server.cy):
        await member.click(server.table(), label="Bet")
    assert text(server.table()).count("**to move**") == 4
    assert "Cy · 25 · " in text(server.table())


async def test_a_round_with_no_bet_closes_the_table_and_frees_its_players(server):
    await seat_three(server)
    await server.env.advance_time(50)
    assert "The table has closed" in text(server.table())
    assert buttons(server.table()) == ["Proof"]
    assert "✅" in await server.proof(server.ann, server.table())
    assert "**1 hand** −100 · Table" in said(await server.slash(server.ann, "history"))
    assert "place your bets" in said(await server.slash(server.ann, "table"))


async def test_table_brings_it_down_again_and_an_eighth_player_has_to_wait(server):
    await server.slash(server.ann, "table", stake="10")
    old = server.table()
    assert refusal(await server.slash(server.bo, "table", stake="abc"))  # It uses up no repost.
    await server.slash(server.bo, "table")
    assert [message.id == old.id for message in server.public()] == [False]
    assert "In the next round: Ann 10\n" in text(server.table())
    assert "Your first is 10 chips" in text(server.table())
    moved = server.table().id
    assert "just above" in refusal(await server.slash(server.cy, "table"))
    for number in range(6):
        await server.slash(server.join(f"Guest {number}"), "table", stake="20")
    assert [message.id for message in server.public()] == [moved]
    assert "All 7 seats" in refusal(await server.bo.click(server.table(), label="Bet"))


async def test_a_seat_is_shown_its_own_clock_once_it_differs(server):
    await seat_three(server)
    assert text(server.table()).count("Time ends") == 1
    await server.env.advance_time(19)
    await press(server, server.ann, "Hit")
    shown = re.findall(r"(Time ends|Ann|Bo|Cy).*<t:(\d+):R>", text(server.table()))
    clocks = {whose: int(deadline) for whose, deadline in shown}
    assert clocks.keys() == {"Time ends", "Ann"}
    assert clocks["Ann"] - clocks["Time ends"] == pytest.approx(21, abs=2)
    await server.env.advance_time(11)
    assert text(server.table()).count("out of time") == 2


async def test_a_stake_named_during_ones_hand_is_refused(server):
    await seat_three(server)
    assert "Wait until" in refusal(await server.slash(server.ann, "table", stake="5"))


async def test_a_voided_table_keeps_its_finished_rounds_and_their_proof(server):
    await seat_three(server)
    await server.env.advance_time(31)
    await server.slash(server.admin, "admin void", match=1)
    assert "Finished rounds stand.\nIn all: " in text(server.table())
    proof = await server.ann.click(server.table(), label="Proof")
    assert "✅" in said(await server.ann.click(proof.response, label="Check the last match"))
    assert "`1` **1 hand**" in said(await server.slash(server.ann, "history"))
    assert "✅" in said(await server.slash(server.ann, "match"))


async def test_a_choice_of_text_cards_leaves_the_table_with_its_player(server):
    await server.upload_pictures()
    await server.slash(server.cy, "preferences", cards="text")
    await seat_three(server)
    assert "<:" not in text(server.table())
    await server.env.advance_time(31)
    server.stacker.waiting.append(DEAL)
    await server.ann.click(server.table(), label="Bet")
    await server.env.advance_time(15)
    assert "<:KD:" in text(server.table())


async def test_a_stake_can_be_changed_after_the_table_was_posted_again(server):
    await server.slash(server.ann, "table", stake="10")
    form = await server.bo.click(server.table(), label="Change stake")
    await server.slash(server.cy, "table")
    form._interaction.source_message_id = None  # simcord can't submit from a deleted message.
    await server.bo.submit_modal(form, {"amount": "25"})
    form = await server.ann.click(server.table(), label="Change stake")
    await server.ann.submit_modal(form, {"amount": "40"})
    (table,) = server.public()
    assert "In the next round: Ann 40 · Bo 25\n" in text(table)


async def test_someone_who_comes_during_a_round_gets_a_chance_to_bet(server):
    server.stacker.waiting.extend([DEAL] * 2)
    await server.slash(server.ann, "table")
    await server.ann.click(server.table(), label="Deal now")
    await server.slash(server.bo, "table")
    await server.bo.submit_modal(await press(server, server.bo, "Join"), {"amount": "25"})
    assert "In the next round: Bo 25" in text(server.table())


async def test_a_replay_names_each_hand_of_a_split(server):
    await seat_three(server)
    await press(server, server.bo, "Split")
    await server.env.advance_time(60)
    replay = said(await server.slash(server.ann, "match", id=2))
    assert re.findall(r"` \d+ · (\w+)", replay) == ["Ann", "Bo", "Bo", "Cy"]


async def test_a_table_that_is_too_old_to_edit_is_posted_anew_and_deleted(server):
    await server.start(shoe("9♦ 7♦ 3♣", "5♠ 6♠"), "table", stake="10")
    old = server.table()
    for path in ("/webhooks/*", f"/channels/{server.channel.id}/messages/{old.id}"):
        server.env.inject_error("PATCH", path, status=400, code=30046, times=None)
    await server.env.advance_time(16)
    (new,) = server.public()
    assert new.id != old.id
    assert "make your moves" in text(new)
