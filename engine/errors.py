"""The errors that are meant for people."""

from typing import ClassVar


class Refusal(Exception):
    """A request that was turned down. Nothing has changed.

    Its `sentence` names the cause and the next step, and has its fields as placeholders. The
    catalogues translate it.
    """

    sentence: ClassVar[str]


class HostError(Exception):
    """A fault that only the host can mend. Like a log line, its message is English."""


class BadAmount(Refusal):
    """An amount that cannot be read, or is outside its limits."""


class IllegalMove(Refusal):
    """A move that the rules do not allow now."""


class NoMoveNow(IllegalMove):
    sentence = "You have no move to make now. Wait for the others."


class MoveNotAllowed(IllegalMove):
    sentence = "You can't do that with this hand. Choose another move."


class StorageFailed(HostError):
    """The database cannot be used. The message is for the host, not for players."""


class OlderFormat(StorageFailed):
    """A database that only a writer can bring up to date."""


class Unreachable(HostError):
    """Discord can't be reached. Unlike a bad setting, this may be temporary."""
