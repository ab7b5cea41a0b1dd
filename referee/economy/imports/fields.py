"""Finding the user ids, the server and the amounts, by their headings and their values."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from referee.economy.imports import errors
from referee.economy.imports.tables import MAX_COLUMNS, Column, Table, excerpts
from referee.economy.imports.values import looks_like_id, read_balance, read_id

KEY = "*"
"""The name of the column of JSON keys under which the accounts stand."""

_PERSON = "(?:discord)?(?:user|member|player|account)?"
_MONEY = "(?:chip|balance|currency|coin|credit|money|cash|bank|wallet|networth)s?|bal"
# From the surest to the vaguest. The empty name is that of a column with no heading.
USERS = (
    re.escape(KEY),
    "discord(?:user|member)?id",
    "(?:user|member|player|u)id|id(?:user|member|player)|snowflake",
    "(?:account)?id",
    "(?:discord)?(?:user|member|player)|discord|mention",
)
AMOUNTS = (
    f"{_PERSON}(?:current|total)?(?:{_MONEY}){{1,2}}(?:amount|total|count)?|total",
    "amount|points|value",
    "pocket|purse|hand|gold|funds|dollars|saldo|dinero|dinheiro|carteira|argent|solde|geld",
)
SERVERS = ("(?:id|discord)?(?:guild|server|servidor|serveur)s?(?:id)?|gid",)
_BANK = re.compile("bank|banco|banque")
_NO_MONEY = re.compile("xp$|exper|level|lvl|rank|time|date|last|daily|warn|id$|^(?:created|max)")
_FILLER = re.compile(r"(?<=.)\([^()]*\)|[\W_]|(?<=[a-z_ ])in(?=[_ ]?(?:bank|wallet))")
_Item = TypeVar("_Item")


class Fields(NamedTuple):
    """The columns that matter. `maybe_servers` could name a server, but nothing shows it."""

    table: Table
    users: list[Column]
    amounts: list[Column]
    server: Column | None
    maybe_servers: list[Column]
    guessed: bool


def name_of(heading: str) -> str:
    return _FILLER.sub("", heading[:100].casefold())


def rank(name: str, patterns: Sequence[str]) -> int:
    """Return the position of the first pattern that fits, or one past the last."""
    return next((n for n, each in enumerate(patterns) if re.fullmatch(each, name)), len(patterns))


def fits(name: str, patterns: Sequence[str] = (*USERS, *AMOUNTS, *SERVERS)) -> bool:
    return rank(name, patterns) < len(patterns)


def find_fields(tables: Iterable[Table], server_id: int) -> Fields:
    """Pick the table that most plainly holds balances. Refuse where two choices are as good."""
    found = [fields for table in tables if (fields := _candidates(table, server_id)).users]
    if not found:
        raise errors.NoUserIds
    if not (priced := [fields for fields in found if fields.amounts]):
        raise errors.NoAmounts(excerpts(column.heading for column in found[0].table.columns))
    best, *rivals = _least(priced, _doubt)
    if rivals:
        raise errors.SeveralTables(excerpts(each.table.name for each in (best, *rivals)))
    if len(best.users) > 1:
        raise errors.SeveralUsers(excerpts(column.heading for column in best.users))
    return best._replace(amounts=_to_add(best.amounts, best.table))


def _candidates(table: Table, server_id: int) -> Fields:
    ids = sorted(filter(_holds_ids, table.columns), key=lambda c: not fits(c.name))[:MAX_COLUMNS]
    others = [column for column in table.columns if not _holds_ids(column)]
    named = [each for each in others if fits(each.name, AMOUNTS) and not _holds_words(each)]
    amounts = _least(named, lambda each: (rank(each.name, AMOUNTS), each.depth)) or [
        each for each in others if not _NO_MONEY.search(each.name) and _mostly(each, _is_number)
    ]
    ours = [each for each in ids if len(ids) > 1 and str(server_id) in str(each.cells)]
    servers = [each for each in ours + ids if fits(each.name, SERVERS)] + ours
    ids = [each for each in ids if not any(each is server for server in servers)]
    users = _least(ids, lambda each: (rank(each.name, USERS), each.depth, bool(each.name)))
    if len(users) > 1 and not users[0].name:  # A server has many users.
        users = _least(users, lambda each: (-len(set(each.cells.values())),))[-1:]
    spare = [each for each in ids if users and not _same(each, users[0])]
    server = next(iter(servers + [each for each in spare if not each.name]), None)
    maybe = [] if server else spare + [each for each in others if fits(each.name, SERVERS)]
    return Fields(table, users, amounts, server, maybe, guessed=not named)


def _to_add(amounts: list[Column], table: Table) -> list[Column]:
    """Take a total for its parts, and otherwise add a wallet to a bank."""
    totals = [each for each in amounts if each.name in ("total", "networth")]
    parts = [each for each in amounts if each.name in ("cash", "bank", "wallet")]
    if len(totals) == 1 and len(parts) == len(amounts) - 1:
        return totals
    if len(amounts) == 1:  # Its other half may have a vaguer name, such as `pocket` or `banco`.
        half = AMOUNTS[-1] if _BANK.search(amounts[0].name) else "banco|banque"
        amounts = amounts + [each for each in table.columns if re.fullmatch(half, each.name)]
    banks = [each for each in amounts if _BANK.search(each.name)]
    halves = len(amounts) == 2 and len(banks) == 1 and not any("total" in a.name for a in amounts)
    if len(amounts) > 1 and not halves:
        raise errors.SeveralAmounts(excerpts(column.heading for column in amounts))
    return amounts


def _doubt(fields: Fields) -> tuple[int, ...]:
    """Rank a table. One with a bank and no wallet comes last: it may be the server's own."""
    names = [column.name for column in fields.amounts]
    return names == ["bank"], rank(names[0], AMOUNTS), not fits(fields.users[0].name)


def _least(items: list[_Item], key: Callable[[_Item], tuple[int, ...]]) -> list[_Item]:
    keys = list(map(key, items))
    least = min(keys, default=None)
    return [item for item, each in zip(items, keys, strict=True) if each == least]


def _holds_ids(column: Column) -> bool:
    if fits(column.name, (*USERS, *SERVERS)):
        return any(map(looks_like_id, column.cells.values()))
    return not fits(column.name, AMOUNTS) and _mostly(column, looks_like_id)


def _holds_words(column: Column) -> bool:
    """Tell a `currency` that is a name from one that is an amount."""
    cells = [cell for cell in column.cells.values() if cell not in ("", None)]
    return bool(cells) and not any(_is_number(cell) or "inf" in str(cell).lower() for cell in cells)


def _is_number(value: object) -> bool:
    return read_balance(value) is not errors.NotABalance


def _mostly(column: Column, test: Callable[[object], bool]) -> bool:
    sample = list(islice((cell for cell in column.cells.values() if cell not in ("", None)), 200))
    return bool(sample) and 2 * sum(map(test, sample)) >= len(sample)


def _same(one: Column, other: Column) -> bool:
    pairs = ((cell, other.cells.get(row)) for row, cell in one.cells.items())
    return one is other or all(read_id(mine) == read_id(theirs) for mine, theirs in pairs)
