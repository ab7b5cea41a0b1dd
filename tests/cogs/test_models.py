"""Language models as opponents, against a loopback model server."""

from contextlib import asynccontextmanager

from referee.ai.models.config import Caps, ModelList
from tests.referee.ai.models.server import ModelServer, error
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
    async with hosting(tmp_path, "**Hit.**", "I'll stand") as (server, models):
        await server.start(DECK, "challenge", ai="claude", stake="137")
        await server.press(server.ann, "Stand")
        assert "Claude wins, 20 to 19." in text(server.result())
        assert "Your cards: 10♥, 2♥, 8♥ (Total: 20)\nDealer showing: K♦" in models.questions[-1]
        for hidden in ("Ann", "137", "K♠", "9♠", "8♠"):
            assert hidden not in str(models.questions)
        assert "**1 win**" in said(await server.slash(server.ann, "stats", ai="Claude"))


async def test_after_two_unusable_answers_a_model_stands_and_the_result_says_so(tmp_path):
    async with hosting(tmp_path, "Choose: hit or stand") as (server, models):
        await server.start(DECK, "challenge", ai="claude", stake="100")
        await server.press(server.ann, "Stand")
        assert len(models.questions) == 2
        assert "Ann wins, 19 to 12." in text(server.result())
        assert "Claude twice gave no usable answer" in text(server.result())


async def test_a_failing_model_earns_no_refund_and_its_stats_leave_the_match_out(tmp_path):
    async with hosting(tmp_path, error(401)) as (server, _):
        await server.start(DECK, "challenge", ai="claude", stake="100")
        await server.press(server.ann, "Stand")
        assert "steady finished its hand" in text(server.result())
        assert await server.balances(server.ann) == [900]
        assert "0 matches" in said(await server.slash(server.ann, "stats", ai="claude"))


async def test_a_stand_in_refunds_an_exhibitions_pool(tmp_path):
    async with hosting(tmp_path, error(401)) as (server, _):
        await server.start(DECK, "watch", first="steady", second="claude")
        await server.slash(server.ann, "bet", side="steady", amount="100")
        await server.slash(server.bo, "bet", side="claude", amount="100")
        await server.env.advance_time(31)
        assert "refunded: a stand-in" in text(server.result())
        assert await server.balances(server.ann, server.bo) == [1000, 1000]


async def test_caps_are_checked_before_the_deal(tmp_path):
    async with hosting(tmp_path, "stand", player=1, server=2) as (server, _):
        for member in (server.ann, server.bo):
            server.stacker.waiting.append(duel("A♠ K♠", "9♥ 9♦"))
            await server.slash(member, "challenge", ai="claude", stake="10")
        again = await server.slash(server.ann, "challenge", ai="claude", stake="10")
        assert "You have used today's 1" in refusal(again)
        assert "This server has used" in refusal(
            await server.slash(server.cy, "watch", first="claude")
        )
        assert await server.balances(server.ann) == [1010]
        await server.env.advance_time(86_400)
        assert "Claude" in said(await server.slash(server.cy, "watch", first="claude"))
