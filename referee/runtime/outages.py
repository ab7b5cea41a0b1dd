"""Giving back the time in which the bot was not running, could not write, or could not hear.

Nothing is taken on trust. A server counts as heard only up to the last pulse: a round trip to
Discord, followed by a write to the disk. So a dead gateway, a full disk, a frozen process and a
restart all look alike, as a gap between two pulses.
"""

from collections.abc import Awaitable, Callable, Collection
from math import inf
from typing import NamedTuple

from data import contests, deadlines, matches, servers
from data.contests import Phase
from data.deadlines import DeadlineKind
from referee.contests import clocks
from referee.core.context import Context
from referee.runtime import outbox
from referee.runtime.service import Referee
from referee.state.contest import load_contest, playing_in
from referee.state.match import load_match

# A pulse that takes more than this share of a short outage to start, or to end, was held up. Then
# so were the players' clicks, perhaps past the three seconds in which they can be answered.
PUNCTUAL_SHARE = 0.6


class ProbeResult(NamedTuple):
    """What a round trip to Discord found."""

    unheard: Collection[int] = ()
    """The servers whose players' moves would not have reached the bot."""
    working: bool = True
    """Whether Discord at large answered."""


Probe = Callable[[Collection[int], bool], Awaitable[ProbeResult]]
"""Checks the connection, given the servers with an open contest and whether a deadline is due."""


async def always_reachable(*_: object) -> ProbeResult:
    return ProbeResult()


def extend_entry_deadline(ctx: Context, contest_id: int, give_back: float = 0) -> None:
    """Extend the deadline to join a contest or its rematch, because Discord is failing requests."""
    contest = load_contest(ctx, contest_id)
    if not contest.is_open:
        contest = load_contest(ctx, contests.next_round(ctx.db, contest_id) or contest_id)
    countdown, grace = contest.countdown, ctx.timings.grace
    due_at = deadlines.due_at(ctx.db, countdown)
    if due_at is None or (contest.format.tournament and contest.is_in(Phase.PLAYING)):
        return
    # Postpone in steps, since each costs an edit, but early enough to outlast the next retry.
    if give_back or due_at < ctx.now + 0.8 * grace:
        deadlines.postpone(ctx.db, countdown, max(due_at + give_back, ctx.now + grace))
        contest.show_to_all()


def stop_clock_of(ctx: Context, user_id: int, *, only_at_last_call: bool = False) -> None:
    contest = playing_in(ctx, user_id)
    entrant = contest.entrant_of(user_id) if contest else None
    if contest and entrant and entrant.match_id:
        match = load_match(ctx, entrant.match_id)
        seat = match.seat_of(entrant)
        if seat and (seat.last_call or not only_at_last_call):
            clocks.stop(ctx, match.id, seat.number)


class OutageWatch:
    """Holds back deadlines at each pulse, for as long as their servers are out of reach."""

    def __init__(self, referee: Referee, probe: Probe) -> None:
        self._referee = referee
        self._probe = probe
        self._lost_since: dict[int, float] | None = None
        """When each unreachable server was last reached. None until the first pulse."""
        self._short_outage_seconds: dict[int, float] = {}
        self._storage_failures = referee.storage_failures

    @property
    def all_in_reach(self) -> bool:
        return self._lost_since == {}

    async def pulse(self, *, anything_due: bool) -> None:
        """Probe Discord, and postpone the deadlines of every server that had an outage."""
        began = self._referee.clock()
        reach = await self._probe(self._referee.read(_servers_in_play), anything_due)
        failures = self._referee.storage_failures
        could_write = failures == self._storage_failures
        self._lost_since = await self._referee.run(self._record_pulse, reach, began, could_write)
        self._storage_failures = failures

    def _record_pulse(
        self, ctx: Context, reach: ProbeResult, began: float, could_write: bool
    ) -> dict[int, float]:
        since, lost = float(servers.fact(ctx.db, "pulse") or 0), dict(self._lost_since or {})
        servers.set_fact(ctx.db, "pulse", str(ctx.now))
        restarted, in_play = self._lost_since is None, set(_servers_in_play(ctx))
        unheard = in_play.intersection(reach.unheard) if reach.working else in_play
        stalled = restarted or not could_write or _was_held_up(ctx, since, began)
        if stalled or not reach.working:
            deadlines.give_back(ctx.db, (DeadlineKind.BACKSTOP,), in_play, since, ctx.now)
        for server_id in in_play if stalled else unheard:
            lost.setdefault(server_id, since)
        if lost:
            deadlines.give_back(ctx.db, deadlines.NEED_HEARING, lost, since, ctx.now)
            back = {id_: ctx.now - at for id_, at in lost.items() if id_ not in unheard}
            self._resume(ctx, dict.fromkeys(back, inf) if restarted else back)
        return {server_id: lost[server_id] for server_id in unheard}

    def _resume(self, ctx: Context, back: dict[int, float]) -> None:
        """Give a full clock to whoever was at a last call or, after a long outage, to everyone."""
        # Short outages add up, as each leaves the countdowns that were shown further behind.
        lost = {
            id_: seconds + self._short_outage_seconds.pop(id_, 0) for id_, seconds in back.items()
        }
        long = {id_ for id_, seconds in lost.items() if seconds >= ctx.timings.short_outage}
        short = {id_: seconds for id_, seconds in lost.items() if id_ not in long}
        self._short_outage_seconds |= short
        for match_id, seat in matches.at_last_call(ctx.db, short):
            clocks.stop(ctx, match_id, seat)
        matches.forget_last_calls(ctx.db, long)
        deadlines.remove_for_servers(ctx.db, deadlines.OF_A_CLOCK, long)
        deadlines.extend(
            ctx.db, (DeadlineKind.CLOSE, DeadlineKind.MODEL), long, ctx.now + ctx.timings.grace
        )
        outbox.redraw_all(ctx, long)
        if long and self._lost_since is not None:
            ctx.log(f"{max(lost.values()):.0f} s out of reach are given back. Servers: {len(long)}")


def _servers_in_play(ctx: Context) -> list[int]:
    return contests.servers_with_open(ctx.db)


def _was_held_up(ctx: Context, last_pulse: float, began: float) -> bool:
    punctual = PUNCTUAL_SHARE * ctx.timings.short_outage
    # No pulse is sent while no clock runs, so a gap counts only if one ran during it.
    missed = began - last_pulse > punctual and deadlines.any_set_before(ctx.db, began - punctual)
    return missed or ctx.now - began > punctual
