"""`restore`: put a backup in the database's place."""

import asyncio
from argparse import Namespace

from referee.runtime import backups
from referee.runtime.config import HostSettings


def run(options: Namespace, settings: HostSettings) -> int:
    database, backup = settings.database, options.file
    kept_in, voided, up_to_date = asyncio.run(backups.restore(backup, database))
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
    return 0
