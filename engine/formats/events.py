"""What happens in a contest. In order, the events and the matches replay it through its format."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Event(StrEnum):
    """The kinds of line in a history. The values are stored, and appear in records."""

    STARTED = "started"
    NEXT = "next"
    """`Format.next` was called, and did more than wait."""
    RESULT = "result"
    EXPIRED = "expired"
    """The format's countdown ran out."""
    CLOSING = "closing"
    """Balances are about to be reset, so it has to end with the hands in play."""

    JOINED = "joined"
    RESUMED = "resumed"
    PAUSED = "paused"
    LEFT = "left"
    BLOCKED = "blocked"
    DEPARTED = "departed"
    ERASED = "erased"
    RESTORED = "restored"
    """The block was lifted, or they came back to the server, before the end."""


EXCLUSIONS = (Event.BLOCKED, Event.DEPARTED, Event.ERASED)
"""What takes an entrant out of a tournament, and costs them their place."""


class HistoryLine(NamedTuple):
    """One line of a contest's history."""

    event: str
    subject: int
    """An entrant's number or, for a result, the match's place in the order dealt. Else 0."""
    at: float
    """For a result, when its players have had time to read it."""


def exclusion_causes(history: Iterable[HistoryLine]) -> dict[int, str]:
    """Return the latest exclusion of each entrant who has one."""
    return {entry.subject: entry.event for entry in history if entry.event in EXCLUSIONS}
