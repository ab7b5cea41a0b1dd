"""Looking after the database: backups, restoring them, and tidying."""

import asyncio
import logging
import shutil
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import NamedTuple

from data import (
    backups,
    contests,
    erasure,
    id_floors,
    jobs,
    limits,
    outbox,
    puzzles,
    saved_requests,
    users,
)
from data.connection import connect, explain_errors
from data.database import lock_database
from data.ownership import give_to_owner, make_folder
from data.restore import is_up_to_date, keep_blocks_and_roles, read_numbers, replace_database
from data.schema import in_current_format
from engine.errors import StorageFailed
from referee.admin import privacy
from referee.contests import lifecycle
from referee.core.context import DAY_SECONDS, Actor, Context
from referee.core.views import Cancellation
from referee.players.puzzles import KEPT_DAYS
from referee.runtime.service import Referee
from referee.servers.saved_requests import CONFIRM_SECONDS
from referee.state.contest import load_contest
from referee.state.user import new_secret

__all__ = ["in_current_format"]

log = logging.getLogger(__name__)

# Backups still hold data that people have since erased, so every kind is deleted at this age.
BACKUP_DAYS = 5
# The last two are left by a backup or a restore that was killed.
_OTHER_COPIES = ("before-format-*", "replaced-*", "daily-*.partial*", "restoring-*")


def require_intact(path: Path) -> None:
    with explain_errors(path), closing(connect(path, writable=False)) as db:
        backups.require_intact(db, path)


async def back_up(database: Path, target: Path) -> None:
    if await asyncio.to_thread(target.exists):
        raise StorageFailed(f"{target} already exists. Name a new file, or remove that one first.")
    await asyncio.to_thread(backups.back_up, database, target)


async def run_upkeep(referee: Referee) -> None:
    """Drop what has expired, take today's backup if it is missing, and keep only the last few."""
    await referee.run(_prune)
    folder, now = backups.backup_folder(referee.path), referee.clock()
    todays = folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if not todays.exists():
        await back_up(referee.path, todays)
        log.info("Backed up the database to %s", todays)
    await asyncio.to_thread(_remove_old_backups, folder, now)


def newest(database: Path) -> Path | None:
    with explain_errors(database):
        return max(backups.backup_folder(database).glob("daily-*.db"), default=None)


def _remove_old_backups(folder: Path, now: float) -> None:
    """Run only once today's backup is there, so that a damaged database keeps its good ones."""
    kept_since = now - BACKUP_DAYS * DAY_SECONDS
    oldest_daily = f"daily-{datetime.fromtimestamp(kept_since, UTC):%Y-%m-%d}.db"
    for path in folder.glob("daily-*.db"):
        if path.name <= oldest_daily:
            path.unlink()
    for path in {path for pattern in _OTHER_COPIES for path in folder.glob(pattern)}:
        # File times come from the system clock, which may be behind `now`.
        if path.stat().st_mtime < min(now, time()) - BACKUP_DAYS * DAY_SECONDS:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


class Restored(NamedTuple):
    """What a restore did."""

    kept_in: Path | None
    """Where the replaced database is, if there was one."""
    voided: int
    up_to_date: bool
    """Whether the replaced database was readable and current enough to carry everything over."""


async def restore(backup: Path, path: Path) -> Restored:
    """Replace a database with a backup.

    Breaks, erasures, blocks and used numbers are carried over from the files that can be read.
    """
    _require_files(backup, path)
    folder = backups.backup_folder(path)
    keep_in = folder / f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}"
    with ExitStack() as stack:
        with explain_errors(path):
            stack.callback(lock_database(path).release)
            make_folder(folder, path)
            scratch = Path(stack.enter_context(TemporaryDirectory(prefix="restoring-", dir=folder)))
        give_to_owner(scratch, path)  # So the bot can delete it if the restore is killed.
        with in_current_format(backup) as current:  # Or opening the copy would back it up again.
            backups.back_up(current, copy := scratch / path.name)
        files = _known_files(backup, path)
        requests, used = erasure.read_requests(files), read_numbers(files)
        up_to_date = is_up_to_date(path, used)
        floors = [*used.values(), *([] if up_to_date else [id_floors.beyond_reach(time())])]
        async with Referee(copy) as referee:
            await referee.run(lambda ctx: id_floors.retire(ctx.db, *floors))
            await referee.run(lambda ctx: keep_blocks_and_roles(ctx.db, list(used)))
            voided = await referee.run(_retire_secrets)
            erased_servers = await referee.run(_erase_again, requests)
        for server_id in erased_servers:
            erase_server(copy, server_id)
        replace_database(path, copy, keep_in)
    return Restored(keep_in if path in files else None, voided, up_to_date)


def _known_files(backup: Path, path: Path) -> list[Path]:
    """List every copy that may know of something that happened after the backup."""
    folder = backups.backup_folder(path)
    replaced = (kept / path.name for kept in sorted(folder.glob("replaced-*")))
    files = (backup, *replaced, *sorted(folder.glob("daily-*.db")), path)
    return [file for file in files if file.is_file()]


def erase_server(path: Path, server_id: int) -> None:
    erasure.erase_server(path, server_id, time())


def _erase_again(ctx: Context, requests: erasure.PrivacyRequests) -> list[int]:
    """Erase again the people who asked for it, and return the servers that are to go too."""
    server_ids = erasure.servers_to_erase(ctx.db, requests)
    for user_id in erasure.people_to_erase(ctx.db, requests):
        privacy.erase(ctx, Actor(user_id, ""))
    erasure.keep_requests(ctx.db, requests)
    return server_ids


def _require_files(backup: Path, path: Path) -> None:
    if not backup.is_file() or not backup.stat().st_size:
        raise StorageFailed(f"There is no backup at {backup}, or it is empty. Check the path.")
    if path.exists() and not path.is_file():
        raise StorageFailed(f"{path} is not a file. Name the database itself, such as upcard.db.")


def _retire_secrets(ctx: Context) -> int:
    """Stop using a backup's secrets: results have made some of them public since it was taken."""
    for user_id in users.all_ids(ctx.db):
        users.set_secret(ctx.db, user_id, new_secret())
    open_ids = contests.all_open(ctx.db)
    for contest_id in open_ids:
        lifecycle.cancel(ctx, load_contest(ctx, contest_id), Cancellation.VOID)
    return len(open_ids)


def _prune(ctx: Context) -> None:
    limits.prune(ctx.db, ctx.now, ctx.today)
    puzzles.prune(ctx.db, ctx.today - KEPT_DAYS)
    jobs.prune(ctx.db, ctx.now - CONFIRM_SECONDS)
    saved_requests.prune(ctx.db, ctx.now - CONFIRM_SECONDS)
    outbox.prune_messages(ctx.db, ctx.now - ctx.timings.upkeep)
