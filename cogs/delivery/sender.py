"""Sending and editing messages by the cheapest route that works.

An interaction's token is outside the global cap and needs no permission, but lasts 15 minutes. The
bot's own requests always remain. A refusal for good is returned; a failure that may pass is raised.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from cogs.delivery.failures import UNDELIVERED, Busy, Warnings, is_passing
from cogs.delivery.health import Health
from cogs.delivery.pacer import Pacer, Priority
from cogs.render.screen import Screen
from referee.runtime.timings import Timings

T = TypeVar("T")

Draw = Callable[[], Screen]
"""Gives a message's screen once its turn has come, so that nothing is sent outdated."""

TOKEN_SECONDS = 14.5 * 60
CLOSED_DM_SECONDS = 600
# A channel takes about 30 follow-ups a minute. Most are kept for hands, which have no other route.
FOLLOW_UP_WINDOW = 61
PRIVATE_FOLLOW_UPS, PUBLIC_FOLLOW_UPS = 28, 12


@dataclass(slots=True)
class Token:
    """The right to edit an answered interaction's message, and to follow it up."""

    text: str = field(repr=False)
    expires_at: float


@dataclass(slots=True)
class Message:
    """A message of ours, and what it shows."""

    id: int
    channel_id: int | None
    """None for an ephemeral message, which only its token can reach."""
    token: Token | None = None
    shown: int | None = None
    """The hash of its screen, where that is certain."""


class Sender:
    """The bot's way out to Discord."""

    def __init__(
        self, client: discord.Client, clock: Callable[[], float], timings: Timings
    ) -> None:
        self.pacer = Pacer(timings.request_window)
        # Every further refusal would lengthen a ban.
        self.health = Health(clock, on_ban=lambda: self.pacer.pause(timings.retry))
        self.time = self.health.time
        self.warnings = Warnings()
        self.closed_dms: TTLCache[int, None] = TTLCache(10_000, CLOSED_DM_SECONDS, clock)
        self._client = client
        self._clock = clock
        self._follow_ups: TTLCache[int, deque[float]] = TTLCache(10_000, FOLLOW_UP_WINDOW, clock)
        self._edits: Counter[int] = Counter()
        self._tokens_in_use: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def token_of(self, interaction: discord.Interaction) -> Token:
        return Token(interaction.token, self._clock() + TOKEN_SECONDS)

    def usable(self, token: Token | None) -> Token | None:
        return token if token and token.expires_at > self._clock() else None

    def can_edit_soon(self, message: Message) -> bool:
        """Say whether an edit would not have to queue behind others in its channel."""
        return bool(self.usable(message.token)) or message.channel_id not in self._edits

    async def watched(self, request: Awaitable[T]) -> T:
        """Make any request, and warn the host if it fails."""
        try:
            return await request
        except UNDELIVERED as error:
            self.warnings.note(error)
            raise

    async def counted(self, priority: Priority, request: Callable[[], Awaitable[T]]) -> T | None:
        await self.pacer.turn(priority)
        return await self._unless_refused(request())

    async def follow_up(
        self, token: Token | None, channel_id: int, draw: Draw, *, private: bool
    ) -> Message | None:
        """Post through a token: in public, or only to the person whose token it is."""
        if not (live := self.usable(token)):
            return None
        if not self._take_follow_up(
            channel_id, PRIVATE_FOLLOW_UPS if private else PUBLIC_FOLLOW_UPS
        ):
            if private:
                raise Busy
            return None
        screen = draw()
        sent = await self._through(
            live, lambda webhook: webhook.send(wait=True, ephemeral=private, **screen.for_sending())
        )
        return (
            Message(sent.id, None if private else channel_id, live, hash(screen)) if sent else None
        )

    async def send(
        self, channel_id: int, draw: Draw, purpose: object, priority: Priority
    ) -> Message | None:
        """Post as the bot. Discord drops a repeat for the same purpose, and returns the first."""
        channel = self._client.get_partial_messageable(channel_id)
        nonce = blake2s(repr(purpose).encode(), digest_size=12).hexdigest()
        await self.pacer.turn(priority)
        screen = draw()
        sent = await self._unless_refused(channel.send(nonce=nonce, **screen.for_sending()))
        if sent is None:
            return None
        self.time.observe(sent.id)
        return Message(
            sent.id, channel_id, None, hash(screen) if sent.content == screen.text else None
        )

    async def edit(self, message: Message, draw: Draw, priority: Priority) -> bool:
        """Have a message show a screen. Say whether it now does."""
        screen = draw()
        if message.shown == hash(screen):
            return True
        message.shown = None
        edited: object = None
        if token := self.usable(message.token):
            edited = await self._through(
                token, lambda webhook: webhook.edit_message(message.id, **screen.for_editing())
            )
        if not edited and message.channel_id is not None:
            self._edits[message.channel_id] += 1
            try:
                await self.pacer.turn(priority)
                screen = draw()
                request = self._partial(message).edit(**screen.for_editing())
                edited = await self._unless_refused(request)
            finally:
                self._edits -= Counter([message.channel_id])
        message.shown = hash(screen) if edited else None
        return bool(edited)

    async def delete(self, message: Message) -> None:
        if token := self.usable(message.token):
            await self._through(token, lambda webhook: webhook.delete_message(message.id))
        elif message.channel_id is not None:
            await self.counted(Priority.TIDYING, self._partial(message).delete)

    async def open_dm(self, user_id: int) -> int | None:
        user = discord.Object(user_id)
        channel = await self.counted(Priority.HAND, lambda: self._client.create_dm(user))
        return channel.id if channel else None

    async def react_if_quiet(self, message: Message, emoji: str) -> bool:
        """Add a reaction, unless the bot is near the cap. It is never retried."""
        if not self.pacer.is_quiet:
            return False
        try:
            await self.counted(Priority.TIDYING, lambda: self._partial(message).add_reaction(emoji))
        except UNDELIVERED:
            return False
        return True

    def _partial(self, message: Message) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(message.channel_id or 0)
        return channel.get_partial_message(message.id)

    def _take_follow_up(self, channel_id: int, most: int) -> bool:
        now, recent = self._clock(), self._follow_ups.get(channel_id, deque[float]())
        while recent and recent[0] < now - FOLLOW_UP_WINDOW:
            recent.popleft()
        if len(recent) >= most:
            return False
        recent.append(now)
        self._follow_ups[channel_id] = recent
        return True

    async def _through(
        self, token: Token, request: Callable[[discord.Webhook], Awaitable[T]]
    ) -> T | None:
        # It is built for each request, since thousands of live hands each keep a token.
        client = self._client
        webhook = discord.Webhook.partial(client.application_id or 0, token.text, client=client)
        webhook.type = discord.WebhookType.application
        # One request at a time, so that none is already on its way when another gets a 404.
        async with self._tokens_in_use.setdefault(token.text, asyncio.Lock()):
            await self.pacer.wait_out_pause()
            try:
                return await self.watched(request(webhook)) if self.usable(token) else None
            except discord.HTTPException as error:
                if is_passing(error):
                    raise
                if error.status in (401, 404):  # Each further use would count towards a ban.
                    token.expires_at = 0
                return None

    async def _unless_refused(self, request: Awaitable[T]) -> T | None:
        try:
            return await self.watched(request)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            return None
