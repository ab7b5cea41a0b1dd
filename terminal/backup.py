"""`backup`: copy the database, even while the bot runs."""

import asyncio
from argparse import Namespace
from pathlib import Path

from referee import upkeep
from referee.runtime.config import HostSettings
from referee.service import Referee


def run(options: Namespace, settings: HostSettings) -> int:
    asyncio.run(back_up(options.db or settings.database, options.file))
    return 0


async def back_up(database: Path, target: Path) -> None:
    async with Referee(database, writable=False) as referee:
        await upkeep.back_up(referee, target)
    print(f"Backed up {database} to {target}.")
