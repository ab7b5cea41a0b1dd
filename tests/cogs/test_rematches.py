"""Playing again."""

import pytest

from tests.support.controls import by_reaction
from tests.support.decks import EXAMPLE, FIRST_WINS, SECOND_WINS, TIED, house
from tests.support.server import buttons, refusal, said, text


async def both_stand(server):
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")


async def test_play_again_needs_both_and_keeps_the_score(server):
    await server.stand_off(FIRST_WINS)
    assert "not playing" in refusal(await server.cy.click(server.result(), label="Play again"))
    server.stacker.waiting.append(SECOND_WINS)
    await server.bo.click(server.result(), label="Play again")
    assert "**Bo** wants to play again" in text(server.result())
    assert "Commitment" in await server.proof(server.ann, server.result())
    assert "Wait for" in refusal(await server.bo.click(server.result(), label="Play again"))
    await server.ann.click(server.result(), label="Play again")
    await both_stand(server)
    assert "Rounds won: Bo **0–2** Ann" in text(server.result())


@pytest.mark.parametrize("where", ["channel", "dm"])
async def test_a_quick_rematch_reuses_every_message_and_pings_nobody(server, where):
    await server.stand_off(FIRST_WINS)
    before = len(server.env.http_requests)
    server.stacker.waiting.append(TIED)
    for member in (server.ann, server.bo):
        if where == "dm":
            await server.press(member, "Play again")
        else:
            await member.click(server.result(), label="Play again")
    assert [buttons(dm) for dm in server.dms(server.ann)] == [["Hit", "Stand"]]
    await both_stand(server)
    assert ["Tie: both have 20" in text(dm) for dm in server.dms(server.ann)] == [True]
    assert len(server.public()) == 1
    assert "Tie: both have 20" in text(server.result())
    assert "'users'" not in str([call.json for call in server.env.http_requests[before:]])
    checks = [call.path.split("/")[3] for call in server.counted()[2:]]
    assert checks == ["members"] * (2 if where == "dm" else 0)


async def test_a_rematch_long_afterwards_is_a_new_challenge_with_a_ping(server):
    await server.stand_off(FIRST_WINS)
    await server.env.advance_time(600)
    server.stacker.waiting.append(SECOND_WINS)
    offer = await server.ann.click(server.result(), label="Play again")
    assert len(server.public()) == 2
    assert f"<@{server.bo.id}>" in said(offer)
    await server.bo.click(server.table(), label="Accept")
    await both_stand(server)
    assert "Ann **1–1** Bo" in text(server.result())
    first_result = server.public()[0]
    assert "already played" in refusal(await server.ann.click(first_result, label="Play again"))


async def test_a_late_rematch_from_a_dm_is_posted_in_the_channel(server):
    await server.stand_off(FIRST_WINS)
    await server.env.advance_time(3600)
    server.stacker.waiting.append(EXAMPLE)
    result = text(server.dms(server.ann)[0])
    await server.press(server.ann, "Play again")
    assert server.pinged(server.table()) == [server.bo.id]
    await server.bo.click(server.table(), label="Accept")
    old, new = server.dms(server.ann)
    assert (text(old), buttons(new)) == (result, ["Hit", "Stand"])


@pytest.mark.parametrize("ending", ["Decline", "Withdraw", "lapse"])
async def test_an_offer_that_ends_leaves_the_result_as_it_was_and_a_no_is_told(server, ending):
    await server.stand_off(FIRST_WINS)
    everywhere = lambda: [server.result(), *server.dms(server.ann), *server.dms(server.bo)]  # noqa: E731
    before = [(text(message), buttons(message)) for message in everywhere()]
    await server.press(server.ann, "Play again")
    public, own, other = map(text, everywhere())
    assert "You asked to play again" in own
    assert all("**Ann** wants to play again" in shown for shown in (public, other))
    assert await server.balances(server.ann) == [1000]
    presser = {"Decline": server.bo, "Withdraw": server.ann}.get(ending)
    await (server.press(presser, ending) if presser else server.env.advance_time(61))
    declined = "The offer to play again was declined.\n"
    assert {declined in text(message) for message in everywhere()} == {ending == "Decline"}
    assert [(text(one).replace(declined, ""), buttons(one)) for one in everywhere()] == before
    assert await server.balances(server.ann) == [1100]


