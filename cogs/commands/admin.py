"""The `/admin` commands. Discord only hides them; the referee checks the permission."""

from collections.abc import Callable
from contextlib import suppress

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.commands.base import GAME_CHOICES, Cog, button, require_person
from cogs.delivery.failures import UNDELIVERED
from cogs.delivery.replies import Ack, reply, reply_with_file, turn_page
from cogs.render.admin import (
    SETTINGS,
    economy_screen,
    import_screen,
    season_screen,
    settings_screen,
)
from cogs.render.screen import Screen
from referee.economy import audit, importing, jobs
from referee.economy.imports import MAX_BYTES
from referee.economy.imports.errors import FileTooLarge
from referee.errors import NotAChannel
from referee.servers import configuration, log, moderation
from referee.servers.settings import Settings

Note = app_commands.Range[str, 1, log.LONGEST_REASON]

_WHY = "Why. The player sees it in their history"


@app_commands.default_permissions(manage_guild=True)
class Admin(Cog, commands.GroupCog, group_name="admin", group_description="Run Upcard here"):
    """Settings, chips, stuck matches, seasons, imports and exports."""

    @app_commands.command(description="See this server's settings and their defaults")
    async def settings(self, interaction: Interaction) -> None:
        settings = self.read(interaction, configuration.current_settings)
        await reply(interaction, settings_screen(self.words(interaction), settings))

    @app_commands.command(name="set", description="Change an amount or a clock")
    @app_commands.describe(setting="What to change", value="A number, or: default")
    @app_commands.choices(
        setting=[app_commands.Choice(name=label, value=name) for name, label in SETTINGS.items()]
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

    @app_commands.command(description="Pause new matches, or open them again. Live ones finish")
    @app_commands.describe(paused="True to pause, False to open again")
    async def pause(self, interaction: Interaction, paused: bool) -> None:
        await self._change(interaction, configuration.pause, paused)

    @app_commands.command(description="Give a member chips from the house")
    @app_commands.describe(player="Who gets them", amount="How many", reason=_WHY)
    async def grant(
        self, interaction: Interaction, player: discord.Member, amount: str, reason: Note
    ) -> None:
        await self._adjust(interaction, player, amount, reason, take=False)

    @app_commands.command(description="Take chips from a member")
    @app_commands.describe(player="Who loses them", amount="How many, half or all", reason=_WHY)
    async def take(
        self, interaction: Interaction, player: discord.Member, amount: str, reason: Note
    ) -> None:
        await self._adjust(interaction, player, amount, reason, take=True)

    @app_commands.command(description="Call off a match, table or tournament, and refund everyone")
    @app_commands.describe(match="The number at the foot of it", reason="Why. Everyone sees it")
    async def void(
        self,
        interaction: Interaction,
        match: app_commands.Range[int, 1],
        reason: Note | None = None,
    ) -> None:
        number = await self.responder.act(interaction, moderation.void, match, reason)
        said = self.words(interaction).say(
            "Match {number:id} is called off. All stakes and bets were given back.", number=number
        )
        await reply(interaction, Screen(said))

    @app_commands.command(description="See where chips come from and go, and check the total")
    async def economy(self, interaction: Interaction) -> None:
        economy = await self.long_read(interaction, audit.economy)
        await reply(interaction, economy_screen(self.words(interaction), economy))

    @app_commands.command(description="Download every balance as a CSV file")
    async def export(self, interaction: Interaction) -> None:
        balances = await self.long_read(interaction, moderation.export, for_spreadsheet=True)
        said = self.words(interaction).say("Every balance. Open stakes count as their owner's.")
        await reply_with_file(interaction, Screen(said, file=("balances.csv", balances.encode())))

    @app_commands.command(description="Start a new season: balances reset, history is kept")
    async def season(self, interaction: Interaction) -> None:
        job_id = await self.responder.act(interaction, jobs.propose, "season")
        settings = self.read(interaction, configuration.current_settings)
        await reply(interaction, season_screen(self.words(interaction), job_id, settings))

    @app_commands.command(name="import", description="Set balances from a file, after a preview")
    @app_commands.describe(file="Another bot's balances: JSON, CSV or a spreadsheet")
    async def import_balances(self, interaction: Interaction, file: discord.Attachment) -> None:
        actor = self.responder.actor(interaction)
        server_id = actor.managed_server
        if file.size > MAX_BYTES:
            raise FileTooLarge(MAX_BYTES // 2**20)
        await self.responder.acknowledge(interaction, Ack.PRIVATE)
        balances = await importing.read_in_background(await file.read(), server_id)
        preview = await self.referee.scan(importing.preview, actor, balances)
        job_id = await importing.store(self.referee, actor, balances)
        await reply(interaction, import_screen(self.words(interaction), job_id, preview))

    @button("confirm_job")
    async def confirm(self, interaction: Interaction, job_id: int) -> None:
        kind = await self.responder.act(interaction, jobs.confirm, job_id)
        words = self.words(interaction)
        self.services.background.run_jobs()

        async def say_done() -> None:
            season = words.say("The new season has started.")
            done = season if kind == "season" else words.say("The balances are imported.")
            with suppress(*UNDELIVERED):  # After 15 minutes the message can't be edited.
                await interaction.edit_original_response(content=done)

        waiting = words.say(
            "It runs as soon as the open games end, and until then none can start. "
            "/admin economy shows whether it is still waiting."
        )
        await turn_page(interaction, Screen(waiting))
        self.services.background.after_job(interaction.guild_id or 0, say_done)

    @button("abandon_job")
    async def abandon(self, interaction: Interaction, job_id: int) -> None:
        await self.responder.act(interaction, jobs.abandon, job_id)
        await turn_page(interaction, Screen(self.words(interaction).say("Nothing was changed.")))

    async def _change(
        self, interaction: Interaction, action: Callable[..., Settings], *args: object
    ) -> None:
        settings = await self.responder.act(interaction, action, *args)
        await reply(interaction, settings_screen(self.words(interaction), settings))

    async def _adjust(
        self, interaction: Interaction, player: discord.Member, amount: str, why: str, *, take: bool
    ) -> None:
        require_person(player)
        name = player.display_name
        change, balance = await self.responder.act(
            interaction, moderation.adjust, player.id, name, amount, why, take=take
        )
        said = self.words(interaction).say(
            "{name:text} **{change:signed}** · has {balance:chips}",
            name=name,
            change=change,
            balance=balance,
        )
        await reply(interaction, Screen(said))
