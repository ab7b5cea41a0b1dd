"""Keeping count of Discord's limits: the global cap, and each channel's follow-ups and edits."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum, auto
from heapq import heappop, heappush
from itertools import count
from math import inf
from time import monotonic, process_time

from cachetools import TTLCache

GLOBAL_CAP = 50
# The rest of the cap is room for uneven arrival.
REQUESTS_PER_WINDOW = 45
# The bot adds its hit and stand reactions only if the last window had fewer requests than this.
QUIET_REQUESTS = 20
# A channel takes about 30 follow-ups a minute. Most are kept for hands, which have no other route.
FOLLOW_UP_WINDOW = 61
PRIVATE_FOLLOW_UPS, PUBLIC_FOLLOW_UPS = 28, 12
# A channel takes about this many edits that are made as the bot, in as many seconds.
EDIT_BURST = 5


class Priority(IntEnum):
    """What goes first when requests have to wait."""

    PROBE = auto()
    """First, because a probe of Discord that waits in the queue looks like an outage."""
    HAND = auto()
    RESULT = auto()
    TIDYING = auto()


class Pacer:
    """Hands out turns to make a request under the global cap, the most urgent first."""

    def __init__(self, window_seconds: float) -> None:
        self._window = window_seconds
        # A run that crashed may have used the whole cap just before this process began.
        began = monotonic() - process_time()
        self._starts = deque([began] * REQUESTS_PER_WINDOW, maxlen=REQUESTS_PER_WINDOW)
        self._arrivals = deque([-inf] * GLOBAL_CAP, maxlen=GLOBAL_CAP)
        """When the latest requests may have reached Discord: at their answers, once those come."""
        self._unanswered: deque[float] = deque(maxlen=GLOBAL_CAP)
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._order = count()

    @property
    def is_quiet(self) -> bool:
        return not self._waiting and self._starts[-QUIET_REQUESTS] + self._window <= monotonic()

    def turn(self, priority: Priority) -> asyncio.Future[None]:
        """Return a future that is done when the turn has come. Cancelling it gives it up."""
        turn = asyncio.get_running_loop().create_future()
        if not self._waiting and self._next_turn() <= monotonic():
            self._grant(turn)
        else:
            if not self._waiting:
                self._schedule()
            heappush(self._waiting, (priority, next(self._order), turn))
        return turn

    def note_answer(self) -> None:
        """Count a request from its answer, since it may have reached Discord only just before."""
        now = monotonic()
        while self._unanswered:
            if (granted_at := self._unanswered.popleft()) + self._window > now:
                with suppress(ValueError):
                    self._arrivals.remove(granted_at)
                break
        self._arrivals.append(now)

    def _grant(self, turn: asyncio.Future[None]) -> None:
        if not turn.done():
            now = monotonic()
            for times in (self._starts, self._arrivals, self._unanswered):
                times.append(now)
            turn.set_result(None)

    def _next_turn(self) -> float:
        return max(self._starts[0], self._arrivals[0]) + self._window

    def _schedule(self) -> None:
        # A backlog goes out evenly, since bursts collide if one arrives late.
        evenly = self._starts[-1] + 0.75 * self._window / REQUESTS_PER_WINDOW
        wait = max(self._next_turn(), evenly) - monotonic()
        asyncio.get_running_loop().call_later(max(wait, 0), self._release)

    def _release(self) -> None:
        if self._next_turn() <= monotonic():
            self._grant(heappop(self._waiting)[2])
        if self._waiting:
            self._schedule()


class RecentRequests:
    """Counts each channel's requests of one kind, over a sliding window."""

    def __init__(self, clock: Callable[[], float], window_seconds: float) -> None:
        self._clock = clock
        self._sent: TTLCache[int, list[float]] = TTLCache(10_000, window_seconds, clock)

    def count(self, channel_id: int) -> int:
        return len(self._recent(channel_id))

    def add(self, channel_id: int) -> None:
        self._sent[channel_id] = [*self._recent(channel_id), self._clock()]

    def _recent(self, channel_id: int) -> list[float]:
        since = self._clock() - self._sent.ttl
        return [at for at in self._sent.get(channel_id, ()) if at >= since]


class FollowUps:
    """Each channel's budget of follow-ups."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._sent = RecentRequests(clock, FOLLOW_UP_WINDOW)

    def has_room(self, channel_id: int, *, private: bool) -> bool:
        return self._sent.count(channel_id) < (PRIVATE_FOLLOW_UPS if private else PUBLIC_FOLLOW_UPS)

    def take(self, channel_id: int, *, private: bool) -> bool:
        if has_room := self.has_room(channel_id, private=private):
            self._sent.add(channel_id)
        return has_room


class OwnEdits:
    """Each channel's edits that are made as the bot, and not through a token."""

    def __init__(self, clock: Callable[[], float], seconds_each: float) -> None:
        self._sent = RecentRequests(clock, EDIT_BURST * seconds_each)
        self._queued: Counter[int] = Counter()

    def would_wait(self, channel_id: int) -> bool:
        """Whether the next edit would be held up, behind another or by discord.py."""
        return channel_id in self._queued or self._sent.count(channel_id) >= EDIT_BURST

    @contextmanager
    def queued(self, channel_id: int) -> Iterator[None]:
        self._queued[channel_id] += 1
        try:
            yield
        finally:
            self._queued[channel_id] -= 1
            if not self._queued[channel_id]:
                del self._queued[channel_id]

    def note_sent(self, channel_id: int) -> None:
        self._sent.add(channel_id)
