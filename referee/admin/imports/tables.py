"""The table that every file format is read into, and the size limits that they share."""

from collections.abc import Iterable
from enum import Enum
from itertools import islice
from typing import NamedTuple

MAX_BYTES = 32 * 2**20
MAX_ROWS = 200_000
MAX_CELLS = 3_000_000
MAX_FIELDS = 5_000

Note = Enum(
    "Note",
    "OTHER_SERVERS MAYBE_SERVER GLOBAL_BANK ONE_PAGE EMPTY_FIELDS FRACTIONS DEBTS ZEROS NAMELESS "
    "POINT_FOR_THOUSANDS WRITE_AHEAD_LOG LISTS",
)
"""What an admin should know before confirming."""

Samples = dict[str, list[str]]
"""A few values of every numeric field, by its label."""


class Column(NamedTuple):
    """Values by row number. `name` is the heading as it is compared, and empty if there is none."""

    heading: str
    name: str
    cells: dict[int, object]
    depth: int = 0
    """How deeply a JSON field is nested. Of two that could be the user id, the shallower wins."""
    position: int = 0
    """Its index in a sheet's row, from 0."""


class ImportTable(NamedTuple):
    """A sheet, a database's table, or the JSON objects of one shape."""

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
