"""Training, hints and the AIs' league."""

from functools import partial

from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import GAME_CHOICES, RIVAL_GAME_CHOICES, Cog, Handler, button
from cogs.render.league import league_screen, meetings_screen
from cogs.render.screen import game_at, game_number
from cogs.render.stats import details_screen
from cogs.render.training import answer_screen, hint_screen, question_screen, score_screen
from engine.cards import Move
from engine.games import DUEL
from referee.players import league, stats, training
from referee.players.training import SET_LENGTH, DrillSet

GAME = "Which game. The duel, unless you choose"


class Skill(Cog):
    """The commands and buttons about playing well."""

    def button_handlers(self) -> dict[str, Handler]:
        answers = {f"drill_{move}": partial(self.answer, move) for move in Move}
        return super().button_handlers() | answers

    @app_commands.command(description="Practise on ten hands, and mend your mistakes")
    @app_commands.describe(game=GAME)
    @app_commands.choices(game=GAME_CHOICES)
    async def train(self, interaction: Interaction, game: str = DUEL.name) -> None:
        await self.new_set(interaction, game_number(game))

    @button("train")
    async def new_set(self, interaction: Interaction, game: int) -> None:
        drills = self.read(interaction, training.new_set, game_at(game))
        await self.turn_page(interaction, question_screen(self.words(interaction), drills, 0, 0))

    @button("drill")
    async def next_drill(
        self,
        interaction: Interaction,
        game: int,
        seed: int,
        first: int,
        second: int,
        number: int,
        right: int,
    ) -> None:
        drills, words = DrillSet(game_at(game), seed, first, second), self.words(interaction)
        if number < SET_LENGTH:
            screen = question_screen(words, drills, number, right)
        else:
            screen = score_screen(
                words, drills.rules, right, self.read(interaction, training.practised, drills)
            )
        await self.turn_page(interaction, screen)

    async def answer(
        self,
        move: Move,
        interaction: Interaction,
        game: int,
        seed: int,
        first: int,
        second: int,
        number: int,
        right: int,
    ) -> None:
        drills = DrillSet(game_at(game), seed, first, second)
        decision = await self.responder.act(interaction, training.answer, drills, number, move)
        await self.turn_page(
            interaction, answer_screen(self.words(interaction), drills, number, right, decision)
        )

    @button("hint")
    async def hint(self, interaction: Interaction, match_id: int) -> None:
        sight = await self.responder.act_with(Ack.PRIVATE, interaction, training.hint, match_id)
        await self.reply(interaction, hint_screen(self.words(interaction), sight))

    @button("details")
    async def details(self, interaction: Interaction, player_id: int) -> None:
        profile = self.read(interaction, stats.profile_by_id, player_id)
        await self.reply(
            interaction, details_screen(self.words(interaction), profile, interaction.user.id)
        )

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
