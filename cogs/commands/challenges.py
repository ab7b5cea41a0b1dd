"""Starting matches: challenges and their answers, the house game, and another round."""

from typing import Any

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import (
    BEST_OF_CHOICES,
    RIVAL_GAME_CHOICES,
    STAKE,
    Cog,
    button,
    member_or_ai,
    require_present,
)
from cogs.commands.remedies import with_remedies
from cogs.render.challenge import invitation
from cogs.render.forms import stake_form, typed_amount
from cogs.render.screen import Screen
from cogs.transport.sender import is_private
from engine.ai.strategies import DEFAULT_AI
from engine.games import DUEL, HOUSE
from referee.contests import build_views, challenges, rematches
from referee.contests.challenges import Challenge
from referee.economy.stakes import SAME_STAKE
from referee.players.preferences import preferences

FIRST_RIVAL = "basic"


class Challenges(Cog):
    """The commands and buttons that come before the deal."""

    def member_menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Challenge", callback=self.ask_stake)]

    @app_commands.command(description="Challenge a member, an AI or anyone to blackjack")
    @app_commands.describe(
        opponent="Who to challenge. With no opponent and no AI, anyone may accept",
        ai="An AI to play instead",
        stake=STAKE,
        rules="The game. A duel, unless you choose",
        pool="Let others bet before the deal",
        best_of="Play a series of this many matches, for one stake",
    )
    @app_commands.choices(rules=RIVAL_GAME_CHOICES)
    @app_commands.choices(best_of=BEST_OF_CHOICES)
    @app_commands.autocomplete(ai=Cog.suggest_ai)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        ai: str | None = None,
        stake: str | None = None,
        rules: str = DUEL.name,
        pool: bool = False,
        best_of: int = 1,
    ) -> None:
        rival = member_or_ai(interaction, opponent, ai)
        require_present(opponent)
        await self._start(
            interaction, rules, stake=stake, opponent=rival, pool=pool, best_of=best_of
        )

    @app_commands.command(description="Play blackjack against the house")
    @app_commands.describe(stake=STAKE, private="Play where only you can see it")
    async def blackjack(
        self, interaction: Interaction, stake: str | None = None, private: bool = False
    ) -> None:
        await self._start(interaction, HOUSE.name, stake=stake, private=private)

    async def ask_stake(self, interaction: Interaction, member: discord.User) -> None:
        rival = member_or_ai(interaction, member, None)
        require_present(member)
        await self._ask_stake(interaction, "challenge", rival if isinstance(rival, int) else 0)

    @button("challenge")
    async def take_stake(self, interaction: Interaction, user_id: int) -> None:
        stake = typed_amount(interaction) or None
        await self._start(interaction, DUEL.name, stake=stake, opponent=user_id or DEFAULT_AI)

    @button("play_ai")
    async def play_ai(self, interaction: Interaction) -> None:
        await self._start(interaction, DUEL.name, opponent=FIRST_RIVAL)

    @button("play_house")
    async def play_house(self, interaction: Interaction) -> None:
        await self._start(interaction, HOUSE.name)

    @button("accept")
    @with_remedies
    async def accept(self, interaction: Interaction, contest_id: int) -> None:
        # If the hand can't go by DM, it is this click's private answer, which has no rate limit.
        user_id = interaction.user.id
        by_dm = user_id not in self.services.sender.closed_dms
        by_dm = by_dm and self.referee.read(preferences, user_id).hand_by_dm
        in_place = by_dm or is_private(interaction)
        in_place = in_place or self.referee.read(build_views.displayed, contest_id).face_up
        ack = Ack.IN_PLACE if in_place else Ack.PRIVATE
        self.responder.note_entering(interaction, contest_id)
        await self.responder.enter(ack, interaction, challenges.accept, contest_id)

    @button("decline")
    async def decline(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, challenges.decline, contest_id)

    @button("again")
    async def play_again(self, interaction: Interaction, previous_id: int) -> None:
        await self._again(interaction, previous_id, stake=SAME_STAKE)

    @button("ask_again")
    async def ask_new_stake(self, interaction: Interaction, previous_id: int) -> None:
        self.read(interaction, build_views.locate, previous_id)
        await self._ask_stake(interaction, "again_for", previous_id)

    @button("again_for")
    async def play_again_for(self, interaction: Interaction, previous_id: int) -> None:
        stake = typed_amount(interaction) or None
        await self._again(interaction, previous_id, stake=stake)

    @with_remedies
    async def _start(self, interaction: Interaction, /, rules: str, **terms: Any) -> None:  # noqa: ANN401
        asked = Challenge(rules, **terms)
        ack: Ack | Screen = Ack.PRIVATE
        if not asked.private:
            awaits_answer = asked.rules != HOUSE.name and not isinstance(asked.opponent, str)
            invited = asked.opponent if isinstance(asked.opponent, int) else None
            ack = self._invite(interaction, invited) if awaits_answer else self.dealing(interaction)
        await self.responder.enter(ack, interaction, challenges.challenge, asked)

    @with_remedies
    async def _again(
        self, interaction: Interaction, previous_id: int, *, stake: str | None
    ) -> None:
        ack: Ack | Screen = Ack.IN_PLACE
        is_new = self.referee.read(rematches.needs_new_message, previous_id, stake)
        if is_new and is_private(interaction):
            ack = Ack.PRIVATE  # The old result stays as it is.
        elif is_new:
            players = {
                one.user_id for one in self.referee.read(build_views.public, previous_id).entrants
            }
            others = players - {interaction.user.id, None}
            ack = self._invite(interaction, others.pop()) if others else self.dealing(interaction)
        self.responder.note_entering(interaction, previous_id)
        await self.responder.enter(ack, interaction, rematches.play_again, previous_id, stake)

    def _invite(self, interaction: Interaction, invited: int | None) -> Screen:
        words = self.words(interaction, public=True)
        return invitation(words, interaction.user.display_name, invited)

    async def _ask_stake(self, interaction: Interaction, verb: str, number: int) -> None:
        await self.responder.open_form(
            interaction, stake_form(self.words(interaction), verb, number)
        )
