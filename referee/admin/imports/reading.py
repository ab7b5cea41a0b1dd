"""Reading balances from a file, with the rows that are skipped and why."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from referee.admin.imports import errors, values
from referee.admin.imports.choosing import choose, numeric_fields, samples
from referee.admin.imports.fields import Accounts, find_accounts
from referee.admin.imports.formats import read_tables
from referee.admin.imports.tables import MAX_ROWS, Column, Note, Samples, excerpt, excerpts

# Both leave the ledger's 64-bit sums some room.
LARGEST_BALANCE = 10**18
LARGEST_TOTAL = 4 * 10**18

_Part = list[int | Fraction] | errors.BadRow
"""The amounts in one row, or why they can't be used."""


class BalanceFile(NamedTuple):
    """Chips by user id, the fields that they were read from, and what an admin should know."""

    balances: dict[int, int]
    user_field: str = ""
    amount_fields: Sequence[str] = ()
    skipped: Sequence[errors.BadRow] = ()
    notes: Sequence[tuple[Note, object]] = ()
    samples: Samples = {}  # noqa: RUF012 - it is never changed.


def read_balances(content: bytes, server_id: int, chosen: Sequence[str] = ()) -> BalanceFile:
    """Add up the `chosen` fields, or the obvious ones, for this server. Or raise a `BadImport`."""
    notes: dict[Note, object] = {}
    tables = _own_tables([find_accounts(t, server_id) for t in read_tables(content, notes)])
    fields = numeric_fields(tables)
    labels, shown = choose(fields, chosen), samples(fields)
    if not chosen and not fields[labels[0]].column.name:
        notes[Note.NAMELESS] = None
    skipped: list[errors.BadRow] = []
    parts: dict[int, list[tuple[int, _Part]]] = defaultdict(list)
    for accounts in tables:
        if columns := [fields[k].column for k in labels if fields[k].accounts is accounts]:
            for user, row, part in _parts(accounts, columns, skipped, notes):
                parts[user].append((row, part))
    balances = _add_up(parts, len(labels), skipped, notes)
    skipped.sort(key=lambda fault: fault.row)
    if not balances:
        raise skipped[0]
    if sum(balances.values()) > LARGEST_TOTAL:
        raise errors.TooManyChips(LARGEST_TOTAL)
    user_field = excerpt(fields[labels[0]].accounts.users[0].heading)
    return BalanceFile(balances, user_field, labels, skipped, list(notes.items()), shown)


def _own_tables(found: list[Accounts | None]) -> list[Accounts]:
    """Keep the tables that have numbers for this server's users."""
    if not (tables := [each for each in found if each]):
        raise errors.NoUserIds
    if not (with_numbers := [each for each in tables if each.numbers]):
        raise errors.NoAmounts(excerpts(column.heading for column in tables[0].table.columns))
    if own := [each for each in with_numbers if each.own_rows]:
        return own
    others = with_numbers[0].other_servers
    raise errors.OtherServersOnly(excerpts(others)) if others else with_numbers[0].skipped[0]


def _parts(
    accounts: Accounts,
    columns: list[Column],
    skipped: list[errors.BadRow],
    notes: dict[Note, object],
) -> Iterator[tuple[int, int, _Part]]:
    """Yield the user, the number and the amounts of each of this server's rows."""
    table, (users, *other_user_columns), _, maybe_servers, rows, other_servers, unplaced = accounts
    if other_user_columns:
        raise errors.SeveralUsers(excerpts(column.heading for column in accounts.users))
    if len(rows) > MAX_ROWS:
        raise errors.TooManyRows(MAX_ROWS)
    skipped += unplaced
    cells = {row: users.cells.get(row) for row in sorted(rows)}
    find_rounded = values.ids_ending_in_zeros if table.is_sheet else values.ids_rounded_as_floats
    zeros, rounded = find_rounded(cells)
    marks = values.continental_marks(cell for each in columns for cell in each.cells.values())
    values.convert_fixed_decimals([column.cells for column in columns])
    found = {
        Note.MAYBE_SERVER: excerpts(column.heading for column in maybe_servers),
        Note.OTHER_SERVERS: other_servers.total(),
        Note.ZEROS: not rounded and excerpts(sorted(zeros)),
        Note.POINT_FOR_THOUSANDS: "." in marks,
    }
    notes.update({note: value for note, value in found.items() if value})
    ids = {row: values.read_id(cell) for row, cell in cells.items()}
    times = Counter(ids.values())
    for row, user in ids.items():
        text, cut = table.overfull.get(row, ("", []))
        if not isinstance(user, int):
            skipped.append(user(row, excerpt(cells[row])))
        elif cut and any(column.position in cut for column in columns):
            yield user, row, errors.ExtraCells(row, text)
        elif rounded and row in zeros:
            yield user, row, errors.RoundedId(row, str(user))
        elif times[user] > 1:
            yield user, row, errors.RepeatedId(row, str(user))
        else:
            yield user, row, _amounts(columns, row, marks)


def _amounts(columns: list[Column], row: int, marks: set[str]) -> _Part:
    amounts = []
    for column in columns:
        amount = values.read_balance(cell := column.cells.get(row), marks)
        if not isinstance(amount, type):
            amounts.append(amount)
        elif amount is not errors.MissingBalance:
            return amount(row, excerpt(cell))
    return amounts


def _add_up(
    parts: dict[int, list[tuple[int, _Part]]],
    expected: int,
    skipped: list[errors.BadRow],
    notes: dict[Note, object],
) -> dict[int, int]:
    """Return the balances. A user with any bad row is skipped, as a partial sum would be wrong."""
    balances, changed = {}, Counter[Note]()
    for user, own in parts.items():
        amounts = [amount for _, part in own if isinstance(part, list) for amount in part]
        if faults := [part for _, part in own if isinstance(part, errors.BadRow)]:
            skipped += faults
        elif not amounts:
            skipped.append(errors.MissingBalance(own[0][0], str(user)))
        elif (total := sum(amounts)) > LARGEST_BALANCE:
            skipped.append(errors.BalanceTooLarge(own[0][0], str(user)))
        else:
            # A formula's 115 can be saved as 114.99999999999999.
            if total > 0 and math.isclose(total, round(total), rel_tol=1e-15, abs_tol=1e-9):
                total = round(total)
            balances[user] = max(int(total), 0)
            if len(amounts) < expected:
                changed[Note.EMPTY_FIELDS] += 1
            if balances[user] != total:
                changed[Note.DEBTS if total < 0 else Note.FRACTIONS] += 1
    notes.update(changed)
    return balances
