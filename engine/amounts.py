"""Parsing the amounts of chips that people type."""

import re
from dataclasses import dataclass
from fractions import Fraction

from engine.errors import BadAmount
from engine.notation import normalize_text
from engine.numerals import separators

LARGEST_AMOUNT = 10**12
LONGEST_TEXT = 40

# No word means two things, so every language's words work for everyone. Accents are left out.
_ALL = {
    *("all", "all in", "all-in", "max"),
    *("todo", "todas", "maximo"),
    *("tudo",),
    *("tout", "tapis", "maximum"),
    *("alles", "alle"),
}
_HALF = {
    *("half",),
    *("mitad", "la mitad"),
    *("metade", "a metade"),
    *("moitie", "la moitie"),
    *("halb", "halfte", "haelfte", "die halfte", "die haelfte"),
}
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(
    r"\+?(?P<number>[0-9.,][0-9.,' ]*?) ?(?P<unit>[kmb%]?)(?: ?(?:chip|ficha|jeton)s?)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL = re.compile(r"[0-9]+|[0-9]*[.,][0-9]+")


@dataclass
class NotAnAmount(BadAmount):
    """Text that isn't an amount, nor a share of a wallet."""

    sentence = (
        "That isn't an amount. Type a whole number, such as `250`, `1,500` or `1.5k`, "
        "or `half`, `25%` or `all`."
    )


@dataclass
class NotACount(BadAmount):
    """Text that isn't an amount, where a share of a wallet is not accepted."""

    sentence = "That isn't an amount. Type a whole number, such as `250`, `1,500` or `1.5k`."


@dataclass
class AmountTooLong(BadAmount):
    """More text than any amount needs."""

    sentence = "That is too long for an amount. Type a whole number, such as `250`."


@dataclass
class AmbiguousAmount(BadAmount):
    """A number whose one mark is ambiguous between thousands and decimals."""

    mark: str
    sentence = (
        "That amount is ambiguous: its `{mark}` could mark thousands or decimals. "
        "Type the digits alone, such as `1500`."
    )


@dataclass
class NegativeAmount(BadAmount):
    """A negative number."""

    sentence = "An amount can't be negative. Type a whole number, such as `250`."


@dataclass
class ZeroAmount(BadAmount):
    """An amount, or a share, that comes to no chips."""

    sentence = "That comes to zero. Name an amount of 1 or more."


@dataclass
class FractionalAmount(BadAmount):
    """An amount with fractions of a chip."""

    sentence = "An amount can't have a fraction. Type a whole number, such as `250`."


@dataclass
class AmountTooLarge(BadAmount):
    """An amount over the limit."""

    limit: int
    sentence = "That is over the limit of {limit}. Name a smaller amount."


@dataclass
class ShareTooLarge(BadAmount):
    """A share of over 100%."""

    sentence = "That is more than your whole balance. Use `100%` or less."


@dataclass
class ShareWithoutWallet(BadAmount):
    """A share, where there is no wallet to take it of."""

    sentence = "This takes no share or percentage. Type a whole number, such as `250`."


def read_amount(text: str, balance: int, most: int, language: str = "en") -> int:
    """Read a positive amount. `half` and `25%` are shares of `balance`, and `all` is `most`.

    >>> [read_amount(text, 1000, 800) for text in ("1,500", "1,5K", "25%", "half", "all")]
    [1500, 1500, 250, 500, 800]
    >>> [read_amount(text, 1000, 800, "de") for text in ("1.500", "Hälfte", "alles")]
    [1500, 500, 800]
    """
    word = _tidy(text)
    if word in _ALL:
        amount = most
    else:
        number, unit = _split(word, language, NotAnAmount)
        if unit == "%" and number > 100:
            raise ShareTooLarge
        amount = int(balance * number / 100) if unit == "%" else _whole(number * _SCALES[unit])
    if amount < 1:
        raise ZeroAmount
    return amount


def read_count(text: str, language: str = "en") -> int:
    """Read an amount that is no share of a wallet, such as a setting. It may be zero."""
    return _whole(read_number(text, language))


def read_number(text: str, language: str = "en") -> Fraction:
    """Read a number of chips of any size, with its fraction."""
    number, unit = _split(_tidy(text), language, NotACount)
    if unit == "%":
        raise ShareWithoutWallet
    return number * _SCALES[unit]


def _tidy(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise AmountTooLong
    return normalize_text(text).replace("’", "'")


def _split(word: str, language: str, unreadable: type[BadAmount]) -> tuple[Fraction, str]:
    if word in _HALF:
        return Fraction(50), "%"
    if word.startswith(("-", "−", "–")):
        raise NegativeAmount
    if found := _AMOUNT.fullmatch(word):
        digits, unit = found["number"], found["unit"]
        grouped, decimal = _GROUPED.fullmatch(digits), _DECIMAL.fullmatch(digits)
        if grouped and decimal and (unit or grouped[1] != separators(language).thousands):
            raise AmbiguousAmount(grouped[1])
        if grouped:
            return Fraction(digits.replace(grouped[1], "")), unit
        if decimal:
            return Fraction(digits.replace(",", ".")), unit
    raise unreadable


def _whole(amount: Fraction) -> int:
    if amount > LARGEST_AMOUNT:
        raise AmountTooLarge(LARGEST_AMOUNT)
    if amount.denominator != 1:
        raise FractionalAmount
    return int(amount)
