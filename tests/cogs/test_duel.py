"""Whole duels through the real cogs."""

import re

import pytest

from tests.support.controls import INPUTS, by_button, by_command, by_reaction, by_typing
from tests.support.decks import EXAMPLE, FIRST_WINS, LOW_CARDS, TIED, duel
from tests.support.server import buttons, refusal, said, text


@pytest.mark.parametrize("make", INPUTS)
async def test_two_people_play_by_each_input(server, make):
    await server.deal(EXAMPLE)
    await make(server, server.ann, "hit")
    assert "`9♠` `5♦` `6♣`" in text(server.dms(server.ann)[-1])
    await make(server, server.ann, "stand")
    await make(server, server.bo, "hit")

    result = text(server.result())
    assert "Bo beats Ann, 21 to 20." in result
    assert "Dealer `K♦` `8♠` 18\n" in result
    assert "`9♠` `5♦` `6♣` 20 · Ann · **−100**" in result
    assert "`A♥` `3♣` `7♠` 21 · Bo · **+100**" in result
    assert "Bo has 1,100 chips · Ann has 900 chips" in result
    assert "You lose" in text(server.dms(server.ann)[-1])
    assert "You win" in text(server.dms(server.bo)[-1])
    assert len(server.public()) == 1
    assert await server.balances(server.ann, server.bo) == [900, 1100]


@pytest.mark.parametrize("make", INPUTS)
async def test_a_person_plays_an_ai_by_each_input(server, make):
    await server.start(duel("9♠ 5♦ 6♣", "10♥ 9♥"), "challenge", ai="Basic", stake="100")
    await make(server, server.ann, "hit")
    await make(server, server.ann, "stand")
    assert "Ann beats basic (AI), 20 to 19." in text(server.result())
    assert await server.balances(server.ann) == [1100]


async def test_inputs_can_be_mixed_in_one_hand(server):
    await server.deal(LOW_CARDS)
    for make in (by_command, by_reaction, by_button, by_typing):
        await make(server, server.ann, "hit")
    assert "`2♠` `3♠` `2♥` `3♥` `2♦` `3♦`" in text(server.dms(server.ann)[-1])


async def test_the_table_and_the_hand_show_what_a_player_needs(server):
    await server.deal(EXAMPLE)
    table, hand = server.table(), server.dms(server.bo)[-1]
    for expected in ("Duel · 100 chips", "**Ann** and **Bo**", "Dealer `K♦` `??`"):
        assert expected in text(table)
    for expected in ("`A♥` `3♣`", "14 or 4", "Dealer `K♦` `??`", "doesn't count", ":R>"):
        assert expected in text(hand)
    assert text(hand).startswith("Your hand against Ann: **14 or 4**.")  # As a notification.
    assert not re.search("[0-9a-f]{64}", text(table) + text(hand))
    assert [reaction.emoji for reaction in hand.reactions] == ["👊", "✋"]


async def test_a_duel_by_buttons_costs_two_counted_requests(server):
    await server.deal(EXAMPLE)
    for member, move in ((server.ann, "Hit"), (server.ann, "Stand"), (server.bo, "Hit")):
        await server.press(member, move)
    assert "You lose" in text(server.dms(server.ann)[-1])
    assert len(server.counted()) == 2


async def test_a_natural_ends_the_match_at_the_deal(server):
    await server.deal(duel("A♠ K♠", "9♥ 2♥", "5♦ 4♦"))
    assert "Ann wins with a blackjack." in text(server.result())
    assert "Dealer `5♦` `4♦` 9\n" in text(server.result())
    (own,) = map(text, server.dms(server.bo))
    assert own.startswith("**You lose to a blackjack.**")
    assert "11 · You · **−100**" in own


