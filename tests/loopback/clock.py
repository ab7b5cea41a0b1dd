"""Discord's clock, which need not agree with the host's, and the ids that it stamps."""

import time
from datetime import UTC, datetime

DISCORD_EPOCH_MS = 1_420_070_400_000
DAY_SECONDS = 86_400
MILLISECOND = 1 << 22  # In an id.


class Clock:
    def __init__(self, skew):
        self.skew = skew  # Seconds by which Discord is ahead of the host.
        self._last_id = 0

    def now(self):
        return time.time() + self.skew

    def at(self, monotonic):
        return self.now() - (time.monotonic() - monotonic)

    def new_id(self, age_days=0):
        now = (int(self.now() * 1000) - DISCORD_EPOCH_MS) * MILLISECOND
        self._last_id = max(now, self._last_id + 1)
        return self._last_id - int(age_days * DAY_SECONDS * 1000) * MILLISECOND


def created_at(snowflake):
    return (snowflake // MILLISECOND + DISCORD_EPOCH_MS) / 1000


def timestamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()
