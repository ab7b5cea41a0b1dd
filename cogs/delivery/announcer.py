"""Posting announcements: in order within a channel, and with no channel waiting for another."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from cogs.delivery.budgets import Priority
from cogs.delivery.failures import retry
from cogs.delivery.sender import Sender
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, Vocabulary
from referee.context import Effects
from referee.runtime import outbox
from referee.runtime.tasks import Tasks, log_failure
from referee.servers import announcements
from referee.servers.announcements import OutboxRow
from referee.servers.settings import settings_of
from referee.service import Referee
from wording.languages import language_of

Drawer = Callable[[discord.Guild, DiscordWords, int], Awaitable[Screen | None]]
"""Gives the message about a subject, or None if there is nothing to say. It may be run again."""


class Announcer:
    """Posts the outbox's announcements. One that Discord refuses for good is dropped."""

    def __init__(
        self,
        client: discord.Client,
        referee: Referee,
        sender: Sender,
        vocabulary: Vocabulary,
        tasks: Tasks,
    ) -> None:
        self.drawers: dict[str, Drawer] = {}
        self._client = client
        self._referee = referee
        self._sender = sender
        self._vocabulary = vocabulary
        self._tasks = tasks
        self._busy: set[int] = set()
        referee.listeners.append(self._follow)

    def resume(self) -> None:
        """Take up what is waiting, now that more servers may be within reach."""
        for channel_id in self._referee.read(announcements.waiting_channels):
            self._wake(channel_id)

    def _follow(self, effects: Effects) -> None:
        for channel_id in effects.announced_in:
            self._wake(channel_id)

    def _wake(self, channel_id: int) -> None:
        if channel_id not in self._busy and self._client.is_ready():
            self._busy.add(channel_id)
            self._tasks.spawn(self._empty(channel_id), "an announcement")

    async def _empty(self, channel_id: int) -> None:
        try:
            while waiting := self._referee.read(announcements.next_in, channel_id):
                guild = self._client.get_guild(waiting.server_id)
                if guild and guild.unavailable:
                    return
                try:
                    if guild:
                        await retry(partial(self._post, guild, channel_id, waiting))
                except Exception as error:  # noqa: BLE001 - it must not hold up those behind it.
                    log_failure(f"server {waiting.server_id}: an announcement failed", error)
                await retry(partial(self._referee.run, outbox.delivered, waiting.id))
        finally:
            self._busy.remove(channel_id)

    async def _post(self, guild: discord.Guild, channel_id: int, row: OutboxRow) -> None:
        settings = self._referee.read(settings_of, guild.id)
        language = settings.language or language_of(str(guild.preferred_locale))
        words = self._vocabulary.words(language, settings.currency, True)
        screen = await self.drawers[row.topic](guild, words, row.subject_id)
        if screen and channel_id > 0:
            await self._sender.pacer.turn(Priority.RESULT)
            (await self._sender.post(channel_id, screen, tuple(row))).result()
