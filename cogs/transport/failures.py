"""Classifying Discord's errors, retrying the transient ones, and warning the host."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from math import inf
from time import monotonic
from typing import TypeVar

import aiohttp
import discord

from engine.errors import StorageFailed

log = logging.getLogger(__name__)

T = TypeVar("T")

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED, TOO_LATE, UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS = 40060, 10062, 10008, 30046
QUIET_SECONDS = 600

_CLOSED_DMS = (
    "A player's DMs are closed, so they play in the channel. "
    "If this is everyone, Discord may have flagged the bot: look in the developer portal"
)
_THROTTLED = (
    "Discord is holding back the bot's DMs, so hands go to the channel. "
    "If it lasts, appeal to Discord's support"
)
_NO_ACCESS = (
    "The bot may not post in a channel. "
    "Give it View Channel, Send Messages and Send Messages in Threads there"
)
_GONE = "A channel or message was deleted. Play goes on, and players can use /hand"
_EXPIRED = "An interaction had expired. If this is frequent, check the host's network and load"
_THREAD = "A thread is archived or locked. Unlock it, or play elsewhere"
_FILTERED = "A server's AutoMod blocked a message. Exempt the bot's role there"
_AUTOMOD = (200000, 240000)
_REMEDIES = {
    **dict.fromkeys((50007, 50278), _CLOSED_DMS),
    **dict.fromkeys((40003, 40004, 20026), _THROTTLED),
    **dict.fromkeys((50001, 50013), _NO_ACCESS),
    **dict.fromkeys((10003, 10004, UNKNOWN_MESSAGE), _GONE),
    **dict.fromkeys((10015, TOO_LATE, 50027), _EXPIRED),
    **dict.fromkeys((50083, 160005), _THREAD),
    **dict.fromkeys(_AUTOMOD, _FILTERED),
}
_OUTAGE = "Discord is failing or out of reach. Messages wait for it, and so do the clocks"
_BANNED = "Discord is limiting this address. Look for another bot or process that shares it"
_OUR_FAULT = (50006, 50035)
REFUSED_FOR_ITS_TEXT = (*_AUTOMOD, *_OUR_FAULT)


class ShownAsFailed(Exception):
    """An interaction that Discord would not let us answer."""


def is_transient(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, (*UNDELIVERED, StorageFailed))


def describe(error: BaseException) -> str:
    # An aiohttp error's text can hold the address, and with it an interaction's token.
    if isinstance(error, discord.HTTPException):
        return f"{error.status}, code {error.code}: {' '.join(error.text.split())[:200]}"
    return type(error).__name__


async def retry(attempt: Callable[[], Awaitable[T]], for_seconds: float = inf) -> T:
    """Retry transient failures, for up to `for_seconds`. Any other error is raised at once."""
    try:
        return await attempt()  # Usually succeeds, which avoids tenacity's overhead.
    except Exception as error:
        if not is_transient(error):
            raise

    import tenacity

    @tenacity.retry(
        retry=tenacity.retry_if_exception(is_transient),
        wait=tenacity.wait_random_exponential(0.5, 4, min=0.25),
        stop=tenacity.stop_after_delay(for_seconds),
        reraise=True,
    )
    async def again() -> T:
        return await attempt()

    return await again()


class FailureLog:
    """Logs each kind of failure with its cause and remedy, but only now and then."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}
        self._unlogged: Counter[str] = Counter()

    def note(self, error: BaseException) -> None:
        code, status = getattr(error, "code", 0), getattr(error, "status", 0)
        if status == 429 or is_transient(error):
            advice = _BANNED if status == 429 else _OUTAGE
        else:
            advice = _REMEDIES.get(code, f"Discord refused a request with code {code}")
        self._unlogged[advice] += 1
        if monotonic() >= self._quiet_until.get(advice, 0):
            self._quiet_until[advice] = monotonic() + QUIET_SECONDS
            level = logging.ERROR if code in _OUR_FAULT else logging.WARNING
            log.log(
                level, "%s. (%d×, last %s)", advice, self._unlogged.pop(advice), describe(error)
            )
