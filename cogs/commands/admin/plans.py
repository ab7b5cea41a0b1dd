"""A server's plans: listing and stopping them, and carrying each out when it is due."""

import discord
from discord import Interaction, app_commands

from cogs.answering.responder import manages_server
from cogs.commands.admin import checks
from cogs.commands.base import BEST_OF_CHOICES, RIVAL_GAME_CHOICES, Cog, announces, button
from cogs.render.admin.plans import plans_screen
from cogs.render.lobby import role_ping_screen
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords
from cogs.transport.rate_limits import Priority
from engine.errors import Refusal
from engine.games import DUEL
from referee.admin import daily_exhibition, plans
from referee.admin.plans import PlanEnd
from referee.contests import build_views
from referee.core.context import Actor
from referee.core.views import Phase
from referee.servers.announcements import News

DEFAULT_LENGTH = 5


class Plans(Cog):
    """The daily exhibition and the regular tournaments. `/tournament` plans those."""

    @app_commands.command(
        name="plans", description="See or stop the regular tournaments and the daily exhibition"
    )
    async def show_plans(self, interaction: Interaction) -> None:
        await self._show_plans(interaction)

    @app_commands.command(description="Have AIs play in this channel every day, or see the plans")
    @app_commands.describe(
        time="When, in UTC, such as 18:30. Leave it out to see or stop the plans",
        ais="Who takes turns, with commas between. The five built-in AIs, unless you choose",
        rules="The game. A duel, unless you choose",
        best_of=f"The length of each series. {DEFAULT_LENGTH}, unless you choose",
    )
    @app_commands.choices(rules=RIVAL_GAME_CHOICES)
    @app_commands.choices(best_of=BEST_OF_CHOICES)
    async def exhibition(
        self,
        interaction: Interaction,
        time: str | None = None,
        ais: str | None = None,
        rules: str | None = None,
        best_of: int | None = None,
    ) -> None:
        if time or ais or rules or best_of:
            self.read(interaction, plans.listing)
            checks.postable(interaction, None)
            asked = daily_exhibition.Request(
                time, ais, rules or DUEL.name, best_of or DEFAULT_LENGTH
            )
            await self.responder.act(interaction, plans.plan_exhibition, asked)
        await self._show_plans(interaction)

    @button("stop_plan")
    async def stop_plan(self, interaction: Interaction, plan_id: int) -> None:
        await self.responder.act(interaction, plans.stop, plan_id)
        await self._show_plans(interaction)

    @announces(News.PLAN_DUE)
    async def carry_out(self, guild: discord.Guild, _: DiscordWords, plan_id: int) -> None:
        plan = self.referee.read(plans.find, plan_id)
        channel = plan and guild.get_channel(plan.channel_id)
        if not (plan and channel):
            await self.stop_if_channel_is_gone()
            return
        # A plan from an earlier release may have no known author, and then the host runs it.
        author = None if plan.author_id else Actor.host(guild.id)
        may_ping = False
        if (user_id := plan.author_id) and (
            member := await self.services.sender.counted(
                Priority.RESULT, lambda: guild.fetch_member(user_id)
            )
        ):
            may, role = member.guild_permissions, guild.get_role(plan.role_id)
            author = Actor(
                member.id,
                member.display_name,
                guild.id,
                manages_server=manages_server(may),
                role_ids=tuple(held.id for held in member.roles),
            )
            may_ping = role is not None and checks.may_ping(
                role, channel.permissions_for(member), channel.permissions_for(guild.me)
            )
        try:
            await self.referee.run(plans.carry_out, plan_id, author, may_ping=may_ping)
        except Refusal as refusal:
            await self.referee.run(plans.postpone, plan_id, refusal)

    @announces(News.LOBBY_OPEN)
    async def ping_role(
        self, _: discord.Guild, words: DiscordWords, contest_id: int
    ) -> Screen | None:
        contest = self.referee.read(build_views.public, contest_id)
        return role_ping_screen(words, contest) if contest.phase is Phase.OFFERED else None

    @Cog.listener("on_ready")
    @Cog.listener("on_guild_remove")
    @Cog.listener("on_guild_channel_delete")
    async def stop_if_channel_is_gone(self, *_: object) -> None:
        client = self.services.client
        for plan in self.referee.read(plans.everywhere) if client.is_ready() else ():
            guild = client.get_guild(plan.server_id)
            if guild is None or not (guild.unavailable or guild.get_channel(plan.channel_id)):
                host = Actor.host(plan.server_id)
                await self.referee.run(plans.stop, host, plan.id, PlanEnd.NO_CHANNEL)

    async def _show_plans(self, interaction: Interaction) -> None:
        listed = self.read(interaction, plans.listing)
        await self.turn_page(interaction, plans_screen(self.words(interaction), listed))
