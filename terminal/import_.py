"""`import`: preview or set balances from a file."""

import asyncio
from argparse import Namespace
from pathlib import Path

from referee.context import Actor
from referee.economy import importing, jobs
from referee.economy.imports import MAX_BYTES, read_balances
from referee.runtime.config import HostSettings
from referee.runtime.textfile import read_bytes
from referee.service import Referee
from terminal.database import reading
from wording.imports import describe, skipped, summary
from wording.words import ENGLISH


def run(options: Namespace, settings: HostSettings) -> int:
    database = options.db or settings.database
    asyncio.run(import_balances(database, options.file, options.server, options.yes))
    return 0


async def import_balances(database: Path, path: Path, server_id: int, apply: bool) -> None:
    file, host = read_balances(read_bytes(path, MAX_BYTES), server_id), Actor.host(server_id)
    if not apply and not await asyncio.to_thread(database.exists):
        _show(importing.compare(file, []))
    else:
        async with Referee(database) if apply else reading(database) as referee:
            _show(referee.read(importing.preview, host, file))
            if apply:
                await _apply(referee, host, await importing.store(referee, host, file))
    if not apply:
        print("Nothing was changed. Add --yes to set these balances.")


def _show(preview: importing.Preview) -> None:
    print(*summary(ENGLISH, preview), *describe(ENGLISH, preview.file), sep="\n")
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
