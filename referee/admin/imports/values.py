"""User ids and balances, as bots store them and as spreadsheets leave them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from engine.amounts import LONGEST_TEXT, AmbiguousAmount, read_number
from engine.errors import BadAmount
from referee.admin.imports import errors

# The ways in which people keep an id as text: a mention, Excel's apostrophe, or ="…".
_ID = re.compile(r"""(?:<@!?|'|="|0)?([1-9][0-9]{16,18})[>'"]?""")
_ID_AS_NUMBER = re.compile(
    r"[0-9]{17,19}[.,]0+|[0-9]{1,3}(?:[.,'’\s][0-9]{3}){5,6}(?:[.,]0+)?"
    r"|[1-9](?:[.,][0-9]+)?[eE]\+?1[678]"
)
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+))?[eE]\+?([0-9]{1,3})")
# Groupings that only files use: with decimals (1.500,00), or in lakhs (1,50,000).
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.'’\s])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)[.,]([0-9]+)")
_LAKHS = re.compile(r"([1-9][0-9]?(,)(?:[0-9]{2},)+[0-9]{3})(?:\.([0-9]+))?")
_DEBT = re.compile(r"[-−–](.+)|\((.+)\)")
# Currency signs, emoji with their variation selectors, spaces, and invisible direction marks.
_DECORATION = {"Sc", "So", "Mn", "Zs", "Cf"}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９，．", "0123456789,.")
_POINT_FOR_THOUSANDS = re.compile(r"[0-9]\.[0-9]{3}[.,][0-9]")
_POINT_FOR_DECIMALS = re.compile(r"\.(?![0-9]{3}\b)[0-9]|(?:\b0|[0-9]{4}|,[0-9]{3})\.[0-9]")
_COMMA_FOR_DECIMALS = re.compile(r"(?:\b0|[0-9]{4}|\.[0-9]{3}),[0-9]{3}\b")
_THREE_DECIMALS = re.compile(r"-?[0-9]{1,30}[.,][0-9]{3}")
_NO_THOUSANDS = re.compile(r"-?(?:0|[0-9]{4,})[.,]")
# Matches more than `read_balance` accepts, so that `9000 gold` is reported and not ignored.
_NUMBER = re.compile(
    r"(?:<a?:\w+:\d+>|[A-Z]{3}\s)?\W*"  # A custom emoji, or a currency's code.
    r"(?i:\d[\d.,'’\s]*(?:e[+-]?\d+|[^\W\d]+(?:\s\w+)?)?|inf|infinity)\W*(?:<a?:\w+:\d+>)?"
)

Fault = type[errors.BadRow]


def read_id(value: object) -> int | Fault:
    text = str(value).strip()
    if (found := _ID.fullmatch(text)) and (number := int(found[1])) < 2**63:
        return number
    return errors.RoundedId if _ID_AS_NUMBER.fullmatch(text) else errors.NotAUserId


def looks_like_id(value: object) -> bool:
    return read_id(value) is not errors.NotAUserId


def looks_like_number(value: object) -> bool:
    text = str(value).strip()
    return type(value) is int or (len(text) <= LONGEST_TEXT and bool(_NUMBER.fullmatch(text)))


def ids_ending_in_zeros(cells: Mapping[int, object]) -> tuple[set[int], bool]:
    """Return the rows whose ids look rounded, and whether there are more than chance explains.

    A spreadsheet keeps 15 digits and fills up with zeros, but one real 18-digit id in a thousand
    ends in 000 too, and skipping all of those would cost a large server many balances.
    """
    rows, expected = set(), 0.0
    for row, cell in cells.items():
        if 17 <= len(text := str(cell).strip()) <= 19 and text.isdigit() and text[0] != "0":
            expected += 0.1 ** (len(text) - 15)
            if not text[15:].strip("0"):
                rows.add(row)
    # Ten standard deviations. Fewer than one sound file in a hundred gets that far.
    return rows, len(rows) > expected + 10 * math.sqrt(expected)


def ids_rounded_as_floats(cells: Mapping[int, object]) -> tuple[set[int], bool]:
    """Return the rows whose ids JavaScript has rounded, and whether to skip them.

    It rounds every id that it saves as a number, while a whole id seldom looks like a float.
    """
    ids = {row: cell for row, cell in cells.items() if type(cell) is int and 2**53 < cell < 2**63}
    rounded = all(Decimal(repr(float(id_))) == id_ for id_ in ids.values())
    return set(ids) if rounded else set(), rounded


def continental_marks(cells: Iterable[object]) -> set[str]:
    """Find the marks that a column uses as German does: `2.500.000`, or `2500,000`."""
    text = "\n".join(cell for cell in cells if isinstance(cell, str) and not cell.isdigit())
    points = _POINT_FOR_THOUSANDS.search(text) and not _POINT_FOR_DECIMALS.search(text)
    return {mark for mark, used in ((".", points), (",", _COMMA_FOR_DECIMALS.search(text))) if used}


def convert_fixed_decimals(columns: list[dict[int, object]]) -> None:
    """Convert columns that always have three decimals into numbers, in place.

    `1.500` alone is ambiguous, so it takes a value such as `0.000` to prove the mark is decimal.
    """
    fixed = [
        (cells, {row: str(cell) for row, cell in cells.items() if looks_like_number(cell)})
        for cells in columns
        if all(_THREE_DECIMALS.fullmatch(str(c)) for c in filter(looks_like_number, cells.values()))
    ]
    texts = [text for _, numbers in fixed for text in numbers.values()]
    if len({text[-4] for text in texts}) == 1 and any(map(_NO_THOUSANDS.match, texts)):
        for cells, numbers in fixed:
            cells |= {row: Fraction(text.replace(",", ".")) for row, text in numbers.items()}


def read_balance(value: object, continental: Iterable[str] = ()) -> int | Fraction | Fault:
    if isinstance(value, Fraction):
        return value
    # A stored number's point is never a thousands separator, as it might be in text.
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return int(value) if value % 1 == 0 else Fraction(str(value))
    text = "" if value is None else str(value).strip()
    if not 0 < len(text) <= LONGEST_TEXT:
        return errors.NotABalance if text else errors.MissingBalance
    if text.isascii() and text.isdigit():
        return int(text)
    text, sign = _undecorated(text), 1
    if found := _DEBT.fullmatch(text):
        text, sign = _undecorated(found[1] or found[2]), -1
    if found := _SCIENTIFIC.fullmatch(text):
        if len(found[2] or "") < int(found[3]):
            return errors.RoundedBalance
        return sign * Fraction(text.replace(",", "."))
    if found := _GROUPED.fullmatch(text) or _LAKHS.fullmatch(text):
        whole, decimals = found[1].replace(found[2], ""), (found[3] or "").rstrip("0")
        return sign * (Fraction(f"{whole}.{decimals}") if decimals else int(whole))
    try:
        return sign * read_number(text, "de" if any(m in text for m in continental) else "en")
    except BadAmount as why:
        return errors.AmbiguousBalance if isinstance(why, AmbiguousAmount) else errors.NotABalance


def _undecorated(text: str) -> str:
    if text.isascii():
        return text.removeprefix("'").strip("$ ")
    decoration = "".join(each for each in text if unicodedata.category(each) in _DECORATION)
    return text.removeprefix("'").strip(decoration).translate(_FULL_WIDTH)
