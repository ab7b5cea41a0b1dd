"""Best-of-N series through the real cogs."""

import json

import pytest

from engine.fairness.verify import verify
from tests.support.controls import INPUTS, by_button, by_command
from tests.support.decks import FIRST_WINS, SECOND_WINS, TIED, classic
from tests.support.server import TIMINGS, buttons, said, text


async def next_match(server, deck):
    server.stacker.waiting.append(deck)
    await server.env.advance_time(TIMINGS.next_hand + 1)


async def both_stand(server, make=by_button):
    await make(server, server.ann, "stand")
    await make(server, server.bo, "stand")


@pytest.mark.parametrize("make", INPUTS)
async def test_a_series_is_played_for_one_stake_with_no_confirmation_between(server, make):
    await server.deal(FIRST_WINS, best_of=3)
    for deck, score in ((TIED, "1–0"), (SECOND_WINS, "1–0"), (FIRST_WINS, "1–1")):
        await both_stand(server, make)
        assert await server.balances(server.ann, server.bo) == [900, 900]
        await next_match(server, deck)
        (table,) = server.public()
        assert f"**My hand**.\nAnn **{score}** Bo\n-# Last match: " in text(table)
        assert "Dealer `K♦` `8♠`" in text(table)
    await both_stand(server, make)
    assert text(server.result()).startswith("**Ann wins the series.**\nAnn **2–1** Bo")
    assert len(server.public()) == 2
    own = text(server.dms(server.bo)[-1])
    assert own.startswith("**You lose the series.**\nYou **1–2** Ann")
    assert "You **−100**" in own
    assert await server.balances(server.ann, server.bo) == [1100, 900]
    if make in (by_button, by_command):
        assert len(server.dms(server.ann)) == 1


async def test_by_buttons_only_the_first_hand_costs_a_counted_request(server):
    await server.deal(FIRST_WINS, best_of=3)
    await both_stand(server)
    await next_match(server, FIRST_WINS)
    await both_stand(server)
    assert len(server.counted()) == 2


async def test_a_series_survives_a_restart_between_any_two_steps(server):
    await server.deal(FIRST_WINS, best_of=3)
    for deck in (FIRST_WINS, None):
        for member in (server.ann, server.bo):
            await server.crash_and_restart()
            await server.press(member, "Stand")
        await server.crash_and_restart()
        await next_match(server, deck)
    assert "Ann wins the series" in text(server.result())
    assert len(server.public()) == 1


async def test_two_timeouts_running_forfeit(server):
    await server.deal(FIRST_WINS, best_of=7)
    server.stacker.waiting.append(FIRST_WINS)
    for _ in range(2):
        await server.press(server.bo, "Stand")
        await server.env.advance_time(61 + TIMINGS.next_hand)
    assert "Bo wins the series. Ann ran out of time twice." in text(server.result())
    assert await server.balances(server.ann, server.bo) == [900, 1100]


async def test_a_classic_series_holds_one_stake_and_a_natural_is_one_win(server):
    await server.deal(classic("A♠ K♠", "9♥ 9♦", "5♦ 6♦"), rules="classic", best_of=3)
    assert await server.balances(server.ann) == [900]
    await next_match(server, classic("K♠ Q♠", "9♥ 9♦", "K♦ 8♦"))
    for member in (server.ann, server.bo):
        await member.click(server.table(), label="Stand")
    assert await server.balances(server.ann, server.bo) == [1100, 900]


async def test_the_record_of_a_watched_series_verifies_and_its_pool_is_on_the_series(server):
    server.stacker.waiting.extend([SECOND_WINS, FIRST_WINS, FIRST_WINS])
    await server.slash(server.ann, "watch", first="steady", second="careful", best_of=3)
    for member, side in ((server.ann, "steady"), (server.bo, "careful")):
        await server.slash(member, "bet", side=side, amount="10")
    await server.env.advance_time(31)
    assert "Secret" not in await server.proof(server.cy, server.table())
    assert "✅" in said(await server.slash(server.cy, "match", id=2))
    await server.env.advance_time(60)
    assert await server.balances(server.ann, server.bo) == [1010, 990]
    assert buttons(server.result()) == ["Watch another", "Review"]
    review = await server.cy.click(server.result(), label="Review")
    proof = await server.cy.click(review.response, label="Proof")
    record = json.loads(await proof.response.attachments[0].read())
    verify(record, server.stacker)
    assert [match["id"] for match in record["matches"]] == [2, 3, 4]
