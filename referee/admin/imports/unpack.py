"""A program that turns the workbook or database on its input into JSON: each table's rows, by name.

A few bytes can ask either library for gigabytes or for hours, and one of them ends the whole
process when it can't have the memory. So they get a process of their own, with little of it.
"""

import io
import json
import sys
from contextlib import suppress
from pathlib import Path

MOST_MEMORY = 768 * 2**20


def main(kind: str, most_bytes: int) -> None:
    with suppress(ImportError, ValueError):  # Only Linux is sure to have these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    content = sys.stdin.buffer.read()
    if kind == "database":
        sys.path.insert(0, str(Path(__file__).parents[3]))
        from data.foreign_sqlite import read_tables

        tables: object = read_tables(content, most_bytes)
    else:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        tables = {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    text = json.dumps(tables, default=str, separators=(",", ":"))
    sys.exit(1) if len(text) > most_bytes else print(text)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
