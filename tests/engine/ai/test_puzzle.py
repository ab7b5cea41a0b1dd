"""Ten years of puzzles against their rules. `pytest -s` prints what two rules of thumb score."""

from collections import Counter
from datetime import date
from hashlib import sha256

import pytest

from engine.ai.drill import lead
from engine.ai.puzzle import questions, textbook_hit_or_stand
from engine.ai.review import judge
from engine.ai.strategies import BUILT_IN
from engine.cards import VALUE, Move

FIRST_DAY = (date(2027, 1, 1) - date(1970, 1, 1)).days
# The upcards against which the usual chart splits, doubles and surrenders. An ace is 1.
SPLITS = {1: range(1, 11), 2: range(2, 8), 3: range(2, 8), 4: (5, 6), 6: range(2, 7)}
SPLITS |= {7: range(2, 8), 8: range(1, 11), 9: (2, 3, 4, 5, 6, 8, 9)}
HARD_DOUBLES = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
SOFT_DOUBLES = {13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6)}
SOFT_DOUBLES |= {17: range(3, 7), 18: range(3, 7)}
SURRENDERS = {15: (10,), 16: (9, 10, 1)}


def textbook(sight):
    hand, upcard = sight.hand, VALUE[sight.upcard]
    for move, upcards in (
        (Move.SPLIT, SPLITS.get(VALUE[hand.cards[0]], ())),
        (Move.SURRENDER, () if hand.soft else SURRENDERS.get(hand.total, ())),
        (Move.DOUBLE, (SOFT_DOUBLES if hand.soft else HARD_DOUBLES).get(hand.total, ())),
    ):
        if move in sight.moves and upcard in upcards:
            return move
    return textbook_hit_or_stand(sight)


@pytest.fixture(scope="module")
def decade():
    return [questions(day) for day in range(FIRST_DAY, FIRST_DAY + 3653)]


def test_each_day_has_two_duels_and_three_house_hands_with_the_clearest_first(decade):
    for day in decade:
        leads = list(map(lead, day))
        assert Counter(sight.rules for sight in day) == {"duel": 2, "house": 3}
        assert leads == sorted(leads, reverse=True)
        assert 0.02 <= leads[-1] <= leads[0] <= 0.35
    assert len(set(decade)) == len(decade)


@pytest.mark.parametrize(
    ("name", "strategy", "most"),
    [("textbook", textbook, 4), ("basic", BUILT_IN["basic"], 4), ("steady", BUILT_IN["steady"], 3)],
)
def test_no_rule_of_thumb_solves_a_day(decade, name, strategy, most):
    scores = [sum(not judge(sight, strategy(sight)).cost for sight in day) for day in decade]
    print(f"\n{name}: {sum(scores) / len(scores):.2f} of 5, {sorted(Counter(scores).items())}")
    assert max(scores) <= most


def test_the_questions_never_change(decade):
    """Every host has to ask the same ones, whichever release it runs."""
    cards = repr([(sight.hand.cards, sight.upcard) for day in decade for sight in day])
    assert sha256(cards.encode()).hexdigest()[:16] == "ab6a7b1a78163f56"
