import pytest

from engine.cards import Hand, Move
from engine.games import CLASSIC, HOUSE
from engine.games.base import HIT_OR_STAND, Sight
from tests.support.decks import house
from wording.reasons import reason
from wording.results import own_verdict
from wording.transcript import transcript
from wording.words import ENGLISH


@pytest.mark.parametrize("bottom_card", ["2S", "2H"])
def test_each_player_reads_their_own_total_whoever_went_first(bottom_card):
    state = CLASSIC.deal(("KS", "QS", "KH", "5H", "KD", "9D", bottom_card))
    result = CLASSIC.result(CLASSIC.play_out(state, dict.fromkeys((0, 1), lambda _: Move.STAND)))
    first, second = (own_verdict(result, "AB", hand.seat, ENGLISH) for hand in result.hands)
    assert (first, second) == ("You win, 20 to 15.", "You lose, 15 to 20.")


@pytest.mark.parametrize(
    ("rival", "why"), [(("KH", "9H"), "you both win"), (("5H", "6H"), "already ahead")]
)
def test_standing_in_classic_is_explained_by_the_rival_s_hand(rival, why):
    hand, other = Hand.of(0, ("KS", "2S")), Hand.of(1, rival, done=True)
    assert why in reason(ENGLISH, Sight(CLASSIC.name, hand, "4D", HIT_OR_STAND, other))


def test_a_reason_answers_the_move_that_was_chosen():
    sight = Sight(HOUSE.name, Hand.of(0, ("KS", "QS")), "6D", tuple(Move))
    assert reason(ENGLISH, sight, Move.SPLIT).startswith("The pair does better as one hand")


@pytest.mark.parametrize("move", [Move.DOUBLE, Move.HIT])
def test_a_split_is_marked_where_its_player_stopped_even_after_a_21(move):
    deck = house("8♠ 8♥", "K♦ 7♦", "3♠ 9♥ K♠")
    result = HOUSE.result(HOUSE.replay(deck, [[Move.SPLIT, move, Move.STAND]]))
    _, first, second, *_ = transcript(result, ["Ann"], {0: 2})
    assert "(21)" in first
    assert ["finished for the player" in hand for hand in (first, second)] == [False, True]
