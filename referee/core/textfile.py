"""Text from the files that people bring, however their editor saved them."""

from pathlib import Path

from engine.errors import HostError

# What editors and spreadsheets save. Guessing among all encodings misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def decode(content: bytes) -> str | None:
    """Return None for what is not text."""
    # Nearly every `.env` is ASCII, so the bot seldom has to import charset_normalizer (2.5 MiB).
    if content.isascii() and b"\0" not in content:
        return content.decode()
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10.0).best()
    return None if best is None else str(best)


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit_bytes + 1)
    except OSError as error:
        raise HostError(
            f"Can't read {path}: {error.strerror}. Check the path, and who may read it."
        ) from error
    if len(content) > limit_bytes:
        raise HostError(f"{path} is over the limit of {limit_bytes:,} bytes. Is it the right file?")
    return content


def read_text(path: Path, limit_bytes: int) -> str:
    text = decode(read_bytes(path, limit_bytes))
    if text is None:
        raise HostError(f"{path} is not a text file. Save it as UTF-8 text and try again.")
    return text
