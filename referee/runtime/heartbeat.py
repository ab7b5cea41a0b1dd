"""The running bot's sign of life: a small file beside its database, renewed all the time."""

import json
import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import NamedTuple

from filelock import FileLock, lock_descriptor

from data.connection import explain_errors
from data.ownership import give_to_owner

BEAT_SECONDS = 15
SILENT_SECONDS = 60
"""A bot that has not renewed its file for this long is taken to hang."""


class Heartbeat(NamedTuple):
    """What the bot last said about itself. Times are by the host's clock."""

    version: str
    started_at: float
    at: float
    servers: list[tuple[int, str]]
    problem: str | None


@contextmanager
def beating(database: Path) -> Iterator[None]:
    """Show that a bot runs on this database. The lock ends with the process, however that ends."""
    with explain_errors(database):
        _file(database).unlink(missing_ok=True)
        lock = FileLock(_file(database, ".lock")).acquire()
        give_to_owner(_file(database, ".lock"), database)
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):
                _file(database).unlink()


def write(database: Path, beat: Heartbeat) -> None:
    _feed_watchdog()
    # If the disk is full, the old file grows stale, which says enough.
    with suppress(OSError):
        _file(database, ".new").write_text(json.dumps(beat))
        _file(database, ".new").replace(_file(database))


def read(database: Path) -> Heartbeat | None:
    """Return the last beat of the bot that runs on this database, or None if none does."""
    with explain_errors(database), suppress(FileNotFoundError):
        with _file(database, ".lock").open("rb") as lock:
            if lock_descriptor(lock.fileno(), blocking=False):
                return None
        beat = Heartbeat(*json.loads(_file(database).read_bytes()))
        if (silent := abs(time() - beat.at)) > SILENT_SECONDS:
            return beat._replace(problem=f"It has given no sign of life for {silent:.0f} s.")
        return beat
    return None


def _file(database: Path, suffix: str = "") -> Path:
    return Path(f"{database.resolve()}.status{suffix}")


def _feed_watchdog() -> None:
    """Tell systemd, if it started us, that we don't hang. A restart would mend no other problem."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(b"READY=1\nWATCHDOG=1", re.sub("^@", "\0", address))
