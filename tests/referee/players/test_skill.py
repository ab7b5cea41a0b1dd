"""Ratings, as matches are settled and as an older database catches up."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from data import skill as stored
from engine.ai.rating import FEWEST_FOR_A_RATING
from engine.ai.review import judge
from engine.cards import Move
from referee.admin import privacy
from referee.contests import records
from referee.players import boards, training
from referee.runtime import upgrade
from tests.support.casino import ANN, BO, CY, Casino, downloaded
from tests.support.decks import FIRST_WINS, classic, duel, house

SIXTEEN = duel("10♠ 6♠ 5♠", "10♥ 9♥")
STANDING_ON_16 = pytest.approx(0.124, abs=0.001)
ELEVEN = house("5♠ 6♠", "6♦ K♦", "9♣ K♣")
NOT_DOUBLING_11 = pytest.approx(0.682665 - 0.341332, abs=1e-5)


def own_data(casino, user=ANN):
    return json.loads(casino.read(user, downloaded))["servers"][0]


def rating(casino, user=ANN, rules="duel"):
    return own_data(casino, user)["ratings"].get(rules)


async def test_a_mistake_is_charged_in_stakes_and_in_chips_to_its_own_game(casino):
    await casino.stand_off(SIXTEEN)
    assert rating(casino)["mean"] == STANDING_ON_16
    assert rating(casino)["chips_lost"] == pytest.approx(12.4, abs=0.1)
    assert own_data(casino)["mistakes"] == [
        {"rules": "duel", "kind": 11600, "cost": STANDING_ON_16, "right_answers": 0}
    ]
    assert (rating(casino, BO)["matches"], rating(casino, BO)["mean"]) == (1, 0)
    assert rating(casino, rules="house") is None


async def test_letting_the_clock_run_dodges_no_hard_hand(casino):
    await casino.deal(SIXTEEN)
    await casino.wait(61)
    assert rating(casino)["mean"] == STANDING_ON_16
    assert own_data(casino)["mistakes"] == []


async def test_hints_hide_no_poor_play_and_drop_no_match(casino):
    """Ann and Bo stand on everything, but Ann takes a hint first whenever it may be wrong."""
    for first, second in (("10♠ 6♠", "10♥ 6♥"), ("5♠ 6♠", "5♥ 6♥"), ("K♠ Q♠", "K♥ Q♥")):
        match_id = await casino.deal(duel(first, second), stake=None)
        if "6" in first:
            await casino.act(ANN, training.hint, match_id)
        await casino.move(ANN, "stand")
        await casino.move(BO, "stand")
    assert rating(casino)["matches"] == 3
    assert rating(casino)["mean"] >= rating(casino, BO)["mean"] > 0


@pytest.mark.parametrize("hinted", [0, 1])
async def test_only_the_hinted_decision_is_charged_as_a_timeout(casino, hinted):
    match_id = await casino.deal(duel("2♠ 4♠ 10♠ 5♠", "10♥ 9♥"), stake=None)
    for step in range(2):
        if step == hinted:
            await casino.act(ANN, training.hint, match_id)
            await casino.restart()
        await casino.move(ANN, "hit")
    await casino.move(BO, "stand")
    on_sixteen = casino.read(ANN, records.review, match_id).matches[0].decisions[1].sight
    assert rating(casino)["mean"] == hinted * judge(on_sixteen, Move.STAND).cost
    assert own_data(casino)["mistakes"] == []


# For chips, 15 waits for the dealer's bust, which pays both. For points, that wins nothing.
BEHIND = classic("10♥ 7♥", "10♠ 5♠", "6♦ K♦", "4♣ 3♣", challenger_first=False)


@pytest.mark.parametrize(("best_of", "best"), [(1, Move.STAND), (3, Move.HIT)])
async def test_a_move_is_valued_by_what_its_match_is_played_for(casino, best_of, best):
    contest_id = await casino.deal(BEHIND, stake=None, rules="classic", best_of=best_of)
    await casino.move(BO, "stand")
    match_id = casino.table(contest_id).turns[0].match_id
    await casino.move(ANN, "stand")
    (decision,) = casino.read(ANN, records.review, match_id).matches[0].decisions
    assert decision.best is best
    assert rating(casino, rules="classic")["mean"] == decision.cost
    assert (decision in casino.read(ANN, records.proof, match_id).blunders) == (best_of > 1)


@pytest.mark.parametrize("opponent", ["perfect", BO])
@pytest.mark.parametrize(("best_of", "total"), [(1, 15), (3, 20)])
async def test_perfect_and_the_backstop_play_for_the_same(casino, opponent, best_of, total):
    casino.shows_hands = False
    deck = classic("10♥ 7♥", "10♠ 5♠", "6♦ K♦", "5♣ 3♣")
    contest_id = await casino.deal(deck, opponent, None, "classic", best_of=best_of)
    await casino.wait(661)
    if opponent == BO:
        await casino.wait(661)
    first = casino.referee.read(records.finished_after, contest_id, None)[0]
    assert first.result.hands[1].total == total


async def test_a_match_with_no_decision_counts_and_costs_nothing(casino):
    await casino.stand_off(SIXTEEN)
    await casino.deal(duel("A♠ K♠", "9♥ 9♦"))
    assert rating(casino)["matches"] == 2
    assert 2 * rating(casino)["mean"] == STANDING_ON_16


@pytest.mark.parametrize(("stake", "cost"), [("500", NOT_DOUBLING_11), ("501", 0)])
async def test_only_a_double_that_could_be_paid_for_is_missed(casino, stake, cost):
    match_id = await casino.deal(ELEVEN, stake=stake, rules="house")
    await casino.move(ANN, "hit stand")
    assert rating(casino, rules="house")["mean"] == cost
    assert casino.read(ANN, records.review, match_id).matches[0].decisions[0].cost == cost


async def test_the_board_lists_people_by_the_cautious_end_once_they_have_a_level(casino):
    for _ in range(FEWEST_FOR_A_RATING):
        assert casino.read(ANN, boards.leaderboard, "accuracy", 10, 0) == []
        await casino.stand_off(SIXTEEN, stake=None)
        await casino.deal(FIRST_WINS, opponent="perfect", user=CY, stake=None)
        await casino.move(CY, "stand")
    await casino.deal(FIRST_WINS, opponent="perfect", user=CY, stake=None)
    await casino.move(CY, "stand")
    board = casino.read(ANN, boards.leaderboard, "accuracy", 10, 0)
    assert [line.name for line in board] == [
        "Cy",
        "Bo",
        "Ann",
    ]  # Cy is faultless for longer.
    assert casino.read(ANN, boards.own_line, "accuracy") == board[2]


async def test_erasure_removes_ratings_and_mistakes(casino):
    await casino.stand_off(SIXTEEN)
    await casino.act(ANN, privacy.erase)
    counts = "SELECT (SELECT count(*) FROM ratings), (SELECT count(*) FROM mistakes)"
    assert casino.referee.read(lambda ctx: ctx.db.execute(counts).fetchone()) == (1, 0)


async def test_a_released_database_has_its_finished_matches_rated(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(
            Path(__file__).parents[2].joinpath("data/format-1.sql").read_text("utf-8")
        )
    casino = await Casino(tmp_path / "old.db").open()
    try:
        rated = {rules: one["matches"] for rules, one in own_data(casino)["ratings"].items()}
        assert rated == {"duel": 1, "classic": 1, "house": 1}
    finally:
        await casino.close()


async def test_an_upgrade_that_was_stopped_rates_each_match_once(casino, monkeypatch):
    def stop_after_the_first(ctx):
        ctx.db.execute("UPDATE ratings SET matches = 1")
        stored.set_rated_up_to(ctx.db, first)

    monkeypatch.setattr(upgrade, "BATCH_SIZE", 2)
    first, *_ = [await casino.stand_off(FIRST_WINS, stake=None) for _ in range(4)]
    await casino.deal(FIRST_WINS, stake=None)
    await casino.referee.run(stop_after_the_first)
    await casino.restart()
    assert rating(casino)["matches"] == 4
    await casino.move(ANN, "stand")
    await casino.move(BO, "stand")
    await casino.restart()
    assert rating(casino)["matches"] == 5


async def test_a_match_that_cannot_be_replayed_holds_up_no_other(casino):
    def set_moves(ctx, moves):
        ctx.db.execute("UPDATE seats SET moves = ? WHERE match_id = ?", (moves, damaged))

    damaged = await casino.stand_off(FIRST_WINS)
    await casino.stand_off(FIRST_WINS)
    await casino.referee.run(set_moves, "stand stand")
    await casino.referee.run(lambda ctx: ctx.db.execute("DELETE FROM ratings").close())
    await casino.referee.run(lambda ctx: stored.set_rated_up_to(ctx.db, 0))
    await casino.restart()
    await casino.referee.run(set_moves, "stand")
    assert rating(casino)["matches"] == 1
