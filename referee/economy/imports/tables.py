"""What every format is turned into, and the limits that hold for all of them."""

from collections.abc import Iterable
from enum import Enum
from itertools import islice
from typing import NamedTuple

MAX_BYTES = 32 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 15
"""How many columns of a sheet are kept, so that a wide one takes no more memory."""

Note = Enum(
    "Note",
    "OTHER_SERVERS MAYBE_SERVER GLOBAL_BANK ONE_PAGE HALVES FRACTIONS DEBTS POINTS ZEROS GUESSED",
)
"""What an admin should know before confirming."""


class Column(NamedTuple):
    """Values by row number. `name` is the heading as it is compared, and empty if there is none."""

    heading: str
    name: str
    cells: dict[int, object]
    depth: int = 0
    position: int = 0


class Table(NamedTuple):
    """A sheet, or the JSON objects of one shape."""

    name: str
    rows: list[int]
    columns: list[Column]
    overfull: dict[int, tuple[str, list[int]]]
    """Rows with more cells than headings: their text, and the positions that may be cut short."""
    is_sheet: bool


def excerpt(value: object) -> str:
    """Make a value from a file fit a message: short, and on one line."""
    text = "" if value is None else str(value).strip()
    shown = text if len(text) <= 40 else text[:39] + "…"
    return "".join(each if each.isprintable() else " " for each in shown)


def excerpts(values: Iterable[object]) -> list[str]:
    first = [excerpt(value) for value in islice(values, 9)]
    return first if len(first) < 9 else [*first[:8], "…"]
