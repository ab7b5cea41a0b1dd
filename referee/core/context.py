"""What every referee function is given: who asks, and the moment in which it runs."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, TypeVar

from data import deadlines
from data.connection import Db
from data.deadlines import Deadline
from engine.fairness.shuffle import Shuffle
from referee.core.model_list import ModelList
from referee.core.refusals.admin import NeedsManageServer
from referee.core.refusals.play import NotInAServer
from referee.core.timings import Timings
from referee.core.views import Update

T = TypeVar("T")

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
    sent_at: float | None = None
    """When they sent it, by the referee's clock, where that was not just now."""
    language: str = ""
    """Empty where Discord names none, as with a typed word or a reaction."""
    server_language: str = "en"
    role_ids: tuple[int, ...] = ()
    withdraws: bool = False
    """Whether they have agreed to withdraw their open challenge for this."""

    @classmethod
    def host(cls, server_id: int) -> "Actor":
        """Return an admin who is no user, for terminal commands and the bot's own actions."""
        return cls(user_id=0, name="", server_id=server_id, manages_server=True)

    @property
    def server(self) -> int:
        if self.server_id is None:
            raise NotInAServer
        return self.server_id

    @property
    def managed_server(self) -> int:
        """The server, for those who may administer it. Every admin action starts here."""
        if not self.manages_server:
            raise NeedsManageServer
        return self.server


@dataclass(slots=True)
class Effects:
    """What follows from an action, once it is committed."""

    user_id: int | None = None
    """Whose request it was."""
    updates: list[Update] = field(default_factory=list)
    model_turns: list[tuple[int, int]] = field(default_factory=list)
    """Each match and seat whose language model has to move."""
    due_at: float = inf
    """The earliest deadline that was set."""
    ended_a_contest: bool = False
    confirmed_a_job: bool = False
    erased_data: bool = False
    announced_in: list[int] = field(default_factory=list)
    """The channels that have a new announcement."""
    log_lines: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Context:
    """One transaction, or one consistent read."""

    db: Db
    now: float
    shuffle: Shuffle
    models: ModelList
    timings: Timings
    rehearsal: bool = False
    """Whether it runs only to see if it would be refused, and so need not deal."""
    effects: Effects = field(default_factory=Effects)
    _loaded: defaultdict[type, dict[int, Any]] = field(
        init=False, default_factory=lambda: defaultdict(dict)
    )

    @property
    def today(self) -> int:
        return int(self.now // DAY_SECONDS)

    @property
    def tomorrow(self) -> float:
        return (self.today + 1) * DAY_SECONDS

    def loaded(self, kind: type[T]) -> dict[int, T]:
        """Return the contests, matches or settings loaded so far, by id. Each has one object."""
        return self._loaded[kind]

    def unload(self) -> None:
        """Empty the cache, so that a long read doesn't fill memory."""
        self._loaded.clear()

    def log(self, line: str) -> None:
        """Write a line in the log, if the transaction commits."""
        self.effects.log_lines.append(line)

    def set_deadline(
        self, deadline: Deadline, server_id: int, due_at: float, *, replace: bool = True
    ) -> None:
        deadlines.put(self.db, deadline, server_id, due_at, self.now, replace=replace)
        self.effects.due_at = min(self.effects.due_at, due_at)
