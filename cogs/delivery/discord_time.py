"""Discord's clock, as read from the ids that it hands out. The host's need not agree with it."""

from collections.abc import Callable

from discord.utils import DISCORD_EPOCH

ANSWER_SECONDS = 3
# Two clocks drift apart by less than this, so an estimate is trusted that much less each second.
DRIFT = 0.0002


class DiscordTime:
    """Estimates how far the host's clock is ahead: by the id that arrived soonest."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._ahead: float | None = None
        self._estimated_at = 0.0

    @property
    def is_known(self) -> bool:
        return self._ahead is not None

    def observe(self, snowflake: int) -> None:
        """Learn from an id that has just arrived."""
        self.observe_moment(_seconds(snowflake))

    def observe_moment(self, moment: float) -> None:
        """Learn that Discord's clock has passed this time."""
        now = self._clock()
        ahead = now - moment
        if self._ahead is not None:
            ahead = min(ahead, self._ahead + DRIFT * max(now - self._estimated_at, 0))
        self._ahead, self._estimated_at = ahead, now

    def confirm(self, snowflake: int) -> None:
        """Learn from an interaction that Discord let us answer, and that so can't be old."""
        if self.age(snowflake) > 2 * ANSWER_SECONDS:  # The host's clock has jumped ahead.
            self._ahead = None
            self.observe(snowflake)

    def age(self, snowflake: int) -> float:
        return self._clock() - self.made_at(snowflake)

    def made_at(self, snowflake: int) -> float:
        """Return when an id was made, by the host's clock."""
        return min(_seconds(snowflake) + (self._ahead or 0), self._clock())

    def from_host(self, moment: float) -> float:
        return moment - round(self._ahead or 0)


def _seconds(snowflake: int) -> float:
    return ((snowflake >> 22) + DISCORD_EPOCH) / 1000
