from hashlib import sha256
from statistics import fmean

import pytest

from referee.ai.exam.deals import StandardSet, set_names
from referee.ai.models.question import prompt_hash
from tests.referee.ai.exam.scripted import PLAYERS
from tools.exam_sets import play_all

RELEASED = {
    "classic-1": ("c0847c2dcf52", "8a5a7ab9908a"),
    "duel-1": ("3e73dde528f8", "f40348f61c24"),
    "house-1": ("9456fc57b5d5", "4bba4783049d"),
}
EXACT_DUEL_COSTS = (
    *(0.0373, 0.0038, 0.0669, 0.0961, 0.0249, 0.0424, 0.0362, 0.4282, 0.1743, 0.0202),
    *(0.0081, 0.0111, 0.0063, 0.017, 0.0441, 0.0879, 0.1978, 0.0408, 0.1048, 0.1437),
)
"""From `scripted.known_cost`, which takes too long to run here."""


@pytest.mark.parametrize("name", set_names())
def test_a_released_set_and_its_questions_never_change(name):
    deals = StandardSet.named(name)
    decks = [deals.deal(hand).deck for hand in range(1, deals.hands + 1)]
    digest = sha256(repr((decks, deals.weights)).encode()).hexdigest()[:12]
    assert (digest, prompt_hash(deals.game.name)) == RELEASED[name]


def test_the_marks_of_twenty_players_agree_with_their_exact_costs():
    deals = StandardSet.named("duel-1")
    states = [deals.deal(hand) for hand in range(1, deals.hands + 1)]
    marks = [deals.mark(list(play_all(deals.game, states, one)[0])) for one in PLAYERS.values()]
    pairs = list(zip(marks, EXACT_DUEL_COSTS, strict=True))
    assert sum(mark.low <= cost <= mark.high for mark, cost in pairs) >= 19
    assert fmean(mark.mean / cost for mark, cost in pairs) == pytest.approx(1, abs=0.1)
