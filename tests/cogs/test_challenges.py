"""From a challenge to the deal, and carrying on when Discord gets in the way."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.render.screen import button_id, read_button_id
from referee.contests import challenges
from referee.economy import wallets
from referee.matches import play
from referee.servers.settings import Settings
from tests.support.decks import EXAMPLE, FIRST_WINS, duel, house
from tests.support.server import buttons, refusal, said, text


async def test_a_challenge_says_its_terms_and_holds_the_stake(server):
    offer = await server.slash(server.ann, "challenge", opponent=server.bo, stake="1.5 %")
    assert said(offer).startswith(f"<@{server.bo.id}>, **Ann** challenges you")
    assert "**15 chips**" in said(offer)
    assert buttons(offer.response) == ["Accept", "Decline", "Proof"]
    assert await server.balances(server.ann, server.bo) == [985, 1000]


async def test_two_who_challenge_each_other_can_play(server):
    server.stacker.waiting.append(EXAMPLE)
    first = await server.slash(server.ann, "challenge", opponent=server.bo, stake="all")
    second = await server.slash(server.bo, "challenge", opponent=server.ann, stake="600")
    await server.bo.click(first.response, label="Accept")
    assert "**Bo** withdrew the challenge" in said(second)
    assert "**Ann** and **Bo** are playing" in said(first)
    assert await server.balances(server.ann, server.bo) == [0, 0]


async def test_nobody_is_pinged_for_a_stake_that_they_cannot_pay(server):
    await server.slash(server.bo, "daily")
    await server.slash(server.bo, "give", player=server.cy, amount="all")
    asked = await server.slash(server.ann, "challenge", opponent=server.bo, stake="10")
    assert "can't play for 10 chips" in refusal(asked)
    assert len(server.public()) == 1  # The gift.


async def test_a_broke_player_is_told_what_is_open_now(server):
    await server.slash(server.ann, "give", player=server.bo, amount="all")
    refused = await server.slash(server.ann, "blackjack", stake="600")
    assert "now have 500" in said(await server.ann.click(refused.response, label="Daily bonus"))
    refused = await server.slash(server.ann, "blackjack", stake="600")
    assert "next /daily bonus of 500 comes <t:" in refusal(refused)
    server.stacker.waiting.append(house("K♠ 2♠", "K♦ 7♦"))
    table = await server.ann.click(refused.response, label="Play for fun")
    assert "House game · for fun" in said(table)
    assert buttons(table.response) == ["Hit", "Stand", "Double", "Surrender", "Hint", "Proof"]


@pytest.mark.parametrize(
    ("label", "deck", "expected"),
    [
        ("Duel an AI", EXAMPLE, "**Ann** and **basic (AI)** are playing"),
        ("Play the dealer", house("K♠ 2♠", "K♦ 7♦"), "House game"),
        ("Daily bonus", None, "You collect **500 chips**"),
    ],
)
async def test_help_starts_things_and_its_commands_can_be_tapped(server, label, deck, expected):
    page = await server.slash(server.ann, "help")
    assert "</challenge:" in page.response.content
    server.stacker.waiting.append(deck)
    assert expected in said(await server.ann.click(page.response, label=label))


async def test_right_clicking_a_member_offers_a_challenge_and_their_stats(server):
    form = await server.ann.context_menu(server.channel, "Challenge", server.bo)
    offer = await server.ann.submit_modal(form, {"amount": "50"})
    assert "**Ann** challenges you" in said(offer)
    assert "**50 chips**" in said(offer)
    assert "950 chips" in refusal(await server.bo.context_menu(server.channel, "Stats", server.ann))


async def test_a_voided_match_says_by_whom_and_why(server):
    await server.deal(EXAMPLE)
    await server.slash(server.admin, "admin void", match=1, reason="wrong *channel*")
    for message in (server.public()[-1], server.dms(server.bo)[-1]):
        assert "**Admin** called this off.\nReason: wrong \\*channel\\*" in text(message)
        assert buttons(message) == []


@pytest.mark.parametrize(
    ("decliner", "why"),
    [
        ("bo", "<@{bo}> declined the challenge from **Ann**."),
        ("ann", "**Ann** withdrew the challenge."),
        (None, "Nobody accepted the challenge from **Ann** in time."),
    ],
)
async def test_the_stake_comes_back_on_decline_withdrawal_or_expiry(server, decliner, why):
    offer = await server.slash(server.ann, "challenge", opponent=server.bo, stake="all")
    assert await server.balances(server.ann) == [0]
    if decliner:
        await getattr(server, decliner).click(offer.response, label="Decline")
    else:
        await server.env.advance_time(301)
    assert said(offer).startswith(why.format(bo=server.bo.id))
    assert "given back" in said(offer)
    assert buttons(offer.response) == []
    assert await server.balances(server.ann) == [1000]


async def test_only_the_right_person_can_answer_a_challenge(server):
    offer = (await server.slash(server.ann, "challenge", opponent=server.bo)).response
    assert "your own" in refusal(await server.ann.click(offer, label="Accept"))
    assert "someone else" in refusal(await server.cy.click(offer, label="Accept"))
    assert "someone else" in refusal(await server.cy.click(offer, label="Decline"))
    to_anyone = (await server.slash(server.cy, "challenge")).response
    assert "Only the player who made" in refusal(await server.bo.click(to_anyone, label="Withdraw"))


async def test_an_open_challenge_goes_to_whoever_accepts_and_can_afford_it(server):
    await server.slash(server.bo, "give", player=server.cy, amount="all")
    server.stacker.waiting.append(EXAMPLE)
    offer = (await server.slash(server.ann, "challenge", stake="100")).response
    assert "you have 0" in refusal(await server.bo.click(offer, label="Accept"))
    assert "**Ann** and **Cy** are playing" in said(await server.cy.click(offer, label="Accept"))


async def test_hand_finds_an_open_challenge_so_that_it_can_be_withdrawn_from_anywhere(server):
    await server.slash(server.ann, "challenge", stake="100")
    assert "a challenge open" in refusal(await server.slash(server.ann, "blackjack"))
    copy = await server.ann.user.slash("hand")
    await server.ann.user.click(copy.response, label="Withdraw")
    assert "**Ann** withdrew" in text(server.public()[-1])


async def test_naming_the_bot_means_its_default_ai_and_other_bots_are_refused(server):
    other = server.guild.add_member(server.env.create_user("Other", bot=True))
    assert "Bots" in refusal(await server.slash(server.ann, "challenge", opponent=other))
    assert "yourself" in refusal(await server.slash(server.ann, "challenge", opponent=server.ann))
    both = await server.slash(server.ann, "challenge", opponent=server.bo, ai="bold")
    assert "both" in refusal(both)
    assert "perfect, basic" in refusal(await server.slash(server.ann, "challenge", ai="gpt"))
    table = await server.start(EXAMPLE, "challenge", opponent=server.the_bot)
    assert "**Ann** and **perfect (AI)** are playing" in said(table)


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
    for _ in range(challenges.MOST_UNANSWERED):
        offer = await server.slash(server.ann, "challenge", opponent=server.bo)
        await server.ann.click(offer.response, label="Decline")
    assert "Nobody accepted" in refusal(
        await server.slash(server.ann, "challenge", opponent=server.bo)
    )
    await server.env.advance_time(challenges.UNANSWERED_SECONDS)
    for _ in range(challenges.MOST_UNANSWERED + 1):
        await server.stand_off(FIRST_WINS, stake=None)
    assert "Match 11" in text(server.result())


async def test_a_name_cannot_ping_or_format_anything(server):
    server.ann = server.join("x", nick="@everyone **[a](http://b)** ```")
    server.bo = server.join("y", nick=f"<@{server.cy.id}>\u202e||#")
    await server.stand_off(FIRST_WINS)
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
    assert "Ann beats Bo" in text(server.result())


async def test_a_deleted_face_up_table_is_posted_again(server):
    await server.slash(server.ann, "watch")
    await server.table().delete()
    await server.slash(server.bo, "bet", side="basic", amount="10")
    assert "Bets: 10 chips" in text(server.table())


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
    assert "Ann beats Bo" in text(server.result())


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
        patch.setattr(play, "deal", None)
        patch.setattr(wallets, "settings_of", None)
        assert "went wrong" in refusal(await server.slash(server.ann, "balance"))
    await server.balances(server.bo)
    monkeypatch.setattr(play, "deal", None)
    await server.bo.click(offer.response, label="Accept")
    assert "went wrong" in text(server.private(server.bo)[-1])
    assert await server.balances(server.ann, server.bo) == [900, 1000]


@pytest.mark.parametrize(
    "custom_id", ["nonsense", "hit:1", "hit:1:0:0:0", "accept:99", "bet:1:7", "accept:" + "9" * 30]
)
async def test_a_button_that_means_nothing_is_refused(server, custom_id):
    await server.slash(server.ann, "watch")
    assert refusal(await server.click_stale(server.ann, custom_id))


@given(st.text("ab_:019 -٣") | st.text())
def test_a_button_id_is_read_as_numbers_that_sqlite_can_hold_or_not_at_all(custom_id):
    if read := read_button_id(custom_id):
        assert read_button_id(button_id(*read)) == read
        assert all(0 <= number < 2**63 for number in read[1])


async def test_a_currency_of_digits_is_refused_and_eats_no_part_of_a_stake(server):
    assert "needs a letter" in refusal(
        await server.slash(server.admin, "admin currency", name="00")
    )
    assert Settings(currency_name="00").without_currency("500") == "500"  # As 2.0 could store it.


async def test_an_amount_may_be_typed_as_the_bot_writes_it(server):
    await server.slash(server.admin, "admin currency", name="gold coins", emoji="🪙")
    await server.slash(server.admin, "admin set", setting="min_stake", value="50 gold coins")
    assert "50" in refusal(await server.slash(server.ann, "challenge", stake="49"))
    assert "100 gold" in said(
        await server.slash(server.ann, "challenge", stake="🪙 100 gold coins")
    )
