"""Giving back the time in which the bot was not running, could not write, or could not hear.

Nothing is taken on trust. A server counts as heard only up to the last pulse: a round trip to
Discord, followed by a write to the disk. So a dead gateway, a full disk, a frozen process and a
restart all look alike, as a gap between two pulses.
"""

from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

from data import contests, deadlines, matches, servers
from data.contests import Phase
from data.deadlines import Deadline, Kind
from referee.contests.contest import load, playing_in
from referee.context import Context
from referee.matches import clocks
from referee.matches.match import of_contest
from referee.runtime import outbox
from referee.service import Referee

# A pulse that takes more than this share of a short outage to start, or to end, was held up. Then
# so were the players' clicks, perhaps past the three seconds in which they can be answered.
PUNCTUAL_SHARE = 0.6


class Reach(NamedTuple):
    """What a round trip to Discord found."""

    unheard: Collection[int] = ()
    """The servers whose players' moves would not have reached the bot."""
    working: bool = True
    """Whether Discord at large answered."""


Probe = Callable[[Collection[int], bool], Awaitable[Reach]]
"""Is given the servers that have a contest open, and whether a deadline waits for its answer."""


async def always_reachable(*_: object) -> Reach:
    return Reach()


def request_failed(ctx: Context, user_id: int, server_id: int | None, channel_id: int) -> None:
    """Make up for a request that Discord failed: to its sender, and to what others could enter."""
    stop_clock_of(ctx, user_id)
    for contest_id in contests.open_in(ctx.db, server_id or 0, channel_id=channel_id):
        contest, countdown = load(ctx, contest_id), Deadline(Kind.CLOSE, contest_id)
        takes_entries = not (contest.format.tournament and contest.is_in(Phase.PLAYING))
        least = ctx.now + ctx.timings.grace
        if takes_entries and (deadlines.due_at(ctx.db, countdown) or least) < least:
            deadlines.postpone(ctx.db, countdown, least)
            contest.show_to_all()


def stop_clock_of(ctx: Context, user_id: int, *, only_at_last_call: bool = False) -> None:
    contest = playing_in(ctx, user_id)
    entrant = contest.entrant_of(user_id) if contest else None
    if contest and entrant and entrant.match_id:
        match = of_contest(ctx, contest, entrant.match_id)
        seat = match.seat_of(entrant)
        if seat and (seat.last_call or not only_at_last_call):
            clocks.stop(ctx, match.id, seat.number)


class OutageWatch:
    """Holds back deadlines at each pulse, for as long as their servers are out of reach."""

    def __init__(self, referee: Referee, probe: Probe) -> None:
        self._referee = referee
        self._probe = probe
        self._lost_since: dict[int, float] | None = None
        """The servers that are out of reach. None until the first pulse, since all of them were."""
        self._storage_failures = referee.storage_failures

    @property
    def all_in_reach(self) -> bool:
        return self._lost_since == {}

    async def pulse(self, *, anything_due: bool) -> None:
        """Make sure that no deadline before this moment fell in an outage."""
        began = self._referee.clock()
        reach = await self._probe(self._referee.read(_servers_in_play), anything_due)
        failures = self._referee.storage_failures
        could_write = failures == self._storage_failures
        self._lost_since = await self._referee.run(self._account, reach, began, could_write)
        self._storage_failures = failures

    def _account(
        self, ctx: Context, reach: Reach, began: float, could_write: bool
    ) -> dict[int, float]:
        since, lost = float(servers.fact(ctx.db, "pulse") or 0), dict(self._lost_since or {})
        servers.set_fact(ctx.db, "pulse", str(ctx.now))
        restarted = self._lost_since is None
        unheard = set(reach.unheard if reach.working else _servers_in_play(ctx))
        stalled = restarted or not could_write or _was_held_up(ctx, since, began)
        if stalled or not reach.working:
            deadlines.give_back(ctx.db, (Kind.BACKSTOP,), _servers_in_play(ctx), since, ctx.now)
        for server_id in _servers_in_play(ctx) if stalled else unheard:
            lost.setdefault(server_id, since)
        if lost:
            deadlines.give_back(ctx.db, deadlines.NEED_HEARING, lost, since, ctx.now)
            back = {id_: ctx.now - at for id_, at in lost.items() if id_ not in unheard}
            long = {id_ for id_ in back if restarted or back[id_] > ctx.timings.short_outage}
            _resume(ctx, back.keys() - long, long)
            if long and not restarted:
                ctx.log(
                    f"{len(long)} servers: {max(back.values()):.0f} s out of reach are given back"
                )
        return {server_id: lost[server_id] for server_id in unheard}


def _servers_in_play(ctx: Context) -> list[int]:
    return contests.servers_with_open(ctx.db)


def _was_held_up(ctx: Context, last_pulse: float, began: float) -> bool:
    punctual = PUNCTUAL_SHARE * ctx.timings.short_outage
    # No pulse is sent while no clock runs, so a gap counts only if one ran during it.
    missed = began - last_pulse > punctual and deadlines.any_set_before(ctx.db, began - punctual)
    return missed or ctx.now - began > punctual


def _resume(ctx: Context, after_short: Collection[int], after_long: Collection[int]) -> None:
    """Give a full clock to whoever was at a last call or, after a long outage, to everyone."""
    for match_id, seat in matches.at_last_call(ctx.db, after_short):
        clocks.stop(ctx, match_id, seat)
    matches.forget_last_calls(ctx.db, after_long)
    deadlines.remove_for_servers(ctx.db, deadlines.OF_A_CLOCK, after_long)
    deadlines.extend(ctx.db, (Kind.CLOSE, Kind.MODEL), after_long, ctx.now + ctx.timings.grace)
    outbox.redraw_all(ctx, after_long)
