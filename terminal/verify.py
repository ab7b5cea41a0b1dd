"""`verify`: check match records, with no database."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from engine.errors import HostError
from engine.fairness.verify import WrongRecord, verify
from referee.runtime.config import HostSettings

LONGEST_VALUE = 2**25
"""The most characters in one value, as a large arena's record needs. JSON Lines can be longer."""


def run(options: Namespace, settings: HostSettings) -> int:
    path: Path = options.file
    checked, trusted = 0, list[str]()
    try:
        with path.open("rb") as raw:
            text = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors="replace")
            for where, record in _records(text):
                try:
                    if taken := verify(record):
                        trusted.append(f"Taken on trust in {where}: {'; '.join(taken)}.")
                except WrongRecord as error:
                    raise WrongRecord(f"{where}: {error}") from None
                checked += 1
        if not checked:
            raise WrongRecord("line 1: There is no record. `/match` in Discord attaches one.")
    except OSError as error:
        raise HostError(f"Can't read {path}: {error.strerror}. Check the path.") from error
    except WrongRecord as error:
        print(f"{path}, {error}", file=sys.stderr)
        return 1
    count = "1 record is" if checked == 1 else f"{checked:,} records are"
    print(f"{count} right: commitment, deck, moves, outcome and chips.", *trusted, sep="\n")
    return 0


def _records(text: TextIO) -> Iterator[tuple[str, object]]:
    """Read JSON Lines or, if the first line is not a whole value, the file as a single one."""
    first = True
    for number, line in enumerate(iter(partial(text.readline, LONGEST_VALUE + 1), ""), 1):
        if not line.strip():
            continue
        try:
            value = _parse(line, number)
        except WrongRecord:
            if not first:
                raise
            value = _parse(line + text.read(LONGEST_VALUE), number)
        first = False
        if isinstance(value, list):
            yield from ((f"record {index}", record) for index, record in enumerate(value, 1))
        else:
            yield f"line {number}", value


def _parse(text: str, line: int) -> object:
    if len(text) > LONGEST_VALUE:
        raise WrongRecord(
            f"line {line}: One JSON value can have {LONGEST_VALUE:,} characters at most. "
            "Put each record on a line of its own."
        )
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        where = f"line {line + error.lineno - 1}, column {error.colno}"
        raise WrongRecord(
            f"{where}: This is not JSON ({error.msg}). Save the record again."
        ) from None
    except (ValueError, RecursionError):
        raise WrongRecord(f"line {line}: This is nested or numbered like no record.") from None
