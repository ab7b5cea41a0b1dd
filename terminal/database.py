"""Opening a database that is only to be read."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from referee.runtime.backups import in_current_format
from referee.runtime.service import Referee


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[Referee]:
    """Open a database even while the bot runs. For an older format, open an upgraded copy."""
    with in_current_format(path) as current:
        async with Referee(current, writable=False) as referee:
            yield referee
