"""Classic and the house game through the real cogs."""

from tests.support.decks import classic, house
from tests.support.server import buttons, refusal, said, text

BO_WINS = classic("K♠ 3♠", "K♥ 9♥", "9♦ 8♦", "4♠")
SPLIT = house("8♠ 8♥", "K♦ 7♦", "3♥ 8♦ K♥")


async def test_a_classic_round_is_played_in_turn_on_one_table(server):
    server.stacker.waiting.append(BO_WINS)
    offer = await server.slash(server.ann, "challenge", stake="100", rules="classic")
    assert "A blackjack wins 150 chips, so you need that many" in said(offer)
    table = said(await server.bo.click(offer.response, label="Accept"))
    assert "**Ann** is to move" in table
    assert "`K♥` `9♥`" in table
    assert await server.balances(server.ann, server.bo) == [850, 850]

    assert "isn't your turn" in refusal(await server.bo.click(server.table(), label="Hit"))
    assert "Wait for the others" in refusal(await server.slash(server.bo, "hit"))
    assert "not playing" in refusal(await server.cy.click(server.table(), label="Stand"))
    await server.ann.click(server.table(), label="Hit")
    assert refusal(await server.slash(server.ann, "stand"))
    assert "**Bo** is to move" in text(server.table())
    assert len(server.public()) == 1
    assert not any("8♦" in text(message) for message in server.channel.history())

    await server.bo.click(server.table(), label="Stand")
    assert "Bo beats Ann, 19 to 17." in text(server.result())
    assert "`9♦` `8♦`" in text(server.result())
    assert await server.balances(server.ann, server.bo) == [900, 1100]
    assert server.counted() == []


async def test_a_classic_result_names_its_reason_and_rounds_go_on_or_stop(server):
    await server.deal(classic("A♠ K♠", "9♥ 9♦", "5♦ 6♦"), rules="classic")
    assert "Ann wins with a blackjack." in text(server.result())
    for deck, move, reason in (
        (classic("K♠ Q♠", "9♥ 9♦", "K♦ 6♦", "Q♦"), "Stand", "Both win: the dealer went over 21."),
        (classic("K♠ Q♠", "K♥ Q♥", "K♦ 7♦", "5♠ 5♥"), "Hit", "Both lose: they went over 21."),
    ):
        server.stacker.waiting.append(deck)
        await server.ann.click(server.result(), label="Play again")
        await server.bo.click(server.result(), label="Play again")
        await server.ann.click(server.table(), label=move)
        await server.bo.click(server.table(), label=move)
        assert reason in text(server.result())
    assert "Ann **2–1** Bo" in text(server.result())
    await server.ann.click(server.result(), label="Play again")
    await server.bo.click(server.result(), label="Decline")
    assert len(server.public()) == 1
    assert await server.balances(server.ann, server.bo) == [1150, 850]


async def test_a_shared_win_pays_what_is_left_of_the_allowance_and_says_so(server):
    await server.slash(server.admin, "admin set", setting="allowance", value="30")
    await server.deal(classic("K♠ Q♠", "9♥ 9♦", "K♦ 6♦", "Q♦"), rules="classic")
    await server.slash(server.ann, "stand")
    await server.slash(server.bo, "stand")
    assert "Ann · **+30** (today's limit)" in text(server.result())
    assert "✅" in said(await server.slash(server.ann, "match"))


async def test_in_classic_each_clock_starts_with_its_turn(server):
    await server.deal(BO_WINS, rules="classic")
    await server.env.advance_time(119)
    assert "**Bo** is to move" in text(server.table())
    await server.env.advance_time(2)
    assert "Bo beats Ann, 19 to 13." in text(server.result())


async def test_an_ai_that_goes_first_has_played_when_the_table_appears(server):
    deck = classic("K♠ 3♠", "K♥ 9♥", "9♦ 8♦", "4♠", challenger_first=False)
    table = await server.start(deck, "challenge", ai="steady", rules="classic", stake="100")
    assert "17 · steady (AI)" in said(table)
    await server.ann.send_dm("stand")
    assert "You win" in text(server.dms(server.ann)[-1])
    assert "Ann beats steady" in text(server.result())


