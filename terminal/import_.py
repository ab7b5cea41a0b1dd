"""`import`: preview or set balances from a file."""

import asyncio
import os
from argparse import Namespace
from pathlib import Path

from engine.errors import HostError
from referee.admin import jobs
from referee.admin.imports import MAX_BYTES, BalanceFile, read_balances
from referee.admin.imports.errors import ChoiceNeeded
from referee.core.context import Actor
from referee.core.textfile import read_bytes
from referee.runtime import importing
from referee.runtime.config import HostSettings
from referee.runtime.service import Referee
from terminal.database import reading
from wording.imports import describe, fields, skipped, summary
from wording.words import ENGLISH


def run(options: Namespace, settings: HostSettings) -> int:
    _require_no_wal(options.file)
    try:
        file = read_balances(read_bytes(options.file, MAX_BYTES), options.server, options.amount)
    except ChoiceNeeded as question:
        print(*fields(ENGLISH, question.samples), sep="\n", flush=True)
        how = "Run it again with --amount FIELD for each field to add up."
        raise HostError(f"{ENGLISH.explain(question)} {how}") from None
    database = settings.database
    asyncio.run(import_balances(database, file, Actor.host(options.server), options.yes))
    return 0


def _require_no_wal(file: Path) -> None:
    """Refuse an SQLite file whose newest balances are in its write-ahead log."""
    log = Path(f"{os.path.realpath(file)}-wal")
    if os.path.isfile(log) and log.stat().st_size:  # noqa: PTH113 - it never raises.
        raise HostError(
            f"The newest changes to {file} are in {log}. Stop the old bot. If that file stays, "
            f'merge it first: sqlite3 "{file}" "PRAGMA wal_checkpoint(TRUNCATE)"'
        )


async def import_balances(database: Path, file: BalanceFile, host: Actor, apply: bool) -> None:
    is_new = not await asyncio.to_thread(database.exists)
    if is_new and not apply:
        _show(importing.compare(file, []))
    else:
        async with Referee(database) if apply else reading(database) as referee:
            _show(referee.read(importing.preview, host, file))
            if apply:
                await _apply(referee, host, await importing.store(referee, host, file))
    if is_new:
        print(
            f"No database was at {database} before. If you expected one, check --db, or UPCARD_DB."
        )
    if not apply:
        print("Nothing was changed. Add --yes to set these balances.")


def _show(preview: importing.Preview) -> None:
    print(*summary(ENGLISH, preview), *describe(ENGLISH, preview.file), sep="\n")
    print(*fields(ENGLISH, preview.file.samples), sep="\n")
    if reasons := skipped(ENGLISH, preview.file):
        print("Skipped:", *reasons, sep="\n  ")


async def _apply(referee: Referee, host: Actor, job_id: int) -> None:
    await referee.act(jobs.confirm, host, job_id)
    while referee.read(jobs.any_ready):
        await referee.run(jobs.apply_batch)
    if referee.read(jobs.is_pending, host.server):
        print("This server has live matches. Start the bot: it imports as soon as they finish.")
    else:
        print("The balances have been imported.")
