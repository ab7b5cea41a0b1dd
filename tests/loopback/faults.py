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
        # Two streams, so that how events and requests interleave does not change either's luck.
        self._event_luck = random.Random(f"events {seed}")
        self._request_luck = random.Random(f"requests {seed}")

    def set(self, **odds):
        """Replace the odds (see `Odds`). With no arguments, switch random faults off."""
        self._odds = Odds(**odds)

    def fail_next(self, kind, routes=PLAY_ROUTES, *, after=False, skip=0, times=1):
        """Fail the next requests that match `routes`, after letting `skip` of them through."""
        self._planned += [Failure(kind, after, routes, 0 if n else skip) for n in range(times)]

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

    def for_request(self, route):
        failure = (
            self.outages.failure or self._planned_failure(route) or self._random_failure(route)
        )
        if failure:
            self.injected[f"{failure.kind} {'after' if failure.after else 'before'}"] += 1
        return failure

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
