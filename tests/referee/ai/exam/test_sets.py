from hashlib import sha256
from statistics import fmean

import pytest

from referee.ai.exam.deals import StandardSet, set_names
from referee.ai.models.question import prompt_hash
from tests.referee.ai.exam.scripted import PLAYERS
from tools.exam_sets import play_all

RELEASED = {
    "classic-1": ("20dee1930c64", "8a5a7ab9908a"),
    "duel-1": ("bbbee8b58d04", "f40348f61c24"),
    "house-1": ("515ce3112577", "4bba4783049d"),
}
EXACT_DUEL_COSTS = (
    *(0.0373, 0.0038, 0.0669, 0.0961, 0.0249, 0.0424, 0.0362, 0.4282, 0.1743, 0.0202),
    *(0.0081, 0.0111, 0.0076, 0.0281, 0.0559, 0.0687, 0.1369, 0.024, 0.117, 0.1851),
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
