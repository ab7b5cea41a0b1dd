"""Making requests of Discord, each of which is accepted, refused or failed.

An interaction's token is outside the global cap and needs no permission, but lasts 15 minutes. The
bot's own requests always remain.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from hashlib import blake2s
from math import inf
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import TTLCache

from cogs.delivery.budgets import FollowUps, Pacer, Priority
from cogs.delivery.clock import DiscordClock, time_of
from cogs.delivery.failures import UNDELIVERED, Warnings, is_transient
from cogs.render.screen import Screen
from referee.service import Referee

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

TOKEN_SECONDS = 14.5 * 60
CLOSED_DM_SECONDS = 600
# A request that is given up may still land after a newer one, so none is given up lightly.
GIVE_UP_SECONDS = 15


class Outcome(Enum):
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

    outcome: Outcome
    value: T_co | None = None
    error: Exception | None = None
    sent_at: float = 0
    answered_at: float = 0

    @property
    def code(self) -> int:
        return self.error.code if isinstance(self.error, discord.HTTPException) else 0

    def result(self) -> T_co | None:
        """Return what was accepted, or None if it was refused. A failure is raised."""
        if self.outcome is Outcome.FAILED:
            raise self.error or ConnectionError
        return self.value


@dataclass(slots=True)
class Token:
    """The right to edit an answered interaction's message, and to follow it up."""

    text: str = field(repr=False)
    expires_at: float

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        return cls(interaction.token, time_of(interaction.id) + TOKEN_SECONDS)


@dataclass(slots=True)
class Message:
    """A message of ours, and what we last sent to it."""

    id: int
    channel_id: int | None
    """None if the bot can't edit it by its own right, as when it is ephemeral."""
    token: Token | None = None
    is_follow_up: bool = False
    shown: int | None = None
    """The hash of its screen, where that is certain."""
    decision: tuple[int, int] | None = None
    """The match and step that it asks about, if any."""


class _Original:
    """How a token names its interaction's message. As a string, discord.py would escape it."""

    def __str__(self) -> str:
        return "@original"


@dataclass(slots=True)
class _InFlight:
    attempt: Attempt[Any]
    timeout: asyncio.Timeout
    give_up_seconds: float
    has_turn: bool


_in_flight: ContextVar[_InFlight | None] = ContextVar("in_flight", default=None)


