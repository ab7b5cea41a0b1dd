"""Which numeric fields add up to a balance: those that the admin chose, or the obvious ones."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from referee.economy.imports import errors
from referee.economy.imports.fields import Accounts
from referee.economy.imports.names import MONEY, NOT_MONEY, PURSES, fits
from referee.economy.imports.tables import MAX_FIELDS, Column, Samples, excerpt, excerpts
from referee.economy.imports.values import looks_like_number


class Field(NamedTuple):
    """A numeric column, and the table that it is in."""

    accounts: Accounts
    column: Column


def numeric_fields(tables: Sequence[Accounts]) -> dict[str, Field]:
    """Give each a label of its own. Those that may be money come first."""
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
    if unknown := [label for label in chosen if label not in fields]:
        raise errors.NoSuchField(excerpts(unknown), samples(fields))
    if chosen:
        return [label for label in fields if label in chosen]
    names = {k: each.column.name for k, each in fields.items()}
    names = {label: name for label, name in names.items() if not fits(name, NOT_MONEY)}
    # A `total` says nothing of a wallet in another table or object.
    places = {(id(fields[k].accounts), fields[k].column.heading.rpartition(".")[0]) for k in names}
    kinds = sorted("purse" if fits(name, PURSES) else name for name in names.values())
    if len(places) == 1 and kinds in ([""], ["purse"], ["total"], ["bank", "purse"]):
        return list(names)
    if len(places) == 1 and kinds == ["bank", "purse", "total"]:
        return [label for label, name in names.items() if name == "total"]
    unknown = [label for label, name in names.items() if not fits(name, MONEY)]
    raise errors.ChoiceNeeded(excerpts(unknown or names or fields), samples(fields))