@pytest.mark.parametrize(
    ("deck", "move", "kind"),
    [
        (TIED, "Stand", "both have 20"),
        (TIED, "Hit", "both went over 21"),
        (duel("A♠ K♠", "A♥ Q♥"), None, "both have a blackjack"),
    ],
)
async def test_each_tie_says_what_it_is_and_what_was_refunded(server, deck, move, kind):
    await server.deal(deck)
    for member in (server.ann, server.bo) if move else ():
        await server.press(member, move)
    assert f"Tie: {kind}." in text(server.result())
    assert text(server.result()).count("**100** back") == 2
    assert text(server.result()).count("has 1,000 chips") == 2
    history = await server.slash(server.ann, "history")
    assert "**+100** tie, stake back" in said(
        await server.ann.click(history.response, label="Wallet")
    )


async def test_three_hits_by_reaction_draw_three_cards_and_old_ones_draw_none(server):
    await server.deal(LOW_CARDS)
    first = server.dms(server.ann)[-1]
    for _ in range(3):
        await by_reaction(server, server.ann, "hit")
    await server.ann.user.set_reaction(first, "👊", reacted=False)
    await server.ann.user.set_reaction(first, "👊", reacted=True)
    await server.ann.user.set_reaction(first, "✋", reacted=True)
    await server.ann.user.set_reaction(server.dms(server.ann)[-1], "🎉", reacted=True)
    hand = refusal(await server.slash(server.ann, "hand"))
    assert "# `2♠` `3♠` `2♥` `3♥` `2♦`\n" in hand
    assert "Time ends" in hand


async def test_with_closed_dms_a_match_is_played_and_read_in_the_channel_alone(server):
    server.close_dms(server.ann)
    server.close_dms(server.bo)
    await server.deal(EXAMPLE)
    assert not any("9♠" in text(message) for message in server.public())
    await server.ann.click(server.private(server.ann)[-1], label="Stand")
    await server.bo.click(server.private(server.bo)[-1], label="Hit")
    assert "You lose" in text(server.private(server.ann)[-1])
    assert "Bo beats Ann" in text(server.result())
    assert len(server.counted()) == 2  # A refused DM is not tried again.
    assert len(server.public()) == 1  # Nobody had to wait, so nobody is pinged.


async def test_my_hand_is_private_and_only_for_players(server):
    await server.deal(EXAMPLE)
    mine = await server.ann.click(server.table(), label="My hand")
    assert "`9♠` `5♦`" in refusal(mine)
    assert "not playing" in refusal(await server.cy.click(server.table(), label="My hand"))
    await server.ann.click(mine.response, label="Hit")
    assert "`6♣`" in text(server.dms(server.ann)[-1])


async def test_two_idle_players_get_one_result_and_are_free(server):
    await server.deal(duel("2♠ 3♠ 4♠ 9♠", "10♥ 3♥"))
    await server.env.advance_time(59)
    assert len(server.public()) == 1
    await server.env.advance_time(600)
    results = [text(message) for message in server.public() if "Play again" in buttons(message)]
    assert len(results) == 1
    assert "Ann beats Bo, 18 to 13." in results[0]
    assert results[0].count("ran out of time") == 2
    for member in (server.ann, server.bo):
        assert not (await server.slash(member, "challenge")).response.ephemeral


async def test_each_decision_has_its_own_clock(server):
    await server.deal(LOW_CARDS)
    await server.env.advance_time(50)
    await server.press(server.ann, "Hit")
    await server.env.advance_time(50)
    assert "against Ann: **19**. Your time ran out. Waiting" in text(server.dms(server.bo)[-1])
    assert "Hit" in buttons(server.dms(server.ann)[-1])


async def test_a_restart_keeps_the_cards_the_buttons_the_reactions_and_the_turn(server):
    await server.deal(EXAMPLE)
    await server.crash_and_restart(downtime=3600)
    await server.env.advance_time(50)
    await server.press(server.ann, "Hit")
    await server.crash_and_restart()
    await server.press(server.ann, "Stand")
    await by_reaction(server, server.bo, "hit")
    assert "Bo beats Ann, 21 to 20." in text(server.result())
    assert await server.balances(server.ann, server.bo) == [900, 1100]


