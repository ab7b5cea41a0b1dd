"""A player's wallet."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.answering.replies import Ack, page_ack
from cogs.commands.base import Cog, also_in_dms, button, require_person, require_present
from cogs.render.personal import balance_screen
from cogs.render.screen import Button, Screen
from cogs.render.words import lines, small
from referee.core.refusals.play import NotInAServer
from referee.economy import wallets
from referee.servers import saved_requests


class Chips(Cog):
    """Seeing, collecting and giving chips."""

    @app_commands.command(description="See your chips in this server")
    async def balance(self, interaction: Interaction) -> None:
        wallet = await self.referee.act(wallets.balance, self.responder.actor(interaction))
        await self.reply(interaction, balance_screen(self.words(interaction), wallet))

    @app_commands.command(description="Collect today's chips")
    @also_in_dms
    async def daily(self, interaction: Interaction) -> None:
        await self.collect(interaction)

    @button("daily")
    async def collect(self, interaction: Interaction) -> None:
        await self._collect(interaction, self.responder.server_of(interaction))

    @button("daily_for")
    async def collect_for(self, interaction: Interaction, request_id: int) -> None:
        """Collect the bonus that a refused request lacked, and offer to make that again."""
        refused = self.read(interaction, saved_requests.find_refused, request_id)
        label = self.words(interaction).say("Try again")
        again = Button(label, "retry", (request_id,), ButtonStyle.success)
        await self._collect(interaction, refused.server_id, again)

    async def _collect(
        self, interaction: Interaction, server_id: int | None, *buttons: Button
    ) -> None:
        if server_id is None:
            raise NotInAServer
        self.responder.note_server(interaction, server_id)
        ack = page_ack(interaction) if buttons else Ack.PRIVATE
        paid, balance = await self.responder.act_with(
            ack, interaction, wallets.claim_daily, server_id
        )
        words, server = self.words(interaction), interaction.client.get_guild(server_id)
        said = words.say(
            "You collect **{paid:chips}**, and now have {balance:chips}.",
            paid=paid,
            balance=balance,
        )
        where = small(words.text(server.name)) if server and not interaction.guild_id else None
        await self.turn_page(interaction, Screen(lines(said, where), buttons))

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
