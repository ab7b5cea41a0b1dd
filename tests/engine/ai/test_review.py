import pytest

from engine.ai.lookup import move_values
from engine.ai.review import judge, review
from engine.cards import Move
from engine.games import CLASSIC, DUEL, EVERY_VERSION, HOUSE
from tests.engine.seeded import seeded_matches
from tests.support.decks import classic, duel, house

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


@pytest.mark.parametrize("key", EVERY_VERSION, ids=str)
def test_perfect_never_pays_and_others_pay_only_for_mistakes(key):
    game = EVERY_VERSION[key]
    for names in ("perfect", "bold", "perfect"), ("bold", "perfect", "bold"):
        names = names if game.shared_table else names[: game.seats]
        payers = set()
        for deck, moves, _ in seeded_matches(game, names, 200):
            for seat, name in enumerate(names):
                decisions = review(game, deck, moves, seat)
                assert [decision.move for decision in decisions] == moves[seat]
                assert all((d.cost > 0) == (d.move != d.best) for d in decisions)
                payers |= {name for decision in decisions if decision.cost}
        assert payers == set(names) - {"perfect"}


def test_a_move_that_was_not_on_offer_is_never_the_best():
    deck = house("K♥ 6♦", "Q♠ 7♣", "9♣")
    (today,) = review(HOUSE, deck, [[HIT]], 0)
    (first_version,) = review(EVERY_VERSION["house", 1, False], deck, [[HIT]], 0)
    assert (today[2:], first_version[2:]) == ((Move.SURRENDER, 0.034676), (HIT, 0))

    short_of_chips = HOUSE.sight(HOUSE.deal(house("5♥ 6♦", "6♠ 7♣")), 0)._replace(
        moves=(HIT, STAND)
    )
    assert list(move_values(short_of_chips)) == [HIT, STAND]
    assert judge(short_of_chips, HIT).cost == 0


def test_both_hands_of_a_split_are_judged():
    deck = house("8♥ 8♦", "6♠ 7♣", "3♣ K♣ 2♦")
    decisions = review(HOUSE, deck, [[Move.SPLIT, Move.DOUBLE, HIT]], 0)
    assert [(d.sight.hand.total, d.best) for d in decisions] == [
        (16, Move.SPLIT),
        (11, Move.DOUBLE),
        (18, STAND),
    ]


@pytest.mark.parametrize("second", [0, 1])
def test_the_second_seat_in_classic_is_judged_against_the_finished_hand(second):
    deck = classic("K♥ 6♦", "K♦ 2♠", "9♠ 7♣", "Q♣ 5♣", challenger_first=second == 1)
    (decision,) = review(CLASSIC, deck, [[HIT], [HIT]], second)
    assert decision.sight.rival.bust
    assert (decision.best, decision.cost) == (STAND, pytest.approx(2 * 16 / 51, abs=1e-6))


def test_either_of_two_equal_moves_is_the_best():
    deck = classic("K♥ 6♦", "2♦ 3♠", "9♠ 7♣", "Q♣ 4♣")
    decisions = review(CLASSIC, deck, [[HIT], [HIT, STAND]], 1)
    assert [decision[1:] for decision in decisions] == [(HIT, HIT, 0), (STAND, STAND, 0)]
