"""Wallets, stats, boards, history and proofs through the real cogs."""

import json
import re

from engine.fairness.verify import verify
from tests.support.decks import FIRST_WINS, SECOND_WINS, TIED, duel
from tests.support.server import buttons, refusal, said


async def test_daily_chips_come_once_a_day(server):
    assert "/daily" in refusal(await server.slash(server.ann, "balance"))
    assert "now have 1,500" in said(await server.slash(server.ann, "daily"))
    assert "The next comes <t:" in refusal(await server.slash(server.ann, "daily"))
    await server.env.advance_time(86_400)
    await server.slash(server.ann, "daily")
    assert "You have 2,000 chips" in refusal(await server.slash(server.ann, "balance"))


async def test_give(server):
    gift = await server.slash(server.ann, "give", player=server.bo, amount="25%")
    assert said(gift) == "Ann gave Bo **250 chips**."
    for player, amount in ((server.ann, "1"), (server.the_bot, "1"), (server.bo, "751")):
        assert refusal(await server.slash(server.ann, "give", player=player, amount=amount))
    assert await server.balances(server.ann, server.bo) == [750, 1250]


async def test_history_shows_matches_and_every_movement_with_its_reason(server):
    await server.stand_off(TIED)
    await server.stand_off(FIRST_WINS)
    await server.slash(server.bo, "give", player=server.ann, amount="5")
    history = await server.slash(server.ann, "history")
    assert "`2` **won** +100 · Duel · vs Bo\n`1` **tied** · Duel" in refusal(history)
    movements = said(await server.ann.click(history.response, label="Wallet"))
    assert [line.split(" · ")[0] for line in movements.splitlines()[1:]] == [
        "**+5** gift from Bo",
        "**+200** win `2`",
        "**−100** stake `2`",
        "**+100** tie, stake back `1`",
        "**−100** stake `1`",
        "**+1,000** starting balance",
    ]


async def test_the_commitment_from_fair_is_the_one_that_the_record_opens(server):
    commitment = refusal(await server.slash(server.ann, "fair")).split("`")[-2]
    offer = await server.slash(server.ann, "challenge", stake="100")
    assert commitment in await server.proof(server.bo, offer.response)
    assert commitment not in said(await server.slash(server.ann, "fair"))
    accepted = await server.bo.click(offer.response, label="Accept")
    await server.env.advance_time(61)

    proof = await server.slash(server.cy, "match", id=1)
    assert "=== RESULT ===" in said(proof)
    assert "✅" in said(proof)
    record = json.loads(await proof.response.attachments[0].read())
    verify(record)
    assert (record["commitment"], record["salt"]) == (commitment, str(accepted._interaction.id))
    assert record["secret"] in await server.proof(server.bo, server.result())


async def test_no_server_sees_anothers_data(server):
    await server.stand_off(FIRST_WINS)
    await server.slash(server.ann, "watch")
    elsewhere = server.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("cards")
    owner = elsewhere.add_member(server.ann.user, roles=[server.admin_role(elsewhere)])
    assert "no match 1 here" in refusal(await owner.slash(channel, "match", id=1))
    assert "no match 2 here" in refusal(await owner.slash(channel, "admin void", match=2))
    assert "Nothing is taking bets" in refusal(
        await owner.slash(channel, "bet", side="2:0", amount="1")
    )
    assert "None yet" in said(await owner.slash(channel, "history"))
    assert "Nobody" in said(await owner.slash(channel, "leaderboard"))
    assert "haven't played" in refusal(await owner.slash(channel, "stats"))
    assert "1,000 chips" in said(await owner.slash(channel, "balance"))


async def test_stats_for_people_and_ais(server):
    assert "haven't played" in refusal(await server.slash(server.ann, "stats"))
    for deck in (FIRST_WINS, FIRST_WINS, TIED, duel("10♠ 6♥", "K♠ Q♠", "10♦ 8♠")):
        await server.stand_off(deck)
    await server.start(duel("A♠ K♠", "9♥ 9♦"), "challenge", ai="bold", stake="10")

    stats = said(await server.slash(server.cy, "stats", player=server.ann, versus=server.bo))
    for expected in (
        "won 2, lost 1, tied 1 · +100",
        "won 3, lost 1, tied 1",
        "+110",
        "1,110 chips",
    ):
        assert expected in stats
    bold = said(await server.slash(server.cy, "stats", ai="Bold", versus=server.ann))
    assert bold.startswith("### bold (AI)")
    assert "won 0, lost 1, tied 0 · −10" in bold
    assert "Against bold" in said(await server.slash(server.ann, "stats", versus_ai="bold"))


async def test_leaderboards_are_paged_and_give_the_callers_place(server):
    for number in range(1, 12):
        rich = server.join(f"Rich {number}")
        await server.slash(server.admin, "admin grant", player=rich, amount=str(number), reason="x")
    await server.stand_off(SECOND_WINS)
    board = await server.slash(server.ann, "leaderboard")
    assert "**1** · Bo · 1,100 chips\n**2** · Rich 11 · 1,011" in said(board)
    assert "· Ann · 900" in said(board)
    second = await server.bo.click(board.response, label="Next")
    assert "· Ann · 900" in refusal(second)
    assert "Next" not in buttons(second.response)
    assert "Ann · −100" in said(await server.slash(server.ann, "leaderboard", by="net"))
    assert "Ann" not in said(await server.slash(server.ann, "leaderboard", by="wins"))


async def test_stats_lead_with_the_record_and_chart_only_winnings_from_play(server):
    for deck in (FIRST_WINS, SECOND_WINS, FIRST_WINS):
        await server.stand_off(deck)
        await server.slash(server.ann, "daily")
    stats = await server.slash(server.ann, "stats")
    assert said(stats).splitlines()[1:4] == [
        "**won 2, lost 1, tied 0**",
        "Winnings from play: **+100 chips**",
        "Balance: 1,600 chips",
    ]
    assert re.findall(r"(\S+) ┤", said(stats)) == ["+100", "0"]
    more = refusal(await server.bo.click(stats.response, label="More"))
    assert more.startswith("### Ann\n**Duel**: won 2, lost 1, tied 0")
    assert "Winnings from play" in said(stats)


async def test_the_wins_board_says_that_a_win_against_an_ai_does_not_count(server):
    await server.start(duel("A♠ K♠", "9♥ 9♦"), "challenge", ai="bold")
    board = said(await server.slash(server.ann, "leaderboard", by="wins"))
    assert "Only wins against people count" in board
    assert "Ann" not in board
