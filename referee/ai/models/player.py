"""A language model in a seat."""

import asyncio
import logging
from typing import NamedTuple

from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.games.base import Sight
from referee.ai.models.config import Model, ModelList
from referee.ai.models.errors import ModelFailed
from referee.ai.models.question import questions
from referee.ai.models.replies import read_reply

__all__ = ["Answer", "ModelFailed", "ModelPlayer", "ModelPlayers"]

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """What came of asking a model for one move."""

    choice: Move | FinishedBy
    """Its move, or what has to finish its hand instead."""
    tokens: int = 0


class ModelPlayer:
    """Asks one model for moves, in any number of matches at once."""

    def __init__(self, model: Model) -> None:
        # `openai` is slow to load and large, so a host who lists no model never imports it.
        from referee.ai.models.chat import Chat

        self.model = model
        self._chat = Chat(model)

    async def decide(self, sight: Sight) -> Move | None:
        """Return the model's move, or None after two unusable answers.

        Raises `ModelFailed` if its server fails or takes longer than the model's timeout.
        """
        try:
            async with asyncio.timeout(self.model.timeout_seconds):
                for question in questions(sight):
                    if move := read_reply(await self._chat.ask(question), sight.moves):
                        return move
        except TimeoutError:
            raise ModelFailed(
                f"{self.model.name} did not answer within {self.model.timeout_seconds:g} s. "
                "Check its server, or raise its `timeout_seconds`.",
                FinishedBy.SLOW,
            ) from None
        return None

    async def close(self) -> None:
        await self._chat.close()


class ModelPlayers:
    """The host's models, ready to be asked."""

    def __init__(self, models: ModelList) -> None:
        self._players = {key: ModelPlayer(model) for key, model in models.models.items()}

    async def ask(self, name: str, sight: Sight) -> Answer:
        """Ask for a move. A failure is logged, and comes back as the answer's choice."""
        player = self._players.get(name.casefold())
        if player is None:
            return Answer(FinishedBy.STAND_IN)  # The host took it off the list during a restart.
        try:
            return Answer(await player.decide(sight) or FinishedBy.NO_ANSWER)
        except ModelFailed as error:
            log.warning("%s", error)
            return Answer(error.kind)

    async def close(self) -> None:
        await asyncio.gather(*(player.close() for player in self._players.values()))
