"""A player's wallet."""

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import Cog, button, require_person, require_present
from cogs.render.personal import balance_screen
from cogs.render.screen import Screen
from referee.economy import wallets


class Chips(Cog):
    """Seeing, collecting and giving chips."""

    @app_commands.command(description="See your chips in this server")
    async def balance(self, interaction: Interaction) -> None:
        wallet = await self.referee.act(wallets.balance, self.responder.actor(interaction))
        await self.reply(interaction, balance_screen(self.words(interaction), wallet))

    @app_commands.command(description="Collect today's chips")
    async def daily(self, interaction: Interaction) -> None:
        await self.collect(interaction)

    @button("daily")
    async def collect(self, interaction: Interaction) -> None:
        paid, balance = await self.responder.act_with(Ack.PRIVATE, interaction, wallets.claim_daily)
        said = self.words(interaction).say(
            "You collect **{paid:chips}**, and now have {balance}.", paid=paid, balance=balance
        )
        await self.reply(interaction, Screen(said))

    @app_commands.command(description="Give some of your chips to another member")
    @app_commands.describe(
        player="Who gets them", amount="How many, such as 100, 1.5k, half or all"
    )
    async def give(self, interaction: Interaction, player: discord.User, amount: str) -> None:
        require_person(player)
        require_present(player)
        name, public = player.display_name, self.may_post(interaction)
        given = await self.responder.act_with(
            Ack.PUBLIC if public else Ack.PRIVATE,
            interaction,
            wallets.give,
            player.id,
            name,
            amount,
        )
        said = self.words(interaction, public=public).say(
            "{giver:text} gave {receiver:text} **{given:chips}**.",
            giver=interaction.user.display_name,
            receiver=name,
            given=given,
        )
        await self.reply(interaction, Screen(said), public=public)
