"""Saving a record where the user asked for one."""

import json
from pathlib import Path

from engine.errors import HostError
from engine.fairness.record import Record


def write_record(path: Path | None, record: Record | None) -> None:
    """Add a line that `verify` can check."""
    if path and record:
        try:
            with path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(record) + "\n")
        except OSError as error:
            raise HostError(f"Can't write {path}: {error.strerror}. Check the path.") from error
