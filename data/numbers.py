"""Numbers that buttons, the log and commands name, and that must never mean a second thing.

A table's next id follows its largest. Before rows go, or a backup takes their place, the largest
is kept as a floor.
"""

from collections.abc import Mapping

from data.connection import Db, value

Numbers = Mapping[str, int]
"""The last number used in each run."""

# Each run of numbers, and the tables that share it.
_TABLES = {
    "contests": ("contests", "matches"),
    "accounts": ("accounts",),
    "transfers": ("transfers",),
    "admin_log": ("admin_log",),
}
# SQLite keeps the floor of these itself.
_AUTOINCREMENT = ("jobs", "outbox")
RUNS = (*_TABLES, *_AUTOINCREMENT)

_EPOCH = 1_767_225_600  # The start of 2026.
_MOST_A_SECOND = 100


def next_id(run: str) -> str:
    """Return an SQL expression for a run's next number."""
    used = [f"(SELECT max(id) FROM {table})" for table in _TABLES[run]]
    used.append(f"(SELECT last FROM number_floors WHERE run = '{run}')")
    return f"max({', '.join(f'coalesce({last}, 0)' for last in used)}) + 1"


def last_used(db: Db) -> Numbers:
    """Read a file of any format, which may lack some of the tables."""
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
    found = [
        (run, value(db, f"SELECT max(id) FROM {table}") or 0)
        for run, tables in _TABLES.items()
        for table in present.intersection(tables)
    ]
    for floors in present & {"number_floors", "sqlite_sequence"}:
        found += db.execute(f"SELECT * FROM {floors}")
    return {run: max((last for name, last in found if name == run), default=0) for run in RUNS}


def beyond_reach(now: float) -> Numbers:
    """Return numbers that no bot can have reached by now, for when no file says how far it got.

    They come from the clock alone, so a second such restore passes what followed the first.
    """
    return dict.fromkeys(RUNS, int((now - _EPOCH) * _MOST_A_SECOND))


def retire(db: Db, *used: Numbers) -> None:
    """Have every new number come after these, and after all that this file has used."""
    used = (*used, last_used(db))
    for run in RUNS:
        last = max(numbers[run] for numbers in used)
        if run in _AUTOINCREMENT:
            db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (run,))
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (run, last))
        else:
            db.execute("INSERT OR REPLACE INTO number_floors VALUES (?, ?)", (run, last))
