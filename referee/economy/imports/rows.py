"""From the rows of any format to balances: which are taken, which are skipped, and why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from engine.errors import BadFile
from referee.economy.imports.cells import BadCell, quoted, read_balance, read_user_id

MAX_BYTES = 32 * 2**20
MAX_ROWS = 200_000

_MOST_LISTED = 10
_Entry = TypeVar("_Entry")


class Skipped(NamedTuple):
    """A row that is left out, such as "row 7", with its value and the cause."""

    where: str
    reason: str


class BalanceFile(NamedTuple):
    """What a file holds: chips by user id, the rows left out, and what an admin should know."""

    source: str
    balances: dict[int, int]
    skipped: list[Skipped]
    notes: list[str]


class Row(NamedTuple):
    """A row as its format gives it, with what is wrong with it if the format can already tell."""

    where: str
    user: object
    balance: object
    fault: str = ""


def within_limit(rows: Iterable[_Entry]) -> list[_Entry]:
    table = list(islice(rows, MAX_ROWS + 1))
    if len(table) > MAX_ROWS:
        raise BadFile(f"The file has over {MAX_ROWS:,} rows. Import it in smaller parts.")
    return table


def collect(source: str, table: list[Row], notes: list[str]) -> BalanceFile:
    """Take the rows that can be used and name the others. A file with none is refused."""
    user_ids, faults = _read_user_ids(table)
    faults |= _repeated_ids(user_ids)
    balances, skipped = {}, []
    for index, row in enumerate(table):
        if fault := row.fault or faults.get(index):
            skipped.append(Skipped(row.where, fault))
            continue
        try:
            balances[user_ids[index]] = read_balance(row.balance)
        except BadCell as error:
            skipped.append(Skipped(row.where, str(error)))
    if not table:
        raise BadFile(f"This {source} file lists no balances. Check that it is the right one.")
    if not balances:
        where, reason = skipped[0]
        raise BadFile(f"No row of this {source} file can be used. The first is {where}: {reason}")
    return BalanceFile(source, balances, skipped, notes)


def listed(names: Sequence[str]) -> str:
    """Name the first few of what may be very many."""
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _read_user_ids(table: list[Row]) -> tuple[dict[int, int], dict[int, str]]:
    """Return the ids that can be read and the faults of the others, both by the row's index."""
    user_ids, faults = {}, {}
    for index, row in enumerate(table):
        try:
            user_ids[index] = read_user_id(row.user)
        except BadCell as error:
            faults[index] = str(error)
    return user_ids, faults


def _repeated_ids(user_ids: dict[int, int]) -> dict[int, str]:
    times = Counter(user_ids.values())
    return {
        index: f"The id {quoted(user_id)} is listed {times[user_id]:,} times. Keep one row for it."
        for index, user_id in user_ids.items()
        if times[user_id] > 1
    }
