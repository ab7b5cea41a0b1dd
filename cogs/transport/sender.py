"""Posting and editing messages, as the bot or through an interaction's token.

A token is outside the global cap and needs no permission, but lasts 15 minutes. After that, only
requests made as the bot work.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from cogs.render.screen import Screen
from cogs.transport.attempts import Attempt, AttemptOutcome, Requester
from cogs.transport.discord_time import DiscordClock, time_of
from cogs.transport.rate_limits import FollowUps, OwnEdits
from referee.runtime.service import Referee

T = TypeVar("T")

TOKEN_SECONDS = 14.5 * 60
CLOCK_SKEW_SECONDS = 0.1
"""How far our clock may be ahead of Discord's. Retries wait longer: an older post is a repeat."""
CLOSED_DM_SECONDS = 600


@dataclass(slots=True)
class Token:
    """The right to edit an answered interaction's message, and to follow it up."""

    text: str = field(repr=False)
    expires_at: float

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        new = cls(interaction.token, time_of(interaction.id) + TOKEN_SECONDS)
        token: Token = interaction.extras.setdefault("token", new)
        return token


@dataclass(slots=True)
class Message:
    """A message of ours, and what we last sent to it."""

    id: int
    channel_id: int | None
    """None if only an interaction's token can edit it, as when it is ephemeral."""
    token: Token | None = None
    is_follow_up: bool = False
    shown: int | None = None
    """The hash of the screen that it shows, or None if that is unknown."""
    decision: tuple[int, int, int] | None = None
    """The match, seat and step that it asks about, if any."""
    posted_for: tuple[int, int, int] | None = None
    """The decision that it was first posted with. Only that one caused a notification."""
    is_final: bool = False
    """Whether it shows how its contest ended, with no offer of another round."""

    @classmethod
    def of(cls, interaction: discord.Interaction, message_id: int, *, public: bool) -> "Message":
        ephemeral = not public and interaction.guild_id is not None
        return cls(message_id, None if ephemeral else interaction.channel_id, Token.of(interaction))


def is_private(interaction: discord.Interaction) -> bool:
    """Say whether only the person who pressed a button can see its message."""
    message = interaction.message
    return interaction.guild_id is None or (message is not None and message.flags.ephemeral)


class _Original:
    """The id `@original`, for an interaction's own message. discord.py would escape a string."""

    def __str__(self) -> str:
        return "@original"


class Sender(Requester):
    """Sends, edits and deletes messages, with one attempt for each call."""

    def __init__(self, client: discord.Client, referee: Referee, clock: DiscordClock) -> None:
        super().__init__(referee, clock)
        self.follow_ups = FollowUps(referee.clock)
        self.own_edits = OwnEdits(referee.clock, referee.timings.request_window)
        self.closed_dms: TTLCache[int, None] = TTLCache(10_000, CLOSED_DM_SECONDS, referee.clock)
        self._client = client
        self._tokens_in_use: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def is_live(self, token: Token | None) -> bool:
        return token is not None and token.expires_at > self._now()

    async def answer(
        self, interaction: discord.Interaction, screen: Screen, *, public: bool
    ) -> Attempt[Message]:
        """Answer with a contest's screen: in the message that was pressed, or else in private."""

        async def answer() -> Message:
            clicked, response = interaction.message, interaction.response
            if clicked and (public or is_private(interaction)):
                await response.edit_message(**screen.for_editing())
                message_id = clicked.id
            else:
                ephemeral = interaction.guild_id is not None
                sent = await response.send_message(ephemeral=ephemeral, **screen.for_sending())
                message_id = sent.message_id or 0
            message = Message.of(interaction, message_id, public=public)
            message.shown = hash(screen)
            return message

        return await self.attempt(answer, is_answer=True)

    async def post(self, channel_id: int, screen: Screen, purpose: object) -> Attempt[Message]:
        """Post as the bot, once the caller has a turn. Discord drops a repeat of a `purpose`."""
        channel, asked_at = self._client.get_partial_messageable(channel_id), self._now()
        nonce = blake2s(repr(purpose).encode(), digest_size=12).hexdigest()

        async def post() -> Message:
            sent = await channel.send(nonce=nonce, **screen.for_sending())
            # For a repeat, Discord returns the first message, which may show something older.
            is_repeat = time_of(sent.id) < asked_at - CLOCK_SKEW_SECONDS
            return Message(sent.id, channel_id, shown=None if is_repeat else hash(screen))

        return await self.attempt(post, has_turn=True)

    async def follow_up(
        self, token: Token, channel_id: int, screen: Screen, *, private: bool
    ) -> Attempt[Message]:
        """Post through a token: in public, or only to the person whose token it is."""

        async def send(webhook: discord.Webhook) -> Message:
            sent = await webhook.send(wait=True, ephemeral=private, **screen.for_sending())
            return Message(sent.id, None if private else channel_id, token, True, hash(screen))

        if not self.follow_ups.take(channel_id, private=private):
            return Attempt(AttemptOutcome.REFUSED)
        return await self.through(token, send)

    async def change(
        self, message: Message, screen: Screen | None, *, by_token: bool
    ) -> Attempt[object]:
        """Edit a message or, with no screen, delete it. Unless `by_token`, get a turn first."""
        attempt: Attempt[object]
        before, message.shown = message.shown, None
        fields = screen.for_editing() if screen else {}
        if by_token and message.token:
            name: Any = message.id if message.is_follow_up else _Original()
            attempt = await self.through(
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
            self.own_edits.note_sent(message.channel_id or 0)
        if attempt.outcome is AttemptOutcome.ACCEPTED:
            message.shown = hash(screen)
        elif getattr(attempt.error, "status", 0) == 401:  # An expired token changes nothing.
            message.shown = before
        return attempt

    async def open_dm(self, user_id: int) -> Attempt[discord.DMChannel]:
        user = discord.Object(user_id)
        return await self.attempt(lambda: self._client.create_dm(user), has_turn=True)

    def partial(self, message: Message) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(message.channel_id or 0)
        return channel.get_partial_message(message.id)

    async def through(
        self, token: Token, request: Callable[[discord.Webhook], Awaitable[T]]
    ) -> Attempt[T]:
        # The webhook is not kept with its token, to save memory with thousands of live hands.
        client = self._client
        webhook = discord.Webhook.partial(client.application_id or 0, token.text, client=client)
        webhook.type = discord.WebhookType.application
        # One request at a time, so that none is already on its way when another gets a 404.
        async with self._tokens_in_use.setdefault(token.text, asyncio.Lock()):
            if not self.is_live(token):
                return Attempt(AttemptOutcome.REFUSED)
            attempt = await self.attempt(lambda: request(webhook))
            if getattr(attempt.error, "status", 0) in (401, 404):
                token.expires_at = 0  # Each further use would count towards a ban.
            return attempt
