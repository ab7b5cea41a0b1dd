"""Detecting a file's format (workbook, SQLite, JSON or CSV), and reading it into tables."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from referee.admin.imports import errors
from referee.admin.imports.objects import json_tables, parse_json, without_repeats
from referee.admin.imports.sheets import csv_tables, sheet_tables, table_of
from referee.admin.imports.tables import MAX_BYTES, MAX_CELLS, ImportTable, Note
from referee.core.textfile import decode

UNPACK_SECONDS = 20

# A CSV file may open with a bracket too, as in `[UserId]` or a title such as `[2025] Chips`.
# JSON under a comment or a code fence counts as JSON, so that the error is about that line.
_JSON_START = re.compile(r'\s*(?:(?://|```).*\n)?(?:\{|\[\s*(?:[\[\]{"]|\Z))')


def read_tables(content: bytes, notes: dict[Note, object]) -> Iterable[ImportTable]:
    if len(content) > MAX_BYTES:
        raise errors.FileTooLarge(MAX_BYTES // 2**20)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheets = _unpack(content, "workbook", errors.BadWorkbook)
        return (table for sheet in sheets.items() for table in sheet_tables(*sheet))
    if content.startswith(b"SQLite format 3"):
        return _database_tables(content, notes)
    if (text := decode(content)) is None:
        raise errors.NotATable
    if not text or text.isspace():
        raise errors.EmptyFile
    return json_tables(parse_json(text), notes) if _JSON_START.match(text) else csv_tables(text)


def _unpack(content: bytes, kind: str, refusal: type[errors.BadImport]) -> dict[str, Any]:
    program = str(Path(__file__).with_name("unpack.py"))
    command = [sys.executable, "-P", program, kind, str(MAX_BYTES)]
    try:
        ran = subprocess.run(
            command, input=content, capture_output=True, check=True, timeout=UNPACK_SECONDS
        )
        return dict(parse_json(ran.stdout.decode()))
    except (subprocess.SubprocessError, errors.BadImport):
        raise refusal from None


def _database_tables(content: bytes, notes: dict[Note, object]) -> Iterator[ImportTable]:
    if content[18:19] == b"\2":
        notes[Note.WRITE_AHEAD_LOG] = None
    tables = _unpack(content, "database", errors.BadDatabase)
    quick_db = {name: rows[1:] for name, rows in tables.items() if rows[0] == ["ID", "json"]}
    for name, (headings, *rows) in tables.items():
        if name not in quick_db:
            yield table_of(name, rows, 0, headings)._replace(is_sheet=False)
    if sum(map(str(quick_db).count, ",[{")) > MAX_CELLS:
        raise errors.JsonTooComplex
    document = {
        name: without_repeats([(str(key), _decoded(value)) for key, value in rows])
        for name, rows in quick_db.items()
    }
    # `json` is the name of quick.db's main table, and says nothing of what is in it.
    yield from json_tables(document["json"] if list(document) == ["json"] else document, notes)


def _decoded(value: object) -> object:
    """Decode one of quick.db's values. Some are encoded twice."""
    try:
        once = json.loads(str(value))
        return json.loads(once) if str(value).startswith('"{') else once
    except (ValueError, RecursionError):
        return value
