import subprocess
import sys
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

import pytest

from engine.ai.hands import UPCARDS, every_sight
from engine.ai.strategies import BUILT_IN, DEFAULT_AI, STAND_IN
from engine.cards import Hand, Move
from engine.games import CLASSIC, DUEL, GAMES
from engine.games.base import HIT_OR_STAND, Sight
from tests.engine.seeded import seeded_results
from wording.ais import DESCRIPTIONS

perfect = BUILT_IN["perfect"]
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P"}
CAN_DOUBLE = (*HIT_OR_STAND, Move.DOUBLE)


def hand(ranks, done=False):
    return Hand.of(0, tuple(rank + "H" for rank in ranks.split()), done=done)


def house_row(ranks, moves):
    """Return a letter for each upcard from 2 to ace, as textbooks print them."""
    upcards = (*UPCARDS[1:], UPCARDS[0])
    return "".join(LETTERS[perfect(Sight("house", hand(ranks), up, moves))] for up in upcards)


def test_the_roster_fits_an_autocomplete():
    assert list(BUILT_IN) == ["perfect", "basic", "steady", "bold", "careful"]
    assert {DEFAULT_AI, STAND_IN} <= BUILT_IN.keys()
    assert list(DESCRIPTIONS) == list(BUILT_IN)
    assert all(len(description) <= 80 for description in DESCRIPTIONS.values())


WHAT_THE_BOT_DOES = """
import sys, cogs.client, wording.charts
from engine.ai import chart, drill, lookup, rating, review
from engine.games import GAMES
assert not lookup._table.cache_info().currsize, "a table was read before its first use"
for game in GAMES.values():
    review.best_move(drill.draw(game, b"any", (0, 1)))
    chart.charts(game)
assert "numpy" not in sys.modules
"""


def test_the_bot_reads_its_tables_late_and_needs_no_numpy():
    subprocess.run(
        [sys.executable, "-c", WHAT_THE_BOT_DOES], cwd=Path(__file__).parents[3], check=True
    )


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("rules", GAMES)
def test_every_ai_finishes_every_game_with_legal_moves(rules, name):
    game = GAMES[rules]
    for result in seeded_results(game, [name] * game.seats, 300):
        assert all(played.done for played in result.hands)


def test_perfect_ignores_suits_order_and_which_ten():
    for sight in every_sight(DUEL):
        cards = tuple(card.replace("10", "Q").replace("S", "D") for card in sight.hand.cards)
        disguised = sight._replace(hand=Hand.of(1, cards[::-1]), upcard=sight.upcard[:-1] + "C")
        assert perfect(disguised) is perfect(sight)


@pytest.mark.parametrize(
    ("ranks", "row"),
    [
        ("3 5", "HHHHHHHHHH"),
        ("4 5", "HDDDDHHHHH"),
        ("4 6", "DDDDDDDDHH"),
        ("5 6", "DDDDDDDDDH"),
        ("9 3", "HHSSSHHHHH"),
        ("K 3", "SSSSSHHHHH"),
        ("K 6", "SSSSSHHHHH"),
        ("K 7", "SSSSSSSSSS"),
        ("A 2", "HHHDDHHHHH"),
        ("A 3", "HHHDDHHHHH"),
        ("A 4", "HHDDDHHHHH"),
        ("A 5", "HHDDDHHHHH"),
        ("A 6", "HDDDDHHHHH"),
        ("A 7", "SDDDDSSHHH"),
        ("A 8", "SSSSSSSSSS"),
        ("A 9", "SSSSSSSSSS"),
    ],
)
def test_perfect_plays_the_textbook_against_the_house(ranks, row):
    assert house_row(ranks, CAN_DOUBLE) == row
    without_doubling = row.replace("D", "S" if ranks == "A 7" else "H")
    assert house_row(ranks, HIT_OR_STAND) == without_doubling


@pytest.mark.parametrize(
    ("ranks", "row", "without_splitting"),
    [
        ("A A", "PPPPPPPPPP", "HHHHDHHHHH"),
        ("2 2", "PPPPPPHHHH", "HHHHHHHHHH"),
        ("3 3", "PPPPPPHHHH", "HHHHHHHHHH"),
        ("4 4", "HHHPPHHHHH", "HHHHHHHHHH"),
        ("5 5", "DDDDDDDDHH", "DDDDDDDDHH"),
        ("6 6", "PPPPPHHHHH", "HHSSSHHHHH"),
        ("7 7", "PPPPPPHHHH", "SSSSSHHHHH"),
        ("8 8", "PPPPPPPPPP", "SSSSSHHHHH"),
        ("9 9", "PPPPPSPPSS", "SSSSSSSSSS"),
        ("K 10", "SSSSSSSSSS", "SSSSSSSSSS"),
    ],
)
def test_perfect_splits_by_the_textbook(ranks, row, without_splitting):
    assert house_row(ranks, (*CAN_DOUBLE, Move.SPLIT)) == row
    assert house_row(ranks, CAN_DOUBLE) == without_splitting


@pytest.mark.parametrize(
    ("own", "rival", "upcard", "move"),
    [
        ("K 2", hand("K 6 9"), "KS", Move.STAND),
        ("K 4", hand("K 3", done=True), "KS", Move.STAND),
        ("K 7", hand("K 8", done=True), "AS", Move.HIT),
        ("K 7", hand("K 8", done=True), "6S", Move.STAND),
        ("K 8", hand("K Q"), "AS", Move.HIT),
        ("K 8", hand("K 6"), "AS", Move.STAND),
    ],
)
def test_in_classic_perfect_weighs_the_other_hand_and_the_upcard(own, rival, upcard, move):
    assert perfect(Sight("classic", hand(own), upcard, HIT_OR_STAND, rival)) is move


@pytest.mark.parametrize("name", ["basic", "steady", "bold", "careful"])
def test_no_other_ai_has_an_edge_over_perfect_in_classic(name):
    def winnings(*names):
        return [(r.halves_of(0), r.halves_of(1)) for r in seeded_results(CLASSIC, names, 5_000)]

    def is_surely_positive(samples):
        return fmean(samples) > 3 * stdev(samples) / sqrt(len(samples))

    # Each deck is played from both seats, which takes most of the luck out.
    own, swapped = winnings("perfect", name), winnings(name, "perfect")
    assert is_surely_positive([a - b + d - c for (a, b), (c, d) in zip(own, swapped, strict=True)])
