"""One try at a request of Discord, which is accepted, refused or failed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from math import inf
from typing import Any, Generic, TypeVar

import aiohttp
import discord

from cogs.transport.discord_time import DiscordClock
from cogs.transport.failures import UNDELIVERED, FailureLog, is_transient
from cogs.transport.rate_limits import Pacer, Priority
from referee.runtime.service import Referee

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

ANSWER_SECONDS = 3
# The timeout is long, since an abandoned request may still arrive and overwrite a newer one.
GIVE_UP_SECONDS = 15
# A turn from the pacer expires, or requests that discord.py delayed would leave in a burst.
TURN_SECONDS = 0.1


class AttemptOutcome(Enum):
    """What became of a request."""

    ACCEPTED = auto()
    REFUSED = auto()
    """For good: closed DMs, a deleted message, a missing permission."""
    FAILED = auto()
    """For now: a server error, a ban or no answer. It may have taken effect."""
    PENDING = auto()
    """It is still waiting to be sent, or for its answer."""


@dataclass(slots=True)
class Attempt(Generic[T_co]):
    """One try at a request. Its times leave out what discord.py waits before and after it."""

    outcome: AttemptOutcome
    value: T_co | None = None
    error: Exception | None = None
    sent_at: float = 0
    answered_at: float = 0

    @property
    def code(self) -> int:
        return self.error.code if isinstance(self.error, discord.HTTPException) else 0

    def result(self) -> T_co | None:
        """Return what was accepted, or None if it was refused. A failure is raised."""
        if self.outcome is AttemptOutcome.FAILED:
            raise self.error or ConnectionError
        return self.value


@dataclass(slots=True)
class _InFlight:
    attempt: Attempt[Any]
    timeout: asyncio.Timeout
    give_up_seconds: float
    turn_ends_at: float
    priority: Priority
    """Used if it needs another turn, as after a 429. One that has had a turn goes first."""


_in_flight: ContextVar[_InFlight | None] = ContextVar("in_flight", default=None)


class Requester:
    """Makes requests, and traces all HTTP traffic to keep it under Discord's global cap."""

    def __init__(self, referee: Referee, clock: DiscordClock) -> None:
        self.pacer = Pacer(referee.timings.request_window)
        self.warnings = FailureLog()
        self.worked_at = self.failed_at = -inf
        """When Discord last answered any request, and when it last failed one."""
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`, which sees each request below discord.py's retries."""
        self.trace.on_request_start.append(self._on_request)
        self.trace.on_request_end.append(self._on_answer)
        self.trace.on_request_exception.append(self._on_no_answer)
        self._clock = clock
        self._now = referee.clock
        self._ban_seconds, self._banned_until = referee.timings.retry, -inf
        self._last_date = ""

    async def attempt(
        self,
        request: Callable[[], Awaitable[T]],
        *,
        has_turn: bool = False,
        is_answer: bool = False,
    ) -> Attempt[T]:
        """Try once. An interaction's first answer has a short timeout, and ignores a ban."""
        started = self._now()
        if started < self._banned_until and not is_answer:  # Each refusal would lengthen the ban.
            return Attempt(AttemptOutcome.FAILED)
        attempt: Attempt[T] = Attempt(AttemptOutcome.ACCEPTED)
        try:
            async with asyncio.timeout(None) as timeout:
                patience = ANSWER_SECONDS if is_answer else GIVE_UP_SECONDS
                turn_ends_at = has_turn * (started + TURN_SECONDS)
                priority = Priority.HAND if has_turn else Priority.TIDYING
                _in_flight.set(_InFlight(attempt, timeout, patience, turn_ends_at, priority))
                attempt.value = await request()
        except UNDELIVERED as error:
            self.warnings.note(error)
            attempt.outcome = (
                AttemptOutcome.FAILED if is_transient(error) else AttemptOutcome.REFUSED
            )
            attempt.error = error.with_traceback(None)  # Avoids a reference cycle.
        finally:
            _in_flight.set(None)
        attempt.sent_at = attempt.sent_at or started
        attempt.answered_at = attempt.answered_at or self._now()
        return attempt

    async def counted(self, priority: Priority, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make a request under the global cap. A refusal gives None; a failure is raised."""
        await self.pacer.turn(priority)
        return (await self.attempt(request, has_turn=True)).result()

    async def _on_request(
        self, _: object, __: object, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        flight = _in_flight.get()
        # Logging in, the commands, the pictures and discord.py's retries spend from the cap too.
        if "Authorization" in sent.headers and not (flight and self._now() < flight.turn_ends_at):
            await self.pacer.turn(flight.priority if flight else Priority.TIDYING)
        if flight:
            flight.turn_ends_at = 0
            flight.attempt.sent_at = flight.attempt.sent_at or self._now()
            flight.timeout.reschedule(asyncio.get_running_loop().time() + flight.give_up_seconds)

    async def _on_answer(self, _: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response, flight = ended.response, _in_flight.get()
        if is_counted := "Authorization" in ended.headers:
            self.pacer.note_answer()
        date = response.ok and is_counted and response.headers.get("Date")
        if date and date != self._last_date:
            self._last_date = date
            self._clock.observe(parsedate_to_datetime(date).timestamp())
        now = self._now()
        if response.status == 429 and "Via" not in response.headers:  # Cloudflare turned it away.
            self.failed_at, self._banned_until = now, now + self._ban_seconds
        elif response.status >= 500:
            self.failed_at = now
        else:
            self.worked_at = now
        if flight:
            await response.read()
            # Cancelled while it waits out a global limit, a request would block all later ones.
            flight.timeout.reschedule(None)
            flight.attempt.answered_at = now
            if response.status >= 500:  # Else discord.py hides it for 25 seconds while it retries.
                raise discord.DiscordServerError(response, "")

    async def _on_no_answer(self, *_: object) -> None:
        self.failed_at = self._now()
