import pytest

from engine.ai.review import review
from engine.cards import Hand, Move
from engine.games import DUEL
from tests.engine.seeded import seeded_results

HIT, STAND = Move.HIT, Move.STAND


def played(cards, *moves):
    """Return the first seat's finished hand, from a deck that starts with these cards."""
    deck = (*cards.split(), *["2C"] * 52)
    return DUEL.replay(deck, [moves, []]).hands[0]


@pytest.mark.parametrize(
    ("hand", "upcard", "best", "cost"),
    [
        (played("KH 6D", STAND), "QS", HIT, 0.403 - 0.279),
        (played("3H JD", STAND), "5C", HIT, 0.393 - 0.199),
        (played("10C 7D 9H", HIT), "9S", STAND, 0.313 - 0.253),
        (played("7H AD", STAND), "6D", HIT, 0.049 - 0.031),
    ],
)
def test_a_mistake_costs_the_gap_between_the_two_edges(hand, upcard, best, cost):
    (decision,) = review(hand, upcard)
    assert (decision.cards, decision.move, decision.best) == (hand.cards[:2], hand.moves[0], best)
    assert decision.cost == pytest.approx(cost, abs=0.001)


def test_each_decision_is_judged_on_the_cards_held_at_the_time():
    decisions = review(played("5H 4D 9C AS", HIT, HIT, STAND), "KD")
    assert [(len(d.cards), d.move, d.best, d.cost > 0) for d in decisions] == [
        (2, HIT, HIT, False),
        (3, HIT, STAND, True),
        (4, STAND, STAND, False),
    ]


def test_the_automatic_stand_on_21_is_no_decision():
    assert [decision.move for decision in review(played("AH 3C 7S", HIT), "KD")] == [HIT]


def test_a_hand_that_the_deal_ended_has_no_decisions():
    assert review(played("AH KC"), "9D") == ()
    assert review(Hand.of(0, ("9H", "5C"), done=True), "9D") == ()


def test_perfect_never_pays_and_others_pay_only_for_mistakes():
    mistakes = [0, 0]
    for result in seeded_results(DUEL, ("perfect", "bold"), 5_000):
        for hand in result.hands:
            for decision in review(hand, result.dealer[0]):
                assert (decision.cost > 0) == (decision.move != decision.best)
                mistakes[hand.seat] += decision.cost != 0
    assert mistakes[0] == 0 < mistakes[1]
