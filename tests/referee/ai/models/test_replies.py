import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Hand, Move
from engine.games import GAMES
from engine.games.base import HIT_OR_STAND, Sight
from referee.ai.models.question import questions
from referee.ai.models.replies import MAX_ANSWER_LENGTH, read_reply

EVERY_MOVE = tuple(Move)
ANSWERS = {
    Move.HIT: [
        "hit",
        "Stand. Actually, I should hit.",
        "<seed:think>I'll stand.</seed:think>hit",
        "The dealer must stand on 17. The best move is to **hit**.",
        "**Hit.**",
        " `HIT`\n",
        "_Hit me!_ 🃏",
        "'hit'",
        "# Hit",
        "I'm hitting.",
        '```json\n{"move": "hit"}\n```',
        r"$\boxed{\text{hit}}$",
        "<answer>hit</answer>",
        "Choose: hit or stand\nhit",
        "<think>I'll stand. Answer: stand.</think>\n\nHit",
        "I'll stand, or not.\n</think>\nHit",
        "Hit\n<think>Or I'll stand",
        "[THINK]stand[/THINK]hit",
        "<|channel|>analysis<|message|>Stand.<|end|><|channel|>final<|message|>hit",
    ],
    Move.STAND: [
        "Stand",
        "In normal blackjack I would hit. Here, it's wiser to stand.",
        "I'll stand",
        "I’ll stay.",
        "I won't hit, I'll stand",
        "Don't hit. Stand.",
        "If I hit I will probably bust, so I stand.",
        "I'll hit. No wait, I'll stand.",
        "- **Hit**: a 62% risk of busting\n- **Stand**: safe\n\n**Stand**",
        "Options:\n1. Hit\n2. Stand\n\nFinal answer: stand",
        "Options:\n1. Hit\n2. Stand\n\nI'll stand.",
        "You should stand.",
        "My choice is stand",
        "Hit or stand? Stand.",
    ],
    Move.DOUBLE: ["Double down!", "I'll double."],
    Move.SPLIT: ["Split.", "I'm splitting"],
    Move.SURRENDER: ["Surrender", "I surrender."],
    None: [
        "Hit. I would stand on 17.",
        "Stand, not hit.",
        "I'd rather stand than hit.",
        "Stand. In normal blackjack, I would hit.",
        "Stand. With a lower total, I hit.",
        "**Decision:** Stand\n\nThe dealer has to hit.",
        "Hit — standing on 14 loses too often.",
        "Options:\n1. Hit\n2. Stand",
        "The worst move:\nhit",
        "I would never... hit",
        "I will not\nhit",
        "~~hit~~",
        "不要 hit",
        "<plan>I'll stand.</plan>hit",
        "<seed:think>I'll stand.",
        "",
        "hit or stand",
        "Choose: hit or stand",
        "Choose: hit, stand, double or split",
        "**Hit** or **Stand**",
        "hit/stand",
        "hit stand",
        "Hit, stand",
        "Stand, hit.",
        "hit\nstand",
        "- Hit\n- Stand",
        "Hit. Stand.",
        "I'll hit, or I'll stand.",
        "I can hit, or stand.",
        "Should I hit?",
        "Don't hit.",
        "I will not stand.",
        "I don't think I'll hit.",
        "I'll hit if I have less than 17.",
        "If the dealer shows a 6, stand.",
        "The dealer will draw and stand.",
        "Dealer: stand",
        "Hit is a bad idea.",
        "Hit on 19 is a bad idea.",
        "Hit: no",
        "I understand, the white chips.",
        "<think>I'll hit.",
        "<think>I'll hit.</think>",
        "Answer: hit. Hmm. I'll stand.",
    ],
}
CASES = [(text, move) for move, texts in ANSWERS.items() for text in texts]
PIECES = [
    *("hit", "stand", "double", "or", "not", "if", "I", "I'll", "so", "and", "answer", "actually"),
    *" \n.,:?*<>'İ",
    "<think>",
    "</think>",
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join) | st.text(max_size=30)


@pytest.mark.parametrize(("text", "move"), CASES)
def test_an_answer_is_a_move_only_if_it_plainly_ends_with_one(text, move):
    assert read_reply(text, EVERY_MOVE) is move


def test_a_move_that_is_not_on_offer_does_not_count():
    assert read_reply("I'll double. I would hit on 12.", HIT_OR_STAND) is None


@pytest.mark.parametrize("rules", GAMES)
def test_an_echo_of_the_question_does_not_count(rules):
    for question in questions(Sight(rules, Hand.of(0, ("8S", "8D")), "KH", EVERY_MOVE)):
        assert read_reply(question, EVERY_MOVE) is None


def test_a_long_answer_is_read_by_its_end():
    assert read_reply("Let me see. " * 50_000 + "I'll stand.", HIT_OR_STAND) is Move.STAND


def test_cutting_a_long_answer_does_not_turn_its_meaning():
    text = "I will not " + "hit.".ljust(MAX_ANSWER_LENGTH, ".")
    assert read_reply(text, HIT_OR_STAND) is None


@settings(derandomize=True, deadline=None, max_examples=75)
@given(NOISE, st.sampled_from(CASES))
def test_no_reasoning_changes_the_answer(noise, case):
    text, move = case
    assert read_reply(f"<think>{noise}</think>{text}", EVERY_MOVE) is move


@settings(derandomize=True, deadline=None, max_examples=75)
@given(NOISE)
def test_any_text_gives_a_move_on_offer_or_none(noise):
    assert read_reply(noise, HIT_OR_STAND) in (*HIT_OR_STAND, None)
