"""Greeting a new server, and keeping its settings right when what they name is deleted."""

import discord

from cogs.commands.admin import checks
from cogs.commands.base import Cog, announces
from cogs.render.admin.settings import (
    greeting_screen,
)
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords
from cogs.transport.failures import UNDELIVERED
from referee.admin import presence
from referee.core.refusals.admin import ForeignEmoji
from referee.servers import announcements
from referee.servers.announcements import News
from referee.servers.settings import settings_of


class ServerEvents(Cog):
    """What Discord reports of a server."""

    @Cog.listener("on_guild_join")
    async def on_being_added(self, guild: discord.Guild) -> None:
        # While the bot is starting, discord.py may report a server that it was already in.
        if self.services.client.is_ready() and (channel := checks.greeting_channel(guild)):
            await self.referee.run(announcements.post, guild.id, channel.id, News.GREETING, 0)

    @announces(News.GREETING)
    async def greet(self, _: discord.Guild, words: DiscordWords, __: int) -> Screen:
        return greeting_screen(words)

    @Cog.listener("on_guild_channel_delete")
    @Cog.listener("on_guild_role_delete")
    async def on_deletion(self, deleted: discord.abc.GuildChannel | discord.Role) -> None:
        await self._forget_deleted(deleted.guild)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_arrival(self, guild: discord.Guild) -> None:
        """Forget channels and roles deleted while we were away, and a deleted currency emoji."""
        await self._forget_deleted(guild)
        emoji = self.referee.read(settings_of, guild.id).currency_emoji
        try:
            if emoji.startswith("<"):
                await checks.usable_emoji(self.services.sender, guild, emoji)
        except ForeignEmoji:
            await self.referee.run(presence.forget_emoji, guild.id, emoji)
        except UNDELIVERED:
            return

    async def _forget_deleted(self, guild: discord.Guild) -> None:
        named = self.referee.read(presence.named_ids, guild.id)
        if gone := {id_ for id_ in named if not (guild.get_channel(id_) or guild.get_role(id_))}:
            await self.referee.run(presence.forget_deleted, guild.id, gone)
