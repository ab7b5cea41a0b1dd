"""Acting on deadlines. They are stored rows, and the scheduler sleeps until the earliest.

A "clock" is a deadline that an outage postpones, so it expires only after a pulse has shown that
players can reach the bot. An "appointment", such as a season's end, expires regardless.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from math import inf

from data import deadlines
from data.contests import Phase
from data.deadlines import Deadline, DeadlineKind
from engine.ai.finishing import FinishedBy
from engine.errors import StorageFailed
from referee.admin import jobs, plans
from referee.contests import check_in, clocks, lifecycle
from referee.core.context import Context, Effects
from referee.core.views import Cancellation
from referee.runtime.outages import OutageWatch, Probe
from referee.runtime.service import Referee
from referee.runtime.tasks import Recurring, log_failure
from referee.state.contest import load_contest

MOST_AT_ONCE = 32


def _close(ctx: Context, contest_id: int, detail: int) -> None:
    contest = load_contest(ctx, contest_id)
    if contest.is_challenge:
        lifecycle.cancel(ctx, contest, Cancellation.EXPIRED)
    elif contest.is_in(Phase.OFFERED):
        check_in.on_deadline(ctx, contest, early=bool(detail))
    elif contest.is_in(Phase.BETTING):
        lifecycle.begin(ctx, contest)
    else:
        lifecycle.end_countdown(ctx, contest)


def _wake(ctx: Context, contest_id: int, _: int) -> None:
    lifecycle.advance(ctx, load_contest(ctx, contest_id))


_ACTIONS: dict[str, Callable[[Context, int, int], None]] = {
    DeadlineKind.DECISION: clocks.on_deadline,
    DeadlineKind.BACKSTOP: partial(clocks.finish_hand, why=FinishedBy.BACKSTOP),
    DeadlineKind.MODEL: partial(clocks.finish_hand, why=FinishedBy.SLOW),
    DeadlineKind.REMINDER: clocks.remind,
    DeadlineKind.CLOSE: _close,
    DeadlineKind.WAKE: _wake,
    DeadlineKind.SEASON: jobs.end_season,
    DeadlineKind.PLAN: plans.on_deadline,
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
    """Act on every due deadline with no check for outages, for play outside Discord."""
    for of_clocks in (False, True):
        for deadline in deadlines.due(ctx.db, ctx.now, -1, clocks=of_clocks):
            expire(ctx, deadline, ctx.now)


class Scheduler:
    """Wakes for the earliest deadline, and checks for an outage before it lets a clock run out."""

    def __init__(self, referee: Referee, supervise: Callable[..., Recurring], probe: Probe) -> None:
        self._referee = referee
        self._outages = OutageWatch(referee, probe)
        self._alarm = supervise("Acting on a deadline", self._tick)
        self._started = False
        self._pulsed_at = -inf
        referee.listeners.append(self._on_commit)

    def start(self) -> None:
        self._started = True
        self._alarm.wake()

    async def expire_due(self, *, with_clocks: bool = True) -> None:
        """Act on every appointment that has passed and, after a pulse, on the clocks too."""
        await self._expire(self._referee.clock(), of_clocks=False)
        if with_clocks:
            # Events come in order, so the answer to this pulse follows every earlier click.
            by = self._pulsed_at = self._referee.clock()
            await self._outages.pulse(anything_due=(self._referee.read(next_clock) or inf) <= by)
            await self._expire(by, of_clocks=True)

    async def _expire(self, by: float, *, of_clocks: bool) -> None:
        def find(ctx: Context) -> list[Deadline]:
            return deadlines.due(ctx.db, by, MOST_AT_ONCE, clocks=of_clocks)

        give_way_at = self._referee.clock() + self._referee.timings.pulse
        while self._referee.clock() <= give_way_at and (due := self._referee.read(find)):
            await asyncio.gather(*(self._expire_one(deadline, by) for deadline in due))

    async def _expire_one(self, deadline: Deadline, by: float) -> None:
        try:
            await self._referee.run(expire, deadline, by)
        except StorageFailed:
            raise
        except Exception as error:  # noqa: BLE001 - one contest's fault must hold up no other.
            kind, subject_id, _ = deadline
            if kind in (DeadlineKind.SEASON, DeadlineKind.PLAN):
                log_failure(f"{kind} {subject_id}: its deadline failed, and is tried again", error)
            else:
                log_failure(f"match {subject_id}: its deadline failed. Void it", error)
            later = self._referee.clock() + 6 * self._referee.timings.retry
            await self._referee.run(lambda ctx: deadlines.postpone(ctx.db, deadline, later))

    def _on_commit(self, effects: Effects) -> None:
        if self._started and effects.due_at < inf:
            due_at = min(effects.due_at, self._pulsed_at + self._referee.timings.pulse)
            self._alarm.wake(due_at - self._referee.clock())

    async def _tick(self) -> float:
        await self.expire_due(with_clocks=self._next_pulse() <= self._referee.clock())
        appointment = self._referee.read(next_appointment)
        return min(appointment or inf, self._next_pulse()) - self._referee.clock()

    def _next_pulse(self) -> float:
        earliest, timings = self._referee.read(next_clock), self._referee.timings
        if earliest is None and self._outages.all_in_reach:
            return inf
        wanted = min(inf if earliest is None else earliest, self._pulsed_at + timings.pulse)
        return max(wanted, self._pulsed_at + timings.pulse_gap)
