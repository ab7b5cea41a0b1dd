"""Ids that must never be reused, because buttons, the admin log and commands refer to them.

A table's next id follows its largest. Before rows are deleted, or a backup is restored, the
largest is saved as a floor. A "run" is one sequence of ids.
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
_AUTOINCREMENT = ("jobs", "outbox", "plans")
RUNS = (*_TABLES, *_AUTOINCREMENT)

_EPOCH = 1_767_225_600  # The start of 2026.
_MOST_A_SECOND = 100


def next_id(run: str) -> str:
    """Return an SQL expression for a run's next number."""
    used = [f"(SELECT max(id) FROM {table})" for table in _TABLES[run]]
    used.append(f"(SELECT last FROM number_floors WHERE run = '{run}')")
    return f"max({', '.join(f'coalesce({last}, 0)' for last in used)}) + 1"


def last_used(db: Db) -> Numbers:
    """Return each run's last id. The file may be of an older format, and lack some tables."""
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
    """Return numbers that no bot can have reached by now, for when the last ones are unknown.

    They grow with the clock, so a later restore also skips the numbers used after an earlier one.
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
