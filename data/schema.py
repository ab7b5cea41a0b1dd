"""The database format's versions, and the migrations between them."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from data.backups import back_up, backup_folder
from data.connection import Db, connect, explain_errors, require_file, value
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
    """Bring the file to the newest format, after a backup if it holds anything."""
    version, newest = version_of(db, path), len(MIGRATIONS)
    if 0 < version < newest:
        backup = backup_folder(path) / f"before-format-{newest}.db"
        log.warning("Upgrading the database to format %d, after a backup to %s", newest, backup)
        back_up(path, backup)
        _upgrade(db, version)
        log.warning("The database is now in format %d", newest)
    elif not version:
        _upgrade(db, version)
    db.execute("PRAGMA journal_mode = WAL")


@contextmanager
def in_current_format(path: Path) -> Iterator[Path]:
    """Yield this path or, for an older format, an upgraded copy. The original is not changed."""
    require_file(path)
    with explain_errors(path), closing(connect(path, writable=False)) as db:
        version = version_of(db, path)
    if version in (0, len(MIGRATIONS)):
        yield path
        return
    with TemporaryDirectory(prefix="upcard-") as scratch:
        log.warning("%s is in an older format, so this reads a copy in %s", path, scratch)
        back_up(path, copy := Path(scratch, path.name))
        with explain_errors(copy), closing(connect(copy, writable=True)) as db:
            _upgrade(db, version)
        yield copy


def _upgrade(db: Db, version: int) -> None:
    """Run the migrations in one transaction, so that a kill changes nothing."""
    script = "".join(file.read_text(encoding="utf-8") for file in MIGRATIONS[version:])
    if version:
        _log_progress(db, script.count(";\n"))
    script += f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
    # To rebuild a table, SQLite must neither enforce nor rewrite the references to it.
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
