"""A clock that follows Discord's time. The running bot uses it in place of the host's."""

import time

from discord.utils import DISCORD_EPOCH

# The estimate runs slower than any real clock drifts, so it only ever needs moving forward.
RATE = 0.9998


def time_of(snowflake: int) -> float:
    return ((snowflake >> 22) + DISCORD_EPOCH) / 1000


class DiscordClock:
    """Counts on from Discord's latest timestamp, so it is right even if the host's is wrong."""

    def __init__(self) -> None:
        self._offset: float | None = None

    def now(self) -> float:
        """Return Unix seconds: by the host's clock until Discord has sent a timestamp."""
        return time.time() if self._offset is None else self._offset + RATE * time.monotonic()

    def observe(self, moment: float) -> None:
        """Learn that Discord's clock has passed this time."""
        offset = moment - RATE * time.monotonic()
        if self._offset is None or offset > self._offset:
            self._offset = offset
