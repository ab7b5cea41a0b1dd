"""Which column of a table holds the users, which the server, and which others hold numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from referee.admin.imports import errors
from referee.admin.imports.names import MONEY, SERVERS, USERS, fits, rank
from referee.admin.imports.tables import Column, ImportTable, excerpt
from referee.admin.imports.values import looks_like_id, looks_like_number, read_id

_MOST_ID_COLUMNS = 15


class Accounts(NamedTuple):
    """A table that lists users, with its columns sorted by role.

    `maybe_servers` are columns that might hold a server's id, when no column clearly does.
    """

    table: ImportTable
    users: list[Column]
    """More than one, if they fit equally well."""
    numbers: list[Column]
    maybe_servers: list[Column]
    own_rows: set[int]
    other_servers: Counter[int]
    skipped: list[errors.BadRow]


def find_accounts(table: ImportTable, server_id: int) -> Accounts | None:
    table = _without_server(table, server_id)
    ids = sorted(filter(_holds_ids, table.columns), key=lambda c: not fits(c.name))
    others = [column for column in table.columns if not _holds_ids(column)]
    del ids[_MOST_ID_COLUMNS:]
    ours = [each for each in ids if len(ids) > 1 and str(server_id) in str(each.cells)]
    servers = [each for each in ours + ids if fits(each.name, SERVERS)] + ours
    if not (ids := [each for each in ids if not any(each is server for server in servers)]):
        return None
    best = min(map(_user_rank, ids))
    users = [each for each in ids if _user_rank(each) == best]
    if not users[0].name:  # With no headings, take the column with the most distinct ids.
        users = [max(reversed(users), key=lambda each: len(set(each.cells.values())))]
    spare = [each for each in ids if not _same(each, users[0])]
    server = next(iter(servers + [each for each in spare if not each.name]), None)
    maybe = [] if server else spare + [each for each in others if fits(each.name, SERVERS)]
    numbers = list(filter(_holds_numbers, others))
    return Accounts(table, users, numbers, maybe, *_by_server(table.rows, server, server_id))


def _without_server(table: ImportTable, server_id: int) -> ImportTable:
    """Drop the rows that name the server and no user. They hold its settings, or its own bank."""
    rows, others, server = set(), set(), str(server_id)
    for column in table.columns:
        if (not column.name or fits(column.name, USERS)) and _holds_ids(column):
            own = {row for row, cell in column.cells.items() if server in str(cell)}
            rows |= own
            others |= column.cells.keys() - own
    if not (rows := rows - others):
        return table
    columns = [
        each._replace(cells={row: cell for row, cell in each.cells.items() if row not in rows})
        for each in table.columns
        if each.cells.keys() - rows
    ]
    return table._replace(rows=[row for row in table.rows if row not in rows], columns=columns)


def _by_server(
    rows: Sequence[int], column: Column | None, server_id: int
) -> tuple[set[int], Counter[int], list[errors.BadRow]]:
    cells = column.cells if column else dict.fromkeys(rows)
    servers = {cell: read_id(cell) if column else server_id for cell in {None, *cells.values()}}
    own, others, skipped = set(), Counter[int](), list[errors.BadRow]()
    for row in rows:
        if (server := servers[cells.get(row)]) == server_id:
            own.add(row)
        elif isinstance(server, int):
            others[server] += 1
        else:
            skipped.append(errors.NotAServerId(row, excerpt(cells.get(row))))
    return own, others, skipped


def _user_rank(column: Column) -> tuple[int, int, bool]:
    return rank(column.name, USERS), column.depth, bool(column.name)


def _holds_ids(column: Column) -> bool:
    if fits(column.name, (*USERS, *SERVERS)):
        return any(map(looks_like_id, column.cells.values()))
    sample = list(islice((cell for cell in column.cells.values() if cell not in ("", None)), 200))
    return not fits(column.name, MONEY) and 2 * sum(map(looks_like_id, sample)) >= len(sample) > 0


def _holds_numbers(column: Column) -> bool:
    """Say whether a column holds numbers, or is named like money.

    The name is enough, so that a `bank` full of bad values is reported and not ignored. `currency`
    is the exception, since it may hold the currency's name.
    """
    named = fits(column.name, MONEY) and column.name != "currency"
    return named or any(map(looks_like_number, column.cells.values()))


def _same(one: Column, other: Column) -> bool:
    pairs = ((cell, other.cells.get(row)) for row, cell in one.cells.items())
    return one is other or all(read_id(mine) == read_id(theirs) for mine, theirs in pairs)
