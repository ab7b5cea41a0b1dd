"""The `/admin` commands. Discord only hides them; the referee checks the permission."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.base import GAME_CHOICES, Cog, button, require_person
from cogs.render.admin import economy_screen, import_screen, season_screen, settings_screen
from cogs.render.screen import Screen
from cogs.render.words import plain, quoted, signed
from cogs.requests import UNDELIVERED, actor_of, reply, reply_with_file, turn_page
from engine.errors import BadFile, BadSetting
from referee import admin, bulk, importing
from referee.economy.imports import MAX_BYTES
from referee.economy.imports.errors import BadImport
from referee.settings import NUMBERS
from wording.refusals import explain
from wording.words import ENGLISH

Note = app_commands.Range[str, 1, admin.LONGEST_REASON]

_WHY = "Why. The player sees it in their history"
_WAITING = (
    "The {} runs as soon as live matches finish, and until then none can start. "
    "`/admin economy` shows whether it is still waiting."
)
_DONE = {"season": "The new season has started.", "import": "The balances have been imported."}


@app_commands.default_permissions(manage_guild=True)
class Admin(Cog, commands.GroupCog, group_name="admin", group_description="Run Upcard here"):
    """Settings, chips, stuck matches, seasons, imports and exports."""

    @app_commands.command(description="See this server's settings and their defaults")
    async def settings(self, interaction: Interaction) -> None:
        settings = self.referee.read(admin.current_settings, actor_of(interaction))
        await reply(interaction, settings_screen(settings))

    @app_commands.command(name="set", description="Change an amount or a clock")
    @app_commands.describe(setting="What to change", value="A number, or: default")
    @app_commands.choices(
        setting=[
            app_commands.Choice(name=entry.label, value=name) for name, entry in NUMBERS.items()
        ]
    )
    async def set_number(self, interaction: Interaction, setting: str, value: str) -> None:
        settings = await self.referee.act(admin.set_number, actor_of(interaction), setting, value)
        await reply(interaction, settings_screen(settings))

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
            raise BadSetting("That is a category. Name the channels in it, one at a time.")
        channel_id = channel.id if channel else None
        actor = actor_of(interaction)
        settings = await self.referee.act(admin.allow_channel, actor, channel_id, allowed)
        await reply(interaction, settings_screen(settings))

    @app_commands.command(description="Turn a game on or off")
    @app_commands.describe(game="Which game", allowed="Whether it can be played")
    @app_commands.choices(game=GAME_CHOICES)
    async def game(self, interaction: Interaction, game: str, allowed: bool) -> None:
        settings = await self.referee.act(admin.allow_game, actor_of(interaction), game, allowed)
        await reply(interaction, settings_screen(settings))

    @app_commands.command(description="Pause new matches, or open them again. Live ones finish")
    @app_commands.describe(paused="True to pause, False to open again")
    async def pause(self, interaction: Interaction, paused: bool) -> None:
        settings = await self.referee.act(admin.pause, actor_of(interaction), paused)
        await reply(interaction, settings_screen(settings))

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

    @app_commands.command(description="Call off a stuck match, and refund every stake and bet")
    @app_commands.describe(match="The number at the foot of its table")
    async def void(self, interaction: Interaction, match: app_commands.Range[int, 1]) -> None:
        await self.referee.act(admin.void, actor_of(interaction), match)
        await reply(interaction, Screen(f"Match {match} is void. Every chip held was returned."))

    @app_commands.command(description="See where chips come from and go, and audit the ledger")
    async def economy(self, interaction: Interaction) -> None:
        economy = await self.long_read(interaction, admin.economy)
        await reply(interaction, economy_screen(economy))

    @app_commands.command(description="Download every balance as a CSV file")
    async def export(self, interaction: Interaction) -> None:
        balances = await self.long_read(interaction, admin.export, for_spreadsheet=True)
        text = "Every balance, with chips in open matches counted as their owner's."
        await reply_with_file(interaction, text, "balances.csv", balances)

    @app_commands.command(description="Start a new season: balances reset, history is kept")
    async def season(self, interaction: Interaction) -> None:
        actor = actor_of(interaction)
        job_id = await self.referee.act(bulk.propose, actor, "season")
        settings = self.referee.read(admin.current_settings, actor)
        await reply(interaction, season_screen(job_id, settings))

    @app_commands.command(name="import", description="Set balances from a file, after a preview")
    @app_commands.describe(file="From Red, UnbelievaBoat or a spreadsheet (CSV)")
    async def import_balances(self, interaction: Interaction, file: discord.Attachment) -> None:
        actor = actor_of(interaction)
        server_id = actor.managed_server
        if file.size > MAX_BYTES:
            raise BadFile(f"The file is over {MAX_BYTES // 2**20} MiB. Import it in smaller parts.")
        await interaction.response.defer(ephemeral=True)
        try:
            balances = await importing.read_in_background(await file.read(), server_id)
        except BadImport as error:
            raise BadFile(quoted(explain(ENGLISH, error))) from error  # It may quote the file.
        preview = await self.referee.scan(importing.preview, actor, balances)
        job_id = await importing.store(self.referee, actor, balances)
        await reply(interaction, import_screen(job_id, preview))

    @button("confirm_job")
    async def confirm(self, interaction: Interaction, job_id: int) -> None:
        actor = actor_of(interaction)
        kind = await self.referee.act(bulk.confirm, actor, job_id)
        self.services.background.run_jobs()

        async def say_done() -> None:
            with suppress(*UNDELIVERED):  # After 15 minutes the message can't be edited.
                await interaction.edit_original_response(content=_DONE[kind])

        await turn_page(interaction, Screen(_WAITING.format(kind)))
        self.services.background.after_job(actor.server, say_done)

    @button("abandon_job")
    async def abandon(self, interaction: Interaction, job_id: int) -> None:
        await self.referee.act(bulk.abandon, actor_of(interaction), job_id)
        await turn_page(interaction, Screen("Cancelled. Nothing was changed."))

    async def _adjust(
        self, interaction: Interaction, player: discord.Member, amount: str, why: str, *, take: bool
    ) -> None:
        require_person(player)
        name = player.display_name
        change, balance = await self.referee.act(
            admin.adjust, actor_of(interaction), player.id, name, amount, why, take=take
        )
        await reply(
            interaction, Screen(f"{plain(name)} **{signed(change)}** · now has {balance:,}")
        )
