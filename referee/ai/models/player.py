"""Asking a model for its move, with retries and a time limit."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import monotonic
from typing import NamedTuple, Protocol

from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.games.base import Sight
from referee.ai.models.errors import ModelFailed
from referee.ai.models.question import questions
from referee.ai.models.replies import Reply, Unusable
from referee.core.model_list import Model, ModelList

log = logging.getLogger(__name__)


class RetryPolicy(NamedTuple):
    """How often, and how soon, to retry after a transient failure."""

    attempts: int
    first_wait_seconds: float
    """It doubles with each failure, unless the server says how long to wait."""


LIVE_RETRIES = RetryPolicy(attempts=3, first_wait_seconds=0.5)


class Answer(NamedTuple):
    """What came of asking a model for one move."""

    choice: Move | FinishedBy
    """Its move, or the reason why its hand has to be finished for it."""
    tokens: int = 0
    """The total over all requests, including those that gave no move."""


class Connection(Protocol):
    """The way to one model. A language model is sent the question, and a function the sight."""

    async def ask(self, question: str, sight: Sight) -> Reply: ...

    async def close(self) -> None: ...


def _connect(model: Model) -> Connection:
    # Imported here, so that a host loads only what their models need.
    if model.function:
        from referee.ai.models.function import FunctionConnection

        return FunctionConnection(model.function)
    from referee.ai.models.chat import Chat

    return Chat(model)


async def _wait(failure: ModelFailed, seconds: float) -> None:
    await asyncio.sleep(seconds)


@asynccontextmanager
async def _time_limit(model: Model) -> AsyncIterator[float]:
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


async def read_answers(
    sight: Sight, ask: Callable[[str], Awaitable[Reply]]
) -> list[Move | Unusable]:
    """Ask for a move, and once more if the answer is unusable. Return how each answer reads."""
    answers: list[Move | Unusable] = []
    for question in questions(sight):
        answers.append((await ask(question)).read(sight.moves))
        if isinstance(answers[-1], Move):
            break
    return answers


class ModelPlayer:
    """Asks one model, in any number of matches at once."""

    def __init__(self, model: Model, retries: RetryPolicy = LIVE_RETRIES) -> None:
        self.model = model
        self._connection = _connect(model)
        self._retries = retries

    async def decide(
        self, sight: Sight, count_tokens: Callable[[int], None] = lambda _: None
    ) -> Move | None:
        """Return the model's move in a live match, or None after two unusable answers.

        Raises `ModelFailed` if its server fails, or the decision outlasts the model's timeout.
        """

        def ask(question: str) -> Awaitable[Reply]:
            seconds_left = deadline - asyncio.get_running_loop().time()
            return self.ask(question, sight, count_tokens, seconds_left)

        async with _time_limit(self.model) as deadline:
            *_, last = await read_answers(sight, ask)
        if isinstance(last, Move):
            return last
        log.warning("%s gave no move: %s. %s", self.model.name, last.cause, last.remedy)
        return None

    async def ask(
        self,
        question: str,
        sight: Sight,
        count_tokens: Callable[[int], None],
        longest_wait_seconds: float,
        wait_to_retry: Callable[[ModelFailed, float], Awaitable[None]] = _wait,
    ) -> Reply:
        """Ask until the server replies, or raise its last failure. Failures use tokens too."""
        import tenacity

        attempts, first_wait = self._retries
        backoff = tenacity.wait_exponential(first_wait) + tenacity.wait_random(0, first_wait)

        failures: list[ModelFailed] = []

        def wait(state: tenacity.RetryCallState) -> float:
            asked = failures[-1].retry_after_seconds
            return backoff(state) if asked is None else asked

        @tenacity.retry(
            sleep=lambda seconds: wait_to_retry(failures[-1], seconds),
            retry=tenacity.retry_if_exception(lambda e: isinstance(e, ModelFailed) and e.transient),
            wait=wait,
            stop=lambda state: (
                state.attempt_number >= attempts or state.upcoming_sleep >= longest_wait_seconds
            ),
            reraise=True,
        )
        async def attempt() -> Reply:
            started = monotonic()
            try:
                async with _time_limit(self.model):
                    reply = await self._connection.ask(question, sight)
            except ModelFailed as failure:
                failures.append(failure)
                count_tokens(failure.tokens)
                raise
            count_tokens(reply.tokens)
            return reply._replace(seconds=round(monotonic() - started, 3))

        return await attempt()

    async def close(self) -> None:
        await self._connection.close()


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
            if player.model.function and player.model.function.from_command_line:
                raise
            log.warning("%s", failure)
            return Answer(failure.kind, sum(tokens))
        return Answer(move or FinishedBy.NO_ANSWER, sum(tokens))

    async def aclose(self) -> None:
        await asyncio.gather(*(player.close() for player in self._players.values()))
