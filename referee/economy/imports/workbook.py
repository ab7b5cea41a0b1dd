"""A program that turns the workbook on its input into JSON: each visible sheet's rows, by name.

A few compressed bytes can ask the library for gigabytes, and it ends the whole process when it
can't have them. So it gets a process of its own, with little memory.
"""

import io
import json
import sys
from contextlib import suppress

MOST_MEMORY = 768 * 2**20


def main(most_bytes: int) -> None:
    with suppress(ImportError, ValueError):  # Only Linux is sure to have these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {
        sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
    }
    text = json.dumps(sheets, default=str, separators=(",", ":"))
    sys.exit(1) if len(text) > most_bytes else print(text)


if __name__ == "__main__":
    main(int(sys.argv[1]))
