"""A server's settings, by command and on the panel."""

from functools import partial

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import page_ack
from cogs.commands.admin import checks
from cogs.commands.admin.panel import Panel
from cogs.commands.base import GAME_CHOICES, button
from cogs.render.admin.settings import (
    DISCORDS_LANGUAGE,
    overview_screen,
    page_screen,
    settings_form,
)
from cogs.render.forms import typed
from cogs.render.screen import Button, chosen_options
from engine.errors import Refusal
from engine.games import GAMES
from referee.core.refusals.admin import NotAChannel
from referee.servers import configuration
from referee.servers.settings import NUMBERS, TEXTS
from wording.languages import LANGUAGES
from wording.settings import PAGES, SETTINGS


class Configuration(Panel):
    """The commands and the panel's controls that need Manage Server and change a setting."""

    @app_commands.command(description="See and change this server's settings")
    async def settings(self, interaction: Interaction) -> None:
        await self.show_overview(interaction)

    @button("settings")
    async def show_overview(self, interaction: Interaction) -> None:
        settings = self.read(interaction, configuration.current_settings)
        await self.turn_page(interaction, overview_screen(self.words(interaction), settings))

    @button("settings_page")
    async def show_page(self, interaction: Interaction, page: int) -> None:
        settings, words = (
            self.read(interaction, configuration.current_settings),
            self.words(interaction),
        )
        await self.turn_page(interaction, page_screen(words, PAGES[page % len(PAGES)], settings))

    @button("settings_form")
    async def show_form(self, interaction: Interaction, page: int) -> None:
        settings, words = (
            self.read(interaction, configuration.current_settings),
            self.words(interaction),
        )
        await self.responder.open_form(
            interaction, settings_form(words, PAGES[page % len(PAGES)], settings)
        )

    @button("settings_typed")
    async def take_form(self, interaction: Interaction, page: int) -> None:
        texts, fields = typed(interaction), PAGES[page % len(PAGES)].settings
        async with self.choosing(interaction, next(iter(fields))):
            if fields.keys() == set(TEXTS):
                await self._set_currency(interaction, *(texts.get(name, "") for name in TEXTS))
            else:
                await self._set_numbers(
                    interaction, {name: texts.get(name, "") for name in fields if name in NUMBERS}
                )

    @app_commands.command(name="set", description="Change an amount or a clock")
    @app_commands.describe(setting="What to change", value="A number, or: default")
    @app_commands.choices(
        setting=[app_commands.Choice(name=SETTINGS[name].label, value=name) for name in NUMBERS]
    )
    async def set_number(self, interaction: Interaction, setting: str, value: str) -> None:
        await self._set_numbers(interaction, {setting: value})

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
        channel_id = channel and channel.id
        await self.change(interaction, "channels", configuration.allow_channel, channel_id, allowed)

    @button("set_channels")
    async def choose_channels(self, interaction: Interaction) -> None:
        await self._set(interaction, channels=tuple(map(int, chosen_options(interaction))))

    @app_commands.command(description="Turn a game on or off")
    @app_commands.describe(game="Which game", allowed="Whether it can be played")
    @app_commands.choices(game=GAME_CHOICES)
    async def game(self, interaction: Interaction, game: str, allowed: bool) -> None:
        await self.change(interaction, "games_off", configuration.allow_game, game, allowed)

    @button("set_games_off")
    async def choose_games(self, interaction: Interaction) -> None:
        chosen = chosen_options(interaction)
        await self._set(interaction, games_off=tuple(name for name in GAMES if name in chosen))

    @app_commands.command(description="Pause games, gifts and dailies. Live matches finish")
    @app_commands.describe(paused="True to pause, False to open again")
    async def pause(self, interaction: Interaction, paused: bool) -> None:
        await self.set_paused(interaction, paused)

    @button("set_paused")
    async def set_paused(self, interaction: Interaction, paused: int) -> None:
        await self._set(interaction, paused=bool(paused))

    @app_commands.command(description="Name this server's chips. With no options, they are chips")
    @app_commands.describe(
        name="As in: 100 coins",
        singular="As in: 1 coin",
        emoji="A standard emoji, or this server's own",
    )
    async def currency(
        self,
        interaction: Interaction,
        name: str | None = None,
        emoji: str | None = None,
        singular: str | None = None,
    ) -> None:
        now = self.read(interaction, configuration.current_settings).currency
        if name or singular or emoji:
            singular = singular or ("" if name else now.singular)
            name, emoji = name or now.name, emoji or now.emoji
        await self._set_currency(interaction, name or "", singular or "", emoji or "")

    @app_commands.command(description="Choose the language of the messages that everyone sees")
    @app_commands.describe(language="Private messages follow each player's own Discord language")
    @app_commands.choices(
        language=[
            app_commands.Choice(name=name, value=code)
            for code, name in (LANGUAGES | {"discord": DISCORDS_LANGUAGE}).items()
        ]
    )
    async def language(self, interaction: Interaction, language: str) -> None:
        await self._set(interaction, language=language if language in LANGUAGES else "")

    @button("set_language")
    async def choose_language(self, interaction: Interaction) -> None:
        chosen = (code for code in chosen_options(interaction) if code in LANGUAGES)
        await self._set(interaction, language=next(chosen, ""))

    @app_commands.command(description="Copy every new entry of the admin log to a channel")
    @app_commands.describe(channel="Leave it out to stop")
    async def mirror(
        self, interaction: Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        self.read(interaction, configuration.current_settings)
        channel_id = checks.postable(interaction, channel) if channel else 0
        await self.change(interaction, "log_channel", configuration.mirror_log, channel_id)

    @button("set_log_channel")
    async def choose_mirror(self, interaction: Interaction) -> None:
        async with self.choosing(interaction, "log_channel"):
            channel_id = checks.chosen_channel(interaction)
            await self.change(interaction, "log_channel", configuration.mirror_log, channel_id)

    @button("unchanged")
    async def leave_unchanged(self, interaction: Interaction) -> None:
        back = Button(self.words(interaction).say("All settings"), "settings")
        await self.show_unchanged(interaction, back)

    async def _set(self, interaction: Interaction, **values: object) -> None:
        await self.change(interaction, next(iter(values)), partial(configuration.change, **values))

    async def _set_numbers(self, interaction: Interaction, texts: dict[str, str]) -> None:
        self.read(interaction, configuration.current_settings)
        numbers, words = {}, self.words(interaction)
        for name, text in texts.items():
            try:
                numbers[name] = self.read(interaction, configuration.read_number, name, text)
            except Refusal as refusal:
                why = f"❌ **{words.say(SETTINGS[name].label)}**: {words.explain(refusal)}"
                await self.turn_page(interaction, self.page(interaction, name).under(why))
                return
        await self._set(interaction, **numbers)

    async def _set_currency(
        self, interaction: Interaction, name: str, singular: str, emoji: str
    ) -> None:
        await self.responder.acknowledge(interaction, page_ack(interaction))
        if emoji and interaction.guild:
            emoji = await checks.usable_emoji(self.services.sender, interaction.guild, emoji)
        actor = self.responder.actor(interaction)
        await self.referee.act(configuration.set_currency, actor, name, singular, emoji)
        await self.turn_page(interaction, self.page(interaction, "currency_name"))
