"""An AI that takes an exam. A built-in one answers in text too, so that all are scored alike."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic

from engine.ai.strategies import BUILT_IN
from engine.games.base import Sight
from referee.ai.models.errors import ModelFailed
from referee.ai.models.player import ModelPlayer, RetryPolicy
from referee.ai.models.replies import Reply
from referee.core.model_list import Model

log = logging.getLogger(__name__)

RETRIES = RetryPolicy(attempts=7, first_wait_seconds=1)
"""The waits add up to over a minute, which outlasts a limit on requests a minute."""
LONGEST_WAIT_SECONDS = 300


class Stopped(Exception):
    """A question was not asked, because the exam is stopping."""


class Candidate:
    """Asks one AI. While a failed request waits to be retried, no new one is sent."""

    def __init__(self, name: str, model: Model | None, retries: RetryPolicy = RETRIES) -> None:
        self.name = name
        self.model = model
        self.stopping = asyncio.Event()
        """Once it is set, answers on their way still arrive, but nothing more is asked."""
        self._player = ModelPlayer(model, retries) if model else None
        self._retry_lock = asyncio.Lock()

    async def answer(self, question: str, sight: Sight) -> Reply:
        """Return the reply, or raise `ModelFailed` or `Stopped`."""
        holding, tokens = False, list[int]()

        async def wait_holding_lock(failure: ModelFailed, seconds: float) -> None:
            nonlocal holding
            until = monotonic() + seconds
            holding = holding or await self._retry_lock.acquire()
            if (left := until - monotonic()) > 0:
                log.warning("%s Trying again in %.0f s.", failure, left)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), left)
            self._require_running()

        async with self._retry_lock:  # A new request waits behind those that are being retried.
            self._require_running()
        if self._player is None:
            return Reply(BUILT_IN[self.name](sight).value)
        try:
            reply = await self._player.ask(
                question, sight, tokens.append, LONGEST_WAIT_SECONDS, wait_holding_lock
            )
        finally:
            if holding:
                self._retry_lock.release()
        return reply._replace(tokens=sum(tokens))

    async def close(self) -> None:
        if self._player:
            await self._player.close()

    def _require_running(self) -> None:
        if self.stopping.is_set():
            raise Stopped
