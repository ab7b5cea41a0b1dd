"""Translating sentence templates, and formatting their values for the language."""

import gettext
from collections.abc import Iterable
from functools import cache
from math import ceil
from pathlib import Path
from string import Formatter
from time import time
from typing import Any

from engine.errors import Refusal
from engine.numerals import separators

CATALOGUES = Path(__file__).with_name("locales")

_Parts = tuple[tuple[str, str | None, str], ...]


def translatable(template: str) -> str:
    """Mark a template for extraction into the catalogues. `Words.say` translates it later."""
    return template


class Words:
    """Translates and fills templates as plain text. A front end overrides how values are written.

    A placeholder's format names the method that writes it. Without one, a whole number is grouped
    and anything else goes in as it is, so a user's text always needs `:text`.

    >>> Words().say("{name:text} has {balance:chips} of {most}.", name="Ann", balance=1, most=2500)
    'Ann has 1 chip of 2,500.'
    """

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._catalogue = _catalogue(language)
        self._separators = marks = separators(language)
        self._from_english = str.maketrans(",.", marks.thousands + marks.decimal)
        self._parsed: dict[str, _Parts] = {}

    def say(self, template: str, /, **values: object) -> str:
        return self._fill(self._catalogue.gettext(template), values)

    def say_count(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Say the form that suits `count`, which the templates have as `{count}`."""
        return self._fill(self._catalogue.ngettext(one, many, count), values | {"count": count})

    def explain(self, refusal: Refusal) -> str:
        return self.say(refusal.sentence, **vars(refusal))

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self._separators.thousands)

    def decimal(self, number: float, places: int = 1) -> str:
        return f"{number:,.{places}f}".translate(self._from_english)

    def percent(self, share: float, places: int = 1) -> str:
        return f"{self.decimal(100 * share, places)}{self._separators.before_percent}%"

    def signed(self, number: int) -> str:
        return ("+" if number > 0 else "−" if number else "") + self.number(abs(number))

    def id(self, number: int) -> str:
        """Write a number that people type back, such as a match's, with no grouping."""
        return str(number)

    def chips(self, amount: int) -> str:
        return self.say_count("{count} chip", "{count} chips", amount)

    def text(self, text: str) -> str:
        return text

    def list(self, items: Iterable[str]) -> str:
        return ", ".join(map(self.text, items))

    def channels(self, channel_ids: Iterable[int]) -> str:
        return ", ".join(map(str, channel_ids))

    def when(self, moment: float) -> str:
        """Write a moment to come, given in Unix seconds, as "in 3 hours"."""
        minutes = max(ceil((moment - time()) / 60), 1)
        if minutes < 120:
            return self.say_count("in {count} minute", "in {count} minutes", minutes)
        return self.say_count("in {count} hour", "in {count} hours", ceil(minutes / 60))

    def literal(self, text: str) -> str:
        """Write the words of a template itself, in which a front end may link commands."""
        return text

    def _fill(self, template: str, values: dict[str, Any]) -> str:
        parts = self._parsed.get(template)
        if parts is None:
            parts = self._parsed[template] = tuple(
                (self.literal(text), name, writer or "")
                for text, name, writer, _ in Formatter().parse(template)
            )
        said = ""
        for text, name, writer in parts:
            said += text
            if name is not None:
                value = values[name]
                if writer:
                    said += getattr(self, writer)(value)
                else:
                    said += self.number(value) if isinstance(value, int) else value
        return said


def read_catalogue(language: str) -> gettext.NullTranslations:
    """Read a compiled catalogue. English has none, and is the fallback for missing entries."""
    for code in (language, language.partition("_")[0]):
        if (path := CATALOGUES / f"{code}.mo").exists():
            with path.open("rb") as compiled:
                return gettext.GNUTranslations(compiled)
    return gettext.NullTranslations()


_catalogue = cache(read_catalogue)


ENGLISH = Words()
