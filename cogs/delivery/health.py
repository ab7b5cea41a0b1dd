"""Whether Discord's API is working, as every request shows it."""

from collections.abc import Callable
from email.utils import parsedate_to_datetime

import aiohttp

from cogs.delivery.discord_time import DiscordTime


class Health:
    """Listens below discord.py, which hides a failing request for 25 seconds while it retries."""

    def __init__(self, clock: Callable[[], float], on_ban: Callable[[], None]) -> None:
        self.time = DiscordTime(clock)
        self.is_failing = False
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`."""
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._unanswered)
        self._clock = clock
        self._on_ban = on_ban
        self._answered_at = -float("inf")

    def worked_within(self, seconds: float) -> bool:
        return not self.is_failing and self._clock() < self._answered_at + seconds

    async def _answered(self, _: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        status, headers = ended.response.status, ended.response.headers
        banned = status == 429 and "Via" not in headers  # It never got past Cloudflare.
        self.is_failing, self._answered_at = banned or status >= 500, self._clock()
        if banned:
            self._on_ban()
        if not self.time.is_known and "Date" in headers:
            self.time.observe_moment(parsedate_to_datetime(headers["Date"]).timestamp())

    async def _unanswered(self, *_: object) -> None:
        self.is_failing = True
