"""Statements that follow from a row's dataclass, so that its columns are listed once."""

from collections.abc import Sequence
from operator import attrgetter

from data.connection import Db


class Statement:
    """SQL whose parameters are attributes of a row."""

    def __init__(self, sql: str, columns: Sequence[str]) -> None:
        self._sql = sql
        self._values = attrgetter(*columns)

    def __call__(self, db: Db, row: object) -> None:
        db.execute(self._sql, self._values(row))


def insert(table: str, columns: Sequence[str]) -> Statement:
    names, marks = ", ".join(map(_name, columns)), ", ".join("?" * len(columns))
    return Statement(f"INSERT INTO {table} ({names}) VALUES ({marks})", columns)


def update(table: str, columns: Sequence[str], key: Sequence[str]) -> Statement:
    changes = ", ".join(f"{_name(column)} = ?" for column in columns)
    where = " AND ".join(f"{_name(column)} = ?" for column in key)
    return Statement(f"UPDATE {table} SET {changes} WHERE {where}", [*columns, *key])


def _name(column: str) -> str:
    return column.rpartition(".")[2]  # `standing.points` is the column `points`.
