"""Why a request for help with a hand is turned down."""

from engine.errors import Refusal


class NoHintHere(Refusal): ...
