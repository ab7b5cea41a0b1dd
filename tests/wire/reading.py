"""What can be read off a message without depending on its sentences."""

import re
from typing import NamedTuple

from engine.cards import Move

CARD = re.compile(r"(10|[2-9AJQK])([♠♥♦♣])|<:([2-9TAJQK])([SHDC]):\d+>")
MOVES = {move.value for move in Move}
TABLE_MOVES = {f"table_{move}" for move in MOVES}
READER = "You"  # What a private screen calls the one who reads it.

_SUITS = str.maketrans("♠♥♦♣", "SHDC")
_FOOTER = re.compile(r"(?m)^-# .*(?:Match|Table|Tournament) (\d+)\u200b?$")
_HAND_ROW = re.compile(r"(?m)^((?:`|<:).*?) · ((\w*).*)$")
_LAST_MATCH = re.compile(r"(?m)^-# Last match: .*$")
_VERDICT = re.compile(r"(?m)^\*\*(?:.*\.\*\*$|The table has closed\.)")  # A ping may come first.
_PODIUM = re.compile(r"(?m)^🥇 ")


class Decision(NamedTuple):
    match: int
    seat: int
    step: int


class Row(NamedTuple):
    """A seat at a table."""

    name: str  # As far as it is plain letters and digits.
    cards: list  # Of all its hands.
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


def cards_by_match(text):
    """Return the cards of a contest's text: the present match's, and those of the one before."""
    return cards_in(_LAST_MATCH.sub("", text)), cards_in("".join(_LAST_MATCH.findall(text)))


def is_result(text):
    """Say whether a public text is a result, whole or brief: a verdict and cards, or a podium."""
    return bool((_VERDICT.search(text) and cards_in(text)) or _PODIUM.search(text))


def countdown_of(message):
    """Return the moment that a message counts down to, by Discord's clock."""
    found = re.search(r"<t:(\d+):R>", message.text)
    return int(found[1]) if found else None


def is_last_call(text):
    return "last call" in text.lower()


def rows_to_move(text):
    """Return the seats that a table waits for. One with no clock of its own has the table's."""
    hands, for_all = _HAND_ROW.findall(text), is_last_call(_HAND_ROW.sub("", text))
    return [
        Row(
            name,
            cards_in("".join(cards for cards, _, holder in hands if holder == name)),
            is_last_call(line) if "⏱" in line else for_all,
        )
        for _, line, name in hands
        if "**to move**" in line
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
