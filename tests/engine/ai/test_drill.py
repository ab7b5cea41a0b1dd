from collections import Counter

import pytest

from engine.ai.chart import charts
from engine.ai.drill import CLOSE, Situation, draw
from engine.ai.hands import TOTALS, Shape
from engine.ai.review import judge
from engine.games import CLASSIC, DUEL, GAMES, HOUSE


def drawn(game, kind=CLOSE, times=150):
    return [draw(game, bytes([seed]), kind) for seed in range(times)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_drill_is_a_real_choice_and_the_same_bytes_repeat_it(game):
    sights = drawn(game)
    assert sights[:9] == drawn(game, times=9)
    assert len(set(map(Situation.of, sights))) > (4 if game is DUEL else 40)
    assert {len(sight.hand.cards) for sight in sights} >= {2, 3}
    for sight in sights:
        assert any(judge(sight, move).cost for move in sight.moves)
        assert (sight.rival is not None) == (game is CLASSIC)
        seen = Counter((sight.upcard, *sight.hand.cards, *(sight.rival or [(), ()])[1]))
        assert max(seen.values()) <= game.decks


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_drill_can_be_drawn_for_every_hand_of_a_chart(game):
    hands = [(Shape.SOFT if soft else Shape.HARD, total) for total, soft in TOTALS]
    if game is HOUSE:
        hands = [(r.hands, n) for r in charts(game)[0].rows for n in range(r.low, r.high + 1)]
    for position, hand in enumerate(hands):
        kind = Situation(*hand, 0 if game is DUEL else position % 10 + 1)
        assert Situation.of(draw(game, b"any", Situation.from_key(kind.key))) == kind


def test_one_kind_comes_up_with_many_different_cards():
    sights = drawn(DUEL, Situation(Shape.HARD, 16, 0), times=30)
    assert len({sight.hand.cards for sight in sights}) > 20
    assert len({sight.upcard for sight in sights}) > 5


@pytest.mark.parametrize(
    ("game", "key"), [(DUEL, 30800), (HOUSE, 10410), (DUEL, 12100), (HOUSE, 11611), (DUEL, -1)]
)
def test_a_kind_that_never_comes_up_is_not_waited_for(game, key):
    with pytest.raises(ValueError, match=r"no decision|not a valid"):
        draw(game, b"any", Situation.from_key(key))
