"""Asking language models for their moves, outside any transaction."""

import asyncio
import logging

from engine.cards import Move
from engine.games.base import Sight
from referee import play
from referee.ai.models.config import ModelList
from referee.ai.models.player import ModelFailed, ModelPlayer
from referee.service import Referee
from referee.terms import Aid

log = logging.getLogger(__name__)


class ModelPlayers:
    """The host's models, ready to be asked."""

    def __init__(self, models: ModelList) -> None:
        self._players = {name: ModelPlayer(model) for name, model in models.models.items()}

    async def ask(self, name: str, sight: Sight, match_id: int) -> Move | Aid:
        """Return the model's move, or what has to finish its hand instead."""
        if name not in self._players:
            return Aid.STAND_IN  # The host took it off the list during a restart.
        try:
            return await self._players[name].decide(sight) or Aid.NO_ANSWER
        except ModelFailed as error:
            log.warning("match %d: %s", match_id, error)
            return Aid.STAND_IN

    async def play_seat(self, referee: Referee, match_id: int, seat: int) -> None:
        """Make every move that is this model's to make now."""
        while question := referee.read(play.model_question, match_id, seat):
            name, aim, sight = question
            await referee.run(play.model_answer, aim, await self.ask(name, sight, match_id))

    async def close(self) -> None:
        await asyncio.gather(*(player.close() for player in self._players.values()))
