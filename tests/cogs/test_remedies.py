"""The ways on from a refusal: with a challenge open, or with too few chips."""

import pytest

from tests.support.admin import admin
from tests.support.decks import EXAMPLE, FIRST_WINS, SECOND_WINS, house
from tests.support.server import buttons, click, refusal, said, text, verbs

HOUSE_HAND = house("K♠ 2♠", "K♦ 7♦")


async def leave_ann(server, chips):
    await server.slash(server.ann, "give", player=server.cy, amount=str(1000 - chips))


@pytest.mark.parametrize(
    ("command", "options", "deck", "expected"),
    [
        ("blackjack", {}, HOUSE_HAND, "House game · 1,000 chips"),
        ("challenge", {"ai": "perfect"}, EXAMPLE, "**Ann** and **perfect (AI)** are playing"),
        ("challenge", {"rules": "duel"}, None, "challenges anyone to blackjack for **1,000"),
        ("table", {}, None, "In the next round: Ann 1,000"),
    ],
)
async def test_one_tap_withdraws_a_challenge_and_goes_on_with_its_stake(
    server, command, options, deck, expected
):
    await server.slash(server.ann, "challenge", stake="all")
    refused = await server.slash(server.ann, command, stake="1000", **options)
    assert refusal(refused) == "You already have a challenge open."
    await server.crash_and_restart()
    server.stacker.waiting.append(deck)
    await server.ann.click(refused.response, label="Withdraw it and go on")
    assert "**Ann** withdrew the challenge" in text(server.public()[0])
    assert expected in text(server.table())


async def test_a_challenge_stays_open_if_going_on_is_refused_too(server):
    offer = await server.slash(server.ann, "challenge", stake="100")
    refused = await server.slash(server.ann, "blackjack", stake="5000")
    refused = await server.ann.click(refused.response, label="Withdraw it and go on")
    assert "You need 5,000 chips" in refusal(refused)
    assert "Accept" in buttons(offer.response)
    assert await server.balances(server.ann) == [900]
    server.stacker.waiting.append(HOUSE_HAND)
    await server.ann.click(refused.response, label="Play for fun")
    assert "withdrew the challenge" in said(offer)


async def test_withdrawing_is_no_way_round_the_limit_on_unanswered_challenges(server):
    await server.slash(server.ann, "challenge", opponent=server.bo)
    for _ in range(8):
        refused = await server.slash(server.ann, "challenge", opponent=server.bo)
        if "retry_instead" in verbs(refused.response):
            await server.ann.click(refused.response, label="Withdraw it and go on")
    assert len(server.public()) == 5


@pytest.mark.parametrize("typed", ["100 Coins", "100coins", "10% coin"])
async def test_an_amount_may_end_in_the_currency_s_name(server, typed):
    await admin(server, "currency", name="coins", singular="coin")
    await server.slash(server.ann, "challenge", stake=typed)
    await server.slash(server.bo, "give", player=server.cy, amount=typed)
    assert await server.balances(server.ann, server.bo) == [900, 900]


async def test_a_challenge_that_was_accepted_meanwhile_is_not_withdrawn(server):
    server.stacker.waiting.append(EXAMPLE)
    offer = await server.slash(server.ann, "challenge", stake="100")
    refused = await server.slash(server.ann, "blackjack")
    await server.bo.click(offer.response, label="Accept")
    refused = await server.ann.click(refused.response, label="Withdraw it and go on")
    assert buttons(refused.response) == ["My hand"]
    assert "are playing" in said(offer)


@pytest.mark.parametrize(
    ("labels", "stake"),
    [
        (["Daily bonus", "Try again"], "500 chips"),
        (["Play for 40"], "40 chips"),
        (["Play for fun"], "for fun"),
    ],
)
async def test_each_way_on_plays_the_game_that_was_asked_for(server, labels, stake):
    await leave_ann(server, 40)
    answer = await server.start(HOUSE_HAND, "blackjack", stake="500")
    assert buttons(answer.response) == ["Daily bonus", "Play for 40", "Play for fun"]
    for label in labels:
        answer = await server.ann.click(answer.response, label=label)
    assert f"House game · {stake}" in text(server.table())


