"""Reading another bot's SQLite file, in which nothing is trusted."""

import sqlite3
from contextlib import closing

# Views and virtual tables, which have no pages, would run whatever the file tells them to.
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
# This leaves out generated columns, for the same reason.
_COLUMNS = "SELECT name FROM pragma_table_info(?)"


def read_tables(content: bytes, most_bytes: int) -> dict[str, list[list[object]]]:
    """Return each table's column names and then its rows, from a copy in memory. Blobs are None."""
    tables, size = {}, 0
    with closing(sqlite3.connect(":memory:")) as db:
        # Set the header's bytes 18 and 19 to "no write-ahead log": a copy in memory can't have one.
        db.deserialize(content[:18] + b"\1\1" + content[20:])
        db.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA query_only = ON; PRAGMA cell_size_check = ON"
        )
        db.text_factory = lambda text: text.decode(errors="replace")
        for (table,) in db.execute(_TABLES).fetchall():
            names = [name for (name,) in db.execute(_COLUMNS, (table,))]
            rows = tables[table] = [names]
            # An index would change the rows' order.
            sql = f"SELECT {', '.join(map(_quoted, names))} FROM {_quoted(table)} NOT INDEXED"
            for row in db.execute(sql):
                rows.append([None if isinstance(cell, bytes) else cell for cell in row])
                if (size := size + len(str(rows[-1]))) > most_bytes:
                    # A small file can expand hugely: a column's default repeats in every row.
                    raise OverflowError
    return tables


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
