"""CSV as spreadsheets and database tools save it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from engine.errors import BadFile
from referee.economy.imports.cells import quoted
from referee.economy.imports.columns import Columns, find_columns
from referee.economy.imports.rows import BalanceFile, Row, collect, within_limit
from referee.economy.imports.spreadsheet import mark_rounded_ids, settle_separators

_DELIMITERS = ",;\t|"
_HEADER_ROWS = 50
_HEADER_CHARACTERS = 50_000
# Blank rows count for nothing, but no sheet has more rows than this.
_MOST_LINES = 2**20
_SEP_LINE = re.compile(r'"?sep=(?P<delimiter>[^\r\n" ])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SWALLOWED_ROW = re.compile(r"[0-9]{17}>?\"?[,;\t|]|[,;\t|] ?\"?(?:<@!?)?[0-9]{17}")
_THOUSANDS = re.compile(r"[0-9]{3}(?:\.[0-9]+)?")


class _Layout(NamedTuple):
    delimiter: str
    one_column: bool
    header_number: int
    headings: list[str]
    columns: Columns


def read_csv(text: str) -> BalanceFile:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise BadFile(f"The file has over {_MOST_LINES:,} lines. Import it in smaller parts.")
    delimiters = _DELIMITERS
    # Excel does not show this line, so it has no row number.
    if found := _SEP_LINE.match(text):
        text, delimiters = text[found.end() :], found["delimiter"] + delimiters
    layout = _find_layout(text[:_HEADER_CHARACTERS], delimiters)
    table = within_limit(_rows(text, layout))
    notes = mark_rounded_ids(table) + settle_separators(table)
    if len(layout.headings) > len(layout.columns):
        user, balance = (quoted(layout.headings[index]) for index in layout.columns)
        notes.append(f"Ids are from the column {user}, and balances from {balance}.")
    return collect("CSV", table, notes)


def _find_layout(start: str, delimiters: str) -> _Layout:
    """Find the header. The delimiter is whichever one splits a row into known headings."""
    for one_column, delimiter in product((False, True), delimiters):
        records = islice(_records(start, delimiter, one_column), _HEADER_ROWS)
        for number, cells in enumerate(records, start=1):
            if columns := find_columns(cells):
                return _Layout(delimiter, one_column, number, cells, columns)
    first_line = start.strip().partition("\n")[0]
    raise BadFile(
        f"No header names a user id column and an amount column. The file starts with "
        f"{quoted(first_line)}. Head the two columns `user_id` and `chips`."
    )


def _records(text: str, delimiter: str, one_column: bool) -> Iterator[list[str]]:
    """Split the text into cells.

    A spreadsheet that expects another delimiter puts each line in one cell, and may save that
    in quotes. `one_column` reads such a file.
    """
    records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    if one_column:
        return (delimiter.join(cells).split(delimiter) for cells in records)
    return records


def _rows(text: str, layout: _Layout) -> Iterator[Row]:
    user, balance = layout.columns
    width, number = len(layout.headings), 0
    try:
        for number, cells in enumerate(_records(text, layout.delimiter, layout.one_column), 1):
            line = "".join(cells)
            if number <= layout.header_number or not line.strip():
                continue
            if ("\n" in line or "\r" in line) and any(map(_SWALLOWED_ROW.search, cells)):
                raise _open_quote(number)
            cells += [""] * (width - len(cells))
            fault = _surplus(cells, layout) if len(cells) > width else ""
            yield Row(f"row {number}", cells[user], cells[balance], fault)
    except csv.Error:
        # All that the lenient reader refuses is a cell of enormous length.
        raise _open_quote(number + 1) from None


def _surplus(cells: list[str], layout: _Layout) -> str:
    """Say what is wrong with a row wider than the header. An unquoted 1,500 must not read as 1."""
    beyond = "".join(cells[len(layout.headings) :]).strip()
    if not beyond and not _THOUSANDS.fullmatch(cells[layout.columns.balance + 1]):
        return ""
    return (
        f"{quoted(layout.delimiter.join(cells))} has more cells than the header. "
        f"Put quotes around any value that holds a {quoted(layout.delimiter)}."
    )


def _open_quote(number: int) -> BadFile:
    return BadFile(
        f"A cell in row {number} runs on and on, as when a quotation mark is never closed. "
        "Mend that row and try again."
    )