async def test_a_house_round_costs_no_counted_request(server):
    table = await server.start(house("5♠ 6♠", "K♦ 7♦", "9♥"), "blackjack", stake="100")
    assert buttons(table.response) == ["Hit", "Stand", "Double", "Surrender", "Proof"]
    assert "7♦" not in said(table)
    result = await server.ann.click(table.response, label="Double")
    assert "Ann beats the dealer, 20 to 17." in said(result)
    assert "**+200**\n-# Ann has 1,200" in said(result)
    server.stacker.waiting.append(house("K♠ 6♠", "K♦ 7♦"))
    await server.ann.click(result.response, label="Play again")
    await server.slash(server.ann, "stand")
    assert "Rounds won: 1 of 2" in text(server.result())
    assert len(server.public()) == 1
    assert server.counted() == []


async def test_only_affordable_moves_are_offered_or_taken(server):
    table = await server.start(SPLIT, "blackjack", stake="500")
    assert buttons(table.response) == ["Hit", "Stand", "Double", "Split", "Surrender", "Proof"]
    await server.slash(server.ann, "give", player=server.bo, amount="1")
    assert "you have 499" in refusal(await server.ann.click(table.response, label="Split"))
    assert buttons((await server.slash(server.ann, "hand")).response) == [
        "Hit",
        "Stand",
        "Surrender",
        "Proof",
    ]


async def test_a_restart_after_a_split_keeps_both_hands_and_both_stakes(server):
    table = await server.start(SPLIT, "blackjack", stake="100")
    await server.ann.click(table.response, label="Split")
    await server.crash_and_restart()
    assert await server.balances(server.ann) == [800]
    assert "11 · Ann ◂\n### `8♥` `8♦` 16 · Ann\n" in text(server.table())
    await server.ann.click(server.table(), label="Double")
    assert "21 · Ann · doubled\n### `8♥` `8♦` 16 · Ann ◂" in text(server.table())
    await server.env.advance_time(61)
    assert "Ann wins one hand, and loses one." in text(server.result())
    assert await server.balances(server.ann) == [1100]


async def test_rules_explain_each_game(server):
    page = await server.slash(server.ann, "rules")
    assert "hidden hand" in refusal(page)
    assert "both win" in said(await server.ann.click(page.response, label="Classic"))
    assert "Surrender" in said(await server.ann.user.slash("rules", game="house"))


async def test_private_copies_of_the_table_keep_up_with_it(server):
    await server.deal(BO_WINS, rules="classic")
    await server.slash(server.bo, "hand")
    await server.ann.send_dm("stand")
    assert "Your move." in text(server.private(server.bo)[-1])
    await server.crash_and_restart()
    await server.bo.click(server.table(), label="Stand")
    assert "You lose" in text(server.dms(server.ann)[-1])
    assert server.dms(server.bo) == []


async def test_in_classic_only_a_player_who_stays_silent_is_pinged(server):
    await server.deal(BO_WINS, rules="classic")
    await server.env.advance_time(14)
    await server.ann.click(server.table(), label="Stand")
    await server.env.advance_time(14)
    assert len(server.public()) == 1
    await server.env.advance_time(2)
    assert server.pinged(server.public()[-1]) == [server.bo.id]


async def test_a_split_that_comes_out_even_is_not_called_a_tie(server):
    await server.start(house("9♠ 9♥", "K♦ 8♦", "K♥ 7♥"), "blackjack", stake="100")
    for move in ("Split", "Stand", "Stand"):
        await server.ann.click(server.table(), label=move)
    assert text(server.result()).startswith("**Ann wins one hand, and loses one.**")
    for expected in ("19 · Ann · **+100**", "16 · Ann · **−100**", "Ann has 1,000"):
        assert expected in text(server.result())


async def test_surrender_costs_half_the_stake_rounded_up(server):
    await server.start(house("K♠ 6♥", "K♦ 8♦"), "blackjack", stake="25")
    assert "Ann · gave up · **−13**" in said(
        await server.ann.click(server.table(), label="Surrender")
    )


async def test_a_face_up_game_whose_channel_is_closed_goes_on_by_dm(server):
    await server.deal(BO_WINS, rules="classic")
    for method in ("POST", "PATCH"):
        for path in (f"/channels/{server.channel.id}/*", "/webhooks/*"):
            server.env.inject_error(method, path, status=404, code=10003, times=None)
    await server.ann.send_dm("stand")
    assert "Your move." in text(server.dms(server.bo)[-1])
    await server.env.advance_time(61)
    assert "You win" in text(server.dms(server.bo)[-1])
