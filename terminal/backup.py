"""`backup`: copy the database, even while the bot runs."""

import asyncio
from argparse import Namespace

from referee.runtime import backups
from referee.runtime.config import HostSettings


def run(options: Namespace, settings: HostSettings) -> int:
    database = settings.database
    asyncio.run(backups.back_up(database, options.file))
    print(f"Backed up {database} to {options.file}.")
    return 0
