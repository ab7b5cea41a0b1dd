"""The format's versions, and the migrations between them."""

import logging
from pathlib import Path
from time import monotonic

from data.backups import back_up, backup_folder
from data.connection import Db, value
from engine.errors import OlderFormat, StorageFailed

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"UPCD")
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
PROGRESS_SECONDS = 5


def version_of(db: Db, path: Path) -> int:
    """Return the file's format version, which is 0 for an empty file."""
    if value(db, "PRAGMA application_id") != APPLICATION_ID:
        if value(db, "SELECT count(*) FROM sqlite_schema"):
            raise StorageFailed(f"{path} is another program's database. Name a different file.")
        return 0
    version: int = value(db, "PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise StorageFailed(
            f"The database {path} is from a newer Upcard (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Upgrade Upcard. The file was not changed."
        )
    return version


def require_current(db: Db, path: Path) -> None:
    version = version_of(db, path)
    if not version:
        raise StorageFailed(f"The database {path} is empty. Start the bot once to set it up.")
    if version < len(MIGRATIONS):
        raise OlderFormat(f"The database {path} is in an older format. The next start upgrades it.")


def migrate(db: Db, path: Path) -> None:
    """Bring the file to the newest format in one transaction, so that a kill changes nothing."""
    version, newest = version_of(db, path), len(MIGRATIONS)
    if version < newest:
        script = "".join(file.read_text(encoding="utf-8") for file in MIGRATIONS[version:])
        if version:
            backup = backup_folder(path) / f"before-format-{newest}.db"
            log.warning("Upgrading the database to format %d, after a backup to %s", newest, backup)
            back_up(path, backup)
            _log_progress(db, script.count(";\n"))
        _run(
            db, f"{script} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {newest}"
        )
        if version:
            log.warning("The database is now in format %d", newest)
    db.execute("PRAGMA journal_mode = WAL")


def _run(db: Db, script: str) -> None:
    # A table can be rebuilt only while nothing follows references to it.
    db.executescript("PRAGMA foreign_keys = OFF; PRAGMA legacy_alter_table = ON")
    db.executescript(f"BEGIN IMMEDIATE; {script}; COMMIT")
    db.set_trace_callback(None)
    db.executescript(
        "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA legacy_alter_table = OFF; PRAGMA foreign_keys = ON"
    )


def _log_progress(db: Db, steps: int) -> None:
    done, logged_at = 0, monotonic()

    def count(statement: str) -> None:
        nonlocal done, logged_at
        done += 1
        if monotonic() > logged_at + PROGRESS_SECONDS:
            logged_at = monotonic()
            log.warning("Upgrading the database: step %d of %d", min(done, steps), steps)

    db.set_trace_callback(count)
