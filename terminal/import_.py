"""`import`: preview or set balances from a file."""

import asyncio
from argparse import Namespace
from pathlib import Path

from engine.errors import HostError
from referee.context import Actor
from referee.economy import importing, jobs
from referee.economy.imports import MAX_BYTES, BalanceFile, read_balances
from referee.economy.imports.errors import ChoiceNeeded
from referee.runtime.config import HostSettings
from referee.runtime.textfile import read_bytes
from referee.service import Referee
from terminal.database import reading
from wording.imports import describe, fields, skipped, summary
from wording.refusals import explain
from wording.words import ENGLISH


def run(options: Namespace, settings: HostSettings) -> int:
    try:
        file = read_balances(read_bytes(options.file, MAX_BYTES), options.server, options.amount)
    except ChoiceNeeded as question:
        print(*fields(ENGLISH, question.samples), sep="\n", flush=True)
        how = "Run it again with --amount FIELD for each field to add up."
        raise HostError(f"{explain(ENGLISH, question)} {how}") from None
    database = options.db or settings.database
    asyncio.run(import_balances(database, file, Actor.host(options.server), options.yes))
    return 0


async def import_balances(database: Path, file: BalanceFile, host: Actor, apply: bool) -> None:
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