async def test_less_than_the_smallest_stake_is_not_offered(server):
    await leave_ann(server, 9)
    refused = await server.slash(server.ann, "challenge", opponent=server.bo, stake="all")
    assert buttons(refused.response) == ["Daily bonus", "Play for fun"]
    await server.ann.click(refused.response, label="Play for fun")
    assert said(await server.slash(server.ann, "hand")).startswith(f"<@{server.bo.id}>, **Ann**")
    assert server.pinged(server.table()) == [server.bo.id]


@pytest.mark.parametrize("command", ["blackjack", "table"])
@pytest.mark.parametrize("stake", ["all", "half"])
async def test_a_share_of_nothing_is_no_dead_end(server, command, stake):
    await leave_ann(server, 0)
    refused = await server.slash(server.ann, command, stake=stake)
    assert buttons(refused.response) == ["Daily bonus", "Play for fun"]


@pytest.mark.parametrize(
    ("command", "options", "label", "expected"),
    [
        ("challenge", {"stake": "100"}, "Accept", "**Bo** and **Ann** are playing"),
        ("table", {"stake": "100"}, "Bet", "Bo 100 · Ann 100"),
        ("tournament", {"buy_in": "100"}, "Join", "**1 player** · Ann"),
    ],
)
async def test_the_daily_bonus_pays_for_joining_someone_else(
    server, command, options, label, expected
):
    await leave_ann(server, 0)
    server.stacker.waiting.append(EXAMPLE if command == "challenge" else None)
    opened = await server.slash(server.bo, command, **options)
    answer = await server.ann.click(opened.response, label=label)
    for way_on in ("Daily bonus", "Try again"):
        answer = await server.ann.click(answer.response, label=way_on)
    assert expected in said(opened)
    assert await server.balances(server.ann) == [400]
    assert "Try again" not in buttons(answer.response)


async def test_someone_who_cannot_accept_a_stake_is_offered_an_ai(server):
    await leave_ann(server, 0)
    offer = await server.slash(server.bo, "challenge", stake="100")
    refused = await server.ann.click(offer.response, label="Accept")
    server.stacker.waiting.append(EXAMPLE)
    assert "for fun" in said(await server.ann.click(refused.response, label="Duel an AI for fun"))


@pytest.mark.parametrize("wait", [0, 600])
@pytest.mark.parametrize(
    ("labels", "stake"),
    [(["Daily bonus", "Try again"], "100 chips"), (["Play for fun"], "for fun")],
)
async def test_a_player_who_lost_everything_plays_on_from_their_dm(server, wait, labels, stake):
    await leave_ann(server, 100)
    await server.start(SECOND_WINS, "challenge", ai="perfect", stake="all")
    await server.press(server.ann, "Stand")
    await server.env.advance_time(wait)
    server.stacker.waiting.append(FIRST_WINS)
    for label in ("Play again", *labels):
        await server.press(server.ann, label)
    hand = server.dms(server.ann)[-1]
    assert "Stand" in buttons(hand)
    assert f"Duel · {stake}" in text(hand)
    assert f"Duel · {stake}" in text(server.table())


async def test_a_daily_in_a_dm_goes_to_the_server_last_played_in(server):
    assert "server" in said(await server.ann.user.slash("daily"))
    await server.stand_off(SECOND_WINS)
    collected = said(await server.ann.user.slash("daily"))
    assert collected.endswith(f"now have 1,400 chips.\n-# {server.guild.name}")
    server.guild.remove_member(server.bo)
    assert "no longer in that server" in said(await server.bo.user.slash("daily"))
    assert await server.balances(server.ann, server.bo) == [1400, 1100]


async def test_a_block_holds_for_a_daily_in_a_dm(server):
    await server.stand_off(FIRST_WINS)
    await admin(server, "block", player=server.bo, duration="1 day", reason="spam")
    assert "blocked you" in said(await server.bo.user.slash("daily"))
    assert await server.balances(server.bo) == [900]


async def test_a_way_on_lapses_and_is_only_for_whoever_was_refused(server):
    refused = await server.slash(server.ann, "blackjack", stake="5000")
    assert refusal(await server.click_stale(server.bo, verbs(refused)["retry_for"]))
    await server.env.advance_time(901)
    assert refusal(await click(server.ann, refused, "retry_for"))
    assert [text(message) for message in server.public()] == [""]
