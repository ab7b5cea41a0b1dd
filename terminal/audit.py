"""`audit`: check the ledger, and replay every match."""

import asyncio
from argparse import Namespace
from pathlib import Path

from referee import upkeep
from referee.audit import MOST_OF_A_KIND, check_ledger, check_results
from referee.runtime.config import HostSettings
from referee.service import Referee
from terminal.output import progress

REPLAYS_AT_ONCE = 1000


def run(options: Namespace, settings: HostSettings) -> int:
    database = options.db or settings.database
    # Someone who has only played in the terminal means that file.
    if not options.db and not database.exists() and settings.terminal_database.exists():
        database = settings.terminal_database
    return asyncio.run(audit(database))


async def audit(database: Path) -> int:
    async with Referee(database, writable=False) as referee:
        referee.read(upkeep.require_intact, database)
        wallets, matches, transfers, problems = referee.read(check_ledger)
        with progress() as bar:
            replaying, last_id, wrong = bar.add_task("Replaying", total=matches), 0, list[str]()
            while len(wrong) < MOST_OF_A_KIND:
                match_ids, found = referee.read(check_results, last_id, REPLAYS_AT_ONCE)
                if not match_ids:
                    break
                last_id, wrong = match_ids[-1], wrong + found
                bar.advance(replaying, len(match_ids))
    if problems or wrong:
        print(f"The audit of {database} fails:", *problems, *wrong[:MOST_OF_A_KIND], sep="\n  ")
        print("Keep a copy of this file, and bring back a backup with `restore FILE`.")
        return 1
    print(
        f"The audit of {database} is clean.\n"
        f"Wallets: {wallets:,}. Finished matches: {matches:,}. Transfers: {transfers:,}."
    )
    return 0
