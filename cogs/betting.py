"""Exhibitions, and spectators' bets."""

from typing import Any

import discord
from discord import Interaction, app_commands

from cogs.base import AMOUNTS, LONGEST_CHOICE, MOST_CHOICES, Cog, button
from cogs.challenges import TWO_SEAT_GAMES
from cogs.render.screen import Screen, button_id
from cogs.render.words import chips, one_line, plain
from cogs.requests import actor_of, reply
from engine.ai.strategies import DEFAULT_AI
from engine.amounts import LONGEST_TEXT
from engine.games import DUEL
from referee import pools, seating, viewing

DEFAULT_RIVAL = "basic"


class Betting(Cog):
    """The commands and buttons for those who watch."""

    @app_commands.command(description="Stage a match between two AIs, and bet on it")
    @app_commands.describe(
        first=f"One AI. {DEFAULT_AI}, unless you choose",
        second=f"The other. {DEFAULT_RIVAL}, unless you choose",
        rules="The game. A duel, unless you choose",
    )
    @app_commands.choices(rules=TWO_SEAT_GAMES)
    async def watch(
        self,
        interaction: Interaction,
        first: str = DEFAULT_AI,
        second: str = DEFAULT_RIVAL,
        rules: str = DUEL.name,
    ) -> None:
        actor = actor_of(interaction)
        match_id = await self.referee.act(seating.exhibit, actor, rules, first, second)
        await self.courier.show_table(interaction, match_id)

    @watch.autocomplete("first")
    @watch.autocomplete("second")
    async def suggest_ai(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return self.ai_choices(typed)

    @app_commands.command(description="Bet on a match in this channel, while its pool is open")
    @app_commands.describe(side="Who you think will win", amount=f"Chips to bet, {AMOUNTS}")
    async def bet(self, interaction: Interaction, side: str, amount: str) -> None:
        chosen = self.referee.read(pools.find_side, actor_of(interaction), side)
        await self._place(interaction, chosen.match_id, chosen.seat, amount)

    @bet.autocomplete("side")
    async def suggest_side(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        sides = self.referee.read(pools.open_sides, actor_of(interaction))
        return [
            app_commands.Choice(name=one_line(side.label)[:LONGEST_CHOICE], value=side.key)
            for side in sides
            if typed.strip().casefold() in side.label.casefold()
        ][:MOST_CHOICES]

    @button("bet")
    async def ask_amount(self, interaction: Interaction, match_id: int, seat: int) -> None:
        room = self.referee.read(pools.room, actor_of(interaction), match_id, seat)
        name = self.referee.read(viewing.table, match_id).names[seat]
        form = discord.ui.Modal(
            title=f"Bet on {one_line(name)}"[:45], custom_id=button_id("wager", (match_id, seat))
        )
        amount: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            label=f"Chips, up to {room:,}",
            placeholder=AMOUNTS.capitalize(),
            custom_id="amount",
            max_length=LONGEST_TEXT,
        )
        form.add_item(amount).stop()  # Like a button, it is routed by its id.
        await interaction.response.send_modal(form)

    @button("wager")
    async def take_amount(self, interaction: Interaction, match_id: int, seat: int) -> None:
        submitted: Any = interaction.data
        amount = submitted["components"][0]["components"][0]["value"]
        await self._place(interaction, match_id, seat, amount)

    async def _place(self, interaction: Interaction, match_id: int, seat: int, text: str) -> None:
        bet = await self.referee.act(pools.bet, actor_of(interaction), match_id, seat, text)
        in_all = f", {bet.total:,} in all" if bet.total > bet.amount else ""
        confirmation = f"You bet **{chips(bet.amount)}** on {plain(bet.name)}{in_all}."
        await reply(interaction, Screen(f"{confirmation} You have {bet.balance:,} left."))
