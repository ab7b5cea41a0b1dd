"""Fitting a file into a message's size limit."""

import gzip
from collections.abc import Iterable
from io import BytesIO
from itertools import takewhile

from referee.core.refusals.chips import AttachmentTooLarge

MOST_PLAIN_BYTES = 8_000_000
MOST_COMPRESSED_BYTES = 16_000_000
"""Discord may allow more, but an upload is held in memory."""


def attachment(name: str, pieces: Iterable[bytes], most_bytes: int) -> tuple[str, bytes]:
    """Return a file's name and content, compressed if it is large. Its pieces are not kept."""
    packed, most_packed = BytesIO(), min(most_bytes, MOST_COMPRESSED_BYTES)
    with gzip.open(packed, "wb", compresslevel=6) as file:
        file.writelines(takewhile(lambda _: packed.tell() <= most_packed, pieces))
        is_small = file.tell() <= min(most_bytes, MOST_PLAIN_BYTES)
    if packed.tell() > most_packed:
        raise AttachmentTooLarge
    return (
        (name, gzip.decompress(packed.getvalue()))
        if is_small
        else (f"{name}.gz", packed.getvalue())
    )
