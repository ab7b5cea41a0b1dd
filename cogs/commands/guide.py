"""Explaining the bot, the games and the shuffle."""

from discord import Interaction, app_commands

from cogs.commands.base import GAME_CHOICES, Cog, also_in_dms, button
from cogs.render.chart import chart_screen
from cogs.render.guide import fair_screen, help_screen, rules_screen
from cogs.render.screen import game_at
from engine.games import DUEL
from referee.servers.settings import settings_of
from referee.state.user import next_commitment


class Guide(Cog):
    """The commands that teach."""

    @app_commands.command(name="help", description="Start here")
    @also_in_dms
    async def show_help(self, interaction: Interaction) -> None:
        in_server = interaction.guild_id is not None
        await self.reply(interaction, help_screen(self.words(interaction), in_server=in_server))

    @app_commands.command(description="Learn how to play")
    @app_commands.describe(game="Which game. The duel, unless you choose")
    @app_commands.choices(game=GAME_CHOICES)
    @also_in_dms
    async def rules(self, interaction: Interaction, game: str = DUEL.name) -> None:
        await self._explain(interaction, game)

    @button("rules")
    async def turn_rules(self, interaction: Interaction, number: int) -> None:
        await self._explain(interaction, game_at(number))

    @button("chart")
    async def turn_chart(self, interaction: Interaction, game: int, page: int) -> None:
        await self.turn_page(
            interaction, chart_screen(self.words(interaction), game_at(game), page)
        )

    @app_commands.command(description="See how every shuffle can be checked")
    @also_in_dms
    async def fair(self, interaction: Interaction) -> None:
        commitment = await self.referee.act(next_commitment, self.responder.actor(interaction))
        await self.reply(interaction, fair_screen(self.words(interaction), commitment))

    async def _explain(self, interaction: Interaction, game: str) -> None:
        settings = self.referee.read(settings_of, interaction.guild_id or 0)
        await self.turn_page(interaction, rules_screen(self.words(interaction), game, settings))
