"""The leaderboards."""

import discord
from discord import Interaction, app_commands

from cogs.commands.base import Cog, button
from cogs.membership import MOST_AT_ONCE
from cogs.render.leaderboard import BOARDS, Board, leaderboard_screen
from cogs.render.paging import window
from cogs.render.screen import Screen
from referee.players import boards

MOST_CHECKS = 5


class Leaderboard(Cog):
    """Answers at once from what is stored, and then corrects who has left or been renamed."""

    @app_commands.command(description="See who leads in this server")
    @app_commands.describe(
        by="What to rank by. Balance, unless you choose", season="A past season's number"
    )
    @app_commands.choices(
        by=[app_commands.Choice(name=title, value=by) for by, title in BOARDS.items()]
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        by: str = "chips",
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        public, current = self.may_post(interaction), self.read(interaction, boards.current_season)
        board = Board(by, 0, None if season == current else season)
        screen = self._draw(interaction, board, public=public)
        await self.reply(interaction, screen, public=public)
        await self._correct(interaction, board, screen, public=public)

    @button("board")
    async def turn_board(self, interaction: Interaction, by: int, page: int) -> None:
        await self.turn_past_board(interaction, by, 0, page)

    @button("past_board")
    async def turn_past_board(
        self, interaction: Interaction, by: int, season: int, page: int
    ) -> None:
        board = Board(list(BOARDS)[by % len(BOARDS)], page, season or None)
        screen = self._draw(interaction, board, public=False)
        await self.turn_page(interaction, screen)
        await self._correct(interaction, board, screen, public=False)

    def _draw(self, interaction: Interaction, board: Board, *, public: bool) -> Screen:
        actor = self.responder.actor(interaction)
        rows = self.read(
            interaction, boards.leaderboard, board.by, *window(board.page), board.season
        )
        own = next((row for row in rows if row.user_id == actor.user_id), None)
        if not (own or board.season):
            own = self.read(interaction, boards.own_line, board.by)
        return leaderboard_screen(self.words(interaction, public=public), board, rows, own)

    async def _correct(
        self, interaction: Interaction, board: Board, shown: Screen, *, public: bool
    ) -> None:
        if interaction.guild and await self._check(interaction, interaction.guild, board):
            screen = self._draw(interaction, board, public=public)
            if screen != shown:
                await self.responder.edit(interaction, screen)

    async def _check(self, interaction: Interaction, guild: discord.Guild, board: Board) -> bool:
        """Look up the members on a page, and those below it. Say whether any were looked up."""
        membership, (size, offset), asked = self.services.membership, window(board.page), False
        for _ in range(MOST_CHECKS):
            rows = self.read(
                interaction, boards.leaderboard, board.by, MOST_AT_ONCE, offset, board.season
            )
            user_ids = [row.user_id for row in rows]
            if membership.is_busy(guild) or not membership.unchecked(guild, user_ids[:size]):
                break
            if not await membership.check(guild, user_ids):
                break
            asked = True
        return asked
