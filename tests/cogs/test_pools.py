"""Exhibitions and spectators' bets through the real cogs."""

import pytest

from tests.support.decks import FIRST_WINS, TIED, classic
from tests.support.server import buttons, click, refusal, said, text, verbs


def bet(server, member, side, amount):
    return server.slash(member, "bet", side=side, amount=amount)


async def test_an_exhibition_takes_bets_then_unfolds_and_pays_the_pool_exactly(server):
    table = await server.start(FIRST_WINS, "watch", first="steady", second="careful")
    assert "### steady (AI)\nNo bets yet\n" in said(table)
    assert "already playing" in refusal(await server.slash(server.bo, "watch"))
    form = await server.ann.click(table.response, label="Bet on steady")
    assert refusal(await server.ann.submit_modal(form, {"amount": "1"})) == (
        "Your bet on steady is now **1 chip**. You have 999 chips left."
    )
    choices = await server.bo.autocomplete(server.channel, "bet", "side", "ste")
    await bet(server, server.bo, choices[0]["value"], "1")
    await bet(server, server.cy, "Steady", "1")
    await bet(server, server.admin, "careful", "10%")
    assert "Bets: 3 chips" in text(server.table())
    late_form = await server.bo.click(server.table(), label="Bet on steady")

    await server.env.advance_time(31)
    edits = [str(call.json) for call in server.env.http_requests if call.method == "PATCH"]
    assert any("`10♥" in edit and "`??`" in edit for edit in edits)
    assert "steady (AI) beats careful (AI), 20 to 19" in text(server.result())
    assert "Ann bet 1 and gets **2 chips**\nBo bet 1" in text(server.result())
    everyone = server.ann, server.bo, server.cy, server.admin
    assert await server.balances(*everyone) == [1001, 1001, 1001, 900]
    assert "has ended" in refusal(await server.bo.submit_modal(late_form, {"amount": "1"}))
    assert "Nothing is taking bets" in refusal(await bet(server, server.ann, "steady", "1"))
    assert "won 1, lost 0" in said(await server.slash(server.ann, "watch", first="steady"))
    assert server.counted() == []


@pytest.mark.parametrize(
    ("deck", "rules", "sides", "why"),
    [
        (TIED, "duel", ["steady", "careful"], "no single winner"),
        (classic("K♠ Q♠", "K♥ 9♥", "K♦ 6♦", "Q♦"), "classic", ["steady", "careful"], "no single"),
    ],
)
async def test_a_refunded_pool_says_why(server, deck, rules, sides, why):
    await server.start(deck, "watch", first="steady", second="careful", rules=rules)
    for member, side in zip((server.ann, server.bo), sides, strict=True):
        await bet(server, member, side, "half")
    await server.env.advance_time(31)
    assert why in text(server.result())
    assert await server.balances(server.ann, server.bo) == [1000, 1000]


async def test_a_pool_on_people_is_limited_and_survives_a_restart_in_each_phase(server):
    assert "Add a stake" in refusal(await server.slash(server.ann, "challenge", pool=True))
    server.stacker.waiting.append(FIRST_WINS)
    await server.slash(server.ann, "challenge", stake="100", pool=True)
    await server.crash_and_restart()
    await server.bo.click(server.table(), label="Accept")
    assert server.dms(server.ann) == []
    assert "your own match" in refusal(await bet(server, server.bo, "Ann", "10"))
    await bet(server, server.cy, "Ann", "60")
    assert "other side" in refusal(await bet(server, server.cy, "Bo", "10"))

    await server.crash_and_restart(downtime=600)
    assert "now **1,000 chips**" in refusal(await bet(server, server.cy, "Ann", "all"))
    await bet(server, server.admin, "Bo", "30")
    await server.env.advance_time(31)
    assert buttons(server.table()) == ["My hand", "Proof"]
    assert "Bets matched: 60 chips" in text(server.table())

    await server.crash_and_restart()
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "Cy bet 30 and gets **60 chips**" in text(server.result())
    assert await server.balances(server.cy, server.admin) == [1030, 970]