async def test_after_a_lost_all_in_there_is_a_way_to_play_on(server):
    await server.stand_off(SECOND_WINS, stake="all")
    await server.slash(server.ann, "daily")
    assert "can't play for" in refusal(await server.bo.click(server.result(), label="Play again"))
    refused = await server.ann.click(server.result(), label="Play again")
    assert buttons(refused.response) == ["Play for 500", "Play for fun"]
    form = await server.ann.click(server.result(), label="Change stake")
    server.stacker.waiting.append(FIRST_WINS)
    await server.ann.submit_modal(form, {"amount": "half"})
    assert "New stake: **250 chips**" in text(server.dms(server.bo)[-1])
    await server.press(server.bo, "Accept")
    await both_stand(server)
    assert await server.balances(server.ann, server.bo) == [750, 1750]


async def test_nobody_agrees_to_a_new_stake_unseen(server):
    await server.stand_off(FIRST_WINS)
    form = await server.ann.click(server.result(), label="Change stake")
    for path in ("/channels/*", "/webhooks/*"):
        server.env.inject_error("PATCH", path, status=403, code=50001, times=None)
    await server.ann.submit_modal(form, {"amount": "900"})
    assert "new stake: 900 chips" in said(await server.press(server.bo, "Play again"))
    assert await server.balances(server.bo) == [900]


async def test_a_round_agreed_in_a_dm_keeps_nicknames_and_works_by_reaction(server):
    server.bo = server.join("bo_global", nick="Bobby")
    await server.deal(FIRST_WINS)
    for deck in (SECOND_WINS, None):
        await by_reaction(server, server.ann, "stand")
        await by_reaction(server, server.bo, "stand")
        if deck:
            server.stacker.waiting.append(deck)
            await server.press(server.ann, "Play again")
            await server.press(server.bo, "Play again")
    assert "Ann **1–1** Bobby" in text(server.result())


async def test_a_dm_starts_nothing_in_a_server_that_its_owner_has_left(server):
    await server.start(FIRST_WINS, "challenge", ai="perfect", stake="100")
    await server.press(server.ann, "Stand")
    result, shown = server.dms(server.ann)[-1], text(server.result())
    server.guild.remove_member(server.ann)
    await server.ann.user.click(result, label="Play again")
    assert "no longer in that server" in text(server.dms(server.ann)[-1])
    assert text(server.result()) == shown
    assert await server.balances(server.ann) == [1100]


async def test_a_private_house_game_is_never_seen_in_the_channel(server):
    await server.start(house("K♠ Q♠", "K♦ 7♦"), "blackjack", stake="100", private=True)
    await server.ann.click(server.private(server.ann)[-1], label="Stand")
    server.stacker.waiting.append(house("K♠ 2♠", "K♦ 7♦"))
    await server.ann.click(server.private(server.ann)[-1], label="Play again")
    await server.env.advance_time(61)
    (shown,) = server.private(server.ann)
    assert "12 · You · **−100**" in text(shown)
    assert server.public() == server.dms(server.ann) == []


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("first_takes", [0, 31])
@pytest.mark.parametrize("second_takes", [0, 31])
async def test_one_message_shows_a_rematch_after_a_quick_or_a_late_result(
    server, restart, first_takes, second_takes
):
    async def finish(seconds):
        await server.env.advance_time(seconds)
        await server.press(server.ann, "Stand")
        if restart:
            await server.crash_and_restart()
        await server.press(server.bo, "Stand")
        if restart:
            await server.crash_and_restart()

    def results():
        return [one for one in server.public() if not text(one).endswith("wants to play again.")]

    def with_buttons():
        (message,) = filter(buttons, server.public())
        assert message.id == results()[-1].id
        return text(message)

    await server.deal(FIRST_WINS)
    await finish(first_takes)
    assert with_buttons().startswith("**Ann beats Bo, 20 to 19.**")
    server.stacker.waiting.append(TIED)
    for member in (server.ann, server.bo):
        await member.click(server.result(), label="Play again")
    assert with_buttons().startswith("**Ann** and **Bo** are playing.")
    assert "\n-# Last match: Ann beats Bo" in with_buttons()
    await finish(second_takes)
    assert with_buttons().startswith("**Tie: both have 20.**")
    assert len(results()) == (2 if first_takes else 1)


async def test_a_late_offer_of_another_stake_is_a_new_challenge_that_pings(server):
    await server.stand_off(FIRST_WINS)
    result = server.result()
    await server.env.advance_time(110)
    form = await server.ann.click(result, label="Change stake")
    await server.bo.click(result, label="Play again")
    await server.env.advance_time(20)
    offer = await server.ann.submit_modal(form, {"amount": "50"})
    assert "**Ann** challenges you to blackjack for **50 chips**" in said(offer)
    assert [message.id for message in server.public()] == [result.id, offer.response.id]
