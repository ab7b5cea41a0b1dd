"""`erase`: delete a person's data, or a server's, for those who can no longer ask the bot."""

import asyncio
from argparse import Namespace
from pathlib import Path

from engine.errors import HostError
from referee.admin import privacy
from referee.core.context import Actor
from referee.core.refusals.chips import StillHoldingChips
from referee.runtime import backups
from referee.runtime.config import HostSettings
from referee.runtime.service import Referee
from terminal.database import reading


def run(options: Namespace, settings: HostSettings) -> int:
    database = settings.database
    whose = f"user {options.user}" if options.server is None else f"server {options.server}"
    wallets = asyncio.run(_count_wallets(database, options.user, options.server))
    if not options.yes:
        print(f"This would delete, for good, all the data of {whose}. Wallets: {wallets:,}.")
        print("Nothing was changed. Stop the bot, and add --yes.")
        return 0
    if options.server is None:
        asyncio.run(_erase_person(database, options.user))
    else:
        backups.erase_server(database, options.server)
    print(f"Deleted the data of {whose}. Wallets: {wallets:,}.")
    print(f"The bot's own backups still hold it. It keeps each for {backups.BACKUP_DAYS} days.")
    return 0


async def _count_wallets(database: Path, user_id: int | None, server_id: int | None) -> int:
    async with reading(database) as referee:
        return referee.read(privacy.count_wallets, user_id, server_id)


async def _erase_person(database: Path, user_id: int) -> None:
    async with Referee(database) as referee:
        try:
            await referee.act(privacy.erase, Actor(user_id, ""))
        except StillHoldingChips:
            raise HostError(
                "They have a match or a bet open. Run the bot until it has ended, and try again."
            ) from None
