"""`status`: what a host wants to know of their bot, whether or not it is running."""

import asyncio
from argparse import Namespace
from datetime import timedelta
from pathlib import Path
from time import time

from rich.filesize import decimal

from engine.notation import printable
from referee.core.version import VERSION
from referee.runtime import backups, heartbeat, status
from referee.runtime.config import HostSettings
from terminal.database import reading


def run(options: Namespace, settings: HostSettings) -> int:
    database = settings.database
    live, server_ids = asyncio.run(_read(database))
    beat, backup = heartbeat.read(database), backups.newest(database)
    state = f"Upcard {VERSION} is not running."
    if beat:
        state = f"Upcard {beat.version} has run for {_since(beat.started_at)}. {beat.problem or ''}"
    size = sum(file.stat().st_size for file in (database, Path(f"{database}-wal")) if file.exists())
    print(state.rstrip(), f"Database: {database}, {decimal(size)}", sep="\n")
    print("Newest backup:", f"{backup}, {_since(backup.stat().st_mtime)} old" if backup else "none")
    print(f"Live matches: {live:,}")
    present = dict(beat.servers) if beat else {}
    gone = "(has data, but the bot is not in it)" if beat and not beat.problem else ""
    servers = dict.fromkeys(server_ids, gone) | present
    print(f"Servers: {len(present or servers):,}")
    for server_id, name in sorted(servers.items()):
        print(f"  {server_id}  {printable(name)}".rstrip())
    return 0


async def _read(database: Path) -> tuple[int, list[int]]:
    async with reading(database) as referee:
        return referee.read(status.live_matches), referee.read(status.server_ids)


def _since(moment: float) -> timedelta:
    return timedelta(seconds=max(int(time() - moment), 0))
