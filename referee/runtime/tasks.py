"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from engine.errors import StorageFailed

log = logging.getLogger(__name__)


def log_failure(what: str, error: BaseException) -> None:
    """Tell the host. A fault of the disk gets one line, and a bug gets its traceback."""
    log.error("%s: %s", what, error, exc_info=None if isinstance(error, StorageFailed) else error)


class Tasks:
    """Running tasks, kept from the garbage collector, whose failures are logged."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def spawn(self, work: Coroutine[Any, Any, Any], name: str) -> asyncio.Task[Any]:
        task = asyncio.create_task(work, name=name)
        self.adopt(task)
        return task

    def adopt(self, task: asyncio.Task[Any] | None) -> None:
        if task is not None:
            self._running.add(task)
            task.add_done_callback(self._finished)
            if self._stopped:
                task.cancel()

    async def stop(self, patience_seconds: float = 0) -> None:
        """Wait a while for what is running, then cancel it and anything that comes later."""
        give_up_at = asyncio.get_running_loop().time() + patience_seconds
        while self._running and (left := give_up_at - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._running, timeout=left)
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_failure(f"{task.get_name()} failed", error)
