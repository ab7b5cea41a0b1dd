"""Noticing deadlines. They are stored rows; this is only the alarm for the earliest."""

import asyncio

from data import matches
from engine.errors import StorageFailed
from referee import play
from referee.context import Context, Progress
from referee.runtime.tasks import Tasks, log_failure
from referee.service import Referee

GRACE_SECONDS = 30
RETRY_SECONDS = 10
# An alarm this late means that the machine slept or its clock jumped, and nobody could play.
DOWNTIME_SECONDS = 10
MOST_AT_ONCE = 32


class Clocks:
    """Expires offers, closes pools and times out hands, but only while people can reach us."""

    def __init__(self, referee: Referee, tasks: Tasks) -> None:
        self._referee = referee
        self._tasks = tasks
        self._running = False
        self._ringing = False
        self._after_downtime = False
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = float("inf")
        referee.listeners.append(self._notice)

    def resume(self) -> None:
        """Start the clocks, and first give back the time that the downtime took."""
        self._running = self._after_downtime = True
        self._set_alarm(self._referee.clock())

    def pause(self) -> None:
        self._running = False
        self._clear_alarm()

    async def expire_due(self) -> None:
        """Act on the earliest deadlines that have passed, each in a transaction of its own."""
        due = self._referee.read(lambda ctx: matches.due(ctx.db, ctx.now, MOST_AT_ONCE))
        await asyncio.gather(*(self._referee.run(play.expire, match_id) for match_id in due))

    def _notice(self, _match_id: int, progress: Progress) -> None:
        if progress.deadline is not None:
            self._set_alarm(progress.deadline)

    def _set_alarm(self, at: float) -> None:
        if self._running and not self._ringing and at < self._alarm_at:
            self._clear_alarm()
            delay = max(at - self._referee.clock(), 0)
            self._alarm, self._alarm_at = (
                asyncio.get_running_loop().call_later(delay, self._ring),
                at,
            )

    def _clear_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, float("inf")

    def _ring(self) -> None:
        self._after_downtime |= self._referee.clock() > self._alarm_at + DOWNTIME_SECONDS
        self._clear_alarm()
        self._ringing = True
        self._tasks.spawn(self._tick(), "the clocks")

    async def _tick(self) -> None:
        try:
            if self._after_downtime:
                self._after_downtime = False
                await self._referee.run(_extend_deadlines)
            await self.expire_due()
            earliest = self._referee.read(lambda ctx: matches.earliest_deadline(ctx.db))
        except Exception as error:  # noqa: BLE001 - whatever it was, the clocks must go on.
            log_failure("A deadline could not be acted on", error)
            # If we could not write, neither could the players.
            self._after_downtime |= isinstance(error, StorageFailed)
            earliest = self._referee.clock() + RETRY_SECONDS
        self._ringing = False
        if earliest is not None:
            self._set_alarm(max(earliest, self._referee.clock()))


def _extend_deadlines(ctx: Context) -> None:
    matches.extend_deadlines(ctx.db, ctx.now, GRACE_SECONDS)
