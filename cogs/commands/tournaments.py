"""A tournament's command, and its lobby's buttons."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from cogs.answering.replies import Ack, page_ack
from cogs.commands.base import Cog, button
from cogs.render.screen import Screen
from engine.formats import ARENA, KNOCKOUT
from engine.formats.arena import DEFAULT_MINUTES, LONGEST_MINUTES, SHORTEST_MINUTES
from referee.contests import tournaments
from referee.contests.tournaments import DEFAULT_START_MINUTES, LATEST_START_MINUTES, Tournament


class Tournaments(Cog):
    """Opening, entering and leaving."""

    @app_commands.command(description="Open a tournament of duels that anyone can join")
    @app_commands.describe(
        format_="An arena, unless you choose",
        buy_in="What each player pays into the prizes. Leave it out for free entry",
        prize="What you add to the prizes, from your own wallet",
        minutes=f"How long an arena lasts. {DEFAULT_MINUTES}, unless you choose",
        starts_in=f"Minutes until it starts. {DEFAULT_START_MINUTES}, unless you choose",
        sponsored="For moderators: have the house pay the prize",
    )
    @app_commands.rename(format_="format")
    @app_commands.choices(
        format_=[
            Choice(name="arena: as many duels as time allows", value=ARENA.name),
            Choice(name="knockout: lose and you are out", value=KNOCKOUT.name),
        ]
    )
    async def tournament(
        self,
        interaction: Interaction,
        format_: str = ARENA.name,
        buy_in: str | None = None,
        prize: str | None = None,
        minutes: Range[int, SHORTEST_MINUTES, LONGEST_MINUTES] = DEFAULT_MINUTES,
        starts_in: Range[int, 1, LATEST_START_MINUTES] = DEFAULT_START_MINUTES,
        sponsored: bool = False,
    ) -> None:
        asked = Tournament(format_, buy_in, prize, minutes, starts_in, sponsored)
        opening = Screen(self.words(interaction, public=True).say("A tournament is opening…"))
        await self.responder.enter(opening, interaction, tournaments.open_lobby, asked)

    @button("join")
    async def join(self, interaction: Interaction, contest_id: int) -> None:
        self.responder.note_entering(interaction, contest_id)
        await self.responder.enter(page_ack(interaction), interaction, tournaments.join, contest_id)

    @button("leave")
    async def leave(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.act(interaction, tournaments.leave, contest_id)
        said = self.words(interaction).say("You have left the tournament.")
        await self.turn_page(interaction, Screen(said))

    @button("pause")
    async def pause(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tournaments.pause, contest_id)

    @button("start")
    async def start_now(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tournaments.start_now, contest_id)

    @button("call_off")
    async def call_off(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tournaments.call_off, contest_id)
