"""`export`: write a server's balances as CSV."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path

from referee.admin import moderation
from referee.core.context import Actor
from referee.runtime.config import HostSettings
from terminal.database import reading


def run(options: Namespace, settings: HostSettings) -> int:
    asyncio.run(export_balances(settings.database, options.server))
    return 0


async def export_balances(database: Path, server_id: int) -> None:
    async with reading(database) as referee:
        balances = referee.read(moderation.export, Actor.host(server_id), False)
    sys.stdout.write(balances)
    if len(balances.splitlines()) < 2:
        print(f"Server {server_id} has no wallets in {database}. Check the id.", file=sys.stderr)
