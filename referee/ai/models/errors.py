"""The error that a model's server can cause."""

from engine.ai.finishing import FinishedBy
from engine.errors import HostError


class ModelFailed(HostError):
    """A model's server gave no answer. The message holds no key or card, so it is safe to log."""

    def __init__(self, message: str, kind: FinishedBy = FinishedBy.STAND_IN) -> None:
        super().__init__(message)
        self.kind = kind
