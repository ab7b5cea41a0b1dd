"""Posting announcements: in order within a channel, and with no channel waiting for another."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import NamedTuple

import discord

from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, WordsFactory
from cogs.transport.attempts import Attempt
from cogs.transport.failures import REFUSED_FOR_ITS_TEXT, retry
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Message, Sender
from referee.core.context import Effects
from referee.runtime import outbox
from referee.runtime.service import Referee
from referee.runtime.tasks import Recurring, Tasks, log_failure
from referee.servers import announcements
from referee.servers.announcements import News, OutboxRow
from referee.servers.settings import settings_of
from wording.languages import language_of

Drawer = Callable[[discord.Guild, DiscordWords, int], Awaitable[Screen | None]]
"""Draws an announcement from its subject's id, or returns None to post nothing.

It may also act, as by giving a role, and may be run again.
"""


class _Backoff(NamedTuple):
    """When the admin log's mirror channel last refused an entry, and how long to wait after."""

    at: float
    pause: float


class Announcer:
    """Posts the outbox's announcements.

    One that Discord refuses is dropped, unless it is an entry of the log, which waits.
    """

    def __init__(
        self,
        client: discord.Client,
        referee: Referee,
        sender: Sender,
        words_factory: WordsFactory,
        tasks: Tasks,
    ) -> None:
        self.drawers: dict[str, Drawer] = {}
        self._client = client
        self._referee = referee
        self._sender = sender
        self._words_factory = words_factory
        self._tasks = tasks
        self._queues: dict[int, Recurring] = {}
        self._backoffs: dict[int, _Backoff] = {}
        referee.listeners.append(self._on_commit)

    def resume(self) -> None:
        """Post the waiting announcements. Call it when a server may have become available."""
        for channel_id in self._referee.read(announcements.waiting_channels):
            self._wake(channel_id)

    def _on_commit(self, effects: Effects) -> None:
        for channel_id in effects.announced_in:
            self._wake(channel_id)

    def _wake(self, channel_id: int) -> None:
        if not self._client.is_ready():
            return
        if channel_id not in self._queues:
            work, pause = partial(self._drain, channel_id), self._referee.timings.retry
            self._queues[channel_id] = Recurring("Announcing", work, self._tasks, pause)
        self._queues[channel_id].run_now()

    async def _drain(self, channel_id: int) -> float:
        """Post what can be posted, and return how soon to look again."""
        held, again = False, inf
        while row := self._referee.read(announcements.next_in, channel_id, skip_mirror=held):
            guild = self._client.get_guild(row.server_id)
            if guild and guild.unavailable:
                return inf
            if row.topic == News.LOGGED:
                held = not (guild and await self._mirror(guild, channel_id, row))
                if held:  # Skip the log's entries, so that other announcements needn't wait.
                    # Retry only while this is the log's channel. Else they wait for a new one.
                    if (
                        guild
                        and self._referee.read(settings_of, guild.id).log_channel == channel_id
                    ):
                        again = self._referee.timings.retry
                    continue
            elif guild:
                await self._announce(guild, channel_id, row)
            await retry(partial(self._referee.run, outbox.delivered, row.id))
        return again

    async def _mirror(self, guild: discord.Guild, channel_id: int, row: OutboxRow) -> bool:
        """Post a log entry, and say whether it can leave the outbox.

        After a refusal it backs off, since Discord bans a bot that is refused too often.
        """
        timings, last = self._referee.timings, self._backoffs.get(channel_id)
        now = self._referee.clock()
        if last and (now < last.at + last.pause or not _may_post(guild, channel_id)):
            return False
        if await self._announce(guild, channel_id, row):
            self._backoffs.pop(channel_id, None)
            return True
        pause = min(2 * last.pause, timings.upkeep) if last else timings.retry
        self._backoffs[channel_id] = _Backoff(self._referee.clock(), pause)
        return False

    async def _announce(self, guild: discord.Guild, channel_id: int, row: OutboxRow) -> bool:
        """Post, retrying transient failures. Return False only if Discord refuses."""
        try:
            return await retry(partial(self._post, guild, channel_id, row))
        except Exception as error:  # noqa: BLE001 - it must not hold up those behind it.
            log_failure(f"server {row.server_id}: an announcement failed", error)
            return True

    async def _post(self, guild: discord.Guild, channel_id: int, row: OutboxRow) -> bool:
        settings = self._referee.read(settings_of, guild.id)
        language = settings.language or language_of(str(guild.preferred_locale))
        words = self._words_factory.words(language, settings.currency, True)
        screen = await self.drawers[row.topic](guild, words, row.subject_id)
        if not screen or channel_id < 0:  # With no channel, the drawer ran only for its effects.
            return True
        attempt = await self._send(channel_id, screen, row)
        if row.topic == News.LOGGED and attempt.code in REFUSED_FOR_ITS_TEXT:
            stand_in = words.say("Discord would not show an entry here. Read it in /admin log.")
            attempt = await self._send(channel_id, Screen(stand_in), row)
        return attempt.result() is not None

    async def _send(self, channel_id: int, screen: Screen, row: OutboxRow) -> Attempt[Message]:
        await self._sender.pacer.turn(Priority.RESULT)
        return await self._sender.post(channel_id, screen, tuple(row))


def _may_post(guild: discord.Guild, channel_id: int) -> bool:
    """Check the cached permissions, which costs no request."""
    channel = guild.get_channel(channel_id)
    return channel is not None and channel.permissions_for(guild.me).send_messages
