"""Opening a database that is only to be read."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from engine.errors import OlderFormat
from referee.service import Referee


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[Referee]:
    """Open it beside a running bot or, if an earlier release wrote it, upgrade it first."""
    async with AsyncExitStack() as stack:
        try:
            referee = await stack.enter_async_context(Referee(path, writable=False))
        except OlderFormat:
            referee = await stack.enter_async_context(Referee(path))
        yield referee