async def test_review_shows_a_player_their_own_costs_and_a_spectator_both_hands(
    server,
):
    await server.stand_off(duel("10♠ 6♥", "K♠ Q♠", "10♦ 8♠"))
    review = refusal(await server.ann.click(server.result(), label="Review"))
    assert "Stand: **Hit** was better, by 12.4%" in review
    assert "**12 chips**" in review
    assert "Every move was the best" in said(await server.press(server.bo, "Review"))
    assert "K♠" not in review
    both = refusal(await server.cy.click(server.result(), label="Review"))
    assert re.findall(r"\d+ · (\w+) · Dealer", both) == ["Ann", "Bo"]
    assert "costs you" not in both


@pytest.mark.parametrize("make", INPUTS)
async def test_only_the_newest_message_has_buttons_or_a_countdown(server, make):
    await server.deal(LOW_CARDS)
    await make(server, server.ann, "hit")
    await make(server, server.ann, "hit")
    for messages in (server.dms(server.ann), server.private(server.ann)):
        assert not [one for one in messages[:-1] if buttons(one) or ":R>" in text(one)]


async def test_a_button_for_an_earlier_hand_says_that_it_did_nothing(server):
    await server.deal(LOW_CARDS)
    server.env.inject_error("PATCH", "/channels/*", status=403, code=50001)  # It keeps its buttons.
    old = server.dms(server.ann)[-1]
    await by_typing(server, server.ann, "hit")
    answer = said(await server.ann.user.click(old, label="Stand"))
    assert "earlier hand, so it did nothing" in answer
    assert "# `2♠` `3♠` `2♥`\n" in answer
    assert "Time ends" in answer


async def test_each_unknown_word_gets_a_hint_and_makes_no_move_but_chatter_runs_out(server):
    await server.deal(EXAMPLE)
    for word in ("should I hit?", "hello?"):
        await server.ann.send_dm(word)
    assert ["Type hit" in text(dm) for dm in server.dms(server.ann)] == [False, True, True]
    assert "Your hand against Bo: **14**" in said(await server.slash(server.ann, "hand"))
    for _ in range(10):
        await server.cy.send_dm("hit")
    assert ["not playing" in text(dm) for dm in server.dms(server.cy)] == [True] * 4


async def test_a_hand_that_stands_has_one_total(server):
    await server.deal(duel("A♠ 5♦", "K♥ 9♥"))
    assert "16 or 6" in text(server.dms(server.ann)[-1])
    assert "Your hand against Bo: **16**." in said(await server.press(server.ann, "Stand"))


@pytest.mark.parametrize(("seconds", "messages"), [(29, 1), (31, 2)])
async def test_a_duel_takes_one_ping_and_a_second_message_only_if_slow(server, seconds, messages):
    await server.deal(FIRST_WINS)
    await server.env.advance_time(seconds)
    for member in (server.ann, server.bo):
        await server.press(member, "Stand")
    sent = [call.json for call in server.env.http_requests if call.method == "POST" and call.json]
    mentions = [(body.get("data") or body).get("allowed_mentions", {}) for body in sent]
    assert [one["users"] for one in mentions if one.get("users")] == [[server.bo.id]]
    assert [bool(buttons(one)) for one in server.public()] == [False, True][-messages:]


async def test_a_challenger_whose_dm_fails_is_pinged_only_after_a_wait(server):
    server.close_dms(server.ann)
    server.close_dms(server.bo)
    server.stacker.waiting.append(EXAMPLE)
    offer = await server.slash(server.ann, "challenge", opponent=server.bo)
    await server.env.advance_time(31)
    await server.bo.click(offer.response, label="Accept")
    _, call = server.public()
    assert server.pinged(call) == [server.ann.id]
    assert "`9♠` `5♦`" in refusal(await server.ann.click(call, label="My hand"))


async def test_cards_are_pictures_once_all_are_uploaded_except_for_who_prefers_text(server):
    await server.upload_pictures()
    await server.slash(server.bo, "preferences", cards="text")
    await server.deal(EXAMPLE)
    assert re.findall(r"<:(\w+):\d+>", text(server.table())) == ["KD", "XX"]
    assert re.findall(r"<:(\w+):\d+>", text(server.dms(server.ann)[-1]))[:2] == ["9S", "5D"]
    assert "`A♥` `3♣`" in text(server.dms(server.bo)[-1])
