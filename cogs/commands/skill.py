"""Training, hints and the AIs' league."""

from functools import partial

from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import GAME_CHOICES, RIVAL_GAME_CHOICES, Cog, Handler, button
from cogs.render.league import league_screen, meetings_screen
from cogs.render.screen import game_at
from cogs.render.stats import details_screen
from cogs.render.training import Score, answer_screen, hint_screen, question_screen
from engine.cards import Move
from engine.games import DUEL
from referee.players import league, stats, training
from referee.players.training import ANY_KIND, Drill

GAME = "Which game. The duel, unless you choose"


class Skill(Cog):
    """The commands and buttons about playing well."""

    def button_handlers(self) -> dict[str, Handler]:
        answers = {f"drill_{move}": partial(self.answer, move) for move in Move}
        return super().button_handlers() | answers

    @app_commands.command(description="Practise, and see the best move after each try")
    @app_commands.describe(game=GAME)
    @app_commands.choices(game=GAME_CHOICES)
    async def train(self, interaction: Interaction, game: str = DUEL.name) -> None:
        await self._ask(interaction, game, ANY_KIND, Score())

    @button("drill")
    async def next_drill(
        self, interaction: Interaction, game: int, last_kind: int, right: int, asked: int
    ) -> None:
        await self._ask(interaction, game_at(game), last_kind, Score(right, asked))

    async def answer(
        self,
        move: Move,
        interaction: Interaction,
        game: int,
        seed: int,
        kind: int,
        right: int,
        asked: int,
    ) -> None:
        drill = Drill(game_at(game), seed, kind)
        decision = await self.responder.act(interaction, training.answer, drill, move)
        score = Score(right + (not decision.cost), asked + 1)
        await self.turn_page(interaction, answer_screen(self.words(interaction), decision, score))

    @button("hint")
    async def hint(self, interaction: Interaction, match_id: int) -> None:
        sight = await self.responder.act_with(Ack.PRIVATE, interaction, training.hint, match_id)
        await self.reply(interaction, hint_screen(self.words(interaction), sight))

    @button("details")
    async def details(self, interaction: Interaction, player_id: int) -> None:
        profile = self.read(interaction, stats.profile_by_id, player_id)
        await self.reply(interaction, details_screen(self.words(interaction), profile))

    @app_commands.command(name="league", description="See which AI plays best in this server")
    @app_commands.describe(game=GAME)
    @app_commands.choices(game=RIVAL_GAME_CHOICES)
    async def show_league(self, interaction: Interaction, game: str = DUEL.name) -> None:
        members = self.read(interaction, league.table, game)
        public = self.may_post(interaction)
        screen = league_screen(self.words(interaction, public=public), game, 0, members)
        await self.reply(interaction, screen, public=public)

    @button("league")
    async def turn_league(self, interaction: Interaction, game: int, page: int) -> None:
        words, rules = self.words(interaction), game_at(game)
        members = self.read(interaction, league.table, rules)
        await self.turn_page(interaction, league_screen(words, rules, page, members))

    @button("meetings")
    async def turn_meetings(self, interaction: Interaction, game: int, page: int) -> None:
        words, rules = self.words(interaction), game_at(game)
        meetings = self.read(interaction, league.meetings, rules)
        await self.turn_page(interaction, meetings_screen(words, rules, page, meetings))

    async def _ask(
        self, interaction: Interaction, rules: str, last_kind: int, score: Score
    ) -> None:
        drill = self.read(interaction, training.next_drill, rules, last_kind)
        await self.turn_page(interaction, question_screen(self.words(interaction), drill, score))
