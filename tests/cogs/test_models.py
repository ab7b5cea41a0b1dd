"""Language models as opponents, against a loopback model server."""

from contextlib import asynccontextmanager

import pytest

from referee.ai.models.loading import read_model_list
from referee.core.model_list import Caps, ModelList
from tests.referee.ai.models.server import ModelServer, completion, error
from tests.support.decks import duel
from tests.support.server import refusal, running_server, said, text

DECK = duel("K♠ 9♠", "10♥ 2♥ 8♥")


@asynccontextmanager
async def hosting(tmp_path, *replies, **caps):
    async with ModelServer(*replies) as models:
        listed = ModelList({"claude": models.model("Claude")}, Caps(**caps))
        async with running_server(tmp_path / "upcard.db", listed) as server:
            yield server, models


async def test_a_model_plays_from_its_own_cards_alone(tmp_path):
    async with hosting(tmp_path, "**Hit.**", "Move: stand") as (server, models):
        await server.start(DECK, "challenge", ai="claude", stake="137")
        await server.press(server.ann, "Stand")
        assert "Claude (AI) beats Ann, 20 to 19." in text(server.result())
        assert "Your cards: 10♥, 2♥, 8♥ (Total: 20)\nDealer showing: K♦" in models.questions[-1]
        for hidden in ("Ann", "137", "K♠", "9♠", "8♠"):
            assert hidden not in str(models.questions)
        assert "won 1, lost 0" in said(await server.slash(server.ann, "stats", ai="Claude"))


async def test_after_two_unusable_answers_a_model_stands_and_the_result_says_so(tmp_path):
    async with hosting(tmp_path, "Choose: hit or stand") as (server, models):
        await server.start(DECK, "challenge", ai="claude", stake="100")
        await server.press(server.ann, "Stand")
        assert len(models.questions) == 2
        assert "Ann beats Claude (AI), 19 to 12." in text(server.result())
        assert "Claude (AI) twice gave no usable answer" in text(server.result())
        # The stand that it was left with is its own mistake, so the match is rated.
        assert "Claude" in said(await server.slash(server.ann, "league"))


async def test_a_failing_model_earns_no_refund_and_its_stats_leave_the_match_out(tmp_path):
    async with hosting(tmp_path, error(401)) as (server, _):
        await server.start(DECK, "challenge", ai="claude", stake="100")
        await server.press(server.ann, "Stand")
        assert "steady finished its hand" in text(server.result())
        assert await server.balances(server.ann) == [900]
        assert "Duel" not in said(await server.slash(server.ann, "stats", ai="claude"))
        assert "Claude" not in said(await server.slash(server.ann, "league"))


async def test_a_stand_in_refunds_an_exhibitions_pool(tmp_path):
    async with hosting(tmp_path, error(401)) as (server, _):
        await server.start(DECK, "watch", first="steady", second="claude")
        await server.slash(server.ann, "bet", side="steady", amount="100")
        await server.slash(server.bo, "bet", side="claude", amount="100")
        await server.env.advance_time(31)
        assert "steady finished its hand" in text(server.result())
        assert await server.balances(server.ann, server.bo) == [1000, 1000]


async def natural_against_claude(server, member):
    """Play a match that ends at the deal, and return the answer to the command."""
    server.stacker.waiting.append(duel("A♠ K♠", "9♥ 9♦"))
    return await server.slash(member, "challenge", ai="claude", stake="10")


async def test_caps_count_hands_at_the_deal_and_start_again_each_day(tmp_path):
    async with hosting(tmp_path, "stand", player=1, server=2) as (server, _):
        await natural_against_claude(server, server.ann)
        assert "You can start 1 hand" in refusal(await natural_against_claude(server, server.ann))
        await natural_against_claude(server, server.bo)
        watching = await server.slash(server.cy, "watch", first="claude")
        assert "This server has 2 hands" in refusal(watching)
        assert await server.balances(server.ann, server.bo) == [1010, 1010]
        await server.env.advance_time(86_400)
        assert "Claude" in said(await server.slash(server.cy, "watch", first="claude"))


async def test_an_exhibition_takes_a_hand_for_each_model_from_whoever_asked(tmp_path):
    async with hosting(tmp_path, "stand", player=2, bot=3) as (server, _):
        await server.start(DECK, "watch", first="claude", second="claude")
        await server.env.advance_time(31)
        assert "You can start 2" in refusal(await natural_against_claude(server, server.ann))
        series = await server.slash(server.bo, "challenge", ai="claude", best_of=3)
        assert "This bot has 3 hands" in refusal(series)
        assert not (await natural_against_claude(server, server.bo)).response.ephemeral


@pytest.mark.parametrize(("replies", "given_back"), [([], True), (["hit"], False)])
async def test_a_hand_is_given_back_if_the_model_never_moved(tmp_path, replies, given_back):
    async with hosting(tmp_path, *replies, error(401), player=1) as (server, _):
        await server.start(DECK, "challenge", ai="claude")
        await server.press(server.ann, "Stand")
        again = await natural_against_claude(server, server.ann)
        assert again.response.ephemeral != given_back


async def test_the_token_cap_stops_requests_within_a_hand_and_new_matches_for_the_day(tmp_path):
    usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}
    async with hosting(tmp_path, completion("hit", usage=usage), tokens=100) as (server, models):
        await server.start(DECK, "challenge", ai="claude", stake="100")
        await server.press(server.ann, "Stand")
        assert len(models.questions) == 1
        assert "reached today's limit, so steady finished" in text(server.result())
        assert "all that they may today" in refusal(await natural_against_claude(server, server.bo))
        await server.env.advance_time(86_400)
        assert not (await natural_against_claude(server, server.bo)).response.ephemeral


async def test_the_token_cap_does_not_interrupt_an_exhibition(tmp_path):
    usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}
    replies = (completion(move, usage=usage) for move in ("hit", "stand"))
    async with hosting(tmp_path, *replies, tokens=100) as (server, models):
        await server.start(DECK, "watch", first="steady", second="claude")
        await server.slash(server.bo, "bet", side="steady", amount="100")
        await server.env.advance_time(31)
        assert (len(models.questions), await server.balances(server.bo)) == (2, [900])


async def test_a_function_is_a_player_like_a_model_but_uses_no_cap(tmp_path, caplog):
    source = "def play(hand):\n    return {12: 'hit', 20: 'stand'}[hand.total]\n"
    (tmp_path / "mine.py").write_text(source)
    listing = '[caps]\nbot = 0\n[[model]]\nname = "Mine"\nfunction = "mine.py:play"'
    (tmp_path / "models.toml").write_text(listing)
    listed = read_model_list(tmp_path / "models.toml", {})
    async with running_server(tmp_path / "upcard.db", listed) as server:
        await server.start(DECK, "challenge", ai="mine", stake="100")
        await server.press(server.ann, "Stand")
        assert "Mine (AI) beats Ann, 20 to 19." in text(server.result())
        assert "Mine" in said(await server.slash(server.ann, "league"))

        await server.start(duel("K♠ 9♠", "10♥ 3♥ 8♥"), "challenge", ai="mine")
        await server.press(server.ann, "Stand")
        assert "steady finished its hand" in text(server.result())
        assert "mine.py, line 2 failed with KeyError." in caplog.text
        assert "KeyError: 13" not in caplog.text

        typed = f"{tmp_path / 'mine.py'}:play"
        assert "No AI has that name" in refusal(
            await server.slash(server.ann, "challenge", ai=typed)
        )
