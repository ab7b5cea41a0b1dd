"""What every referee function is given: who asks, and the moment in which it runs."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from data.connection import Db
from engine.fairness.shuffle import Shuffle
from referee.ai.models.config import ModelList
from referee.errors import NotAllowed

DAY_SECONDS = 86_400


class Actor(NamedTuple):
    """The person behind a request, and where they made it."""

    user_id: int
    name: str
    server_id: int | None = None
    """None in a DM."""
    channel_id: int | None = None
    """None in the terminal."""
    parent_id: int | None = None
    """In a thread, the channel that holds it."""
    event: int | None = None
    """The Discord id of the interaction or message, which makes a repeat harmless."""
    manages_server: bool = False

    @classmethod
    def host(cls, server_id: int) -> "Actor":
        """Stand for whoever runs a terminal command on the bot's database."""
        return cls(user_id=0, name="", server_id=server_id, manages_server=True)

    @property
    def server(self) -> int:
        if self.server_id is None:
            raise NotAllowed("Chips belong to a server. Use this in one of its channels.")
        return self.server_id

    @property
    def managed_server(self) -> int:
        """The server, for those who may administer it. Every admin action starts here."""
        if not self.manages_server:
            raise NotAllowed("That needs the Manage Server permission. Ask one of the admins.")
        return self.server


@dataclass(slots=True)
class Progress:
    """What follows from a change to a match, once it is committed."""

    deadline: float | None = None
    """None when the match is over."""
    model_seats: tuple[int, ...] = ()
    """The seats whose language model has to move."""
    notices: dict[str, int] = field(default_factory=dict)
    """The ids of the notices that are now owed, by topic."""


@dataclass(slots=True)
class Context:
    """One transaction, or one consistent read."""

    db: Db
    now: float
    shuffle: Shuffle
    models: ModelList
    progress: defaultdict[int, Progress] = field(default_factory=lambda: defaultdict(Progress))
    """By match id."""
    log_lines: list[str] = field(default_factory=list)
    """Written only if the transaction commits."""

    @property
    def today(self) -> int:
        return int(self.now // DAY_SECONDS)

    @property
    def until_tomorrow(self) -> str:
        return span((self.today + 1) * DAY_SECONDS - self.now)


def span(seconds: float) -> str:
    """Write a wait in the largest unit that suits it, rounded up."""
    for unit, size in (("day", DAY_SECONDS), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size:
            return f"{-int(-seconds // size)} {unit}s"
    return "a minute or two"
