"""A server's settings, and keeping them right when what they name is deleted."""

from collections.abc import Callable

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.admin import checks
from cogs.commands.base import GAME_CHOICES, Cog
from cogs.render.admin.settings import DISCORDS_LANGUAGE, NUMBERS, currency_screen, settings_screen
from cogs.transport.failures import UNDELIVERED
from referee.admin import presence
from referee.core.refusals.admin import ForeignEmoji, NotAChannel
from referee.servers import configuration
from referee.servers.settings import Settings, settings_of
from wording.languages import LANGUAGES


class Configuration(Cog):
    """The commands that need Manage Server and change a setting."""

    @app_commands.command(description="See this server's settings and their defaults")
    async def settings(self, interaction: Interaction) -> None:
        settings = self.read(interaction, configuration.current_settings)
        await self.reply(interaction, settings_screen(self.words(interaction), settings))

    @app_commands.command(name="set", description="Change an amount or a clock")
    @app_commands.describe(setting="What to change", value="A number, or: default")
    @app_commands.choices(
        setting=[app_commands.Choice(name=label, value=name) for name, label in NUMBERS.items()]
    )
    async def set_number(self, interaction: Interaction, setting: str, value: str) -> None:
        await self._change(interaction, configuration.set_number, setting, value)

    @app_commands.command(description="Keep matches to certain channels and their threads")
    @app_commands.describe(
        allowed="Whether matches may start there", channel="Leave it out to allow every channel"
    )
    async def channel(
        self,
        interaction: Interaction,
        allowed: bool,
        channel: app_commands.AppCommandChannel | None = None,
    ) -> None:
        if channel and channel.type is discord.ChannelType.category:
            raise NotAChannel
        await self._change(
            interaction, configuration.allow_channel, channel and channel.id, allowed
        )

    @app_commands.command(description="Turn a game on or off")
    @app_commands.describe(game="Which game", allowed="Whether it can be played")
    @app_commands.choices(game=GAME_CHOICES)
    async def game(self, interaction: Interaction, game: str, allowed: bool) -> None:
        await self._change(interaction, configuration.allow_game, game, allowed)

    @app_commands.command(description="Pause games, gifts and dailies. Live matches finish")
    @app_commands.describe(paused="True to pause, False to open again")
    async def pause(self, interaction: Interaction, paused: bool) -> None:
        await self._change(interaction, configuration.pause, paused)

    @app_commands.command(description="Name this server's chips. With no options, they are chips")
    @app_commands.describe(name="As in: 100 coins", emoji="A standard emoji, or this server's own")
    async def currency(
        self, interaction: Interaction, name: str | None = None, emoji: str | None = None
    ) -> None:
        now, actor = (
            self.read(interaction, configuration.current_settings),
            self.responder.actor(interaction),
        )
        await self.responder.acknowledge(interaction, Ack.PRIVATE)
        if emoji and interaction.guild:
            emoji = await checks.usable_emoji(self.services.sender, interaction.guild, emoji)
        chosen = (
            (name or now.currency_name, emoji or now.currency_emoji) if name or emoji else ("", "")
        )
        settings = await self.referee.act(configuration.set_currency, actor, *chosen)
        await self.reply(interaction, currency_screen(self.words(interaction), settings))

    @app_commands.command(description="Choose the language of the messages that everyone sees")
    @app_commands.describe(language="Private messages follow each player's own Discord language")
    @app_commands.choices(
        language=[
            app_commands.Choice(name=name, value=code)
            for code, name in (LANGUAGES | {"discord": DISCORDS_LANGUAGE}).items()
        ]
    )
    async def language(self, interaction: Interaction, language: str) -> None:
        chosen = language if language in LANGUAGES else ""
        await self._change(interaction, configuration.set_language, chosen)

    @app_commands.command(description="Copy every new entry of the admin log to a channel")
    @app_commands.describe(channel="Leave it out to stop")
    async def mirror(
        self, interaction: Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        self.read(interaction, configuration.current_settings)
        channel_id = checks.postable(interaction, channel) if channel else 0
        await self._change(interaction, configuration.mirror_log, channel_id)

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

    async def _change(
        self, interaction: Interaction, action: Callable[..., Settings], *args: object
    ) -> None:
        settings = await self.responder.act(interaction, action, *args)
        await self.reply(interaction, settings_screen(self.words(interaction), settings))
