"""Acting on deadlines. They are stored rows; this is only the alarm for the earliest."""

import asyncio
from collections.abc import Callable
from math import inf

from data import deadlines
from data.contests import Phase
from data.deadlines import Deadline, Kind
from engine.errors import StorageFailed
from referee.ai import daily
from referee.contests import lifecycle, tournaments
from referee.contests.contest import load
from referee.context import Context, Effects
from referee.economy import jobs
from referee.matches import moves
from referee.runtime.outages import OutageWatch, Probe
from referee.runtime.tasks import Tasks, log_failure
from referee.service import Referee
from referee.views import Cancellation

MOST_AT_ONCE = 32


def _close(ctx: Context, contest_id: int, _: int) -> None:
    contest = load(ctx, contest_id)
    if contest.is_in(Phase.OFFERED):
        lifecycle.cancel(ctx, contest, Cancellation.EXPIRED)
    elif contest.is_in(Phase.BETTING):
        lifecycle.begin(ctx, contest)
    else:
        contest.row.expired = contest.redraw_public = True
        lifecycle.advance(ctx, contest)


def _wake(ctx: Context, contest_id: int, _: int) -> None:
    contest = load(ctx, contest_id)
    (tournaments.start if contest.is_in(Phase.OFFERED) else lifecycle.advance)(ctx, contest)


_ACTIONS: dict[str, Callable[[Context, int, int], None]] = {
    Kind.DECISION: moves.time_out,
    Kind.MODEL: moves.time_out,
    Kind.REMINDER: moves.remind,
    Kind.CLOSE: _close,
    Kind.WAKE: _wake,
    Kind.SEASON: jobs.end_season,
    Kind.EXHIBITION: daily.hold,
}


def expire(ctx: Context, deadline: Deadline, by: float) -> None:
    """Do what a deadline calls for, if it still stands and had passed by then."""
    if deadlines.take_if_due(ctx.db, deadline, by):
        _ACTIONS[deadline.kind](ctx, deadline.subject_id, deadline.detail)


def next_appointment(ctx: Context) -> float | None:
    return deadlines.earliest(ctx.db, clocks=False)


def next_clock(ctx: Context) -> float | None:
    return deadlines.earliest(ctx.db, clocks=True)


def expire_all(ctx: Context) -> None:
    """Act on whatever is due, where there is no Discord whose outages could matter."""
    due = deadlines.due_appointments(ctx.db, ctx.now, -1)
    for deadline in due + deadlines.due_clocks(ctx.db, ctx.now, -1, [0], 1):
        expire(ctx, deadline, ctx.now)


class Scheduler:
    """Keeps appointments, and lets a clock run out only on evidence that players were heard."""

    def __init__(self, referee: Referee, tasks: Tasks, probe: Probe) -> None:
        self._referee = referee
        self._tasks = tasks
        self._outages = OutageWatch(referee, probe)
        self._running = self._ticking = self._idle = False
        self._pulsed_at = -inf
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        referee.listeners.append(self._notice)

    def start(self) -> None:
        self._running = True
        self._set_alarm(self._referee.clock())

    def stop(self) -> None:
        self._running = False
        self._clear_alarm()

    async def expire_due(self, *, clocks: bool = True) -> None:
        """Act on every appointment that has passed and, after a pulse, on the clocks too."""
        now = self._referee.clock()
        await self._expire(now, lambda ctx: deadlines.due_appointments(ctx.db, now, MOST_AT_ONCE))
        if clocks:
            # Events come in order, so the answer to this pulse follows every earlier click.
            by = self._pulsed_at = self._referee.clock()
            up, shards = await self._outages.pulse()
            await self._expire(
                by, lambda ctx: deadlines.due_clocks(ctx.db, by, MOST_AT_ONCE, up, shards)
            )

    async def _expire(self, by: float, find: Callable[[Context], list[Deadline]]) -> None:
        give_way_at = self._referee.clock() + self._referee.timings.pulse
        while self._referee.clock() <= give_way_at and (due := self._referee.read(find)):
            await asyncio.gather(*(self._expire_one(deadline, by) for deadline in due))

    async def _expire_one(self, deadline: Deadline, by: float) -> None:
        try:
            await self._referee.run(expire, deadline, by)
        except StorageFailed:
            raise
        except Exception as error:  # noqa: BLE001 - one contest's fault must hold up no other.
            log_failure(f"match {deadline.subject_id}: its deadline failed. Void it", error)
            later = self._referee.clock() + 6 * self._referee.timings.retry
            await self._referee.run(lambda ctx: deadlines.postpone(ctx.db, deadline, later))

    def _notice(self, effects: Effects) -> None:
        if effects.due_at < inf:
            if self._idle:
                self._idle = False
                self._outages.after_idling()
                self._pulsed_at = self._referee.clock()
            self._set_alarm(min(effects.due_at, self._pulsed_at + self._referee.timings.pulse))

    def _set_alarm(self, at: float) -> None:
        if self._running and not self._ticking and at < self._alarm_at:
            self._clear_alarm()
            delay = max(at - self._referee.clock(), 0)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._ring)
            self._alarm_at = at

    def _clear_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, inf

    def _ring(self) -> None:
        self._clear_alarm()
        self._ticking = True
        self._tasks.spawn(self._tick(), "the scheduler")

    async def _tick(self) -> None:
        try:
            await self.expire_due(clocks=self._next_pulse() <= self._referee.clock())
            appointment = self._referee.read(next_appointment)
            next_tick = min(appointment or inf, self._next_pulse())
        except Exception as error:  # noqa: BLE001 - whatever it was, the clocks must go on.
            log_failure("A deadline could not be acted on", error)
            next_tick = self._referee.clock() + self._referee.timings.retry
        self._ticking = False
        self._set_alarm(next_tick)

    def _next_pulse(self) -> float:
        earliest = self._referee.read(next_clock)
        self._idle = earliest is None and self._outages.all_up
        timings, last = self._referee.timings, min(self._pulsed_at, self._referee.clock())
        wanted = min(earliest or inf, last + timings.pulse)
        return inf if self._idle else max(wanted, last + timings.pulse_gap)
