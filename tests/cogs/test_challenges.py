"""From a challenge to the deal, and carrying on when Discord gets in the way."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.render.screen import button_id, read_button_id
from referee import seating, wallets
from tests.support.decks import EXAMPLE, FIRST_WINS, duel
from tests.support.server import buttons, refusal, said, text


async def test_a_challenge_pings_its_target_and_an_accept_pings_the_challenger(server):
    server.stacker.waiting.append(EXAMPLE)
    offer = await server.slash(server.ann, "challenge", opponent=server.bo, stake="1.5 %")
    assert server.pinged(server.table()) == [server.bo.id]
    assert buttons(offer.response) == ["Accept", "Decline", "Cancel"]
    assert await server.balances(server.ann, server.bo) == [985, 1000]
    await server.bo.click(offer.response, label="Accept")
    assert server.pinged(server.public()[-1]) == [server.ann.id]


@pytest.mark.parametrize("ending", ["Decline", "Cancel", None])
async def test_the_stake_comes_back_on_decline_cancel_or_expiry(server, ending):
    offer = await server.slash(server.ann, "challenge", opponent=server.bo, stake="all")
    assert await server.balances(server.ann) == [0]
    if ending:
        await (server.bo if ending == "Decline" else server.ann).click(offer.response, label=ending)
    else:
        await server.env.advance_time(301)
    assert "Every chip held was returned" in text(server.table())
    assert buttons(server.table()) == []
    assert await server.balances(server.ann) == [1000]


async def test_only_the_right_person_can_answer_a_challenge(server):
    offer = (await server.slash(server.ann, "challenge", opponent=server.bo)).response
    assert "your own" in refusal(await server.ann.click(offer, label="Accept"))
    assert "someone else" in refusal(await server.cy.click(offer, label="Accept"))
    assert "Only the player" in refusal(await server.cy.click(offer, label="Decline"))
    assert "Only the challenger" in refusal(await server.bo.click(offer, label="Cancel"))


async def test_an_open_challenge_goes_to_whoever_accepts_and_can_afford_it(server):
    await server.slash(server.bo, "give", player=server.cy, amount="all")
    server.stacker.waiting.append(EXAMPLE)
    offer = (await server.slash(server.ann, "challenge", stake="100")).response
    assert "you have 0" in refusal(await server.bo.click(offer, label="Accept"))
    assert "**Ann** vs **Cy**" in said(await server.cy.click(offer, label="Accept"))


async def test_hand_finds_an_open_challenge_so_that_it_can_be_cancelled_from_anywhere(server):
    await server.slash(server.ann, "challenge", stake="100")
    assert "`/hand`" in refusal(await server.slash(server.ann, "blackjack"))
    copy = await server.ann.user.slash("hand")
    await server.ann.user.click(copy.response, label="Cancel")
    assert "was cancelled" in text(server.table())


async def test_naming_the_bot_means_its_default_ai_and_other_bots_are_refused(server):
    other = server.guild.add_member(server.env.create_user("Other", bot=True))
    assert "Bots" in refusal(await server.slash(server.ann, "challenge", opponent=other))
    assert "yourself" in refusal(await server.slash(server.ann, "challenge", opponent=server.ann))
    both = await server.slash(server.ann, "challenge", opponent=server.bo, ai="bold")
    assert "both" in refusal(both)
    assert "perfect, basic" in refusal(await server.slash(server.ann, "challenge", ai="gpt"))
    table = await server.start(EXAMPLE, "challenge", opponent=server.the_bot)
    assert "**Ann** vs **perfect**" in said(table)


async def test_autocomplete_describes_each_ai(server):
    choices = await server.ann.autocomplete(server.channel, "challenge", "ai", "B")
    assert [choice["value"] for choice in choices] == ["basic", "bold"]
    assert "until it has 19" in choices[1]["name"]


@pytest.mark.parametrize("stake", ["-1", "-.6", "1.500", "0", "lots", "5", "1001", "20k"])
async def test_a_bad_stake_is_refused_and_nothing_moves(server, stake):
    assert refusal(await server.slash(server.ann, "challenge", stake=stake))
    assert server.public() == []
    assert await server.balances(server.ann) == [1000]


async def test_unanswered_challenges_are_limited(server):
    for _ in range(seating.MOST_UNANSWERED):
        offer = await server.slash(server.ann, "challenge", opponent=server.bo)
        await server.ann.click(offer.response, label="Cancel")
    assert "unplayed" in refusal(await server.slash(server.ann, "challenge", opponent=server.bo))
    await server.env.advance_time(seating.UNANSWERED_SECONDS)
    for _ in range(seating.MOST_UNANSWERED + 1):
        await server.stand_off(FIRST_WINS, stake=None)
    assert "Match 11 " in text(server.result())


async def test_a_name_cannot_ping_or_format_anything(server):
    server.ann = server.join("x", nick="@everyone **[a](http://b)** ```")
    server.bo = server.join("y", nick=f"<@{server.cy.id}>\u202e||#")
    await server.stand_off(FIRST_WINS)
    await server.slash(server.ann, "stats")
    await server.slash(server.ann, "leaderboard")
    for message in server.public() + server.dms(server.ann):
        for live in ("@everyone", "[a]", "http://", "```", f"<@{server.cy.id}>", "\u202e", "||"):
            assert live not in text(message)
        assert server.cy.id not in server.pinged(message)
    assert said(await server.slash(server.ann, "match")).count("```") == 2


async def test_a_deleted_table_does_not_stop_the_match(server):
    await server.deal(FIRST_WINS)
    await server.table().delete()
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "Ann wins" in text(server.result())


async def test_a_deleted_face_up_table_is_posted_again(server):
    await server.slash(server.ann, "watch")
    await server.table().delete()
    await server.slash(server.bo, "bet", side="basic", amount="10")
    assert "10 chips bet" in text(server.table())


@pytest.mark.parametrize("code", [10003, 50001, 50013, 50083])
async def test_a_channel_that_is_gone_or_closed_leaves_the_result_in_dms(server, code):
    await server.deal(FIRST_WINS)
    for method in ("POST", "PATCH"):
        for path in (f"/channels/{server.channel.id}/*", "/webhooks/*"):
            server.env.inject_error(method, path, status=403, code=code, times=None)
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "You win" in text(server.dms(server.ann)[-1])
    assert await server.balances(server.ann) == [1100]
    requests = len(server.env.http_requests)
    await server.crash_and_restart()
    await server.env.advance_time(100)
    assert not [call for call in server.env.http_requests[requests:] if call.method != "GET"]


async def test_an_archived_thread_still_gets_its_result(server):
    channel = server.env.bot.get_channel(server.channel.id)
    thread = await channel.create_thread(name="table", type=discord.ChannelType.public_thread)
    await server.slash(server.admin, "admin channel", allowed=True, channel=server.channel)
    server.channel = server.channel.threads[0]
    await server.deal(FIRST_WINS)
    await thread.edit(archived=True)
    await server.crash_and_restart()
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "Ann wins" in text(server.result())


async def test_without_embed_links_the_result_is_plain_text(server):
    await server.deal(FIRST_WINS)
    await server.crash_and_restart()
    await server.press(server.ann, "Stand")
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=403, code=50013)
    await server.press(server.bo, "Stand")
    assert "Ann wins" in server.result().content


async def test_a_dm_that_fails_mid_hand_moves_the_hand_to_the_channel(server):
    await server.deal(EXAMPLE)
    server.close_dms(server.ann)
    await server.ann.user.set_reaction(server.dms(server.ann)[-1], "👊", reacted=True)
    assert "`6♣`" in text(server.private(server.ann)[-1])


async def test_leaving_the_server_earns_no_refund(server):
    await server.deal(duel("K♠ 2♠", "K♥ Q♥"))
    await server.press(server.bo, "Stand")
    server.guild.remove_member(server.ann)
    await server.env.advance_time(61)
    assert await server.balances(server.ann, server.bo) == [900, 1100]


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_answered_and_undone(server, monkeypatch):
    offer = await server.slash(server.ann, "challenge", stake="100")
    with monkeypatch.context() as patch:
        patch.setattr(seating.play, "deal", None)
        patch.setattr(wallets, "settings_of", None)
        assert "went wrong" in refusal(await server.slash(server.ann, "balance"))
    await server.balances(server.bo)
    monkeypatch.setattr(seating.play, "deal", None)
    assert "went wrong" in refusal(await server.bo.click(offer.response, label="Accept"))
    assert await server.balances(server.ann, server.bo) == [900, 1000]


@pytest.mark.parametrize(
    "custom_id", ["nonsense", "hit:1", "hit:1:0:0:0", "accept:99", "bet:1:7", "accept:" + "9" * 30]
)
async def test_a_button_that_means_nothing_is_refused(server, custom_id):
    await server.slash(server.ann, "watch")
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    message = await server.env.bot.get_channel(server.channel.id).send(view=view)
    assert refusal(await server.ann.click(message, label="Old"))


@given(st.text("ab_:019 -٣") | st.text())
def test_a_button_id_is_read_as_numbers_that_sqlite_can_hold_or_not_at_all(custom_id):
    if read := read_button_id(custom_id):
        assert read_button_id(button_id(*read)) == read
        assert all(0 <= number < 2**53 for number in read[1])
