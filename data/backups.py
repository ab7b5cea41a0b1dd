"""Copies of a database, taken safely while it is in use."""

from contextlib import closing
from pathlib import Path

from data.connection import Db, connect, explain_errors, require_file, value
from data.ownership import make_folder, make_private_file
from engine.errors import StorageFailed


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def require_intact(db: Db, path: Path) -> None:
    if (finding := value(db, "PRAGMA integrity_check(1)")) != "ok":
        raise StorageFailed(
            f"The database {path} is damaged ({' '.join(finding.split())}). "
            "Bring back a backup with `restore FILE`."
        )


def back_up(path: Path, target: Path) -> None:
    """Copy the database. `target` appears only once the copy is whole and has been checked."""
    partial = target.with_name(f"{target.name}.partial")
    require_file(path)
    with explain_errors(path), closing(connect(path, writable=False)) as source:
        require_intact(source, path)
        with explain_errors(target):
            make_folder(target.parent, path)
            partial.unlink(missing_ok=True)
            make_private_file(partial, path)
            try:
                with closing(connect(partial, writable=True)) as copy:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")  # A backup is a single file.
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
