"""A server's own currency, and what players type and read in their own language."""

import re

import pytest

from tests.support.admin import admin
from tests.support.decks import EXAMPLE, FIRST_WINS, SECOND_WINS, house
from tests.support.server import buttons, click, refusal, said, speaking, text
from wording.words import Words


@pytest.mark.parametrize(("singular", "one"), [("coin", "1 coin"), (None, "1 coins")])
async def test_a_currency_can_have_a_singular(server, singular, one):
    await admin(server, "currency", name="coins", **({"singular": singular} if singular else {}))
    for amount, written in (("1", one), ("2", "2 coins")):
        gift = await server.slash(server.ann, "give", player=server.bo, amount=amount)
        assert said(gift) == f"Ann gave Bo **{written}**."


async def test_no_message_says_chips_once_the_currency_has_a_name(server):
    await admin(server, "currency", name="coins")
    before = len(server.env.http_requests)
    await server.stand_off(SECOND_WINS)
    await click(server.ann, server.result(), "review")
    await server.start(FIRST_WINS, "watch")
    await server.slash(server.ann, "bet", side="basic", amount="10")
    await click(server.ann, server.table(), "watch_now")
    for stake in ("0", "0.5", "5", "200%", "5000", "1m", "lots"):
        await server.slash(server.ann, "blackjack", stake=stake)
    await server.slash(server.cy, "table", stake="10")
    await server.slash(server.cy, "tournament", buy_in="10", prize="10")
    for by in ("chips", "net", "wins", "accuracy"):
        await server.slash(server.ann, "leaderboard", by=by)
    for game in ("duel", "classic", "house"):
        await server.slash(server.ann, "rules", game=game)
    for command in ("help", "balance", "daily", "daily", "fair", "league", "match", "privacy"):
        await server.slash(server.ann, command)
    await click(server.ann, await server.slash(server.ann, "stats"), "details")
    await click(server.ann, await server.slash(server.ann, "history"), "chips")
    for command in ("grant", "take"):
        await admin(server, command, player=server.ann, amount="1m", reason="x")
    await admin(server, "member", player=server.ann)
    await admin(server, "import", file=("old.csv", f"id,cash\n{server.ann.id},5000000".encode()))
    for command in ("settings", "economy", "export", "season", "log"):
        await admin(server, command)
    sent = str([call.json for call in server.env.http_requests[before:]])
    assert "coins" in sent
    assert re.findall(r"(?i).{0,40}\bchips?\b(?!:\d)", sent) == []


@pytest.mark.parametrize(
    ("hit", "stand"), [("Je tire", "je reste"), ("noch eine!", "Stehen"), ("otra", "me planto")]
)
async def test_moves_are_typed_as_people_say_them(server, hit, stand):
    await server.deal(EXAMPLE)
    for word in (hit, stand):
        await server.ann.send_dm(word)
    assert "**20**. Waiting" in text(server.dms(server.ann)[-1])


@pytest.mark.parametrize(
    ("locale", "typed", "given"),
    [
        ("es-419", "1.500", 0),
        ("es-419", "1,500", 0),
        ("es-419", "1 500", 1500),
        ("es-419", "1.5k", 1500),
        ("es-419", "1,5k", 1500),
        ("es-ES", "1.500", 1500),
    ],
)
async def test_latin_america_trusts_neither_mark_for_thousands(server, locale, typed, given):
    await server.slash(server.ann, "daily")
    with speaking(locale):
        answer = await server.slash(server.ann, "give", player=server.bo, amount=typed)
    assert await server.balances(server.bo) == [1000 + given]
    assert given or "ambigu" in refusal(answer)


async def test_a_private_house_game_is_in_its_players_language(server):
    await admin(server, "language", language="fr")
    with speaking("de"):
        table = await server.start(house("K♠ 2♠", "K♦ 7♦", "2♥"), "blackjack", private=True)
        assert buttons(table.response)[:2] == ["Karte", "Halten"]
        await click(server.ann, table, "hit")
    await server.env.advance_time(61)
    assert buttons(server.private(server.ann)[-1])[0] == Words("de").say("Play again")
