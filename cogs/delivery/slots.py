"""What a sitting's messages are, and what each has yet to show."""

import asyncio
from dataclasses import dataclass, field
from enum import Enum, auto

from cogs.delivery.sender import Message, Token
from referee.views import CHANNEL, ContestRef, Topic, Update


class Place(Enum):
    """Where a message is."""

    TABLE = auto()
    RESULT = auto()
    DM = auto()
    EPHEMERAL = auto()
    """In the channel, for one person's eyes."""


PLACES = {Topic.TABLE: Place.TABLE, Topic.RESULT: Place.RESULT, Topic.HAND: Place.DM}
TOPICS = {place: topic for topic, place in PLACES.items()} | {Place.EPHEMERAL: Topic.HAND}


@dataclass(slots=True, eq=False)
class Slot:
    """A place for one message. One task at a time brings it up to date."""

    sitting: "Sitting"
    place: Place
    user_id: int
    ref: ContestRef
    """The contest that it shows, or is about to."""
    message: Message | None = None
    update: Update | None = None
    """What is waiting to be shown."""
    updated_at: float = 0.0
    task: asyncio.Task[None] | None = None
    answers: int = 0
    """The interactions that are being answered with it now."""
    decision: tuple[int, int] | None = None
    """The match and step that its message asks about, if any."""
    note: str = ""
    """A line to show once, above its screen."""
    needed: bool = False
    """Whether it must be shown, by a new message if need be, as its player has no other."""
    by_hand: bool = False
    """Whether its player types or reacts, and so gets a new message for each decision."""
    called_out: bool = False
    """Whether its player has been pinged in the channel, and has had no message since."""

    @property
    def is_idle(self) -> bool:
        return self.update is None and self.task is None and not self.answers

    @property
    def topic(self) -> Topic:
        return TOPICS[self.place]

    def redraw(self) -> None:
        self.update = self.update or Update(self.ref, self.topic, self.user_id)


@dataclass(slots=True, eq=False)
class Sitting:
    """The messages of a contest and of its prompt rematches."""

    id: int
    slots: dict[tuple[Place, int], Slot] = field(default_factory=dict)
    tokens: dict[int, Token] = field(default_factory=dict)
    """For posting in the channel: to one person alone or, under `CHANNEL`, to everyone."""
    is_over: bool = False
    pinged_at: float = 0.0
    """When a tournament's start called on all of its entrants."""

    def slot(self, ref: ContestRef, place: Place, user_id: int = CHANNEL) -> Slot:
        slot = self.slots.get((place, user_id))
        if slot is None:
            slot = self.slots[place, user_id] = Slot(self, place, user_id, ref)
        return slot
