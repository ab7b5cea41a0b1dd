"""From a file to its balances, with the rows that are skipped and why; and back to a file."""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from referee.economy.imports import errors, values
from referee.economy.imports.fields import Fields, find_fields
from referee.economy.imports.objects import json_tables, parse_json
from referee.economy.imports.sheets import csv_tables, sheet_tables
from referee.economy.imports.tables import MAX_BYTES, MAX_ROWS, Note, Table, excerpt, excerpts
from referee.runtime.textfile import decode

# Both leave the ledger's 64-bit sums some room.
LARGEST_BALANCE = 10**18
LARGEST_TOTAL = 4 * 10**18
WORKBOOK_SECONDS = 20

# A CSV file may open with a bracket too, as in `[UserId]` or a title such as `[2025] Chips`.
# JSON under a comment or a code fence counts as JSON, so that the error is about that line.
_JSON_START = re.compile(r'\s*(?:(?://|```).*\n)?(?:\{|\[\s*(?:[\[\]{"]|\Z))')
# From twelve digits on, Excel shows a number as 1.23457E+11, and saves what it shows.
_FIRST_ABBREVIATED = 10**11


class BalanceFile(NamedTuple):
    """Chips by user id, the fields that they were read from, and what an admin should know."""

    balances: dict[int, int]
    user_field: str = ""
    amount_fields: Sequence[str] = ()
    skipped: Sequence[errors.BadRow] = ()
    notes: Sequence[tuple[Note, object]] = ()


def read_balances(content: bytes, server_id: int) -> BalanceFile:
    """Read this server's balances from any table or JSON, or raise a `BadImport`."""
    notes: dict[Note, object] = {}
    fields = find_fields(_tables(content, notes), server_id)
    if fields.guessed:
        notes[Note.GUESSED] = None
    if fields.maybe_servers:
        notes[Note.MAYBE_SERVER] = excerpts(column.heading for column in fields.maybe_servers)
    skipped: list[errors.BadRow] = []
    users = _users(fields, _own_rows(fields, server_id, skipped, notes), skipped, notes)
    balances = _balances(fields, users, skipped, notes)
    skipped.sort(key=lambda fault: fault.row)
    if not balances:
        raise skipped[0]
    if sum(balances.values()) > LARGEST_TOTAL:
        raise errors.TooManyChips(LARGEST_TOTAL)
    user, *amounts = excerpts(column.heading for column in fields.users + fields.amounts)
    return BalanceFile(balances, user, amounts, skipped, list(notes.items()))


def _tables(content: bytes, notes: dict[Note, object]) -> Iterable[Table]:
    if len(content) > MAX_BYTES:
        raise errors.FileTooLarge(MAX_BYTES // 2**20)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("workbook.py")),
            str(MAX_BYTES),
        ]
        try:
            ran = subprocess.run(
                command, input=content, capture_output=True, check=True, timeout=WORKBOOK_SECONDS
            )
            sheets = parse_json(ran.stdout.decode())
        except (subprocess.SubprocessError, errors.BadImport):
            raise errors.BadWorkbook from None
        return (table for sheet in sheets.items() for table in sheet_tables(*sheet))
    if content.startswith(b"SQLite format 3") or (text := decode(content)) is None:
        raise errors.NotATable
    if not text or text.isspace():
        raise errors.EmptyFile
    return json_tables(text, notes) if _JSON_START.match(text) else csv_tables(text)


def _own_rows(
    fields: Fields, server_id: int, skipped: list[errors.BadRow], notes: dict[Note, object]
) -> list[int]:
    rows = fields.table.rows
    if fields.server:
        cells, rows, others = fields.server.cells, [], Counter[int]()
        servers = {cell: values.read_id(cell) for cell in {None, *cells.values()}}
        for row in fields.table.rows:
            if (server := servers[cells.get(row)]) == server_id:
                rows.append(row)
            elif isinstance(server, int):
                others[server] += 1
            else:
                skipped.append(errors.NotAServerId(row, excerpt(cells.get(row))))
        if others and not rows:
            raise errors.OtherServersOnly(excerpts(others))
        if others:
            notes[Note.OTHER_SERVERS] = others.total()
    if len(rows) > MAX_ROWS:
        raise errors.TooManyRows(MAX_ROWS)
    return rows


def _users(
    fields: Fields, rows: list[int], skipped: list[errors.BadRow], notes: dict[Note, object]
) -> dict[int, int]:
    """Return user ids by row."""
    cells, overfull = {row: fields.users[0].cells.get(row) for row in rows}, fields.table.overfull
    zeros, rounded = values.ids_ending_in_zeros(cells if fields.table.is_sheet else {})
    if zeros and not rounded:
        notes[Note.ZEROS] = excerpts(sorted(zeros))
    ids = {row: values.read_id(cell) for row, cell in cells.items()}
    times, users = Counter(ids.values()), {}
    for row, user in ids.items():
        if row in overfull and any(each.position in overfull[row][1] for each in fields.amounts):
            skipped.append(errors.ExtraCells(row, overfull[row][0]))
        elif not isinstance(user, int):
            skipped.append(user(row, excerpt(cells[row])))
        elif rounded and row in zeros:
            skipped.append(errors.RoundedId(row, str(user)))
        elif times[user] > 1:
            skipped.append(errors.RepeatedId(row, str(user)))
        else:
            users[row] = user
    return users


def _balances(
    fields: Fields, users: dict[int, int], skipped: list[errors.BadRow], notes: dict[Note, object]
) -> dict[int, int]:
    marks = values.continental_marks(
        cell for each in fields.amounts for cell in each.cells.values()
    )
    balances, changed = {}, Counter[Note]()
    columns = [column.cells for column in fields.amounts]
    for row, user in users.items():
        parts = []
        for cells in columns:
            part = values.read_balance(cell := cells.get(row), marks)
            if not isinstance(part, type):
                parts.append(part)
            elif part is not errors.MissingBalance:
                skipped.append(part(row, excerpt(cell)))
                break
        else:
            if not parts:
                skipped.append(errors.MissingBalance(row, str(user)))
            elif (total := sum(parts)) > LARGEST_BALANCE:
                skipped.append(errors.BalanceTooLarge(row, str(user)))
            else:
                balances[user] = max(int(total), 0)
                if len(parts) < len(columns):
                    changed[Note.HALVES] += 1
                if balances[user] != total:
                    changed[Note.DEBTS if total < 0 else Note.FRACTIONS] += 1
    notes.update(changed)
    if "." in marks:
        notes[Note.POINTS] = None
    return balances


def write_balances(rows: Iterable[tuple[int, int]], for_spreadsheet: bool) -> str:
    """Write pairs of user id and chips as a CSV file that imports again.

    A spreadsheet rounds long numbers but leaves text alone, so `for_spreadsheet` writes an id
    as a mention. Unlike a leading apostrophe or `="…"`, that is still there after a save.
    """
    if for_spreadsheet:
        lines = [
            f"<@{user}>,{n}{' chips' if n >= _FIRST_ABBREVIATED else ''}\n" for user, n in rows
        ]
    else:
        # A leading zero, which no spreadsheet saves, shows that an id only looks rounded.
        balances = dict(rows)
        zeros, rounded = values.ids_ending_in_zeros({user: user for user in balances})
        lines = [f"{'0' if rounded and u in zeros else ''}{u},{n}\n" for u, n in balances.items()]
    return "user_id,chips\n" + "".join(lines)
