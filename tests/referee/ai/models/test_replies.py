import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Hand, Move
from engine.games import GAMES
from engine.games.base import HIT_OR_STAND, Sight
from referee.ai.models.question import questions
from referee.ai.models.replies import MAX_ANSWER_LENGTH, Reply, Unusable

EVERY_MOVE = tuple(Move)
ANSWERS = {
    Move.HIT: [
        "hit",
        "**Hit.**",
        " `HIT`\n",
        "_Hit me!_ 🃏",
        "'hit'",
        "# Hit",
        "Hit\r\n\r\nA total of 14 loses too often.",
        "Move: hit",
        "Standing loses more often.\n\n**Move:** Hit",
        "**Final answer**:\n\nhit",
        "Move：hit",
        '```json\n{"move": "hit"}\n```',
        '{"reason": "Standing loses, so I won\'t.", "best_move": "HIT", "confidence": 0.9}',
        "{'action': 'hit'}",
        r"Standing is worse, so $\boxed{\text{hit}}$",
        "Final answer: $\\boxed{hit}$",
        "<answer>hit</answer>",
        "Hit.\nMove: hit\nAnswer: hit me",
        "<think>I'll stand. Answer: stand.</think>\n\nHit",
        "<seed:think>I'll stand.</seed:think>hit<seed:eos>",
        "I'll stand, or not.\n</think>\nHit",
        "Hit\n<think>Or I'll stand",
        "[THINK]stand[/THINK]hit</s>",
        "<|channel|>analysis<|message|>Stand.<|end|><|channel|>final<|message|>hit<|return|>",
        "<|channel>thought\nStand?<channel|>hit<turn|>",
        "<|START_THINKING|>Stand.<|END_THINKING|><|START_RESPONSE|>hit<|END_RESPONSE|>",
        "<|im_start|>assistant\nhit<|im_end|>",
        "<|start_header_id|>assistant<|end_header_id|>\n\nhit<|eot_id|>",
        "<|begin_of_box|>hit<|end_of_box|>",
        "hit<｜end▁of▁sentence｜>",
        "hit<end_of_turn>",
    ],
    Move.STAND: [
        "Stand",
        "Stay.",
        "**Decision:** Stand\n\nThe dealer has to hit.",
        "- **Hit**: a 62% risk of busting\n- **Stand**: safe\n\nMy move: **stand**",
    ],
    Move.DOUBLE: ["Double down!", "Action: double"],
    Move.SPLIT: ["Split."],
    Move.SURRENDER: ["Surrender"],
    Unusable.CUT_OFF: ["<think>I'll hit.", "<seed:think>Move: stand"],
    Unusable.EMPTY: ["", " \n", "<think>I'll hit.</think>", "<|im_end|>"],
    Unusable.PROSE: [
        "I'll stand",
        "Stand. Actually, I should hit.",
        "Hit. Standing is better, though.",
        "If I hit I will probably bust, so I stand.",
        "Hit or stand? Stand.",
        "Hit?",
        "Hit!?",
        "Hit... is a mistake",
        "Move: hit?",
        "Move: hit or stand",
        "Move: not hit",
        "Move: hit\nStand.",
        "Move: hit\nFinal answer: stand",
        "Move: hit. No wait, my final answer: stand, of course",
        "Move: hit\n\\boxed{stand}",
        '{"move": "hit", "action": "stand"}',
        '{"worst_move": "hit"}',
        '{"hit": false}',
        "Wrong answer: hit",
        "Hit. I would stand on 17.",
        "Stand, not hit.",
        "I'd rather stand than hit.",
        "Stand. In normal blackjack, I would hit.",
        "Stand. With a lower total, I hit.",
        "Hit — standing on 14 loses too often.",
        "Options:\n1. Hit\n2. Stand",
        "The worst move:\nhit",
        "I would never... hit",
        "I will not\nhit",
        "~~hit~~",
        "不要 hit",
        "<plan>I'll stand.</plan>hit",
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
def test_an_answer_is_a_move_only_in_a_known_form(text, move):
    assert Reply(text).read(EVERY_MOVE) is move


def test_a_move_that_is_not_on_offer_does_not_count():
    assert Reply("Move: double").read(HIT_OR_STAND) is Unusable.NOT_ON_OFFER


@pytest.mark.parametrize("rules", GAMES)
def test_an_echo_of_the_question_does_not_count(rules):
    for question in questions(Sight(rules, Hand.of(0, ("8S", "8D")), "KH", EVERY_MOVE)):
        assert Reply(question).read(EVERY_MOVE) is Unusable.PROSE


def test_reasoning_may_be_of_any_length_but_the_answer_may_not():
    long = "Hmm. " * MAX_ANSWER_LENGTH
    assert Reply(f"<think>{long}</think>Move: hit").read(HIT_OR_STAND) is Move.HIT
    assert Reply(f"Move: stand. {long}Move: hit").read(HIT_OR_STAND) is Unusable.PROSE


@settings(derandomize=True, deadline=None, max_examples=75)
@given(NOISE, st.sampled_from(CASES))
def test_no_reasoning_changes_the_answer(noise, case):
    text, move = case
    assert Reply(f"<think>{noise}</think>{text}").read(EVERY_MOVE) is move


@settings(derandomize=True, deadline=None, max_examples=75)
@given(NOISE)
def test_any_text_gives_a_move_on_offer_or_a_cause(noise):
    assert Reply(noise).read(HIT_OR_STAND) in (*HIT_OR_STAND, *Unusable)
