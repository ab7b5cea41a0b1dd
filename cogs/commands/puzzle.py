"""The daily puzzle."""

from functools import partial

from discord import Interaction, app_commands

from cogs.commands.base import Cog, Handler, also_in_dms, button
from cogs.render.puzzle import answer_screen, board_screen, puzzle_screen, shared_screen
from engine.cards import Move
from referee.core.refusals.play import PuzzleOver
from referee.players import puzzles
from referee.players.puzzles import Puzzle


class DailyPuzzle(Cog):
    """Everything is private, except the line that Share posts."""

    def button_handlers(self) -> dict[str, Handler]:
        answers = {f"puzzle_{move}": partial(self.answer, move) for move in Move}
        return super().button_handlers() | answers

    @app_commands.command(description="Answer today's five hands, the same for everyone")
    @also_in_dms
    async def puzzle(self, interaction: Interaction) -> None:
        await self.begin(interaction)

    @button("puzzle")
    async def begin(self, interaction: Interaction) -> None:
        await self._show(interaction, await self.responder.act(interaction, puzzles.begin))

    @button("puzzle_next")
    async def resume(self, interaction: Interaction, day: int) -> None:
        await self._show(interaction, await self.responder.act(interaction, puzzles.resume, day))

    async def answer(self, move: Move, interaction: Interaction, day: int, number: int) -> None:
        puzzle = await self.responder.act(interaction, puzzles.answer, day, number, move)
        await self.turn_page(interaction, answer_screen(self.words(interaction), puzzle, number))

    @button("puzzle_share")
    async def share(self, interaction: Interaction, day: int) -> None:
        puzzle = self.read(interaction, puzzles.own, day)
        if puzzle is None:
            raise PuzzleOver
        words, name = self.words(interaction, public=True), interaction.user.display_name
        await self.responder.act_with(
            shared_screen(words, name, puzzle), interaction, puzzles.share, day
        )

    @button("puzzle_board")
    async def show_board(self, interaction: Interaction, day: int) -> None:
        board = self.read(interaction, puzzles.board, day)
        await self.turn_page(interaction, board_screen(self.words(interaction), day, board))

    async def _show(self, interaction: Interaction, puzzle: Puzzle) -> None:
        may_share = bool(interaction.guild_id) and self.may_post(interaction)
        await self.turn_page(
            interaction, puzzle_screen(self.words(interaction), puzzle, may_share=may_share)
        )
