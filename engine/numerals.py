"""How each language writes a number, after the Unicode CLDR."""

from typing import NamedTuple


class Separators(NamedTuple):
    """The marks in and after a number."""

    thousands: str
    decimal: str
    before_percent: str


SEPARATORS = {
    "en": Separators(",", ".", ""),
    "es": Separators(".", ",", "\N{NO-BREAK SPACE}"),
    # Mexico writes 1,500 and Argentina 1.500, so neither mark can be trusted here.
    "es_419": Separators("\N{NARROW NO-BREAK SPACE}", ".", "\N{NO-BREAK SPACE}"),
    "pt_BR": Separators(".", ",", ""),
    "fr": Separators("\N{NARROW NO-BREAK SPACE}", ",", "\N{NO-BREAK SPACE}"),
    "de": Separators(".", ",", "\N{NO-BREAK SPACE}"),
}


def separators(language: str) -> Separators:
    """Return a language's marks. One that is not listed has those of English, like its words."""
    return SEPARATORS.get(language) or SEPARATORS["en"]
