"""JSON as tables. Each list entry becomes a row, and so does each value whose key is an id."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from referee.admin.imports import errors
from referee.admin.imports.names import BARE_ID, KEY, SERVERS, USER_ID, fits, name_of
from referee.admin.imports.tables import (
    MAX_CELLS,
    MAX_FIELDS,
    MAX_ROWS,
    Column,
    ImportTable,
    Note,
    excerpts,
)

_MOST_ENTRIES = 500_000
_DEEPEST = 8
_ID = re.compile(r"(?<![0-9])([0-9]{17,19})(?![0-9])")
_NEXT_LINE = re.compile(r"(?<=\})[ \r]*\n\s*(?=\{)")

_Path = tuple[str, ...]
_Shape = tuple[_Path | None, ...]
"""The steps down to a row: a list, by its path, or None for an id."""


def parse_json(text: str) -> Any:  # noqa: ANN401
    # Parsed, `[],[],…` takes twenty times its size, so values are counted first.
    if sum(map(text.count, ",[{")) > MAX_CELLS:
        raise errors.JsonTooComplex
    try:
        return json.loads(text, object_pairs_hook=without_repeats, strict=False)
    except json.JSONDecodeError as error:
        if text[error.pos :].startswith("{") and text.lstrip().startswith("{"):  # JSON Lines
            return parse_json("[" + _NEXT_LINE.sub(r",\g<0>", text) + "]")
        raise errors.BrokenJson(error.lineno, str(error.colno)) from None
    except (RecursionError, ValueError):  # The second is a number with thousands of digits.
        raise errors.JsonTooComplex from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, refusing a repeated key. By default the last one silently wins."""
    members = dict(pairs)
    if len(members) < len(pairs):
        raise errors.RepeatedKey(
            excerpts(k for k, n in Counter(k for k, _ in pairs).items() if n > 1)
        )
    return members


def json_tables(document: object, notes: dict[Note, object]) -> Iterator[ImportTable]:
    match document:
        # Red-DiscordBot's bank stores both global and per-server accounts, but uses only one set.
        case {"384734293238749": {"GLOBAL": {"is_global": True}} as bank}:
            document, notes[Note.GLOBAL_BANK] = bank.get("USER"), None
        case {"384734293238749": dict(bank)}:
            document = bank.get("MEMBER")
        case {"total_pages": int(pages)} if 1 < pages < MAX_ROWS:
            notes[Note.ONE_PAGE] = pages
    rows = _Rows()
    rows.enter(document, (), (), ())
    if rows.lists_left_out:
        notes[Note.LISTS] = excerpts(rows.lists_left_out)
    return map(rows.table, sorted(rows.numbers, key=len))  # Outer objects first.


class _Rows:
    def __init__(self) -> None:
        self.numbers: dict[_Shape, dict[tuple[object, ...], int]] = defaultdict(dict)
        self.cells: dict[_Shape, dict[_Path, dict[int, object]]] = defaultdict(
            lambda: defaultdict(self.new_field)
        )
        self.owners: dict[_Shape, list[Column]] = {}
        self.lists_left_out: dict[str, None] = {}
        self.entries = self.fields = 0

    def enter(self, value: object, path: _Path, shape: _Shape, key: tuple[object, ...]) -> None:
        """Start the row with this key, or go on with it, as `bank_ID` does after `money_ID`."""
        numbers = self.numbers[shape]
        self.entries += key not in numbers
        if self.entries > _MOST_ENTRIES or len(self.numbers) > MAX_FIELDS:
            raise errors.JsonTooComplex
        if len(key) <= _DEEPEST // 2:
            self.add(value, path, shape, key, numbers.setdefault(key, len(numbers) + 1))

    def add(
        self, value: object, path: _Path, shape: _Shape, key: tuple[object, ...], row: int
    ) -> None:
        if isinstance(value, dict) and len(path) < _DEEPEST:
            cells, by_id = self.cells[shape], _ID.search(" ".join(value)) is not None
            for name, inner in value.items():
                if by_id and (step := _ids_in(name, path)):
                    self.enter(inner, step[0], shape + (None,) * len(step[1]), (*key, *step[1]))
                    continue
                field = path if name[:1] == "$" else (*path, name)  # As in {"$numberLong": "1"}.
                if isinstance(inner, (dict, list)):
                    self.add(inner, field, shape, key, row)
                else:
                    cells[field][row] = inner
        elif isinstance(value, list):
            self.add_list(value, path, shape, key)
        elif not isinstance(value, dict):
            self.cells[shape][path][row] = value

    def add_list(
        self, entries: list[Any], path: _Path, shape: _Shape, key: tuple[object, ...]
    ) -> None:
        """Make a row of each entry. Skip a nested list with no ids, such as an inventory."""
        if not key or _ID.search(sample := str(entries[:20])):
            for index, entry in enumerate(entries):
                if isinstance(entry, list):
                    entry = {f"#{n}": cell for n, cell in enumerate(entry, start=1)}
                self.enter(entry, (), (*shape, path), (*key, index))
        elif re.search("[0-9]", sample) and len(self.lists_left_out) < MAX_FIELDS:
            self.lists_left_out[".".join(path)] = None

    def new_field(self) -> dict[int, object]:
        self.fields += 1
        if self.fields > MAX_FIELDS:
            raise errors.JsonTooComplex
        return {}

    def table(self, shape: _Shape) -> ImportTable:
        numbers = self.numbers[shape]
        columns = [_column(path, cells) for path, cells in self.cells[shape].items()]
        named = [each for each in columns if fits(each.name, (*SERVERS, USER_ID, BARE_ID))]
        self.owners[shape] = sorted(named, key=lambda c: (not fits(c.name, SERVERS), c.depth))[:2]
        for step, path in enumerate(shape):
            if path is None:
                keys = {row: key[step] for key, row in numbers.items()}
                columns.append(Column("<id>", KEY if step == len(shape) - 1 else "", keys))
            # A row belongs to the server, or the user, that an object around it names.
            around = self.numbers.get(shape[:step], {})
            for each in self.owners.get(shape[:step], ()):
                cells = {n: each.cells.get(around.get(key[:step], 0)) for key, n in numbers.items()}
                # An outer bare `id` may be a server's or a user's, so its column gets no name.
                columns.append(Column(each.heading, each.name.removeprefix("id"), cells, 1))
        name = ".".join(step for path in shape for step in path or ())
        return ImportTable(name, list(numbers.values()), columns, {}, is_sheet=False)


def _ids_in(name: str, path: _Path) -> tuple[_Path, list[str]] | None:
    """Split a key such as `money_SERVER_USER`. A bad id counts as one, so that it is reported."""
    parts = _ID.split(name[:100])
    if len(parts) == 1:
        return (path, [name]) if name[:1].isdigit() else None
    label = "".join(parts[::2]).strip("_-.:<@!> ")
    return (*path, label) if label else path, parts[1::2]


def _column(path: _Path, cells: dict[int, object]) -> Column:
    """Name a field with its parent if that says more, as in `user.id`."""
    path = tuple(name[:100] for name in path)
    both, last = name_of("".join(path[-2:])), name_of("".join(path[-1:]))
    if fits(both) or last == "total":  # `stats.total` is no balance.
        return Column(".".join(path), both, cells, max(len(path) - 2, 0))
    return Column(".".join(path) or "<value>", "" if last.isdigit() else last, cells, len(path[1:]))
