"""Outages, and seeded misbehaviour. Every field may be changed while the bot runs."""

import random
import re
from collections import Counter
from dataclasses import dataclass

RESET, BAN = "reset", "ban"
PLAY_ROUTES = "channels|interactions|webhooks"


@dataclass(slots=True)
class Outages:
    """Each lasts until it is switched off."""

    server_error: int | None = None  # Every request gets this status.
    banned: bool = False  # Every request gets Cloudflare's 429.
    dm_seconds: float = 0.0  # Opening a DM, or any request in one, takes this long.
    dms_throttled: bool = False  # Opening a DM gets 40003.
    text_changes: bool = False  # The bot's text is stored, and returned, with a character more.

    @property
    def failure(self):
        kind = BAN if self.banned else self.server_error
        return Failure(kind, after=False) if kind else None


@dataclass
class Failure:
    kind: int | str  # An HTTP status, RESET or BAN.
    after: bool  # Whether the request takes effect first.
    routes: str = PLAY_ROUTES
    skip: int = 0


@dataclass(slots=True, eq=False)
class Trouble:
    """A fault in one part of Discord, which lasts until it is healed."""

    kind: int | str | None  # As a `Failure`'s, or None for a request that is only slow.
    routes: str
    channel: int | None
    seconds: float
    after: bool  # Whether the request takes effect before the wait and the failure.

    def strikes(self, route, channel):
        return self.channel in (None, channel) and re.search(self.routes, route)


@dataclass(slots=True)
class Odds:
    repeat: float = 0.0
    delay: float = 0.0
    reorder: float = 0.0
    fail_before: float = 0.0
    fail_after: float = 0.0
    longest_delay: float = 1.0
    kinds: tuple = (429, 500, 502, 503, RESET)
    routes: str = PLAY_ROUTES  # Searched for in "METHOD /path/{template}".


class Faults:
    def __init__(self, seed):
        self.injected = Counter()
        self.outages = Outages()
        self._odds = Odds()
        self._planned = []
        self._troubles = []
        # Two streams, so that how events and requests interleave does not change either's luck.
        self._event_luck = random.Random(f"events {seed}")
        self._request_luck = random.Random(f"requests {seed}")

    def set(self, **odds):
        """Replace the odds (see `Odds`). With no arguments, switch random faults off."""
        self._odds = Odds(**odds)

    def fail_next(self, kind, routes=PLAY_ROUTES, *, after=False, skip=0, times=1):
        """Fail the next requests that match `routes`, after letting `skip` of them through."""
        self._planned += [Failure(kind, after, routes, 0 if n else skip) for n in range(times)]

    def afflict(self, kind=None, routes="", *, channel=None, seconds=0.0, after=False):
        """Fail or delay every request that matches `routes`, in one channel or in all.

        A token's channel is its interaction's, and opening a DM counts as a request in it.
        """
        self._troubles.append(trouble := Trouble(kind, routes, channel, seconds, after))
        return trouble

    def heal(self, trouble=None):
        """End what `afflict` returned, or all of them."""
        self._troubles = [other for other in self._troubles if trouble not in (None, other)]

    def waits(self, route, channel):
        """Return the seconds that a request waits before it takes effect, and after."""
        waits = [0.0, 0.0]
        for trouble in self._troubles:
            if trouble.seconds and trouble.strikes(route, channel):
                waits[trouble.after] += trouble.seconds
                self.injected["slow"] += 1
        return waits

    def for_event(self):
        """Return "repeat", "delay", "reorder" or None."""
        odds = self._odds
        for fault in ("repeat", "delay", "reorder"):
            chance = getattr(odds, fault)
            if chance and self._event_luck.random() < chance:
                self.injected[fault] += 1
                return fault
        return None

    def delay_seconds(self):
        return self._event_luck.uniform(0, self._odds.longest_delay)

    def for_request(self, route, channel=None):
        failure = (
            self.outages.failure
            or self._lasting_failure(route, channel)
            or self._planned_failure(route)
            or self._random_failure(route)
        )
        if failure:
            self.injected[f"{failure.kind} {'after' if failure.after else 'before'}"] += 1
        return failure

    def _lasting_failure(self, route, channel):
        for trouble in self._troubles:
            if trouble.kind and trouble.strikes(route, channel):
                return Failure(trouble.kind, trouble.after)
        return None

    def _planned_failure(self, route):
        for index, failure in enumerate(self._planned):
            if re.search(failure.routes, route):
                failure.skip -= 1
                return self._planned.pop(index) if failure.skip < 0 else None
        return None

    def _random_failure(self, route):
        odds = self._odds
        chance = odds.fail_before + odds.fail_after
        if not chance or not re.search(odds.routes, route):
            return None
        roll = self._request_luck.random()
        if roll >= chance:
            return None
        return Failure(self._request_luck.choice(odds.kinds), after=roll >= odds.fail_before)
