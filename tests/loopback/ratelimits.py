"""The global cap, the per-channel buckets and the limits on interaction tokens."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.loopback.clock import created_at
from tests.loopback.emojis import EMOJIS
from tests.loopback.rules import RateLimited

MESSAGES = "/channels/{channel_id}/messages"
# Requests, and the seconds in which they are allowed. Only the global one is documented.
RATES = {
    "global": (50, 1.0),
    "posts": (5, 5.0),
    "edits": (5, 5.0),
    "reactions": (1, 0.25),
    "token": (5, 2.0),
    "follow-ups": (30, 60.0),
    "emoji uploads": None,
    "old edits": (3, 10.0),
}
BUCKETS = {
    f"POST {MESSAGES}": "posts",
    f"PATCH {MESSAGES}/{{message_id}}": "edits",
    f"PUT {MESSAGES}/{{message_id}}/reactions/{{emoji_name}}/@me": "reactions",
    f"POST {EMOJIS}": "emoji uploads",
}
TOO_MANY_OLD_EDITS = 30046
# Without any headers, discord.py would send a route's requests one at a time.
UNLIMITED = (1_000_000, 1.0)


@dataclass(slots=True)
class Window:
    """Opened by its first request, and refilled whole when it ends."""

    remaining: int = 0
    ends: float = 0.0

    def take(self, limit, seconds):
        now = time.monotonic()
        if now >= self.ends:
            self.remaining, self.ends = limit, now + seconds
        if not self.remaining:
            return False
        self.remaining -= 1
        return True

    @property
    def seconds_left(self):
        return round(max(self.ends - time.monotonic(), 0) + 0.001, 3)


class RateLimits:
    def __init__(self, clock, global_limit, buckets):
        self.global_limit = global_limit
        self.buckets = buckets
        self.rates = dict(RATES)
        self.old_seconds = 3600.0  # Edits of messages older than this are limited, buckets or not.
        self.counted = Counter()  # Requests with the bot's token, by route.
        self.global_429s = 0
        # Not violations: discord.py itself runs into a few while it is learning a route's bucket.
        self.bucket_429s = 0
        self._clock = clock
        self._global = Window()
        self._windows = defaultdict(Window)

    def admit(self, route, channel, message=None):
        """Count a bot-token request and return its rate limit headers, or raise a 429."""
        self.counted[route] += 1
        if self.global_limit and not self._global.take(*self.rates["global"]):
            self.global_429s += 1
            raise RateLimited("global", self._global.seconds_left)
        bucket = BUCKETS.get(route, route)
        if bucket == "edits" and self._clock.now() - created_at(int(message)) > self.old_seconds:
            self._take_old_edit(channel)
        return self._take(bucket, channel)

    def admit_token(self, token, posts_in):
        """Do the same for an interaction token. `posts_in` is the channel of a new follow-up."""
        headers = self._take("token", token)
        if posts_in:
            try:
                self._take("follow-ups", posts_in)
            except RateLimited as refusal:
                refusal.headers |= headers  # No header gives warning of the channel's limit.
                raise
        return headers

    def forget(self):
        now = time.monotonic()
        for key in [key for key, window in self._windows.items() if window.ends < now]:
            del self._windows[key]

    def _take_old_edit(self, channel):
        window = self._windows["old edits", channel]
        if not window.take(*self.rates["old edits"]):
            refusal = RateLimited("old edits", window.seconds_left)
            refusal.body["code"] = TOO_MANY_OLD_EDITS
            raise refusal

    def _take(self, bucket, owner):
        rate = self.buckets and self.rates.get(bucket)
        limit, seconds = rate or UNLIMITED
        window = self._windows[bucket, owner] if rate else Window()
        admitted = window.take(limit, seconds)
        seconds_left = window.seconds_left
        headers = {
            "X-RateLimit-Bucket": bucket.replace(" ", ""),
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{self._clock.now() + seconds_left:.3f}",
            "X-RateLimit-Reset-After": str(seconds_left),
        }
        if not admitted:
            self.bucket_429s += 1
            refusal = RateLimited(bucket, seconds_left)
            refusal.headers |= headers
            raise refusal
        return headers
