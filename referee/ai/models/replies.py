"""The move in a language model's answer, read as a person would read it.

Naming a move is not making it: "the dealer must hit" and "if I hit" decide nothing. So only
wordings that state a decision count, and the firmest of them have to agree.
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from engine.cards import Move

MAX_ANSWER_LENGTH = 8_000
"""Of a longer answer only the end is read, which keeps reading it quick."""


class _Firmness(IntEnum):
    LISTED = 1  # "Hit: you may bust"
    ADVISED = 2  # "I would hit on 16"
    DECLARED = 3  # "Hit." or "I'll hit"
    FINAL = 4  # "Answer: hit" or "Actually, I'll hit"


_MOVES = {
    **dict.fromkeys(("hit", "hitting", "take a card", "take another card"), Move.HIT),
    **dict.fromkeys(("stand", "standing", "stay", "staying", "stick"), Move.STAND),
    **dict.fromkeys(("double", "doubling"), Move.DOUBLE),
    **dict.fromkeys(("split", "splitting"), Move.SPLIT),
}
_MOVE = rf"\b(?:{'|'.join(_MOVES)})\b"

_REASONING_TAG = re.compile(
    r"[<\[◁](?P<closing>/?)(?:think|thinking|thoughts?|reasoning|scratchpad)[>\]▷]"
    r"|<\|channel\|>(?:analysis|(?P<final>final))<\|message\|>",
    re.IGNORECASE,
)
_DECORATION = re.compile(r"</?\w{1,20}>|<\|\w{1,20}\|>|\\[a-z]{1,20}|[^\w\n.,:;!?'/|()—–-]|_")
_QUOTE = re.compile(r"(?<!\w)'|'(?!\w)")
_BULLET = re.compile(r"^ {0,8}(?:\d[.)]|[*•]) ", re.MULTILINE)
_OR = r",? ?(?:or|and|vs\.?|/|\|) ?(?:to |(?<=or )i(?:'ll| will| can| could)? )?"
_NO_CHOICE = re.compile(
    rf"(?:{_MOVE}, ){{0,2}}{_MOVE}(?:{_OR}{_MOVE}){{1,3}}"  # "hit or stand"
    rf"|(?<!\w ){_MOVE}(?:, {_MOVE}){{1,3}}"  # "hit, stand", but not "don't hit, stand"
    rf"|\b(?:dealer|opponent)(?:'s \w+)?: ?{_MOVE}"  # "Dealer: stand"
    rf"|{_MOVE} ?[:—–-] ?(?:no|false)\b(?! \w)"  # "Hit: no"
)
_SENTENCE_END = re.compile(r"(?<=[.!?;\n])|\b(?=(?:so|but|therefore)\b)")
_CLAUSE_END = re.compile(r"[,:()—–]| - |\b(?=(?:because|since|and i)\b)")
_CONDITION = re.compile(r"\b(?:if|unless|when|whether|otherwise|either|or should)\b|^ ?or\b")
_DOUBT = re.compile(r"n't\b|\b(?:not|never|cannot|dont|doubt|maybe|perhaps|normally|usually)\b")
_CONCLUSION = re.compile(
    r"\b(?:actually|wait|on second thoughts?|final (?:answer|decision|choice|move))\b"
    rf"|^ ?(?:my )?(?:answer|decision|choice|move|action) ?: ?{_MOVE}"
)

# What may stand before a move, and after it, in a clause that decides.
_FILLER = r"(?:(?:so|but|and|then|therefore|ok|okay|yes|just|please|now|definitely|\d+|-) )*"
_INTENT = (
    r"(?:(?:will|shall|am|just|now|definitely|have|need|want|like|going|gonna|to|choose|chose"
    r"|decided?|pick|say|go|with|for|take|a|be|(?:\w+ ){1,3}and) )*"
)
_ALONE = re.compile(_FILLER)
_DECLARING = re.compile(rf"\b(?:i|i'll|i'm|i've|we|we'll|let's|let me|i'd like) {_INTENT}$")
_ADVISING = re.compile(
    r"\b(?:(?:i|we|you) (?:would|should|must|recommend|suggest|prefer)|i'd|says|better|best|safer"
    r"|time|(?:answer|decision|choice|move|action|play|option)(?: here)? (?:is|would be))"
    rf" (?:rather )?{_INTENT}$"
)
_ENDING = re.compile(r"(?: (?:me|it|is|down|pat|again|here|now|please|then|instead))*")
_DETAIL = re.compile(
    r"(?: (?:me|down|pat|again|here|now))? (?:on|at|with|against|and|as|to|for|than|rather|instead"
    r"|this|the|these|my|one|once|\d+)\b"
)
_COMMENT = re.compile(r"\b(?:is|would|could|can|may|might|has|means|gives|risks|loses|seems)\b")
_PRAISE = re.compile(
    r"(?: \w+){0,3} is (?:the |my )?(?:best|better|right|correct|optimal|safe[rs]t?|choice|move)\b"
)


def read_reply(text: str, moves: tuple[Move, ...]) -> Move | None:
    """Return the move that the text decides on, or None if that is unclear or not in `moves`."""
    decisions = [found for sentence in _sentences(text) for found in _decisions(sentence)]
    if not decisions:
        return None
    firmest = max(firmness for firmness, _ in decisions)
    if firmest is _Firmness.FINAL:
        # A conclusion overrules what came before it, but not a decision that follows.
        last = max(index for index, (firmness, _) in enumerate(decisions) if firmness is firmest)
        decisions, firmest = decisions[last:], _Firmness.DECLARED
    chosen, *others = {move for firmness, move in decisions if firmness >= firmest}
    return chosen if chosen in moves and not others else None


def _without_reasoning(text: str) -> str:
    kept: list[str] = []
    start: int | None = 0
    for tag in _REASONING_TAG.finditer(text):
        if tag["closing"] or tag["final"]:
            if start is not None:
                # Some servers put the opening tag in the prompt, so all before was reasoning.
                kept.clear()
            start = tag.end()
        elif start is not None:
            kept.append(text[start : tag.start()])
            start = None
    return "\n".join(kept if start is None else [*kept, text[start:]])


def _sentences(text: str) -> list[str]:
    """Return the answer's statements in lower case, without markup or echoes of the choices."""
    answer = _without_reasoning(text).strip()
    plain = _BULLET.sub("- ", answer[-MAX_ANSWER_LENGTH:].lower().replace("’", "'"))
    plain = re.sub(" +", " ", _QUOTE.sub(" ", _DECORATION.sub(" ", plain)))
    plain = re.sub(r" (?=[,:])", "", plain)
    sentences = _SENTENCE_END.split(_NO_CHOICE.sub(" choices ", plain))
    if len(answer) > MAX_ANSWER_LENGTH:
        del sentences[0]  # The cut may have taken its "not".
    return [sentence.strip(" .!;\n") for sentence in sentences if not sentence.endswith("?")]


