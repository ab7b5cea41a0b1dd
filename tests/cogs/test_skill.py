"""Stats, training, hints, charts, blunders and the league, as players see them."""

import re

import pytest

from cogs.render.trend import PHONE_WIDTH, line_chart
from engine.ai.rating import FEWEST_FOR_A_RATING
from engine.games import GAMES
from tests.support.decks import FIRST_WINS, classic, duel, house
from tests.support.server import buttons, click, refusal, said, text

SIXTEEN = duel("10♠ 6♠ 5♠", "10♥ 9♥")


def code_lines(message):
    return message.split("```")[1].strip("\n").splitlines()


async def test_stats_lead_with_the_record_and_keep_the_statistics_behind_a_button(server):
    await server.stand_off(SIXTEEN)
    await server.slash(server.ann, "daily")
    shown = await server.slash(server.ann, "stats")
    assert "### Ann\n**won 0, lost 1, tied 0**\nWinnings from play: **−100 chips**" in said(shown)
    assert "Duel rating: after 19 more matches" in said(shown)
    more = await server.bo.click(shown.response, label="More")
    for line in ("**Losses**: 1 lower total", "about 12 chips", "hard 12 to 16: 1 of 1"):
        assert line in refusal(more)
    assert buttons(more.response) == []


async def test_the_rating_is_one_number_on_every_screen(server):
    for _ in range(FEWEST_FOR_A_RATING + 3):
        await server.start(duel("A♠ K♠", "9♥ 9♦"), "challenge", ai="perfect", stake="10")
    review = await click(server.ann, server.result(), "review")
    stats = await server.slash(server.ann, "stats")
    for shown in (stats, review):
        assert (
            "Duel rating: **716** · Beginner\n-# +75 in the last 3 matches · 284 to Learner"
            in said(shown)
        )
    assert code_lines(said(stats))[0].startswith("+230 ┤")
    for command, options in (("leaderboard", {"by": "accuracy"}), ("league", {})):
        assert "**716** · Beginner" in said(await server.slash(server.ann, command, **options))
    more = said(await click(server.ann, stats, "details"))
    assert "Mistakes cost 0.0 of every 100 staked, likely 0.0 to 4.0" in more
    assert [line.split()[0] for line in code_lines(more)[::4]] == ["716", "641"]


@pytest.mark.parametrize("points", [[5, 0], [0, 9, 3] * 6 + [1, 2], [-(10**12), 10**12]])
def test_a_trend_fills_a_phone_with_one_unbroken_line(points):
    rows = line_chart(points, str).splitlines()
    assert max(map(len, rows)) == PHONE_WIDTH
    assert [rows[0].split()[0], rows[-1].split()[0]] == [str(max(points)), str(min(points))]
    for column in range(rows[0].index("┤") + 1, PHONE_WIDTH):
        drawn = "".join(row.ljust(PHONE_WIDTH)[column] for row in rows).strip()
        assert re.fullmatch("─|╭│*╯|╮│*╰", drawn)


@pytest.mark.parametrize("game", GAMES)
async def test_training_is_a_set_of_ten_with_a_score(server, game):
    shown, right = await server.slash(server.ann, "train", game=game), 0
    for number in range(1, 11):
        assert f"{number}/10" in refusal(shown)
        answer = said(await click(server.ann, shown, "drill_hit"))
        right += "✅" in answer
        best = re.search(r"100 staked: (\w+)", answer)[1]
        assert ("✅ Hit" if best == "Hit" else f"**{best}** was better") in answer
        assert ("not exact" in answer) == (game == "classic")
        await click(server.ann, shown, "drill")
    assert f"{right} of 10 right" in said(shown)
    assert len(server.private(server.ann)) == 1


async def test_the_next_thing_to_learn_is_trained_and_then_mended(server):
    await server.stand_off(duel("5♠ 6♠", "10♥ 9♥"))
    stats = await server.slash(server.ann, "stats")
    shown = await click(server.ann, stats, "details")
    assert "The next thing to learn: **hard 11** (Duel)" in said(shown)
    await click(server.ann, shown, "train")
    for _ in range(10):
        await click(server.ann, shown, "drill_hit")
        await click(server.ann, shown, "drill")
    assert "Mended: **hard 11**" in said(shown)
    assert "hard 11" not in said(await click(server.ann, stats, "details"))


