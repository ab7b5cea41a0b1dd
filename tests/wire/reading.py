"""What can be read off a message without depending on its sentences."""

import re
from typing import NamedTuple

from engine.cards import Move

CARD = re.compile(r"(10|[2-9AJQK])([♠♥♦♣])|<:([2-9TAJQK])([SHDC]):\d+>")
MOVES = {move.value for move in Move}

_SUITS = str.maketrans("♠♥♦♣", "SHDC")
_FOOTER = re.compile(r"(?m)^-# .*Match (\d+).*$")


class Decision(NamedTuple):
    match: int
    seat: int
    step: int


def cards_in(text):
    """Return the cards that are shown, as text or as pictures, in the engine's notation."""
    return ["".join(found).translate(_SUITS).replace("T", "10") for found in CARD.findall(text)]


def contest_of(message):
    found = _FOOTER.search(message.text)
    return int(found[1]) if found else None


def by_contest(text):
    """Yield (contest, its part of the text), since several results may share a message."""
    start = 0
    for footer in _FOOTER.finditer(text):
        yield int(footer[1]), text[start : footer.end()]
        start = footer.end()
    yield None, text[start:]


def is_result(text):
    """Say whether a public text is a match's result: under a heading, or in two short lines."""
    return bool(cards_in(text if text.startswith("### ") else text.rpartition("\n")[2]))


def countdown_of(message):
    """Return the moment that a message counts down to, by Discord's clock."""
    found = re.search(r"<t:(\d+):R>", message.text)
    return int(found[1]) if found else None


def controls(message):
    """Yield (verb, numbers, custom id) for each button that is not a link."""
    for button in message.buttons:
        if button.custom_id:
            verb, *numbers = button.custom_id.split(":")
            yield verb, tuple(map(int, numbers)), button.custom_id


def control(message, wanted):
    """Return the id of the first button with this verb, or None."""
    return next((key for verb, _, key in controls(message) if verb == wanted), None)


def decision_of(message):
    """Return the decision that a message's buttons name, or None."""
    named = (Decision(*numbers) for verb, numbers, _ in controls(message) if verb in MOVES)
    return next(named, None)
