"""Telling the referee how a decision's message fared, or passing the decision to the next place.

A clock starts once the decision is shown, with a notification if its player may have looked away,
or once every place has refused it. A last call counts in the same way, if it got through promptly.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cogs.delivery.pending_screen import PendingScreen
from cogs.delivery.routes import Place, next_place
from cogs.delivery.slots import NO_MESSAGE, Assign, Job, Slot, place_of_hands
from cogs.transport.attempts import Attempt, AttemptOutcome
from cogs.transport.discord_time import time_of
from referee.contests import clocks
from referee.core.views import ContestView, Turn
from referee.runtime import outages
from referee.runtime.service import Referee

# Roughly how long a message is visible before Discord's response reaches us.
RETURN_SECONDS = 0.1
# An id's time is rounded down, so a move that came just after its hand may seem to come before.
ROUNDING_SECONDS = 0.01

Ping = Callable[[ContestView, Turn, AttemptOutcome], None]


class ClockReports:
    """Starts and stops clocks. It knows who has been active lately, and so who must be notified."""

    def __init__(self, referee: Referee, assign: Assign, ping: Ping) -> None:
        self._referee = referee
        self._assign = assign
        self._ping = ping
        # Not a `TTLCache`, whose entries take megabytes more when thousands are in play.
        self._idle_at: dict[int, float] = {}
        self._prune_at = 0.0
        self._under_way: dict[int, asyncio.Future[None]] = {}
        self.started_at = 0.0

    def note_activity(self, user_id: int) -> None:
        now = self._referee.clock()
        self._idle_at[user_id] = idle_at = now + self._referee.timings.idle
        if now >= self._prune_at:
            self._idle_at = {user: at for user, at in self._idle_at.items() if at > now}
            self._prune_at = idle_at

    def is_idle(self, user_id: int) -> bool:
        return self._idle_at.get(user_id, 0) <= self._referee.clock()

    def must_notify(self, slot: Slot, turn: Turn) -> bool:
        if turn.last_call or not self.is_idle(turn.user_id or 0):
            return False
        now, message = self._referee.clock(), slot.message or NO_MESSAGE
        recently = now - self._referee.timings.idle
        posted = slot.place is Place.DM and message.posted_for == turn.decision
        # However often its clock starts again, a decision gets one new DM in a clock's length.
        just_sent = posted and time_of(message.id) > min(recently, now - turn.seconds)
        # A restart forgets who was active, but a hand shown just before it needs no notification.
        return not (just_sent or recently < (turn.shown_at or 0) < self.started_at)

    @contextmanager
    def delivering(self, slot: Slot, job: Job, screen: PendingScreen) -> Iterator[None]:
        """Note that a private hand is on its way. If its DM is slow, try the channel too."""
        if not (slot.user_id and screen.turns):
            yield
            return
        loop, timer = asyncio.get_running_loop(), None
        may_be_slow = slot.place is Place.DM and screen.undelivered and not job.unanswered
        if may_be_slow and not screen.contest.private:
            also = (
                slot.ref,
                Place.EPHEMERAL,
                slot.user_id,
                Job(fallback_after=AttemptOutcome.PENDING),
            )
            timer = loop.call_later(self._referee.timings.dm_wait, self._assign, *also)
        done = self._under_way[slot.user_id] = loop.create_future()
        try:
            yield
        finally:
            done.set_result(None)
            if timer:
                timer.cancel()
            if self._under_way.get(slot.user_id) is done:
                del self._under_way[slot.user_id]

    async def catch_up(self, user_id: int, seconds: float) -> None:
        """Wait for a hand's delivery to end, since its player may see it before we are told."""
        if under_way := self._under_way.get(user_id):
            await asyncio.wait([under_way], timeout=seconds)

    def extend_countdown(self, contest: ContestView) -> None:
        """Keep a countdown from ending while its public message is failing."""
        if contest.closes_at:
            self._referee.run_soon(outages.extend_entry_deadline, contest.id)

    def report(self, slot: Slot, job: Job, screen: PendingScreen, attempt: Attempt[object]) -> None:
        """Start the clocks of the decisions that an attempt delivered, and reroute the others."""
        referee, contest, turns = self._referee, screen.contest, screen.undelivered
        if attempt.outcome is not AttemptOutcome.ACCEPTED:
            for turn in turns:
                self._try_next_place(slot, job, screen, turn, attempt.outcome)
            return
        shown_at = max(attempt.sent_at, attempt.answered_at - RETURN_SECONDS) - ROUNDING_SECONDS
        slow = attempt.answered_at - attempt.sent_at > referee.timings.slow_answer
        late = [turn for turn in turns if slow and turn.last_call]
        silent = [turn for turn in turns if self.must_notify(slot, turn)]
        if late:
            referee.run_soon(clocks.last_call_failed, late)
        if fetched := silent + [one for one in screen.turns if one.deadline and not one.shown_at]:
            referee.run_soon(clocks.note_shown, fetched, shown_at)
        for turn in silent:
            self._try_next_place(slot, job, screen, turn, AttemptOutcome.ACCEPTED)
        if delivered := [turn for turn in turns if turn not in late + silent]:
            referee.run_soon(clocks.start, contest.server_id, delivered, shown_at)
            if referee.clock() > screen.drawn_at + referee.timings.slow_answer:
                referee.run_soon(clocks.redraw, delivered)  # The countdown that was sent is stale.

    def _try_next_place(
        self, slot: Slot, job: Job, screen: PendingScreen, turn: Turn, outcome: AttemptOutcome
    ) -> None:
        contest, before = screen.contest, job.fallback_after
        if before is AttemptOutcome.PENDING or not (
            before or slot.place is place_of_hands(contest.ref)
        ):
            return  # Another place is still trying, or this is only a copy.
        seen = outcome is AttemptOutcome.ACCEPTED
        failed = not seen and AttemptOutcome.FAILED in (before, outcome)
        after = AttemptOutcome.FAILED if failed else AttemptOutcome.REFUSED
        if place := next_place(slot.place, private_game=contest.private, seen=seen):
            self._assign(contest.ref, place, turn.user_id or 0, Job(fallback_after=after))
        elif not (contest.private or turn.last_call):
            self._ping(contest, turn, after)
        elif not failed:
            self._referee.run_soon(clocks.start, contest.server_id, [turn], None)
        elif turn.last_call:
            self._referee.run_soon(clocks.last_call_failed, [turn])
