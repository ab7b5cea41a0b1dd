"""`download`: write what is stored about a person, when that is too much for Discord to carry."""

import asyncio
import gzip
from argparse import Namespace
from io import BufferedIOBase
from pathlib import Path

from engine.errors import HostError
from referee.admin import download, privacy
from referee.runtime.config import HostSettings
from terminal.database import reading


def run(options: Namespace, settings: HostSettings) -> int:
    target: Path = options.file
    try:
        target.touch(0o600, exist_ok=False)
    except OSError as error:
        raise HostError(f"Can't make {target}: {error.strerror}. Name a new file.") from error
    opener = gzip.open if target.suffix.casefold() == ".gz" else open
    try:
        with opener(target, "wb") as file:
            wallets = asyncio.run(_write(settings.database, options.user, file))
    except (OSError, HostError) as error:
        target.unlink()
        raise HostError(f"Nothing was written to {target}. {error}") from error
    print(f"Wrote the data of user {options.user} to {target}. Wallets: {wallets:,}.")
    return 0


async def _write(database: Path, user_id: int, file: BufferedIOBase) -> int:
    async with reading(database) as referee:
        referee.read(lambda ctx: file.writelines(download.as_json(ctx, user_id)))
        return referee.read(privacy.count_wallets, user_id, None)
