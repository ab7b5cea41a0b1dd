"""A tournament's command, and its lobby's buttons."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from cogs.answering.replies import Ack, page_ack
from cogs.commands.base import Cog, button
from cogs.commands.remedies import with_remedies
from cogs.render.lobby import left_screen, sponsoring_screen
from cogs.render.screen import Screen
from engine.formats import ARENA, TOURNAMENTS
from engine.formats.arena import DEFAULT_MINUTES, LONGEST_MINUTES, SHORTEST_MINUTES
from referee.contests import tournaments
from referee.contests.tournaments import (
    DEFAULT_START_MINUTES,
    LATEST_START_MINUTES,
    TournamentTerms,
)
from referee.core.refusals.admin import LargeGrant
from referee.core.views import ContestRef
from referee.runtime.service import Action
from referee.servers import saved_requests


class Tournaments(Cog):
    """Opening, joining and leaving a tournament."""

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
            Choice(name=f"{name}: {one.summary}", value=name) for name, one in TOURNAMENTS.items()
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
        asked = TournamentTerms(format_, buy_in, prize, minutes, starts_in, sponsored)
        await self._propose(interaction, asked)

    @button("lobby_again")
    async def open_again(self, interaction: Interaction, contest_id: int) -> None:
        await self._propose(interaction, self.read(interaction, tournaments.terms_of, contest_id))

    @button("confirm_lobby")
    async def confirm(self, interaction: Interaction, question: int) -> None:
        await self._open(interaction, tournaments.confirm_lobby, question)

    @button("join")
    @with_remedies
    async def join(self, interaction: Interaction, contest_id: int) -> None:
        self.responder.note_entering(interaction, contest_id)
        await self.responder.enter(page_ack(interaction), interaction, tournaments.join, contest_id)

    @button("ready")
    async def ready(self, interaction: Interaction, contest_id: int) -> None:
        self.responder.note_entering(interaction, contest_id)
        await self.responder.enter(
            page_ack(interaction), interaction, tournaments.ready, contest_id
        )

    @button("leave")
    async def leave(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.act(interaction, tournaments.leave, contest_id)
        await self.turn_page(interaction, left_screen(self.words(interaction)))

    @button("pause")
    async def pause(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tournaments.pause, contest_id)

    @button("start")
    async def start_now(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tournaments.start_now, contest_id)

    @button("call_off")
    async def call_off(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tournaments.call_off, contest_id)

    async def _propose(self, interaction: Interaction, asked: TournamentTerms) -> None:
        try:
            await self._open(interaction, tournaments.open_lobby, asked)
        except LargeGrant as large:
            actor = self.responder.actor(interaction)
            asked = asked._replace(prize=str(large.amount))
            await self.referee.run(saved_requests.save_grant, actor, actor.user_id, asked)
            question = sponsoring_screen(self.words(interaction), large.amount, interaction.id)
            await self.reply(interaction, question)

    async def _open(
        self, interaction: Interaction, action: Action[..., ContestRef], asked: object
    ) -> None:
        opening = Screen(self.words(interaction, public=True).say("A tournament is opening…"))
        await self.responder.enter(opening, interaction, action, asked)
