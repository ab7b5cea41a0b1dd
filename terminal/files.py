"""Writing the files that a user names."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import HostError
from engine.fairness.record import Record


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HostError(f"Can't write {path}: {error.strerror}. Check the path.") from error


def require_writable(path: Path | None) -> None:
    """Refuse a bad path before the work whose result it is for."""
    if path:
        with writing(path):
            path.open("a").close()


def write_record(path: Path | None, record: Record | None) -> None:
    """Add a line that `verify` can check."""
    if path and record:
        with writing(path), path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
