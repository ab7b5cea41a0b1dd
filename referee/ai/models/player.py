"""Asking a language model for its move in a live match, with retries and a time limit."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.games.base import Sight
from referee.ai.models.errors import ModelFailed
from referee.ai.models.question import questions
from referee.ai.models.replies import Reply
from referee.core.model_list import Model, ModelList

__all__ = ["Answer", "ModelFailed", "ModelPlayer", "ModelPlayers", "time_limit"]

ATTEMPTS = 3

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """What came of asking a model for one move."""

    choice: Move | FinishedBy
    """Its move, or the reason why its hand has to be finished for it."""
    tokens: int = 0
    """The total over all requests, including those that gave no move."""


@asynccontextmanager
async def time_limit(model: Model) -> AsyncIterator[float]:
    """Raise `ModelFailed` after the model's timeout. Yield that deadline, in event loop time."""
    deadline = asyncio.get_running_loop().time() + model.timeout_seconds
    try:
        async with asyncio.timeout_at(deadline):
            yield deadline
    except TimeoutError:
        raise ModelFailed(
            f"{model.name} did not answer within {model.timeout_seconds:g} s. "
            "Check its server, or raise its `timeout_seconds`.",
            FinishedBy.SLOW,
            transient=True,
        ) from None


class ModelPlayer:
    """Asks one model for moves, in any number of matches at once."""

    def __init__(self, model: Model, first_wait_seconds: float = 0.5) -> None:
        # A host who lists no model never loads the libraries behind these.
        from referee.ai.models.chat import Chat
        from referee.ai.models.retries import RetryPolicy

        self.model = model
        self._chat = Chat(model)
        self._retries = RetryPolicy(ATTEMPTS, first_wait_seconds)

    async def decide(
        self, sight: Sight, count_tokens: Callable[[int], None] = lambda _: None
    ) -> Move | None:
        """Return the model's move, or None after two unusable answers.

        Raises `ModelFailed` if its server fails or takes longer than the model's timeout.
        """

        async def ask(question: str) -> Reply:
            try:
                reply = await self._chat.ask(question)
            except ModelFailed as failure:
                count_tokens(failure.tokens)
                raise
            count_tokens(reply.tokens)
            return reply

        async with time_limit(self.model) as deadline:
            for question in questions(sight):
                seconds_left = deadline - asyncio.get_running_loop().time()
                reply: Reply = await self._retries.retrying(seconds_left)(ask, question)
                read = reply.read(sight.moves)
                if isinstance(read, Move):
                    return read
                why = read
        log.warning("%s gave no move: %s. %s", self.model.name, why.cause, why.remedy)
        return None

    async def close(self) -> None:
        await self._chat.close()


class ModelPlayers:
    """The host's models, ready to be asked."""

    def __init__(self, models: ModelList) -> None:
        self._players = {key: ModelPlayer(model) for key, model in models.models.items()}
        for name, why in models.disabled.items():
            log.warning("%s can't play: %s", name, why)

    async def ask(self, name: str, sight: Sight) -> Answer:
        """Ask for a move. A failure is logged, and comes back as the answer's choice."""
        player = self._players.get(name.casefold())
        if player is None:
            return Answer(FinishedBy.STAND_IN)  # The host took it off the list during a restart.
        tokens: list[int] = []
        try:
            move = await player.decide(sight, tokens.append)
        except ModelFailed as failure:
            log.warning("%s", failure)
            return Answer(failure.kind, sum(tokens))
        return Answer(move or FinishedBy.NO_ANSWER, sum(tokens))

    async def aclose(self) -> None:
        await asyncio.gather(*(player.close() for player in self._players.values()))