async def test_a_hint_names_the_best_move_and_leaves_the_hand_in_play(server):
    await server.deal(SIXTEEN, stake=None)
    hand = server.dms(server.ann)[-1]
    assert buttons(hand) == ["Hit", "Stand", "Hint"]
    hinted = said(await server.ann.user.click(hand, label="Hint"))
    assert "the best move is **Hit**" in hinted
    assert "Hit −28 · Stand −40" in hinted
    await server.ann.user.click(hand, label="Hit")
    await server.press(server.bo, "Stand")
    assert "Ann beats Bo" in text(server.result())
    assert "no better than a timeout" in hinted
    assert "rating" in said(await server.slash(server.ann, "stats"))


async def test_a_hint_in_a_series_speaks_of_points(server):
    deck = classic("10♥ 7♥", "10♠ 5♠", "6♦ K♦", challenger_first=False)
    await server.deal(deck, stake=None, rules="classic", best_of=3)
    await server.bo.click(server.table(), label="Stand")
    hinted = refusal(await server.ann.click(server.table(), label="Hint"))
    assert "the best move is **Hit**" in hinted
    assert "no single winner 0" in hinted


async def test_a_hint_in_the_channel_is_private_and_only_for_whoever_is_to_move(server):
    await server.deal(classic("10♠ 2♠", "10♥ 9♥", "K♦ 8♠"), stake=None, rules="classic")
    assert "no move" in refusal(await server.bo.click(server.table(), label="Hint"))
    assert "best move" not in refusal(await server.cy.click(server.table(), label="Hint"))
    assert "**Hit**" in refusal(await server.ann.click(server.table(), label="Hint"))


async def test_a_staked_hand_has_no_hint_button(server):
    await server.deal(FIRST_WINS)
    assert buttons(server.dms(server.ann)[-1]) == ["Hit", "Stand"]


@pytest.mark.parametrize(("game", "pages"), [("duel", 1), ("classic", 4), ("house", 1)])
async def test_every_page_of_a_chart_fits_a_phone(server, game, pages):
    await server.slash(server.ann, "rules", game=game)
    label, seen = "Best moves", set()
    for _ in range(pages):
        await server.ann.click(server.private(server.ann)[-1], label=label)
        (chart,) = server.private(server.ann)
        assert max(map(len, code_lines(text(chart)))) <= PHONE_WIDTH
        assert text(chart).endswith("/train.")
        label = buttons(chart)[0]
        seen.add(text(chart))
    assert len(seen) == pages
    if game == "house":
        assert "   16 S S S S S H H R  R R" in code_lines(text(chart))


async def test_a_replay_marks_blunders_and_not_small_slips(server):
    await server.stand_off(duel("10♠ 6♠", "A♥ 7♥", "K♦ 8♠"))
    replay = said(await server.slash(server.bo, "match"))
    assert "ANN'S TURN ===\nStand\n  ↑ Blunder: Hit was better" in replay
    assert replay.count("Blunder") == 1


async def test_a_replay_marks_a_split_that_was_a_blunder(server):
    await server.start(house("K♠ Q♠", "9♦ K♦", "9♣ 9♥"), "blackjack")
    for label in ("Split", "Stand", "Stand"):
        await server.ann.click(server.table(), label=label)
    replay = said(await server.slash(server.ann, "match"))
    assert "Split → K♠, 9♣ (19)\n  ↑ Blunder: Stand was better\nStand" in replay
    assert replay.count("Blunder") == 1


async def test_a_review_of_classic_says_that_it_is_approximate(server):
    await server.deal(classic("5♠ 6♠", "10♥ 9♥", "K♦ 8♠"), rules="classic")
    await server.ann.click(server.table(), label="Stand")
    await server.bo.click(server.table(), label="Stand")
    review = refusal(await server.ann.click(server.result(), label="Review"))
    assert "close, but not exact" in review


async def test_the_league_says_which_gaps_are_real(server):
    assert "No AI has played" in said(await server.slash(server.ann, "league"))
    for rival in ("careful", "steady"):
        for _ in range(FEWEST_FOR_A_RATING // 4):
            server.stacker.waiting.extend([duel("10♠ 3♠ 8♠", "10♥ 3♥ 2♥ 4♥", "5♦ 8♦")] * 4)
            await server.slash(server.ann, "watch", second=rival, best_of=7)
            for _ in range(5):
                await server.env.advance_time(31)
    shown = await server.slash(server.ann, "league")
    assert re.findall(r"(\d) · \*\*(\w+)", said(shown)) == [
        ("1", "perfect"),
        ("2", "steady"),
        ("3", "careful"),
    ]
    assert "perfect or steady? Too close to call" in said(shown)
    assert "steady is really better than careful." in said(shown)
    meetings = refusal(await server.bo.click(shown.response, label="Head to head"))
    assert "perfect **20–0** careful\n-# perfect is really better than careful." in meetings
    assert "steady **" not in meetings
