"""A language model in a seat."""

import asyncio

from engine.cards import Move
from engine.games.base import Sight
from referee.ai.models.config import Model
from referee.ai.models.errors import ModelFailed
from referee.ai.models.question import questions
from referee.ai.models.replies import read_reply

__all__ = ["ModelFailed", "ModelPlayer"]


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
                "Check its server, or raise its `timeout_seconds`."
            ) from None
        return None

    async def close(self) -> None:
        await self._chat.close()
