"""What can be wrong with the list of models, or with one of their servers."""

from dataclasses import dataclass, field

from engine.ai.finishing import FinishedBy
from engine.errors import HostError


class BadModelList(HostError):
    """A mistake in the host's file. The message quotes no value, since one may be a secret."""


@dataclass(eq=False)
class ModelFailed(HostError):
    """A model's server gave no answer. As text it holds no key or card, so it is safe to log."""

    message: str
    kind: FinishedBy = FinishedBy.STAND_IN
    reason: str = field(default="", repr=False)
    """The server's own words, with the key removed. They may repeat the cards of a live hand."""
    transient: bool = False
    """Whether the same request may succeed later."""
    retry_after_seconds: float | None = None
    tokens: int = 0
    """What the server says that it used before it failed."""

    def __str__(self) -> str:
        return self.message

    def with_reason(self) -> str:
        """Add the server's own words. They may quote cards, so never use this for a live hand."""
        return f'{self.message} It said: "{self.reason}"' if self.reason else self.message
