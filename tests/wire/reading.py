"""What can be read off a message without depending on its sentences."""

import re
from typing import NamedTuple

from engine.cards import Move

CARD = re.compile(r"(10|[2-9AJQK])([♠♥♦♣])|<:([2-9TAJQK])([SHDC]):\d+>")
MOVES = {move.value for move in Move}
TABLE_MOVES = {f"table_{move}" for move in MOVES}

_SUITS = str.maketrans("♠♥♦♣", "SHDC")
_FOOTER = re.compile(r"(?m)^-# .*(?:Match|Table|Tournament) (\d+)$")
_ROW_TO_MOVE = re.compile(r"(?m)^(.*?) · ((\w*).*\*\*to move\*\*.*)$")


class Decision(NamedTuple):
    match: int
    seat: int
    step: int


class Row(NamedTuple):
    """A seat at a table."""

    name: str  # As far as it is plain letters and digits.
    cards: list
    last_call: bool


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
    """Say whether a public text is a match's result, whole or brief: a verdict and cards."""
    return bool(re.match(r"\*\*[^\n]*\.\*\*\n", text) and cards_in(text))


def countdown_of(message):
    """Return the moment that a message counts down to, by Discord's clock."""
    found = re.search(r"<t:(\d+):R>", message.text)
    return int(found[1]) if found else None


def is_last_call(text):
    return "last call" in text.lower()


def rows_to_move(text):
    """Return the seats that a table waits for. Those with no clock of their own share the table's."""
    for_all = is_last_call(_ROW_TO_MOVE.sub("", text))
    return [
        Row(name, cards_in(cards), is_last_call(line) if "⏱" in line else for_all)
        for cards, line, name in _ROW_TO_MOVE.findall(text)
    ]


def mentioned(text):
    return {int(user) for user in re.findall(r"(?<!\\)<@(\d+)>", text)}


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