def _decisions(sentence: str) -> Iterator[tuple[_Firmness, Move]]:
    concludes = _CONCLUSION.search(sentence)
    clauses = [clause.strip() for clause in _CLAUSE_END.split(sentence) if clause.strip()]
    for clause in clauses:
        if _CONDITION.search(clause):
            return
        if mention := re.search(_MOVE, clause):
            before, after = clause[: mention.start()], clause[mention.end() :]
            if firmness := _firmness(before, after, ends_sentence=clause is clauses[-1]):
                final = concludes and firmness is _Firmness.DECLARED
                yield _Firmness.FINAL if final else firmness, _MOVES[mention[0]]


def _firmness(before: str, after: str, ends_sentence: bool) -> _Firmness | None:
    """Judge a move by the rest of its clause. None means that it is only mentioned."""
    if _DOUBT.search(before):
        return None
    alone = _ALONE.fullmatch(before)
    if alone and _PRAISE.match(after):
        return _Firmness.ADVISED
    ends = _ENDING.fullmatch(after)
    if not ends and not _DETAIL.match(after):
        return None
    if alone and not ends:
        return None if _COMMENT.search(after) else _Firmness.LISTED
    if alone:
        by_itself = ends_sentence and not before.startswith("-")
        return _Firmness.DECLARED if by_itself else _Firmness.LISTED
    # No wording that decides is longer, and a search from every word would not be linear.
    lead = " ".join(before.split()[-10:]) + " "
    if _DECLARING.search(lead):
        return _Firmness.DECLARED
    return _Firmness.ADVISED if _ADVISING.search(lead) else None
