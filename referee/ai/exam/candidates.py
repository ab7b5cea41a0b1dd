"""The AIs that take an exam. Built-in ones answer in text too, so that all are scored alike."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic

from engine.ai.strategies import BUILT_IN
from engine.games.base import Sight
from referee.ai.models.chat import Chat
from referee.ai.models.errors import ModelFailed
from referee.ai.models.player import time_limit
from referee.ai.models.replies import Reply
from referee.ai.models.retries import RetryPolicy
from referee.core.model_list import Model

RETRIES = RetryPolicy(attempts=7, first_wait_seconds=1)
"""The waits add up to over a minute, which outlasts a limit on requests a minute."""
LONGEST_WAIT_SECONDS = 300


class Stopped(Exception):
    """A question was not asked, because the exam is stopping."""


class Candidate(ABC):
    """An AI that can be asked."""

    def __init__(self, name: str, model: str | None, options: Mapping[str, object]) -> None:
        self.name = name
        self.model = model
        self.options = dict(options)
        self.stopping = asyncio.Event()
        """Once it is set, answers on their way still arrive, but nothing more is asked."""

    @abstractmethod
    async def answer(self, question: str, sight: Sight) -> tuple[Reply, float]:
        """Return the reply and the seconds that it took, or raise `ModelFailed` or `Stopped`."""

    @abstractmethod
    async def close(self) -> None: ...


class BuiltInCandidate(Candidate):
    """A built-in AI, which answers at once with the name of its move."""

    def __init__(self, name: str) -> None:
        super().__init__(name, None, {})

    async def answer(self, question: str, sight: Sight) -> tuple[Reply, float]:
        if self.stopping.is_set():
            raise Stopped
        return Reply(BUILT_IN[self.name](sight).value), 0.0

    async def close(self) -> None:
        pass


class ModelCandidate(Candidate):
    """A language model. While a failed request waits to be retried, no new one is sent."""

    def __init__(self, model: Model, retries: RetryPolicy = RETRIES) -> None:
        super().__init__(model.name, model.model, model.options)
        self._settings = model
        self._retries = retries
        self._chat = Chat(model)
        self._retry_lock = asyncio.Lock()

    async def answer(self, question: str, sight: Sight) -> tuple[Reply, float]:
        lost_tokens, holding = 0, False

        async def attempt() -> tuple[Reply, float]:
            nonlocal lost_tokens
            if self.stopping.is_set():
                raise Stopped
            started = monotonic()
            try:
                async with time_limit(self._settings):
                    reply = await self._chat.ask(question)
            except ModelFailed as failure:
                lost_tokens += failure.tokens
                raise
            return reply._replace(tokens=reply.tokens + lost_tokens), monotonic() - started

        async def wait_holding_lock(seconds: float) -> None:
            nonlocal holding
            until = monotonic() + seconds
            holding = holding or await self._retry_lock.acquire()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), until - monotonic())

        async with self._retry_lock:
            pass  # A new request waits behind those that are being retried.
        try:
            return await self._retries.retrying(LONGEST_WAIT_SECONDS, wait_holding_lock)(attempt)
        finally:
            if holding:
                self._retry_lock.release()

    async def close(self) -> None:
        await self._chat.close()
