"""The errors that are meant for people."""

from dataclasses import dataclass

from engine.cards import Move


class Refusal(Exception):
    """A request that was turned down. Nothing has changed.

    It is a name and its values. `wording.refusals` makes a sentence of them.
    """


class HostError(Exception):
    """A fault that only the host can mend. Like a log line, its message is English."""


class BadAmount(Refusal):
    """An amount that cannot be read, or is outside its limits."""


class IllegalMove(Refusal):
    """A move that the rules do not allow now."""


class NoMoveNow(IllegalMove): ...


@dataclass
class MoveNotAllowed(IllegalMove):
    allowed: tuple[Move, ...]


class StorageFailed(HostError):
    """The database cannot be used. The message is for the host, not for players."""


class OlderFormat(StorageFailed):
    """A database that only a writer can bring up to date."""


class Unreachable(HostError):
    """Discord can't be reached. Unlike a bad setting, this may pass by itself."""
