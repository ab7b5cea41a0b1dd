"""Which drills a player is given, and where hints are allowed."""

from collections import Counter

import pytest

from engine.ai.drill import Situation
from engine.cards import Move
from referee.core.refusals.play import ButtonOutdated, NoHintHere
from referee.players import training
from referee.players.training import ANY_KIND, Drill
from tests.support.casino import ANN, BO
from tests.support.decks import duel

SIXTEEN, ELEVEN = 11610, 11110


def kinds(casino, user=ANN, rules="duel", last=ANY_KIND):
    return Counter(casino.read(user, training.next_drill, rules, last).kind for _ in range(300))


async def test_drills_lean_on_the_costliest_of_ones_own_mistakes_in_that_game(casino):
    await casino.stand_off(duel("10♠ 6♠", "10♥ 9♥"))
    await casino.stand_off(duel("5♠ 6♠", "10♥ 9♥"))
    drawn = kinds(casino)
    assert drawn[ELEVEN] > 3 * drawn[SIXTEEN] > 0
    assert drawn[ANY_KIND] > 80
    assert ELEVEN not in kinds(casino, last=ELEVEN)
    assert set(kinds(casino, BO)) == set(kinds(casino, rules="house")) == {ANY_KIND}
    assert Situation.of(Drill("duel", 7, ELEVEN).sight()).key == ELEVEN


async def test_a_mistake_fades_with_right_answers_and_returns_with_a_wrong_one(casino):
    await casino.stand_off(duel("5♠ 6♠", "10♥ 9♥"))
    for seed in range(10):
        await casino.act(ANN, training.answer, Drill("duel", seed, ELEVEN), Move.HIT)
    assert kinds(casino)[ELEVEN] < 15
    await casino.act(ANN, training.answer, Drill("duel", 0, ELEVEN), Move.STAND)
    assert kinds(casino)[ELEVEN] > 150


@pytest.mark.parametrize(("kind", "move"), [(30810, Move.HIT), (SIXTEEN, Move.SPLIT)])
async def test_an_answer_to_no_real_question_is_refused(casino, kind, move):
    with pytest.raises(ButtonOutdated):
        await casino.act(ANN, training.answer, Drill("duel", 1, kind), move)


@pytest.mark.parametrize("terms", [{}, {"best_of": 3}, {"pool": True}])
async def test_no_hint_is_given_where_chips_hang_on_the_match(casino, terms):
    contest_id = await casino.deal(duel("10♠ 6♠", "10♥ 9♥"), **terms)
    await casino.wait(31)
    turn = casino.hand(ANN, contest_id).turn
    assert not turn.hints
    with pytest.raises(NoHintHere):
        await casino.act(ANN, training.hint, turn.match_id)
