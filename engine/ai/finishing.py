"""Why a hand was finished for its player, and how."""

from enum import StrEnum

from engine.ai.review import best_move
from engine.ai.strategies import BUILT_IN, STAND_IN
from engine.cards import Move
from engine.games.base import HIT_OR_STAND, Strategy, on_timeout


class FinishedBy(StrEnum):
    """What finished a hand when its player did not. The values are stored."""

    TIMEOUT = "timeout"
    """A person's clock ran out."""
    BACKSTOP = "backstop"
    """A person could not be reached for so long that the best hits and stands were played."""
    NO_ANSWER = "no_answer"
    """A language model answered twice, and neither answer was a move."""
    STAND_IN = "stand_in"
    """A model's server could not be reached, or failed."""
    SLOW = "slow"
    """A model did not answer in its time."""
    REFUSED = "refused"
    """A model's server turned the request down."""
    CAPPED = "capped"
    """The day's tokens were used up, so a model was not asked."""

    @property
    def stood_in(self) -> bool:
        """Whether a built-in AI took over, through no fault in the model's play."""
        return self not in (FinishedBy.TIMEOUT, FinishedBy.BACKSTOP, FinishedBy.NO_ANSWER)

    @property
    def strategy(self) -> Strategy:
        """How the rest of the hand is played."""
        if self.stood_in:
            return BUILT_IN[STAND_IN]
        if self is FinishedBy.BACKSTOP:
            return lambda sight: best_move(sight._replace(moves=HIT_OR_STAND))
        return on_timeout if self is FinishedBy.TIMEOUT else lambda _: Move.STAND
