"""The move in a language model's answer.

Prose can't be read safely and asking again is cheap, so only two forms are read: a marked move,
as in `Move: hit`, and a first sentence that is nothing but a move.
"""

import re
import unicodedata
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Move

MAX_ANSWER_LENGTH = 32_000
"""A longer answer, reasoning aside, is unusable: reading it would hold up other matches."""

_MOVES = {
    **{move.value: move for move in Move},
    **dict.fromkeys(("hitting", "hit me", "take another card"), Move.HIT),
    **dict.fromkeys(("standing", "stay", "staying"), Move.STAND),
    **dict.fromkeys(("doubling", "double down"), Move.DOUBLE),
    "splitting": Move.SPLIT,
    "surrendering": Move.SURRENDER,
}
_NAMED = re.compile(rf"\b({'|'.join(_MOVES)})s?\b")

_TAG = r"[\w:|]{0,20}(?:think|thought|reason|scratchpad)[\w|]{0,20}[>\]▷]"
_REASONING_STARTS = re.compile(rf"[<\[◁]{_TAG}|<\|channel\|?>(?:analysis|thought)")
_REASONING_ENDS = re.compile(
    rf"[<\[◁](?:/|\|end_){_TAG}|<\|channel\|>final<\|message\|>|<channel\|>"
)
_CONTROL_TOKEN = re.compile(
    r"(?:<\|(?:im_start|start|start_header_id)\|>|<start_of_turn>)(?:assistant|model)?"
    r"|<\|[\w▁]{1,40}\|?>|<\w{1,40}\|>|</?(?:s|bos|eos|pad|end_of_turn|\w{1,20}:eos)>|\[/?inst\]"
)

_LABEL = r"(?:move|answer|action|decision|choice|response)"
_OTHER_MARKS = (
    re.compile(rf"""["'](?P<label>[\w ]{{0,20}}{_LABEL})["']\s*:\s*["'](?P<move>[^"']*)["']"""),
    re.compile(rf"<(?P<label>{_LABEL})>(?P<move>[^<]*)</(?P=label)>"),
    re.compile(r"(?P<label>)\\boxed\s*\{(?P<move>[^}]{0,200})\}"),
)
"""JSON, a tag and a box. Each is rewritten as a line like `move: hit`."""
_MARK = re.compile(rf"\b{_LABEL} ?: ?")
_BEFORE_A_MARK = re.compile(r"(?:(?:so,?|my|your|the|final|best|optimal|recommended) )*")
"""The words allowed before a label. Others might reverse its meaning, as in `worst move: hit`."""

_LIST_MARK = re.compile(r"^ *(?:\d+[.)]|[-*•+]) ", re.MULTILINE)
_MARKUP = re.compile(
    r"</?(?:b|i|em|strong|p)>|```\w*\n|\\(?:text|math)\w*|(?<!\w)'|'(?!\w)|_|[^\w\n.,:;!?'/|~-]"
)
# An ellipsis ends no sentence ("Hit... is a mistake"). A "?" is kept, so "Hit?" is no move.
_SENTENCE_END = re.compile(r"(?<!\.)\.(?![.?])|!(?![!?])|\n|(?<=\?)")


class Unusable(StrEnum):
    """Why an answer is no move. Reports give the values."""

    CUT_OFF = "cut_off"
    EMPTY = "empty"
    NOT_ON_OFFER = "not_on_offer"
    PROSE = "prose"

    @property
    def cause(self) -> str:
        return _EXPLANATIONS[self][0]

    @property
    def is_from_settings(self) -> bool:
        """Whether the host's settings cause it, so that an exam asks again once they are mended."""
        return self in (Unusable.CUT_OFF, Unusable.EMPTY)

    @property
    def remedy(self) -> str:
        return _EXPLANATIONS[self][1]


_EXPLANATIONS = {
    Unusable.CUT_OFF: (
        "the answer was cut off by a token limit",
        "Raise `max_tokens` or `max_completion_tokens` in its `options`, or its server's limit.",
    ),
    Unusable.EMPTY: (
        "the answer was empty, or only reasoning",
        "Check its server's chat template and reasoning parser, and any `stop` in its `options`.",
    ),
    Unusable.NOT_ON_OFFER: (
        "the move was not on offer",
        "Turn its reasoning on in its `options`, or try a stronger model.",
    ),
    Unusable.PROSE: (
        "the answer was neither one word nor marked like `Move: hit`",
        "Turn its reasoning on, so that it thinks apart from its answer, or try another model.",
    ),
}


class Reply(NamedTuple):
    """What a model said to one question."""

    text: str
    whole: bool = True
    """False if the server says that it cut the text off."""
    tokens: int = 0
    seconds: float = 0.0

    def failed_by_settings(self, moves: tuple[Move, ...]) -> bool:
        read = self.read(moves)
        return isinstance(read, Unusable) and read.is_from_settings

    def read(self, moves: tuple[Move, ...]) -> Move | Unusable:
        """Return the answer's move, if it is one of `moves`, or else why there is none."""
        # Some servers put the opening tag in the prompt, so the closing one is looked for first.
        after_reasoning = _REASONING_ENDS.split(self.text.lower())[-1]
        answer, *unfinished = _REASONING_STARTS.split(after_reasoning, maxsplit=1)
        if not self.whole or (unfinished and not answer.strip()):
            return Unusable.CUT_OFF
        if len(answer.strip()) > MAX_ANSWER_LENGTH:
            return Unusable.PROSE
        if not (sentences := _sentences(answer.strip())):
            return Unusable.EMPTY
        if not (move := _marked_move(sentences) or _opening_move(sentences)):
            return Unusable.PROSE
        return move if move in moves else Unusable.NOT_ON_OFFER


def _marked_move(sentences: list[str]) -> Move | None:
    """Return the move on which all marks agree, unless a sentence is just another move."""
    marked = set[Move | None]()
    for sentence in sentences:
        before, *after = _MARK.split(sentence)
        if after and _NAMED.search(" ".join(after)):
            # A mark that is unclear, such as `move: hit or stand`, agrees with nothing.
            is_plain = _BEFORE_A_MARK.fullmatch(before) and not any(after[:-1])
            marked.add(_MOVES.get(after[-1]) if is_plain else None)
    bare = {_MOVES[sentence] for sentence in sentences if sentence in _MOVES}
    return marked.pop() if len(marked) == 1 and bare <= marked else None


def _opening_move(sentences: list[str]) -> Move | None:
    """Return the move that is the whole first sentence, unless another is named."""
    move = _MOVES.get(sentences[0])
    named = {_MOVES[name] for sentence in sentences for name in _NAMED.findall(sentence)}
    return move if named == {move} else None


def _sentences(answer: str) -> list[str]:
    """Split an answer into sentences, without control tokens or markup."""
    plain = _CONTROL_TOKEN.sub("\n", unicodedata.normalize("NFKC", answer).replace("’", "'"))
    for mark in _OTHER_MARKS:
        plain = mark.sub(lambda found: f"\n{found['label'] or 'move'}: {found['move']}\n", plain)
    # What follows a colon belongs to it, even on another line: "Move:\nhit".
    plain = re.sub(r":\s+", ": ", _MARKUP.sub(" ", _LIST_MARK.sub("", plain)))
    sentences = (" ".join(part.split()).rstrip("!") for part in _SENTENCE_END.split(plain))
    return list(filter(None, sentences))
