"""`/admin exhibition`, and ending a daily exhibition whose channel is gone."""

from discord import Interaction, app_commands

from cogs.commands.admin import checks
from cogs.commands.base import BEST_OF_CHOICES, RIVAL_GAME_CHOICES, Cog, button
from cogs.render.league import plan_screen
from engine.games import DUEL
from referee.admin import daily_exhibition
from referee.core.context import Actor

DEFAULT_LENGTH = 5


class Exhibitions(Cog):
    """Scheduling and stopping a server's daily exhibition."""

    @app_commands.command(description="Have AIs play in this channel every day, or see the plan")
    @app_commands.describe(
        time="When, in UTC, such as 18:30. Leave it out to see or stop the plan",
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
        plan = self.read(interaction, daily_exhibition.plan)
        if time or ais or rules or best_of:
            checks.postable(interaction, None)
            asked = daily_exhibition.Request(
                time, ais, rules or DUEL.name, best_of or DEFAULT_LENGTH
            )
            plan = await self.responder.act(interaction, daily_exhibition.schedule, asked)
        await self.reply(interaction, plan_screen(self.words(interaction), plan))

    @button("stop_exhibition")
    async def stop_exhibition(self, interaction: Interaction) -> None:
        await self.responder.act(interaction, daily_exhibition.stop)
        await self.turn_page(interaction, plan_screen(self.words(interaction), None))

    @Cog.listener("on_ready")
    @Cog.listener("on_guild_remove")
    @Cog.listener("on_guild_channel_delete")
    async def stop_if_channel_is_gone(self, *_: object) -> None:
        """Stop exhibitions whose channel is gone, which would still use up the models' caps."""
        client = self.services.client
        if not client.is_ready():
            return
        for server_id, channel_id in self.referee.read(daily_exhibition.channels):
            guild = client.get_guild(server_id)
            if guild is None or not (guild.unavailable or guild.get_channel(channel_id)):
                await self.referee.run(daily_exhibition.stop, Actor.host(server_id))