class Sender:
    """The bot's way out to Discord."""

    def __init__(self, client: discord.Client, referee: Referee, clock: DiscordClock) -> None:
        self.pacer = Pacer(referee.timings.request_window)
        self.follow_ups = FollowUps(referee.clock)
        self.warnings = Warnings()
        self.closed_dms: TTLCache[int, None] = TTLCache(10_000, CLOSED_DM_SECONDS, referee.clock)
        self.worked_at = self.failed_at = -inf
        """When Discord last answered any request, and when it last failed one."""
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`, which sees each request below discord.py's retries."""
        self.trace.on_request_start.append(self._on_request)
        self.trace.on_request_end.append(self._on_answer)
        self.trace.on_request_exception.append(self._on_no_answer)
        self._client = client
        self._clock = clock
        self._now = referee.clock
        self._ban_seconds, self._banned_until = referee.timings.retry, -inf
        self._last_date = ""
        self._tokens_in_use: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def attempt(
        self, request: Callable[[], Awaitable[T]], *, has_turn: bool = False, answer_in: float = 0
    ) -> Attempt[T]:
        """Try once. `answer_in` is for an interaction's answer, which can't wait for anything."""
        started = self._now()
        if started < self._banned_until and not answer_in:  # Each refusal would lengthen the ban.
            return Attempt(Outcome.FAILED)
        attempt: Attempt[T] = Attempt(Outcome.ACCEPTED)
        try:
            async with asyncio.timeout(None) as timeout:
                _in_flight.set(_InFlight(attempt, timeout, answer_in or GIVE_UP_SECONDS, has_turn))
                attempt.value = await request()
        except UNDELIVERED as error:
            self.warnings.note(error)
            attempt.outcome = Outcome.FAILED if is_transient(error) else Outcome.REFUSED
            attempt.error = error.with_traceback(None)  # Its frames would hold this attempt.
        finally:
            _in_flight.set(None)
        attempt.sent_at = attempt.sent_at or started
        attempt.answered_at = attempt.answered_at or self._now()
        return attempt

    async def counted(self, priority: Priority, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make one of the bot's own requests. A refusal gives None, and a failure is raised."""
        await self.pacer.turn(priority)
        return (await self.attempt(request, has_turn=True)).result()

    def is_live(self, token: Token | None) -> bool:
        return token is not None and token.expires_at > self._now()

    async def post(self, channel_id: int, screen: Screen, purpose: object) -> Attempt[Message]:
        """Post as the bot, after a turn. Discord drops a repeat for the same purpose."""
        channel, asked_at = self._client.get_partial_messageable(channel_id), self._now()
        nonce = blake2s(repr(purpose).encode(), digest_size=12).hexdigest()

        async def post() -> Message:
            sent = await channel.send(nonce=nonce, **screen.for_sending())
            # For a repeat, Discord returns the first message, which may show something older.
            is_repeat = time_of(sent.id) < asked_at - 0.001
            return Message(sent.id, channel_id, shown=None if is_repeat else hash(screen))

        return await self.attempt(post, has_turn=True)

    async def follow_up(
        self, token: Token, channel_id: int, screen: Screen, private: bool
    ) -> Attempt[Message]:
        """Post through a token: in public, or only to the person whose token it is."""

        async def send(webhook: discord.Webhook) -> Message:
            sent = await webhook.send(wait=True, ephemeral=private, **screen.for_sending())
            return Message(sent.id, None if private else channel_id, token, True, hash(screen))

        if not self.follow_ups.take(channel_id, private=private):
            return Attempt(Outcome.REFUSED)
        return await self._through(token, send)

    async def change(
        self, message: Message, screen: Screen | None, *, by_token: bool
    ) -> Attempt[object]:
        """Edit a message or, with no screen, delete it. Without its token, that takes a turn."""
        attempt: Attempt[object]
        message.shown, fields = None, screen.for_editing() if screen else {}
        if by_token and message.token:
            name: Any = message.id if message.is_follow_up else _Original()
            attempt = await self._through(
                message.token,
                lambda hook: (
                    hook.edit_message(name, **fields) if screen else hook.delete_message(name)
                ),
            )
        else:
            partial = self.partial(message)
            attempt = await self.attempt(
                lambda: partial.edit(**fields) if screen else partial.delete(), has_turn=True
            )
        if attempt.outcome is Outcome.ACCEPTED:
            message.shown = hash(screen)
        return attempt

    async def open_dm(self, user_id: int) -> Attempt[discord.DMChannel]:
        user = discord.Object(user_id)
        return await self.attempt(lambda: self._client.create_dm(user), has_turn=True)

    def partial(self, message: Message) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(message.channel_id or 0)
        return channel.get_partial_message(message.id)

    async def _through(
        self, token: Token, request: Callable[[discord.Webhook], Awaitable[T]]
    ) -> Attempt[T]:
        # It is built for each request, since thousands of live hands each keep a token.
        client = self._client
        webhook = discord.Webhook.partial(client.application_id or 0, token.text, client=client)
        webhook.type = discord.WebhookType.application
        # One request at a time, so that none is already on its way when another gets a 404.
        async with self._tokens_in_use.setdefault(token.text, asyncio.Lock()):
            if not self.is_live(token):
                return Attempt(Outcome.REFUSED)
            attempt = await self.attempt(lambda: request(webhook))
            if getattr(attempt.error, "status", 0) in (401, 404):
                token.expires_at = 0  # Each further use would count towards a ban.
            return attempt

    async def _on_request(
        self, _: object, __: object, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        flight = _in_flight.get()
        # Logging in, the commands, the pictures and discord.py's retries spend from the cap too.
        if "Authorization" in sent.headers and not (flight and flight.has_turn):
            await self.pacer.turn(Priority.TIDYING)
        if flight:
            flight.has_turn = False
            flight.attempt.sent_at = flight.attempt.sent_at or self._now()
            flight.timeout.reschedule(asyncio.get_running_loop().time() + flight.give_up_seconds)

    async def _on_answer(self, _: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response, flight = ended.response, _in_flight.get()
        date = response.ok and "Authorization" in ended.headers and response.headers.get("Date")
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
            # Cancelled while it waits out a global limit, a request would block all later ones.
            flight.timeout.reschedule(None)
            flight.attempt.answered_at = now
            if response.status >= 500:  # Else discord.py hides it for 25 seconds while it retries.
                response.release()
                raise discord.DiscordServerError(response, "")

    async def _on_no_answer(self, *_: object) -> None:
        self.failed_at = self._now()
