"""Which numeric fields add up to a balance: those that the admin chose, or the obvious ones."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from referee.admin.imports import errors
from referee.admin.imports.fields import Accounts
from referee.admin.imports.names import MONEY, NOT_MONEY, WALLETS, fits, is_whole_name, name_of
from referee.admin.imports.tables import MAX_FIELDS, Column, Samples, excerpt, excerpts
from referee.admin.imports.values import looks_like_number, read_balance


class Field(NamedTuple):
    """A numeric column, and the table that it is in."""

    accounts: Accounts
    column: Column


def numeric_fields(tables: Sequence[Accounts]) -> dict[str, Field]:
    """Return the numeric columns by a unique label. Those that may be money come first."""
    found = [Field(accounts, column) for accounts in tables for column in accounts.numbers]
    if len(found) > MAX_FIELDS:
        raise errors.TooManyCells
    fields: dict[str, Field] = {}
    for field in sorted(found, key=lambda each: fits(each.column.name, NOT_MONEY)):
        table = field.accounts.table.name if len(tables) > 1 else ""
        parts = (excerpt(part).strip() for part in (table, field.column.heading))
        label = stem = ".".join(filter(None, parts)) or "?"
        number = len(fields)
        while label in fields:
            label = f"{stem} #{(number := number + 1)}"
        fields[label] = field
    return fields


def samples(fields: dict[str, Field]) -> Samples:
    """Show each field's first values, leaving zeros until last, since they tell nothing."""
    shown = {}
    for label, (accounts, column) in fields.items():
        cells = (cell for row, cell in column.cells.items() if row in accounts.own_rows)
        distinct = dict.fromkeys(map(excerpt, islice(filter(looks_like_number, cells), 200)))
        shown[label] = sorted(distinct, key=lambda text: not text.strip("0.,"))[:3]
    return shown


def choose(fields: dict[str, Field], chosen: Sequence[str]) -> list[str]:
    """Return the labels of the fields to add up, or raise `ChoiceNeeded`."""
    if chosen:
        meant = {typed: _label(fields, typed) for typed in chosen}
        if unknown := [typed for typed, label in meant.items() if label is None]:
            raise errors.NoSuchField(excerpts(unknown), samples(fields))
        return [label for label in fields if label in meant.values()]
    names = {k: each.column.name for k, each in fields.items()}
    if not (names := {label: name for label, name in names.items() if not fits(name, NOT_MONEY)}):
        raise errors.NoMoneyField(excerpts(fields), samples(fields))
    # A `total` says nothing of a wallet in another table or object.
    places = {(id(fields[k].accounts), fields[k].column.heading.rpartition(".")[0]) for k in names}
    kinds = sorted("wallet" if fits(name, WALLETS) else name for name in names.values())
    if len(places) == 1 and all(is_whole_name(name, label) for label, name in names.items()):
        if kinds in ([""], ["wallet"], ["bank", "wallet"]):
            return list(names)
        *others, total = sorted(names, key=lambda label: names[label] == "total")
        parts = [fields[label] for label in others]
        if kinds == ["bank", "total", "wallet"] and _is_sum(fields[total], parts):
            return [total]
    unknown = [label for label, name in names.items() if not fits(name, MONEY)]
    raise errors.ChoiceNeeded(excerpts(unknown or names), samples(fields))


def _label(fields: dict[str, Field], typed: str) -> str | None:
    """Find the field that was meant. Case and punctuation matter only to tell two apart."""
    if typed in fields:
        return typed
    alike = [label for label in fields if name_of(label) == name_of(typed)]
    return alike[0] if len(alike) == 1 else None


def _is_sum(total: Field, parts: Sequence[Field]) -> bool:
    """Say whether a total is within a chip of its parts' sum, in each row that has both."""
    columns = [field.column.cells for field in (total, *parts)]
    for row in total.accounts.own_rows:
        whole, *amounts = (read_balance(cells.get(row)) for cells in columns)
        numbers = [amount for amount in amounts if not isinstance(amount, type)]
        if numbers and not isinstance(whole, type) and not -1 < whole - sum(numbers) < 1:
            return False
    return True
