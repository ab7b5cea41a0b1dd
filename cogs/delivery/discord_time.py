"""Discord's time, which is the only time that the running bot knows."""

import time

from discord.utils import DISCORD_EPOCH

# The estimate runs slower than any real clock drifts, so it only ever needs moving forward.
RATE = 0.9998


def time_of(snowflake: int) -> float:
    return ((snowflake >> 22) + DISCORD_EPOCH) / 1000


class DiscordClock:
    """Counts on from the latest time that Discord has named, so the host's clock may be wrong."""

    def __init__(self) -> None:
        self._offset: float | None = None

    def now(self) -> float:
        """Return Unix seconds. Only until the login is answered are they the host's."""
        return time.time() if self._offset is None else self._offset + RATE * time.monotonic()

    def observe(self, moment: float) -> None:
        """Learn that Discord's clock has passed this time."""
        offset = moment - RATE * time.monotonic()
        if self._offset is None or offset > self._offset:
            self._offset = offset