async def test_a_bettor_is_held_to_the_largest_stake(server):
    await server.slash(server.admin, "admin set", setting="max_stake", value="50")
    await server.slash(server.ann, "watch", first="bold", second="bold")
    assert "isn't one side" in refusal(await bet(server, server.ann, "bold", "10"))
    await bet(server, server.ann, "bold 2", "30")
    assert "bet 20 chips more" in refusal(await bet(server, server.ann, "bold 2", "21"))
    await bet(server, server.ann, "bold 2", "all")
    assert "no more" in refusal(await bet(server, server.ann, "bold 2", "1"))


async def test_a_result_lists_the_largest_winners_and_sums_up_the_rest(server):
    await server.start(FIRST_WINS, "watch", first="steady", second="careful")
    await bet(server, server.ann, "careful", "120")
    for number in range(1, 16):
        await bet(server, server.join(f"Fan {number}"), "steady", str(number))
    await server.env.advance_time(31)
    assert "Fan 15 bet 15 and gets **30 chips**" in text(server.result())
    assert "10 more bets won" in text(server.result())


async def test_a_lone_bettor_plays_the_house_within_their_allowance(server):
    await server.slash(server.admin, "admin set", setting="allowance", value="30")
    await server.start(FIRST_WINS, "watch", first="steady", second="careful")
    await bet(server, server.ann, "steady", "100")
    await server.env.advance_time(31)
    assert "The house took the other side.\nAnn bet 30 and gets **60 chips**" in text(
        server.result()
    )
    again = await server.bo.click(server.result(), label="Watch another")
    assert "Bet on careful" in buttons(again.response)


async def test_the_bet_form_names_the_risk_only_where_people_play(server):
    await server.deal(FIRST_WINS, pool=True)
    await server.cy.click(server.table(), label="Bet on Ann")
    assert "two players can agree" in str(server.env.http_requests[-1].json)
    await server.slash(server.cy, "watch")
    await server.cy.click(server.table(), label="Bet on basic")
    assert "two players can agree" not in str(server.env.http_requests[-1].json)


async def test_only_its_host_starts_an_exhibition_early_and_their_bet_stands(server):
    await server.start(FIRST_WINS, "watch", first="steady", second="careful")
    await bet(server, server.ann, "steady", "100")
    assert "Only" in refusal(await server.bo.click(server.table(), label="Start now"))
    await server.ann.click(server.table(), label="Start now")
    assert "Ann bet 100 and gets **200 chips**" in text(server.result())
    assert len(server.public()) == 1


async def test_an_exhibition_that_others_have_bet_on_waits(server):
    table = await server.start(FIRST_WINS, "watch")
    start_now = verbs(table)["watch_now"]
    await bet(server, server.bo, "basic", "10")
    assert "Start now" not in buttons(server.table())
    assert "bet" in refusal(await server.click_stale(server.ann, start_now))
    assert "Who will win?" in said(table)


async def test_someone_who_has_only_bet_finds_their_bets_in_their_stats(server):
    await server.start(FIRST_WINS, "watch", first="steady", second="careful")
    await bet(server, server.ann, "steady", "1")
    await server.env.advance_time(31)
    stats = await server.slash(server.ann, "stats")
    if "More" in buttons(stats.response):
        stats = await click(server.ann, stats, "details")
    assert "won 1, lost 0, given back 0 · +1" in said(stats)


async def test_the_form_asks_for_no_more_than_can_be_bet(server):
    table = (await server.start(FIRST_WINS, "watch", first="steady", second="careful")).response
    for member, most in ((server.bo, "1,000"), (server.join("New", age_days=0), "500")):
        form = await member.click(table, label="Bet on steady")
        assert form.modal["components"][0]["label"] == f"Your bet, up to {most}"
        await member.submit_modal(form, {"amount": most})
        refused = await member.click(table, label="Bet on steady")
        assert refused.modal is None
        assert refusal(refused)
