from engine.ai.puzzle import questions
from engine.ai.review import best_move
from engine.notation import show_cards
from referee.core.context import DAY_SECONDS
from terminal import puzzle


def test_it_asks_the_days_five_and_explains_each(upcard, monkeypatch):
    monkeypatch.setattr(puzzle, "time", lambda: 20_820.9 * DAY_SECONDS)
    first, *rest = sights = questions(20_820)
    wrong = next(move for move in first.moves if move != best_move(first))
    ran = upcard("puzzle", typed="\n".join(["what?", wrong, *map(best_move, rest)]))
    assert all(show_cards(sight.hand.cards) in ran.out for sight in sights)
    assert f"The best move is {best_move(first)}. " in ran.out
    assert ran.out.endswith("🟥🟩🟩🟩🟩 4/5\n")
    assert upcard("puzzle", typed="quit").code == 0
