"""The words for a match's states that the referee and the front ends share. They are stored."""

from enum import StrEnum

from engine.ai.strategies import BUILT_IN, STAND_IN
from engine.cards import Move
from engine.games.base import Strategy, on_timeout


class Phase(StrEnum):
    """How far a match has come."""

    OFFERED = "offered"
    BETTING = "betting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cancellation(StrEnum):
    """Why a match ended with no result, and with every chip returned."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VOID = "void"
    RESET = "reset"


class Aid(StrEnum):
    """What finished a hand when its player did not."""

    TIMEOUT = "timeout"
    NO_ANSWER = "no_answer"
    STAND_IN = "stand_in"

    def describe(self, name: str) -> str:
        return {
            Aid.TIMEOUT: f"{name} ran out of time.",
            Aid.NO_ANSWER: f"{name} twice gave no usable answer, so it stood.",
            Aid.STAND_IN: f"{name} could not be reached, so {STAND_IN} finished its hand.",
        }[self]


AID_STRATEGIES: dict[Aid, Strategy] = {
    Aid.TIMEOUT: on_timeout,
    Aid.NO_ANSWER: lambda _: Move.STAND,
    Aid.STAND_IN: BUILT_IN[STAND_IN].play,
}


class Topic(StrEnum):
    """What a notice has to tell. A seat's private hand has the topic `hand_topic(seat)`."""

    TABLE = "table"
    ACCEPTED = "accepted"
    TURN = "turn"
    RESULT = "result"


def hand_topic(seat: int) -> str:
    return f"hand {seat}"


NO_DM = 0
"""Stands for a seat's message id once Discord has refused the DM."""
