"""Telling a balance file's format from its content."""

import re

from engine.errors import BadFile
from referee.economy.imports.csv_file import read_csv
from referee.economy.imports.json_file import read_json
from referee.economy.imports.rows import MAX_BYTES, BalanceFile
from referee.runtime.textfile import decode

_SAVE_AS_CSV = "Save the sheet as CSV and import that."
_OTHER_FORMATS = {
    b"PK\x03\x04": f"That is a workbook (.xlsx, .ods) or a zip archive. {_SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"That is an Excel workbook (.xls). {_SAVE_AS_CSV}",
    b"SQLite format 3": "That is a database. Export its user ids and balances as CSV first.",
}
# A CSV file may open with a bracket too, as in `[UserId]` or a title such as `[2025] Chips`.
# JSON under a comment or a code fence counts as JSON, so that the error is about that line.
_JSON_START = re.compile(r'\s*(?:(?://|```).*\n)?(?:\{|\[\s*(?:[\[\]{"]|\Z))')


def read_balances(content: bytes, server_id: int) -> BalanceFile:
    """Read a Red, UnbelievaBoat or CSV file. `server_id` picks the server from a Red file.

    A row that cannot be used is skipped. A file that cannot be used raises `BadFile`.
    """
    if len(content) > MAX_BYTES:
        raise BadFile(
            f"The file is over the limit of {MAX_BYTES // 2**20} MiB. Import it in smaller parts."
        )
    for signature, advice in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise BadFile(advice)
    text = decode(content, "The file")
    if not text or text.isspace():
        raise BadFile("The file is empty. Check that it is the right one.")
    return read_json(text, server_id) if _JSON_START.match(text) else read_csv(text)
