"""Replacing the database with a backup, while keeping the latest ids, blocks and roles."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from data import id_floors
from data.connection import Db, connect, explain_errors
from data.id_floors import Numbers
from data.ownership import give_to_owner, make_folder


def read_numbers(paths: list[Path]) -> dict[Path, Numbers]:
    """Return each readable file's last ids. Ids only grow, so this sorts the newest file last."""
    found = {}
    for path in paths:
        with suppress(sqlite3.Error), closing(connect(path, writable=False)) as db:
            found[path] = id_floors.last_used(db)
    return dict(sorted(found.items(), key=lambda item: sum(item[1].values())))


def is_up_to_date(path: Path, used: dict[Path, Numbers]) -> bool:
    """Say whether a file is readable and has the highest ids. One started afresh would not."""
    return path in used and all(
        used[path][run] >= last for other in used.values() for run, last in other.items()
    )


def keep_blocks_and_roles(db: Db, oldest_first: list[Path]) -> None:
    """Take the blocks, and who holds a role on Discord, from the newest file that has them."""
    for table in ("blocks", "role_holders"):
        for path in reversed(oldest_first):
            if _copy_table(path, db, table):
                break


def _copy_table(source: Path, db: Db, table: str) -> bool:
    try:
        with closing(connect(source, writable=False)) as other:
            columns = _columns(db, table) & _columns(other, table)  # Its format may differ.
            rows = other.execute(f"SELECT {', '.join(columns)} FROM {table}").fetchall()
    except sqlite3.Error:
        return False
    db.execute(f"DELETE FROM {table}")
    marks = ", ".join("?" * len(columns))
    db.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)
    return True


def _columns(db: Db, table: str) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))}


def replace_database(path: Path, replacement: Path, keep_in: Path) -> None:
    """Move the database into the folder `keep_in`, and `replacement` to where it was."""
    with explain_errors(path):
        give_to_owner(replacement, path)
        # A write-ahead log left behind would be applied to the wrong file.
        for suffix in ("", "-wal", "-shm"):
            if (part := path.with_name(path.name + suffix)).exists():
                make_folder(keep_in, path)
                shutil.move(part, keep_in)
        replacement.replace(path)
