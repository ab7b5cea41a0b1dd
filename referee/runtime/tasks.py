"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from math import inf
from typing import Any

from engine.errors import StorageFailed

log = logging.getLogger(__name__)

# Work that keeps failing waits longer each time, up to this multiple of `retry_seconds`.
LONGEST_RETRY = 6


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


class Recurring:
    """Work that lasts as long as the bot. If it fails, that is logged and it runs again."""

    def __init__(
        self, name: str, work: Callable[[], Awaitable[float]], tasks: Tasks, retry_seconds: float
    ) -> None:
        """`work` returns the seconds until it should run again, or `inf` to wait for `wake`."""
        self.name = name
        self.failures = 0
        """How many of its latest runs have failed in a row."""
        self._work = work
        self._tasks = tasks
        self._retry_seconds = retry_seconds
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due_at = inf

    def wake(self, seconds: float = 0) -> None:
        """Have it run within this many seconds or, if it is running then, straight afterwards."""
        loop = asyncio.get_running_loop()
        if (due_at := loop.time() + max(seconds, 0)) < self._due_at:
            self.stop()
            self._due_at = due_at
            if self._task is None:
                self._timer = loop.call_at(due_at, self.run_now)

    def run_now(self) -> asyncio.Task[None]:
        if self._task:
            self.wake()
        else:
            self.stop()
            self._task = self._tasks.spawn(self._run(), self.name)
        return self._task

    def stop(self) -> None:
        """Call off its next run."""
        if self._timer:
            self._timer.cancel()
        self._timer, self._due_at = None, inf

    async def _run(self) -> None:
        try:
            seconds, self.failures = await self._work(), 0
        except Exception as error:  # noqa: BLE001 - whatever it was, the work must go on.
            log_failure(f"{self.name} failed, and will be tried again", error)
            self.failures += 1
            seconds, self._due_at = self._retry_seconds * min(self.failures, LONGEST_RETRY), inf
        asked_for = self._due_at - asyncio.get_running_loop().time()
        self._task, self._due_at = None, inf
        self.wake(min(seconds, asked_for))
