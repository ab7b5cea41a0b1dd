"""Rows and columns, as spreadsheets and database tools save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from math import inf

from referee.admin.imports import errors
from referee.admin.imports.names import MONEY, USERS, fits, name_of
from referee.admin.imports.tables import (
    MAX_CELLS,
    MAX_FIELDS,
    MAX_ROWS,
    Column,
    ImportTable,
    excerpt,
)
from referee.admin.imports.values import looks_like_id

_HEADER_ROWS = 50
_HEADER_CHARACTERS = 50_000
_ROW_CHARACTERS = 2**20
# Blank lines don't count towards MAX_ROWS, so they have their own limit: Excel's row count.
_MOST_LINES = 2**20
_SEP_LINE = re.compile(r'"?sep=([^\r\n" ])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SWALLOWED_ROW = re.compile(r"[0-9]{17}>?\"?[,;\t|]|[,;\t|] ?\"?(?:<@!?)?[0-9]{17}")
_THOUSANDS = re.compile(r"[0-9]{3}(?:\.[0-9]+)?")

Rows = Iterable[Sequence[object]]


def csv_tables(text: str) -> list[ImportTable]:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise errors.TooManyRows(MAX_ROWS)
    delimiters = ",;\t|"
    if found := _SEP_LINE.match(text):  # Excel does not show this line, so it has no row number.
        text, delimiters = text[found.end() :], found[1] + delimiters
    for find, nested, delimiter in product((_by_headings, _by_ids), (False, True), delimiters):
        top = islice(_split(text[:_HEADER_CHARACTERS], delimiter, nested), _HEADER_ROWS + 1)
        if header := find(top):
            return [table_of("", _split(text, delimiter, nested, header[0]), *header)]
    next(_split(text, ",", nested=False), None)  # Raises EndlessRow if the first row is huge.
    return []


def sheet_tables(name: str, rows: list[list[object]]) -> list[ImportTable]:
    top = [list(map(str, cells)) for cells in rows[: _HEADER_ROWS + 1]]
    header = _by_headings(top) or _by_ids(top)
    return [table_of(name, rows, *header)] if header else []


def _split(text: str, delimiter: str, nested: bool, header: float = inf) -> Iterator[list[str]]:
    """Split text into rows of cells.

    `nested` is for a file whose every line is one quoted cell, as a spreadsheet saves it after
    opening it with the wrong delimiter.
    """
    number, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in io.StringIO(text, newline=""):
            if (length := length + len(line)) > _ROW_CHARACTERS:
                raise csv.Error
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            line = delimiter.join(cells)
            runs_on = number > header and ("\n" in line or "\r" in line)
            if runs_on and any(map(_SWALLOWED_ROW.search, cells)):
                raise csv.Error
            yield line.split(delimiter) if nested else cells
            number, length = number + 1, 0
    except csv.Error:  # Raised above, or by the reader for an enormous cell.
        raise errors.EndlessRow(number, "") from None


def _by_headings(top: Iterable[list[str]]) -> tuple[int, list[str]] | None:
    """Return the number and the cells of the row that names a user and an amount."""
    for number, cells in enumerate(top, start=1):
        names = set(map(name_of, cells))
        if all(any(fits(name, role) for name in names) for role in (USERS, MONEY)):
            return number, cells
    return None


def _by_ids(top: Iterable[list[str]]) -> tuple[int, list[str]] | None:
    """Take the last row of words above the first id as the header. Without one, use no names."""
    header: tuple[int, list[str]] | None = None
    for number, cells in enumerate(top, start=1):
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) > 1 and any(map(looks_like_id, filled)):
            return header or (0, [""] * len(cells))
        if len(filled) > 1 and not any(cell.strip()[0].isdigit() for cell in filled):
            header = number, cells
    return None


def table_of(name: str, rows: Rows, header_number: int, headings: list[str]) -> ImportTable:
    if (width := len(headings)) > MAX_FIELDS:
        raise errors.TooManyCells
    columns = [
        Column(heading.strip() or f"#{n + 1}", name_of(heading), {}, position=n)
        for n, heading in enumerate(headings)
    ]
    table = ImportTable(name, [], columns, {}, is_sheet=True)
    for number, cells in islice(enumerate(rows, start=1), header_number, None):
        if not "".join(map(str, cells)).strip():
            continue
        if len(table.rows) == MAX_ROWS:
            raise errors.TooManyRows(MAX_ROWS)
        table.rows.append(number)
        if len(table.rows) * width > MAX_CELLS:
            raise errors.TooManyCells
        for column, cell in zip(columns, cells, strict=False):
            column.cells[number] = cell
        if len(cells) > width:  # An unquoted 1,500 must not read as 1.
            beyond = "".join(map(str, cells[width:])).strip()
            if cut := [
                n for n in range(width) if beyond or _THOUSANDS.fullmatch(str(cells[n + 1]))
            ]:
                table.overfull[number] = excerpt(",".join(map(str, cells))), cut
    return table
