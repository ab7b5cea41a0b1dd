"""The move in a language model's answer.

Nothing is guessed. The last sentence has to choose one move in so many words, and asking again is
cheap, so a wording that is not listed here is no move.
"""

import re
from typing import NamedTuple

from engine.cards import Move

MAX_ANSWER_LENGTH = 8_000
"""Of a longer answer only the end is read, which keeps reading it quick."""

_MOVES = {
    **{move.value: move for move in Move},
    **dict.fromkeys(("hitting", "hit me", "take another card"), Move.HIT),
    **dict.fromkeys(("standing", "stay"), Move.STAND),
    **dict.fromkeys(("doubling", "double down"), Move.DOUBLE),
    "splitting": Move.SPLIT,
    "surrendering": Move.SURRENDER,
}
_TAG = r"[\w:|]{0,20}(?:think|thought|reason|scratchpad)[\w|]{0,20}[>\]▷]"
_REASONING_STARTS = re.compile(rf"[<\[◁]{_TAG}|<\|channel\|>analysis")
_REASONING_ENDS = re.compile(rf"[<\[◁]/{_TAG}|<\|channel\|>final<\|message\|>")
_MARKUP = re.compile(
    r"</?(?:answer|move|b|strong)>|```\w*\n|\\(?:boxed|text\w*)"
    r"|(?<!\w)'|'(?!\w)|_|[^\w\n.,:;!?'/|~-]"
)
_LIST_MARK = re.compile(r"^ *(?:\d+[.)]|[*•+]) ", re.MULTILINE)
# Dots in a row trail off, as in "I would never... hit", and end nothing.
_SENTENCE_END = re.compile(r"(?<!\.)\.(?!\.)|!|(?<!not)(?<!n't)\n|(?<=\?)")
_CHOICE = re.compile(
    r"(?:.*\b(?:so|therefore),? |(?:i won't|i will not|don't) \w+, |(?:ok|okay|here),? )?"
    r"(?P<final>(?:actually|no wait|wait),? "
    r"|(?:my |the )?(?:final |best )?(?:answer|decision|choice|move|action)(?: ?: ?| is (?:to )?))?"
    r"(?:(?:i|i'll|i will|i'm|i am|i should|you should|let's) (?:choose |choose to |going to )?"
    r"|it(?:'s| is) (?:best|better|wiser|safer) to )?"
    rf"(?P<move>{'|'.join(_MOVES)})"
)


class Reply(NamedTuple):
    """What a model said to one question."""

    text: str
    whole: bool = True
    """False if the server cut it off."""
    tokens: int = 0

    def move(self, moves: tuple[Move, ...]) -> Move | None:
        return read_reply(self.text, moves) if self.whole else None


def read_reply(text: str, moves: tuple[Move, ...]) -> Move | None:
    """Return the move that the text plainly is or ends with, if that is one of `moves`."""
    choices = [_CHOICE.fullmatch(sentence) for sentence in _sentences(text)]
    if not choices or not (last := choices[-1]):
        return None
    move = _MOVES[last["move"]]
    contradicted = any(_MOVES[choice["move"]] is not move for choice in choices if choice)
    return move if move in moves and (last["final"] or not contradicted) else None


def _sentences(text: str) -> list[str]:
    """Return the answer's sentences in lower case, without its reasoning or markup."""
    # Some servers put the opening tag in the prompt, and a model may never write the closing one.
    answer = _REASONING_STARTS.split(_REASONING_ENDS.split(text.lower())[-1])[0].strip()
    plain = _LIST_MARK.sub("- ", answer[-MAX_ANSWER_LENGTH:].replace("’", "'"))
    # What follows a colon belongs to it, even on another line: "Don't:\nhit".
    plain = re.sub(r":\s+", ": ", _MARKUP.sub(" ", plain))
    sentences = [" ".join(part.split()) for part in _SENTENCE_END.split(plain)]
    if len(answer) > MAX_ANSWER_LENGTH:
        del sentences[0]  # The cut may have taken its "not".
    return list(filter(None, sentences))
