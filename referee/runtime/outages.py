"""Giving back the time in which players could not play, whatever the cause.

Nothing is taken on trust. A shard counts as reachable only up to its last pulse: a round trip to
Discord, followed by a write to the disk. So a dead gateway, a failing API, a full disk, a frozen
process and a restart all look alike, as a gap between two pulses.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from data import deadlines, servers
from referee.context import Context
from referee.runtime import outbox
from referee.service import Referee

# A pulse that takes more than this share of a short outage to start, or to end, was held up. Then
# so were the players' clicks, perhaps past the three seconds in which they can be answered.
PUNCTUAL_SHARE = 0.6


class Reach(NamedTuple):
    """The shards whose players could have reached the bot just now."""

    up: frozenset[int] = frozenset({0})
    shards: int = 1


Probe = Callable[[], Awaitable[Reach]]


async def always_reachable() -> Reach:
    return Reach()


class OutageWatch:
    """Knows since when each shard has been out of reach."""

    def __init__(self, referee: Referee, probe: Probe) -> None:
        self._referee = referee
        self._probe = probe
        self._reached_at: dict[int, float] = {}
        self._up: frozenset[int] = frozenset()
        self._shards = 1
        self._storage_failures = referee.storage_failures

    @property
    def all_up(self) -> bool:
        return len(self._up) == self._shards

    def after_idling(self) -> None:
        """Start from now: no clock ran since the last pulse, so that gap cost nobody anything."""
        self._reached_at |= dict.fromkeys(self._up, self._referee.clock())
        self._storage_failures = self._referee.storage_failures

    async def pulse(self) -> Reach:
        """Find out who is in reach, and first make up to them for any time that they were not."""
        was_up, self._up = self._up, frozenset()
        began = self._referee.clock()
        reach = await self._probe()
        failures = self._referee.storage_failures
        if failures != self._storage_failures:
            was_up = frozenset()
        now = await self._referee.run(self._account, reach, was_up, began)
        self._reached_at |= dict.fromkeys(reach.up, now)
        self._up, self._shards, self._storage_failures = reach.up, reach.shards, failures
        return reach

    def _account(self, ctx: Context, reach: Reach, was_up: frozenset[int], began: float) -> float:
        timings, oldest = ctx.timings, ctx.now
        punctual = PUNCTUAL_SHARE * timings.short_outage
        before_start = float(servers.fact(ctx.db, "pulse") or 0)
        for shard in range(reach.shards):
            since = self._reached_at.get(shard, before_start)
            if shard not in reach.up:
                oldest = min(oldest, since)
            elif shard not in self._reached_at or ctx.now - since > timings.short_outage:
                deadlines.stop_decisions(ctx.db, shard, reach.shards)
                deadlines.give_back(ctx.db, shard, reach.shards, since, ctx.now, timings.grace)
                outbox.redraw_all(ctx, shard, reach.shards)
                if shard in self._reached_at:
                    ctx.log(f"shard {shard}: {ctx.now - since:.0f} s out of reach are given back")
            elif shard not in was_up or max(began - since, ctx.now - began) > punctual:
                least = min(timings.short_outage, timings.grace)
                deadlines.give_back(ctx.db, shard, reach.shards, since, ctx.now, least)
        servers.set_fact(ctx.db, "pulse", str(oldest))
        return ctx.now
