"""`audit`: check the ledger, and replay every match."""

import asyncio
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from referee.admin.audit import (
    LEDGER_CHECKS,
    MOST_FINDINGS_PER_CHECK,
    check_ledger,
    check_results,
    check_totals,
    match_batches,
    size,
)
from referee.runtime.backups import in_current_format, require_intact
from referee.runtime.config import HostSettings
from terminal.database import reading
from terminal.output import progress

REPLAYS_AT_ONCE = 20_000


def run(options: Namespace, settings: HostSettings) -> int:
    database = settings.database
    # If no database was named and the bot has none, audit the one that `play` uses.
    if not (settings.names_database or database.exists()) and settings.terminal_database.exists():
        database = settings.terminal_database
    with in_current_format(database) as current:  # Upgrade one copy for all the workers.
        return asyncio.run(audit(current, database))


async def audit(database: Path, name: Path) -> int:
    async with reading(database) as referee:
        wallets, matches, transfers = referee.read(size)
        batches = referee.read(match_batches, REPLAYS_AT_ONCE)
    checks: list[tuple[Any, ...]] = [(check_totals,)]
    checks += [(check_ledger, (check,)) for check in LEDGER_CHECKS]
    checks += [(check_results, *batch) for batch in batches]
    problems: list[str] = []
    with _workers(matches) as workers, progress() as bar:
        running: list[Future[Any]] = [workers.submit(require_intact, database)]
        running += [workers.submit(_check, database, *check) for check in checks]
        try:
            for check in bar.track(running, description="Checking"):
                problems += (await asyncio.wrap_future(check) or [])[:MOST_FINDINGS_PER_CHECK]
        finally:
            workers.shutdown(cancel_futures=True)
    if problems:
        print(f"The audit of {name} fails:", *problems[: 3 * MOST_FINDINGS_PER_CHECK], sep="\n  ")
        print("Keep a copy of this file, and bring back a backup with `restore FILE`.")
        return 1
    print(
        f"The audit of {name} is clean.\n"
        f"Wallets: {wallets:,}. Finished matches: {matches:,}. Transfers: {transfers:,}."
    )
    return 0


def _workers(matches: int) -> Executor:
    """Use every core, where there is enough to check to be worth starting them."""
    if matches > REPLAYS_AT_ONCE:
        return ProcessPoolExecutor(mp_context=get_context("spawn"))
    return ThreadPoolExecutor(1)


def _check(
    database: Path, check: Callable[..., list[str] | None], *args: object
) -> list[str] | None:
    async def read() -> list[str] | None:
        async with reading(database) as referee:
            return referee.read(check, *args)

    return asyncio.run(read())
