"""What is known of finished matches: stats, histories, reviews and proofs."""

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import state_of
from cogs.commands.base import Cog, button, member_or_ai
from cogs.render.contest import fitted
from cogs.render.history import contests_screen, movements_screen
from cogs.render.paging import window
from cogs.render.proof import proof_screen
from cogs.render.review import review_screen
from cogs.render.stats import stats_screen
from referee.contests import records
from referee.players import stats


class Records(Cog):
    """The commands and buttons that look back."""

    def member_menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Stats", callback=self.member_stats)]

    @app_commands.command(description="See the record of a member or an AI")
    @app_commands.describe(
        player="Whose record. Yours, unless you choose",
        ai="An AI's record instead",
        versus="Add the head-to-head record against this member",
        versus_ai="Or against this AI",
    )
    @app_commands.autocomplete(ai=Cog.suggest_ai, versus_ai=Cog.suggest_ai)
    async def stats(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        ai: str | None = None,
        versus: discord.User | None = None,
        versus_ai: str | None = None,
    ) -> None:
        who = member_or_ai(interaction, player, ai) or interaction.user.id
        profile = self.read(
            interaction, stats.profile, who, member_or_ai(interaction, versus, versus_ai)
        )
        public = self.may_post(interaction)
        words = self.words(interaction, public=public)
        await self.reply(interaction, stats_screen(words, profile), public=public)

    async def member_stats(self, interaction: Interaction, member: discord.User) -> None:
        profile = self.read(
            interaction, stats.profile, member_or_ai(interaction, member, None) or 0
        )
        await self.reply(interaction, stats_screen(self.words(interaction), profile))

    @app_commands.command(description="See your recent matches, and where your chips went")
    async def history(self, interaction: Interaction) -> None:
        await self.turn_matches(interaction, 0)

    @button("matches")
    async def turn_matches(self, interaction: Interaction, page: int) -> None:
        views = self.read(interaction, records.recent, *window(page))
        await self.turn_page(interaction, contests_screen(self.words(interaction), page, views))

    @button("chips")
    async def turn_movements(self, interaction: Interaction, page: int) -> None:
        movements = self.read(interaction, stats.movements, *window(page))
        await self.turn_page(
            interaction, movements_screen(self.words(interaction), page, movements)
        )

    @app_commands.command(description="Replay a finished match, and check its shuffle")
    @app_commands.describe(number="The match's number. Your latest, unless you choose")
    @app_commands.rename(number="id")
    async def match(
        self, interaction: Interaction, number: app_commands.Range[int, 1] | None = None
    ) -> None:
        proof = await self.long_read(interaction, records.replay, number)
        await self.responder.reply_with_file(
            interaction, proof_screen(self.words(interaction), proof)
        )

    @button("proof")
    async def proof(self, interaction: Interaction, number: int) -> None:
        proof = await self.long_read(interaction, records.proof, number)
        await self.responder.reply_with_file(
            interaction, proof_screen(self.words(interaction), proof)
        )

    @button("review")
    async def review(self, interaction: Interaction, number: int) -> None:
        review = self.read(interaction, records.review, number)
        state_of(interaction).server_id = review.contest.server_id
        await self.reply(
            interaction, fitted(self.words(interaction), lambda words: review_screen(words, review))
        )
