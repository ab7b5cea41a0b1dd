"""A tournament's command, and its lobby's buttons."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from cogs.answering.replies import Ack, page_ack
from cogs.commands.admin import checks
from cogs.commands.base import Cog, button
from cogs.commands.remedies import with_remedies
from cogs.render.admin.plans import PERIOD_NAMES, repeating_prize_screen
from cogs.render.lobby import again_screen, left_screen, sponsoring_screen
from cogs.render.screen import Screen
from engine.formats import ARENA, TOURNAMENTS
from engine.formats.arena import DEFAULT_MINUTES, LONGEST_MINUTES, SHORTEST_MINUTES
from referee.admin import plans
from referee.admin.plans import DEFAULT_PRIZE_TIMES, MOST_TIMES, Repeat
from referee.contests import tournaments
from referee.contests.tournaments import (
    DEFAULT_START_MINUTES,
    LATEST_START_MINUTES,
    TournamentTerms,
)
from referee.core.refusals.admin import LargeGrant, NeedsRepeat, RepeatingPrize, RoleCantBePinged
from referee.core.views import ContestRef
from referee.runtime.service import Action
from referee.servers import saved_requests
from referee.servers.permissions import moderated_server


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
        repeat="For moderators: open it again at this time, every day or every week",
        times=f"How many in all. Unless you choose: no end or, with a prize, {DEFAULT_PRIZE_TIMES}",
        role="A role to ping when each lobby opens",
    )
    @app_commands.rename(format_="format")
    @app_commands.choices(
        format_=[
            Choice(name=f"{name}: {one.summary}", value=name) for name, one in TOURNAMENTS.items()
        ],
        repeat=[Choice(name=label, value=name) for name, label in PERIOD_NAMES.items()],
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
        repeat: str | None = None,
        times: Range[int, 2, MOST_TIMES] | None = None,
        role: discord.Role | None = None,
    ) -> None:
        asked = TournamentTerms(format_, buy_in, prize, minutes, starts_in, sponsored)
        if repeat:
            await self._plan(interaction, asked, repeat, times, role)
        elif times or role:
            raise NeedsRepeat
        else:
            await self._propose(interaction, asked)

    @button("confirm_plan")
    async def confirm_plan(self, interaction: Interaction, question: int) -> None:
        await self._open(interaction, plans.confirm_tournament, question)

    @button("lobby_again")
    async def open_again(self, interaction: Interaction, contest_id: int, with_prize: int) -> None:
        asked = self.read(interaction, tournaments.terms_for_again, contest_id)
        if asked.prize is None or with_prize:
            await self._propose(interaction, asked)
        else:
            await self.reply(interaction, again_screen(self.words(interaction), asked, contest_id))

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

    async def _plan(
        self,
        interaction: Interaction,
        asked: TournamentTerms,
        period: str,
        times: int | None,
        role: discord.Role | None,
    ) -> None:
        self.read(interaction, moderated_server)
        checks.postable(interaction, None)
        if role and not checks.may_ping(role, interaction.permissions, interaction.app_permissions):
            raise RoleCantBePinged
        repeat = Repeat(period, times, role.id if role else 0)
        try:
            await self._open(interaction, plans.plan_tournament, asked, repeat)
        except RepeatingPrize as question:
            actor, words = self.responder.actor(interaction), self.words(interaction)
            request = asked._replace(prize=str(question.prize)), repeat
            await self.referee.run(saved_requests.save_grant, actor, actor.user_id, request)
            screen = repeating_prize_screen(
                words, question, interaction.id, sponsored=asked.sponsored
            )
            await self.reply(interaction, screen)

    async def _open(
        self, interaction: Interaction, action: Action[..., ContestRef], *asked: object
    ) -> None:
        opening = Screen(self.words(interaction, public=True).say("A tournament is opening…"))
        await self.responder.enter(opening, interaction, action, *asked)
