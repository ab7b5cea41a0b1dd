"""Keeping the bot's own requests under Discord's global cap, the most urgent first."""

import asyncio
from collections import deque
from enum import IntEnum
from heapq import heappop, heappush
from itertools import count
from time import monotonic, process_time

# Discord allows 50 a second. The rest is room for uneven arrival and for discord.py's own retries.
REQUESTS_PER_WINDOW = 45
# Ready-made reactions are added only while fewer than this many were made in the last window.
QUIET_REQUESTS = 20


class Priority(IntEnum):
    """What goes first when requests have to wait."""

    HAND = 0
    RESULT = 1
    TIDYING = 2


class Pacer:
    """Hands out turns to make a counted request."""

    def __init__(self, window_seconds: float) -> None:
        self._window = window_seconds
        # A run that crashed may have used the whole cap just before this process began.
        began = monotonic() - process_time()
        self._starts = deque([began] * REQUESTS_PER_WINDOW, maxlen=REQUESTS_PER_WINDOW)
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._order = count()
        self._paused_until = 0.0

    @property
    def is_quiet(self) -> bool:
        return not self._waiting and self._starts[-QUIET_REQUESTS] + self._window <= monotonic()

    def pause(self, seconds: float) -> None:
        self._paused_until = monotonic() + seconds

    async def wait_out_pause(self) -> None:
        if (left := self._paused_until - monotonic()) > 0:
            await asyncio.sleep(left)

    async def turn(self, priority: Priority = Priority.TIDYING) -> None:
        if not self._waiting and self._next_turn() <= monotonic():
            self._starts.append(monotonic())
            return
        turn = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._schedule()
        heappush(self._waiting, (priority, next(self._order), turn))
        await turn

    def _next_turn(self) -> float:
        return max(self._starts[0] + self._window, self._paused_until)

    def _schedule(self) -> None:
        # A backlog goes out evenly, since bursts collide if one arrives late.
        evenly = self._starts[-1] + 0.75 * self._window / REQUESTS_PER_WINDOW
        wait = max(self._next_turn(), evenly) - monotonic()
        asyncio.get_running_loop().call_later(max(wait, 0), self._release)

    def _release(self) -> None:
        if self._next_turn() <= monotonic():
            _, _, turn = heappop(self._waiting)
            if not turn.cancelled():
                self._starts.append(monotonic())
                turn.set_result(None)
        if self._waiting:
            self._schedule()
