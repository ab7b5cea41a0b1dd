"""When a failed request is sent again."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import tenacity

from referee.ai.models.errors import ModelFailed


@dataclass(frozen=True)
class RetryPolicy:
    """How often, and how soon, to retry after a transient failure."""

    attempts: int
    first_wait_seconds: float
    """It doubles with each failure, unless the server says how long to wait."""

    def retrying(
        self,
        longest_wait_seconds: float,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> tenacity.AsyncRetrying:
        """Return a function that makes a call until it works, or raises its last failure."""
        backoff = tenacity.wait_exponential(self.first_wait_seconds)
        jitter = tenacity.wait_random(0, self.first_wait_seconds)

        def wait(state: tenacity.RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            asked = error.retry_after_seconds if isinstance(error, ModelFailed) else None
            return backoff(state) + jitter(state) if asked is None else asked

        return tenacity.AsyncRetrying(
            sleep=sleep,
            retry=tenacity.retry_if_exception(lambda e: isinstance(e, ModelFailed) and e.transient),
            wait=wait,
            stop=lambda state: (
                state.attempt_number >= self.attempts
                or state.upcoming_sleep >= longest_wait_seconds
            ),
            reraise=True,
        )
