"""Which drills a player is given, and where hints are allowed."""

from statistics import fmean

import pytest

from engine.ai.drill import Situation
from engine.ai.review import judge
from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.games import GAMES
from referee.core.refusals.play import ButtonOutdated, NoHintHere
from referee.players import training
from referee.players.training import SET_LENGTH, DrillSet
from tests.support.casino import ANN, BO
from tests.support.decks import duel

SIXTEEN, ELEVEN = 11600, 11100


def repeated(casino, user=ANN, rules="duel"):
    return casino.read(user, training.new_set, rules)[2:]


async def test_a_set_repeats_the_two_costliest_of_ones_own_mistakes_in_that_game(casino):
    await casino.stand_off(duel("10♠ 6♠", "10♥ 9♥"))
    await casino.stand_off(duel("5♠ 6♠", "10♥ 9♥"))
    assert repeated(casino) == (ELEVEN, SIXTEEN)
    assert repeated(casino, BO) == repeated(casino, rules="house") == (0, 0)
    drills = DrillSet("duel", 7, ELEVEN, SIXTEEN)
    kinds = [Situation.of(drills.question(number)).key for number in (0, 5, 8)]
    assert kinds == [ELEVEN, SIXTEEN, ELEVEN]


async def test_two_right_answers_mend_a_mistake_until_it_is_made_again(casino):
    await casino.stand_off(duel("5♠ 6♠", "10♥ 9♥"))
    for move, first in (("hit", ELEVEN), ("hit", 0), ("stand", ELEVEN), ("hit", ELEVEN)):
        await casino.act(ANN, training.answer, DrillSet("duel", 1, ELEVEN, 0), 0, Move(move))
        assert repeated(casino)[0] == first


@pytest.mark.parametrize("rules", GAMES)
def test_a_player_who_goes_by_the_chart_gets_about_seven_right(rules):
    sights = [
        DrillSet(rules, seed, 0, 0).question(number)
        for seed in range(40)
        for number in range(SET_LENGTH)
    ]
    assert 0.6 < fmean(not judge(sight, BUILT_IN["basic"](sight)).cost for sight in sights) < 0.85


@pytest.mark.parametrize(("kind", "move"), [(30800, Move.HIT), (SIXTEEN, Move.SPLIT)])
async def test_an_answer_to_no_real_question_is_refused(casino, kind, move):
    with pytest.raises(ButtonOutdated):
        await casino.act(ANN, training.answer, DrillSet("duel", 1, kind, 0), 0, move)


@pytest.mark.parametrize("terms", [{}, {"best_of": 3}, {"pool": True}])
async def test_no_hint_is_given_where_chips_hang_on_the_match(casino, terms):
    contest_id = await casino.deal(duel("10♠ 6♠", "10♥ 9♥"), **terms)
    await casino.wait(31)
    turn = casino.hand(ANN, contest_id).turn
    assert not turn.hints
    with pytest.raises(NoHintHere):
        await casino.act(ANN, training.hint, turn.match_id)
