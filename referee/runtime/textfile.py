"""Text from the files that people bring, however their editor saved them."""

import json
from pathlib import Path

from engine.errors import BadFile

UNREADABLE = "\ufffd"

# What spreadsheets save. Guessing among all encodings misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(content: bytes, name: str) -> str:
    """Turn a spreadsheet's bytes into text. `name` is what error messages call the file."""
    from charset_normalizer import from_bytes  # It takes 3 MB, and only an import needs it.

    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10.0).best()
    if best is None:
        raise BadFile(f"{name} is not a text file. Save it as UTF-8 text and try again.")
    return str(best)


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit_bytes + 1)
    except OSError as error:
        raise BadFile(f"Can't read {path}: {error.strerror}. Check the path.") from error
    if len(content) > limit_bytes:
        raise BadFile(f"{path} is over the limit of {limit_bytes:,} bytes. Is it the right file?")
    return content


def read_text(path: Path, limit_bytes: int) -> str:
    """Read a settings file in any Unicode encoding. What is not Unicode becomes `UNREADABLE`."""
    content = read_bytes(path, limit_bytes)
    return content.decode(json.detect_encoding(content), errors="replace")
