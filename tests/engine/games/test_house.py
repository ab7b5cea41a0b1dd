"""Surrender, and the shoe of a shared table."""

from functools import cache
from itertools import product
from random import Random

import pytest

from engine.cards import Move
from engine.errors import MoveNotAllowed
from engine.fairness.shuffle import shuffle
from engine.games import EVERY_VERSION, HOUSE, SHARED_TABLE
from tests.support.decks import cards, house, shoe


@pytest.mark.parametrize(("stake", "lost"), [(100, 50), (25, 13), (1, 1), (0, 0)])
def test_a_surrender_gives_up_half_rounded_up_and_the_dealer_does_not_draw(stake, lost):
    result = HOUSE.result(HOUSE.replay(house("K♠ 6♠", "K♦ 2♦"), [[Move.SURRENDER]]))
    assert (result.outcome, result.net_of(0, stake), len(result.dealer)) == ("surrender", -lost, 2)


def test_surrender_is_late_so_a_dealers_natural_takes_the_whole_stake():
    state = HOUSE.deal(house("K♠ 6♠", "A♦ K♦"))
    assert (HOUSE.sight(state, 0), HOUSE.result(state).net_of(0, 100)) == (None, -100)


@pytest.mark.parametrize(
    ("game", "before"),
    [(HOUSE, [Move.HIT]), (HOUSE, [Move.SPLIT]), (EVERY_VERSION["house", 1, False], [])],
    ids=["after a hit", "after a split", "under the first rules"],
)
def test_no_surrender(game, before):
    with pytest.raises(MoveNotAllowed):
        game.replay(house("2♠ 2♥", "K♦ 7♦", "3♠ 3♥"), [[*before, Move.SURRENDER]])


def test_each_seat_of_a_table_is_judged_alone_against_one_dealer():
    deck = shoe("K♦ 6♦ 2♦", "A♠ K♠", "K♥ 6♥", "8♠ 8♥ K♣ A♣", "6♠ 5♠ 9♠", "K♠ 5♥ Q♥")
    moves = ["", "surrender", "split stand stand", "double", "hit"]
    state = SHARED_TABLE.replay(deck, [[*map(Move, seat.split())] for seat in moves])
    result = SHARED_TABLE.result(state)
    assert (result.outcome, result.dealer) == ("table", cards("K♦ 6♦ 2♦"))
    assert [(result.outcome_of(seat), result.net_of(seat, 100)) for seat in range(5)] == [
        ("blackjack", 150),
        ("surrender", -50),
        ("split", 100),
        ("higher_total", 200),
        ("bust", -100),
    ]


@pytest.mark.parametrize("seats", range(1, 8))
def test_who_moves_first_at_a_table_changes_no_card_and_each_draws_from_their_own_part(seats):
    chance = Random(seats)
    for salt in range(40):
        deck = shuffle(bytes(32), str(salt), 6)
        state, moves = SHARED_TABLE.deal(deck, seats), [[] for _ in range(seats)]
        while not state.over:
            seat = chance.choice([hand.seat for hand in state.hands if not hand.done])
            legal = SHARED_TABLE.sight(state, seat).moves
            moves[seat].append(Move.SPLIT if Move.SPLIT in legal else chance.choice(legal))
            state = SHARED_TABLE.play(state, seat, moves[seat][-1])
        assert SHARED_TABLE.replay(deck, moves) == state
        result = SHARED_TABLE.result(state)
        for seat in range(seats):
            held = [card for hand in result.hands_of(seat) for card in hand.cards]
            assert sorted(held) == sorted(deck[39 * seat :][: len(held)])
        assert result.dealer == deck[39 * 7 :][: len(result.dealer)]


@cache
def most_cards(hard, has_ace, aces):
    """Return the most that a hand can still draw, with so many aces and any number of the rest."""
    if hard >= 21 or (has_ace and hard == 11):
        return 0
    draws = [most_cards(hard + value, has_ace, aces) for value in range(2, 11)]
    return 1 + max(*draws, most_cards(hard + 1, True, aces - 1) if aces else 0)


def test_a_seats_part_of_the_shoe_is_always_enough():
    # The dealer stops sooner than a player must, and split aces get one card each.
    unsplit = most_cards(0, False, 24)
    split = max(
        2 + most_cards(pair, False, aces) + most_cards(pair, False, 24 - aces)
        for pair, aces in product(range(2, 11), range(25))
    )
    assert unsplit < split <= SHARED_TABLE.PART
    assert (SHARED_TABLE.MOST_SEATS + 1) * SHARED_TABLE.PART == 6 * 52
