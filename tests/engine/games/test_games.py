"""Every row of each game's rules, from a stacked deck."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import DECK, VALUE, Move, score
from engine.errors import IllegalMove, MoveNotAllowed
from engine.fairness.shuffle import shuffle
from engine.games import CLASSIC, DUEL, GAMES, HOUSE
from engine.games.base import chips, on_timeout
from referee.ai.models.question import prompt
from tests.support.decks import EXAMPLE, cards, classic, duel, house
from wording.results import verdict
from wording.transcript import transcript

SECRETS = st.binary(min_size=32, max_size=32)


def played(game, deck, *moves):
    state = game.replay(deck, [[Move(word) for word in seat.split()] for seat in moves])
    assert state.over
    return game.result(state)


def nets(result, stake=100):
    return [chips(halves, stake) for halves in result.halves]


def test_the_example_match_comes_out_line_for_line():
    result = played(DUEL, EXAMPLE, "hit stand", "hit")
    assert "\n\n".join(transcript(result, ["Claude", "GPT"])).splitlines() == [
        "=== DEAL ===",
        "Claude: 9♠, 5♦ (14)",
        "GPT:    A♥, 3♣ (14 or 4)",
        "Dealer: K♦, [hidden]",
        "",
        "=== CLAUDE'S TURN ===",
        "Hit → 9♠, 5♦, 6♣ (20)",
        "Stand",
        "",
        "=== GPT'S TURN ===",
        "Hit → A♥, 3♣, 7♠ (21)",
        "Stand",
        "",
        "=== DEALER ===",
        "K♦, 8♠ (18)",
        "Dealer stands",
        "",
        "=== RESULT ===",
        "Claude: 20",
        "GPT: 21 ← WINNER",
    ]


def test_the_prompt():
    sight = DUEL.sight(DUEL.deal(duel("10♠ 6♥", "2♠ 3♠")), 0)
    assert prompt(sight) == (
        "Your cards: 10♠, 6♥ (Total: 16)\nDealer showing: K♦\n\nChoose: hit or stand"
    )


@pytest.mark.parametrize(
    ("deck", "first", "second", "outcome", "net", "words"),
    [
        (duel("A♠ K♠", "9♥ 2♥ Q♥"), "", "", "blackjack", 100, "Ann wins with a blackjack."),
        (duel("9♥ 2♥", "10♠ A♠"), "", "", "blackjack", -100, "Bo wins with a blackjack."),
        (duel("K♠ Q♠ 2♠", "2♥ 3♥"), "hit", "stand", "bust", -100, "Bo wins: Ann went over 21."),
        (duel("2♥ 3♥", "K♠ Q♠ 2♠"), "stand", "hit", "bust", 100, "Ann wins: Bo went over 21."),
        (duel("K♠ 3♠", "K♥ 2♥"), "stand", "stand", "higher_total", 100, "Ann beats Bo, 13 to 12."),
        (
            duel("K♠ 9♠", "K♥ 9♥ 2♥"),
            "stand",
            "hit",
            "higher_total",
            -100,
            "Bo beats Ann, 21 to 19.",
        ),
        (duel("A♠ K♠", "A♥ J♥"), "", "", "both_blackjack", 0, "Tie: both have a blackjack."),
        (duel("K♠ 7♠", "A♥ 6♥"), "stand", "stand", "same_total", 0, "Tie: both have 17."),
        (duel("K♠ Q♠ 2♠", "K♥ Q♥ J♥"), "hit", "hit", "both_bust", 0, "Tie: both went over 21."),
    ],
)
def test_duel(deck, first, second, outcome, net, words):
    result = played(DUEL, deck, first, second)
    assert (result.outcome, nets(result)) == (outcome, [net, -net])
    assert verdict(result, ["Ann", "Bo"]) == words
    assert result.winners == {100: (0,), -100: (1,), 0: ()}[net]


@pytest.mark.parametrize(
    ("dealer", "kept"),
    [("A♦ K♦", 2), ("A♦ 6♦ 2♦", 2), ("K♦ 6♦ Q♦", 3), ("2♦ 4♦ K♦ A♦ 5♦", 4), ("A♦ 5♦ K♦ 3♦", 4)],
)
def test_the_dealer_hits_16_stands_on_every_17_and_decides_no_duel(dealer, kept):
    result = played(DUEL, duel("K♠ 3♠", "K♥ 2♥", dealer), "stand", "stand")
    assert (result.dealer, nets(result)) == (cards(dealer)[:kept], [100, -100])


@given(SECRETS, st.randoms(use_true_random=False))
def test_who_moves_first_in_a_duel_changes_no_card(secret, chance):
    state = dealt = DUEL.deal(shuffle(secret, "1", 1))
    decisions = [[], []]
    while not state.over:
        seat = chance.choice([seat for seat in (0, 1) if DUEL.sight(state, seat)])
        decisions[seat].append(chance.choice([Move.HIT, Move.HIT, Move.STAND]))
        state = DUEL.play(state, seat, decisions[seat][-1])
    assert DUEL.replay(dealt.deck, decisions) == state


def test_a_duel_seat_sees_nothing_of_the_other_hand():
    assert DUEL.sight(DUEL.deal(EXAMPLE), 0) == DUEL.sight(
        DUEL.deal(duel("9♠ 5♦", "2♥ 2♦", "K♦ A♠")), 0
    )


@pytest.mark.parametrize(
    ("deck", "first", "second", "outcome", "paid"),
    [
        (classic("A♠ K♠", "A♥ K♥", "5♦ 6♦"), "", "", "both_blackjack", [0, 0]),
        (classic("9♠ 2♠", "A♥ K♥", "5♦ 6♦"), "", "", "blackjack", [-37, 37]),
        (classic("K♠ Q♠", "K♥ Q♥", "K♦ 6♦", "5♠ 5♥ Q♦"), "hit", "hit", "both_bust", [-25, -25]),
        (classic("K♠ Q♠", "2♠ 3♥", "K♦ 6♦", "5♠ Q♦"), "hit", "stand", "bust", [-25, 25]),
        (classic("2♠ 3♥", "K♠ Q♠", "K♦ 6♦", "5♠ Q♦"), "stand", "hit", "bust", [25, -25]),
        (classic("K♠ Q♠", "2♠ 3♥", "K♦ 6♦", "6♠"), "stand", "stand", "dealer_bust", [25, 25]),
        (classic("K♠ 3♠", "K♥ 4♥", "K♦ 6♦", "5♦"), "stand", "stand", "higher_total", [-25, 25]),
        (classic("K♠ 4♠", "K♥ 4♥", "A♦ K♦"), "stand", "stand", "same_total", [0, 0]),
    ],
)
def test_classic(deck, first, second, outcome, paid):
    result = played(CLASSIC, deck, first, second)
    assert (result.outcome, nets(result, stake=25)) == (outcome, paid)


def test_classic_is_played_in_the_order_that_the_shuffle_picks():
    state = CLASSIC.deal(classic("K♠ 3♠", "K♥ 4♥", "K♦ 7♦", challenger_first=False))
    assert CLASSIC.sight(state, 0) is None
    with pytest.raises(IllegalMove):
        CLASSIC.play(state, 0, Move.HIT)
    sight = CLASSIC.sight(CLASSIC.play(state, 1, Move.STAND), 0)
    assert (sight.hand.cards, sight.rival.cards) == (cards("K♥ 4♥"), cards("K♠ 3♠"))
    firsts = [CLASSIC.deal(shuffle(bytes(32), str(n), 1)).hands[0].seat for n in range(2000)]
    assert 900 < sum(firsts) < 1100


@pytest.mark.parametrize(
    ("deck", "moves", "outcome", "paid", "dealer_cards"),
    [
        (house("A♠ K♠", "5♦ 6♦"), "", "blackjack", [37], 2),
        (house("A♠ K♠", "K♦ A♦"), "", "both_blackjack", [0], 2),
        (house("5♠ 6♠", "A♦ K♦"), "", "dealer_blackjack", [-25], 2),
        (house("K♠ 6♠", "5♦ 6♦", "6♥"), "hit", "bust", [-25], 2),
        (house("K♠ 2♠", "K♦ 6♦", "6♥"), "stand", "dealer_bust", [25], 3),
        (house("K♠ 8♠", "A♦ 6♦"), "stand", "higher_total", [25], 2),
        (house("K♠ 6♠", "K♦ 7♦"), "stand", "lower_total", [-25], 2),
        (house("K♠ 6♠", "5♦ 6♦", "5♥ K♥"), "hit", "same_total", [0], 3),
        (house("5♠ 6♠", "K♦ 7♦", "9♥"), "double", "higher_total", [50], 2),
        (house("5♠ 6♠", "K♦ 7♦", "2♥"), "double", "lower_total", [-50], 2),
        (house("K♠ Q♠", "K♦ 7♦", "2♥"), "double", "bust", [-50], 2),
        (house("8♠ 8♥", "K♦ 7♦", "3♥ 8♦ K♥"), "split double stand", "split", [50, -25], 2),
        (house("K♠ 10♥", "K♦ 7♦", "A♥ 7♥"), "split stand", "split", [25, 0], 2),
        (house("A♠ A♥", "K♦ 6♦", "K♥ 2♥ 5♥"), "split", "split", [0, -25], 3),
        (house("8♠ 8♥", "K♦ 6♦", "K♥ 9♥ 9♦ K♣"), "split hit stand", "split", [-25, 25], 3),
    ],
)
def test_house(deck, moves, outcome, paid, dealer_cards):
    result = played(HOUSE, deck, moves)
    assert (result.outcome, nets(result, 25), len(result.dealer)) == (outcome, paid, dealer_cards)


@pytest.mark.parametrize(
    ("deck", "moves", "legal"),
    [
        (house("8♠ 8♥", "K♦ 7♦"), [], "hit stand double split surrender"),
        (house("8♠ 9♥", "K♦ 7♦"), [], "hit stand double surrender"),
        (house("2♠ 2♥", "K♦ 7♦", "2♦"), [Move.HIT], "hit stand"),
        (house("8♠ 8♥", "K♦ 7♦", "8♦ 8♣"), [Move.SPLIT], "hit stand double"),
    ],
)
def test_house_moves_that_are_legal(deck, moves, legal):
    state = HOUSE.replay(deck, [moves])
    assert HOUSE.sight(state, 0).moves == tuple(legal.split())
    for move in set(Move) - set(legal.split()):
        with pytest.raises(MoveNotAllowed):
            HOUSE.play(state, 0, move)


def test_a_split_is_told_hand_by_hand():
    result = played(HOUSE, house("8♠ 8♥", "K♦ 7♦", "3♥ 8♦ K♥"), "split double stand")
    assert transcript(result, ["Ann"])[:3] == [
        "=== DEAL ===\nAnn:    8♠, 8♥ (16)\nDealer: K♦, [hidden]",
        "=== ANN'S HAND 1 ===\nSplit → 8♠, 3♥ (11)\nDouble → 8♠, 3♥, K♥ (21)",
        "=== ANN'S HAND 2 ===\nSplit → 8♥, 8♦ (16)\nStand",
    ]


@pytest.mark.parametrize(
    ("held", "move"), [("5♠ 6♠", "hit"), ("K♠ 2♠", "stand"), ("A♠ 2♠", "stand")]
)
def test_a_timeout_draws_to_11_and_no_further(held, move):
    assert on_timeout(DUEL.sight(DUEL.deal(duel(held, "9♥ 9♦")), 0)) == move


@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=12))
def test_a_total_is_the_best_that_the_aces_allow(held):
    hard = sum(VALUE[card] for card in held)
    totals = [hard + 10 * elevens for elevens in range(sum(c[0] == "A" for c in held) + 1)]
    best = max((total for total in totals if total <= 21), default=hard)
    assert score(tuple(held)) == (best, best != hard)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_hand_loses_more_than_it_put_up(game):
    chance = random.Random(1)
    strategies = dict.fromkeys(range(game.seats), lambda sight: chance.choice(sight.moves))
    for salt in range(1500):
        deck = shuffle(bytes(32), str(salt), game.decks)
        result = game.result(game.play_out(game.deal(deck), strategies))
        for hand, net in zip(result.hands, nets(result, 25), strict=True):
            assert -net <= game.hold(25) + 25 * hand.moves.count(Move.DOUBLE), salt
