"""Asking language models for their moves, outside any transaction."""

from engine.ai.finishing import FinishedBy
from referee import play
from referee.ai.models import player
from referee.service import Referee
from referee.terms import Aid


class ModelPlayers(player.ModelPlayers):
    """The host's models, ready to play their seats."""

    async def play_seat(self, referee: Referee, match_id: int, seat: int) -> None:
        """Make every move that is this model's to make now."""
        while question := referee.read(play.model_question, match_id, seat):
            name, aim, sight = question
            choice = (await self.ask(name, sight)).choice
            aid = Aid.NO_ANSWER if choice is FinishedBy.NO_ANSWER else Aid.STAND_IN
            answer = aid if isinstance(choice, FinishedBy) else choice
            await referee.run(play.model_answer, aim, answer)
