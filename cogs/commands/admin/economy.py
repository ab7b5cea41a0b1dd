"""A server's balances as a whole: their total, seasons and exports."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.commands.admin import checks
from cogs.commands.admin.panel import Panel
from cogs.commands.base import announces, button
from cogs.render.admin.economy import economy_screen, schedule_screen, season_screen
from cogs.render.screen import Screen, chosen_options
from cogs.render.seasons import season_over_screen
from cogs.render.words import DiscordWords
from referee.admin import audit, jobs, moderation, seasons
from referee.admin.seasons import Period
from referee.core.refusals.admin import NeedsAChannel
from referee.servers import configuration
from referee.servers.announcements import News


class Economy(Panel):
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
        if ends == "now":
            channel_id = checks.postable(interaction, channel)
            job_id = await self.responder.act(interaction, jobs.propose, "season", channel_id)
            screen = season_screen(self.words(interaction), job_id, settings, channel_id)
            await self.reply(interaction, screen)
        else:
            await self._plan_seasons(
                interaction, ends, checks.postable(interaction, channel) if channel else 0
            )

    @button("set_season_period")
    async def choose_period(self, interaction: Interaction) -> None:
        async with self.choosing(interaction, "season_period"):
            channel_id = self.read(interaction, configuration.current_settings).season_channel
            await self._plan_seasons(interaction, "".join(chosen_options(interaction)), channel_id)

    @button("set_season_channel")
    async def choose_season_channel(self, interaction: Interaction) -> None:
        async with self.choosing(interaction, "season_channel"):
            period = self.read(interaction, configuration.current_settings).season_period
            await self._plan_seasons(interaction, period, checks.chosen_channel(interaction))

    @button("confirm_seasons")
    async def confirm_seasons(self, interaction: Interaction, period: int, channel_id: int) -> None:
        chosen = list(Period)[period % len(Period)]
        await self.change(interaction, "season_period", seasons.schedule, chosen, channel_id)

    async def _plan_seasons(self, interaction: Interaction, ends: str, channel_id: int) -> None:
        """Have seasons end each week, each month or never. A new schedule asks first."""
        settings = self.read(interaction, configuration.current_settings)
        period = Period(ends) if ends in tuple(Period) else None
        if period and not channel_id:
            channel_id = checks.postable(interaction, None)
            if isinstance(interaction.channel, discord.Thread):
                raise NeedsAChannel
        if period and period != settings.season_period:
            words, now = self.words(interaction), self.referee.clock()
            await self.turn_page(
                interaction, schedule_screen(words, settings, period, channel_id, now)
            )
        else:
            await self.change(interaction, "season_period", seasons.schedule, period, channel_id)

    @button("confirm_job")
    async def confirm(self, interaction: Interaction, job_id: int) -> None:
        await self.confirm_scaled(interaction, job_id, 1)

    @button("confirm_scaled")
    async def confirm_scaled(self, interaction: Interaction, job_id: int, scale: int) -> None:
        kind = await self.responder.act(interaction, jobs.confirm, job_id, scale)
        words = self.words(interaction)

        async def say_done() -> None:
            season = words.say("The new season has started.")
            done = season if kind == "season" else words.say("The balances are imported.")
            await self.responder.edit(interaction, Screen(done))

        waiting = words.say(
            "It runs as soon as the hands in play end. Until then, nothing with a stake can start. "
            "/admin economy shows whether it is still waiting."
        )
        await self.turn_page(interaction, Screen(waiting))
        self.services.background.after_job(interaction.guild_id or 0, say_done)

    @button("abandon_job")
    async def abandon(self, interaction: Interaction, job_id: int) -> None:
        await self.responder.act(interaction, jobs.abandon, job_id)
        await self.show_unchanged(interaction)

    @announces(News.SEASON_OVER)
    async def season_over(self, guild: discord.Guild, words: DiscordWords, season: int) -> Screen:
        finalists = self.referee.read(seasons.finalists, guild.id, season)
        await self.services.membership.check(guild, finalists)
        return season_over_screen(
            words, await self.referee.run(seasons.award_champion, guild.id, season)
        )
