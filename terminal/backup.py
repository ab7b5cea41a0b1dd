"""`backup`: copy the database, even while the bot runs."""

import asyncio
from argparse import Namespace
from pathlib import Path

from referee.runtime import backups
from referee.runtime.config import HostSettings


def run(options: Namespace, settings: HostSettings) -> int:
    asyncio.run(back_up(options.db or settings.database, options.file))
    return 0


async def back_up(database: Path, target: Path) -> None:
    await backups.back_up(database, target)
    print(f"Backed up {database} to {target}.")
