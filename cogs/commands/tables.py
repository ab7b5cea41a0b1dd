"""A shared table's command and bets. Its moves are in `moves`."""

from discord import Interaction, app_commands

from cogs.commands.base import STAKE, Cog, button
from cogs.delivery.replies import Ack
from cogs.render.screen import stake_form, typed_amount
from referee.contests import tables


class Tables(Cog):
    """Sitting down together."""

    @app_commands.command(description="Open a table where up to seven play the dealer together")
    @app_commands.describe(stake=STAKE)
    async def table(self, interaction: Interaction, stake: str | None = None) -> None:
        await self.responder.enter(self.dealing(interaction), interaction, tables.open_table, stake)

    @button("table_bet")
    async def bet(self, interaction: Interaction, contest_id: int) -> None:
        self.responder.for_members_only(interaction, contest_id)
        await self.responder.enter(Ack.IN_PLACE, interaction, tables.bet, contest_id)

    @button("table_ask")
    async def ask_stake(self, interaction: Interaction, contest_id: int) -> None:
        form = stake_form(self.words(interaction), "table_stake", contest_id)
        await interaction.response.send_modal(form)

    @button("table_stake")
    async def take_stake(self, interaction: Interaction, contest_id: int) -> None:
        stake = typed_amount(interaction) or None
        self.responder.for_members_only(interaction, contest_id)
        await self.responder.enter(
            Ack.IN_PLACE, interaction, tables.change_stake, contest_id, stake
        )
