"""Hands files that root creates to the bot's user, who could not open them otherwise."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def give_to_owner(made: Path, database: Path) -> None:
    """Give a file to the database's owner or, if it is missing or root's, to its folder's owner."""
    if sys.platform == "win32" or os.geteuid():
        return
    with suppress(OSError):  # Some disks have no owners.
        database = database.resolve()
        folder = next(one for one in database.parents if one.exists() and one != made.resolve())
        owner = database.stat() if database.exists() and database.stat().st_uid else folder.stat()
        os.chown(made, owner.st_uid, owner.st_gid, follow_symlinks=False)


def make_folder(folder: Path, database: Path) -> None:
    """Make a folder, and any above it that are missing, for the database's owner."""
    for place in reversed((folder, *folder.parents)):
        if not place.is_dir():
            place.mkdir(exist_ok=True)
            give_to_owner(place, database)


def make_private_file(path: Path, database: Path) -> None:
    """Make a file that only the database's owner can read, since it will hold live secrets."""
    path.touch(mode=0o600)
    give_to_owner(path, database)
