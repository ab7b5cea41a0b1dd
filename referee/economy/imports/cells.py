"""One user id or one balance, from a CSV cell or a JSON value."""

import math
import re
import unicodedata

from engine.amounts import LARGEST_AMOUNT, LONGEST_TEXT, read_count
from engine.errors import BadAmount, Refusal

_USER_ID = re.compile(r"[1-9][0-9]{16,18}")
_ID_CEILING = 2**63
# The ways in which people keep an id as text: a mention, Excel's apostrophe, or ="…".
_ID_AS_TEXT = re.compile(r"""<@!?([0-9]+)>|'([0-9]+)'?|="([0-9]+)\"""")
_ID_AS_NUMBER = re.compile(r"[0-9]{17,19}[.,]0+|[0-9]{1,3}(?:[.,'’\s][0-9]{3}){5,6}(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+))?[eE]\+?([0-9]{1,3})")
# Thousands that `read_count` would not take: before decimals (1.500,00), or in lakhs (1,50,000).
_GROUPED_WITH_DECIMALS = re.compile(
    r"([1-9][0-9]{0,2}([,.'’\s])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)[.,]([0-9]+)"
)
_LAKHS = re.compile(r"([1-9][0-9]?(,)(?:[0-9]{2},)+[0-9]{3})(?:\.([0-9]+))?")
# Currency signs, emoji with their variation selectors, spaces, and invisible direction marks.
_DECORATION = {"Sc", "So", "Mn", "Zs", "Cf"}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９，．", "0123456789,.")


class BadCell(Refusal):
    """A value that cannot be used. Only its row is lost."""


def quoted(value: object) -> str:
    """Show a value from a file in a message: short, on one line, and inert as Markdown."""
    text = str(value)
    if len(text) > LONGEST_TEXT:
        text = text[: LONGEST_TEXT - 1] + "…"
    shown = "".join(each if each.isprintable() else " " for each in text.replace("`", "'"))
    return f"`{shown.strip() or ' '}`"


def read_user_id(value: object) -> int:
    text = "" if value is None else str(value).strip()
    digits = text if text.isdigit() else _unwrapped(text)
    if _USER_ID.fullmatch(digits) and (user_id := int(digits)) < _ID_CEILING:
        return user_id
    if not text:
        raise BadCell("The user id is missing.")
    if _SCIENTIFIC.fullmatch(digits) or _ID_AS_NUMBER.fullmatch(digits):
        raise BadCell(
            f"The id {quoted(text)} was saved as a number, which loses digits. "
            "Copy it again into a column formatted as text."
        )
    raise BadCell(f"{quoted(text)} isn't a Discord user id, which has 17 to 19 digits.")


def read_balance(value: object) -> int:
    # A JSON number's point is never a thousands separator, as it might be in text.
    if isinstance(value, float) and math.isfinite(value):
        if not value.is_integer():
            raise BadCell(f"The balance {quoted(value)} has a fraction. Round it to whole chips.")
        value = int(value)
    text = "" if value is None else str(value).strip()
    if not text:
        raise BadCell("The balance is missing.")
    # Nearly every balance is a few plain digits, and a file may hold very many.
    if text.isascii() and text.isdigit() and len(text) < len(str(LARGEST_AMOUNT)):
        return int(text)
    try:
        return read_count(_without_formatting(text))
    except BadAmount as error:
        why = error if type(error) is BadAmount else error.__doc__
        raise BadCell(f"The balance {quoted(text)} can't be used. {why}") from None


def _unwrapped(text: str) -> str:
    found = _ID_AS_TEXT.fullmatch(text)
    return found[1] or found[2] or found[3] if found else text


def _without_formatting(text: str) -> str:
    """Undo a spreadsheet's number format, which leaves an amount as a person would type it."""
    if len(text) > LONGEST_TEXT:
        return text
    number = text.removeprefix("'").strip("$ ")
    if not number.isascii():
        decoration = "".join(each for each in text if unicodedata.category(each) in _DECORATION)
        number = number.strip(decoration).translate(_FULL_WIDTH)
    if number.casefold() in ("inf", "infinity") or text == "∞":
        raise BadAmount(f"It is infinite. Name an amount up to {LARGEST_AMOUNT:,}.")
    if number.startswith("(") and number.endswith(")"):
        return "-" + number[1:-1]
    if found := _SCIENTIFIC.fullmatch(number):
        first, decimals, exponent = found[1], found[2] or "", int(found[3])
        if len(decimals) < exponent:
            raise BadAmount("Scientific notation hides its last digits. Write it out in full.")
        return f"{first}{decimals[:exponent]}.{decimals[exponent:].rstrip('0') or 0}"
    if found := _GROUPED_WITH_DECIMALS.fullmatch(number) or _LAKHS.fullmatch(number):
        return f"{found[1].replace(found[2], '')}.{found[3] or 0}"
    return number
