"""`restore`: put a backup in the database's place."""

import asyncio
from argparse import Namespace
from pathlib import Path

from referee.runtime import backups
from referee.runtime.config import HostSettings


def run(options: Namespace, settings: HostSettings) -> int:
    asyncio.run(restore(options.db or settings.database, options.file))
    return 0


async def restore(database: Path, backup: Path) -> None:
    kept_in, voided = await backups.restore(backup, database)
    print(f"Restored {database} from {backup}. What was there before is in {kept_in}.")
    if voided:
        print(f"Matches that were open in the backup, now void and refunded: {voided:,}.")
