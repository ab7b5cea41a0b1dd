"""A server's balances as a whole: their total, seasons and exports."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.commands.admin import checks
from cogs.commands.base import Cog, announces, button
from cogs.render.admin.economy import economy_screen, schedule_screen, season_screen
from cogs.render.screen import Screen
from cogs.render.seasons import season_over_screen
from cogs.render.words import DiscordWords
from referee.admin import audit, jobs, moderation, seasons
from referee.admin.seasons import Period
from referee.core.refusals.admin import NeedsAChannel
from referee.servers import configuration
from referee.servers.announcements import News


class Economy(Cog):
    """The commands that need Manage Server and concern every wallet."""

    @app_commands.command(description="See where chips come from and go, and check the total")
    async def economy(self, interaction: Interaction) -> None:
        economy = await self.long_read(interaction, audit.economy)
        await self.reply(interaction, economy_screen(self.words(interaction), economy))

    @app_commands.command(description="Download every balance as a CSV file")
    async def export(self, interaction: Interaction) -> None:
        balances = await self.long_read(interaction, moderation.export, for_spreadsheet=True)
        await self.referee.act(moderation.note_export, self.responder.actor(interaction))
        said = self.words(interaction).say("Every balance. Open stakes count as their owner's.")
        await self.responder.reply_with_file(
            interaction, Screen(said, file=("balances.csv", balances.encode()))
        )

    @app_commands.command(description="End the season now, or have seasons end by themselves")
    @app_commands.describe(
        ends="When. Now, unless you choose", channel="Where to announce it. Here, unless you choose"
    )
    @app_commands.choices(
        ends=[
            Choice(name="now, after a question", value="now"),
            Choice(name="every week", value=Period.WEEK.value),
            Choice(name="every month", value=Period.MONTH.value),
            Choice(name="never by itself", value="never"),
        ]
    )
    async def season(
        self,
        interaction: Interaction,
        ends: str = "now",
        channel: discord.TextChannel | None = None,
    ) -> None:
        settings = self.read(interaction, configuration.current_settings)
        channel_id = 0 if ends == "never" else checks.postable(interaction, channel)
        if ends == "now":
            job_id = await self.responder.act(interaction, jobs.propose, "season", channel_id)
            screen = season_screen(self.words(interaction), job_id, settings, channel_id)
        else:
            period = None if ends == "never" else Period(ends)
            if period and not channel and isinstance(interaction.channel, discord.Thread):
                raise NeedsAChannel
            settings = await self.responder.act(interaction, seasons.schedule, period, channel_id)
            ends_at = self.referee.read(seasons.ends_at, interaction.guild_id or 0)
            screen = schedule_screen(self.words(interaction), settings, ends_at)
        await self.reply(interaction, screen)

    @button("confirm_job")
    async def confirm(self, interaction: Interaction, job_id: int) -> None:
        kind = await self.responder.act(interaction, jobs.confirm, job_id)
        words = self.words(interaction)

        async def say_done() -> None:
            season = words.say("The new season has started.")
            done = season if kind == "season" else words.say("The balances are imported.")
            await self.responder.edit(interaction, Screen(done))

        waiting = words.say(
            "It runs as soon as the hands in play end. Until then, nothing with chips can start. "
            "/admin economy shows whether it is still waiting."
        )
        await self.turn_page(interaction, Screen(waiting))
        self.services.background.after_job(interaction.guild_id or 0, say_done)

    @button("abandon_job")
    async def abandon(self, interaction: Interaction, job_id: int) -> None:
        await self.responder.act(interaction, jobs.abandon, job_id)
        await self.turn_page(
            interaction, Screen(self.words(interaction).say("Nothing was changed."))
        )

    @announces(News.SEASON_OVER)
    async def season_over(self, guild: discord.Guild, words: DiscordWords, season: int) -> Screen:
        finalists = self.referee.read(seasons.finalists, guild.id, season)
        await self.services.membership.check(guild, finalists)
        return season_over_screen(
            words, await self.referee.run(seasons.award_champion, guild.id, season)
        )
