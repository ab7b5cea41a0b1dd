import pytest

from engine.ai.review import review
from engine.cards import Move
from engine.games import DUEL
from tests.support.decks import duel

HIT, STAND = Move.HIT, Move.STAND


def duel_review(cards, upcard, *moves):
    return review(DUEL, duel(cards, "2♣ 2♦", f"{upcard} 8♣"), [moves, []], 0)


@pytest.mark.parametrize(
    ("cards", "upcard", "move", "best", "cost"),
    [
        ("K♥ 6♦", "Q♠", STAND, HIT, 0.403 - 0.279),
        ("3♥ J♦", "5♣", STAND, HIT, 0.393 - 0.199),
        ("10♣ 7♦ 9♥", "9♠", HIT, STAND, 0.313 - 0.253),
        ("7♥ A♦", "6♦", STAND, HIT, 0.049 - 0.031),
    ],
)
def test_a_mistake_costs_the_gap_between_the_two_edges(cards, upcard, move, best, cost):
    (decision,) = duel_review(cards, upcard, move)
    assert decision[1:] == (move, best, pytest.approx(cost, abs=0.001))


def test_each_decision_is_judged_on_the_cards_held_at_the_time():
    decisions = duel_review("5♥ 4♦ 9♣ A♠", "K♦", HIT, HIT, STAND)
    assert [(len(d.sight.hand.cards), d.move, d.best, d.cost > 0) for d in decisions] == [
        (2, HIT, HIT, False),
        (3, HIT, STAND, True),
        (4, STAND, STAND, False),
    ]


def test_the_automatic_stand_on_21_is_no_decision():
    assert [decision.move for decision in duel_review("A♥ 3♣ 7♠", "K♦", HIT)] == [HIT]


def test_a_hand_that_the_deal_ended_has_no_decisions():
    assert duel_review("A♥ K♣", "9♦") == ()
