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
    kept_in, voided, up_to_date = await backups.restore(backup, database)
    print(f"Restored {database} from {backup}.")
    if kept_in:
        print(f"What was there before is in {kept_in}.")
    else:
        print("No database was there before. If you expected one, check --db, or UPCARD_DB.")
    print("Blocks, breaks and deletions were carried over from the newest file that has them.")
    if not up_to_date:
        print(
            "Any since the newest backup are not known. New matches and "
            "transfers get much larger numbers, so that no old button can reach them."
        )
    if voided:
        print(f"Matches that were open in the backup, now void and refunded: {voided:,}.")
