"""A contest's messages, and what each has yet to show."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import Interaction

from cogs.delivery.routes import Place
from cogs.transport.attempts import AttemptOutcome
from cogs.transport.sender import Message, Token
from referee.core.views import CHANNEL, ContestRef, ContestView, PlayerView, Topic, Update

PLACES = {Topic.TABLE: Place.TABLE, Topic.RESULT: Place.RESULT, Topic.HAND: Place.DM}
TOPICS = {place: topic for topic, place in PLACES.items()}
NO_MESSAGE = Message(0, None)


def place_of_hands(ref: ContestRef) -> Place:
    """Return the first place to try for showing a contest's decisions."""
    if ref.topic is Topic.HAND:
        return Place.EPHEMERAL
    return PLACES[ref.topic] if ref.face_up else Place.DM


class Job(NamedTuple):
    """What has happened to a slot since its writer last looked."""

    changed_at: float = 0
    view: ContestView | PlayerView | None = None
    """The contest as it was at `changed_at`, which saves loading it."""
    in_outbox: tuple[Update, ...] = ()
    fallback_after: AttemptOutcome | None = None
    """How a decision fared elsewhere, if this slot now has to deliver it. Pending means slow."""
    typed: bool = False
    """Whether its player has typed or reacted, and waits for a reply."""
    note: str = ""
    """A line to show once, above the screen."""
    unanswered: tuple[Interaction, asyncio.Future[AttemptOutcome]] | None = None
    """An interaction that the screen may answer, and a future for the outcome."""
    messages: tuple[Message, ...] = ()
    """Messages from acknowledged interactions, for the slot to adopt, oldest first."""
    force_resend: bool = False
    """Whether the message may no longer show what was last sent to it."""

    def merged(self, newer: "Job") -> "Job":
        changed = newer if newer.changed_at else self
        return Job(
            changed.changed_at,
            changed.view,
            self.in_outbox + newer.in_outbox,
            newer.fallback_after or self.fallback_after,
            self.typed or newer.typed,
            newer.note or self.note,
            newer.unanswered or self.unanswered,
            self.messages + newer.messages,
            self.force_resend or newer.force_resend,
        )

    def report_answer(self, outcome: AttemptOutcome) -> None:
        if self.unanswered and not self.unanswered[1].done():
            self.unanswered[1].set_result(outcome)


Assign = Callable[[ContestRef, Place, int, Job], None]
"""Gives a job to a contest's slot, by its place and user."""


@dataclass(slots=True, eq=False)
class Slot:
    """A place for one message. Others give it jobs, and only its writer changes its message."""

    place: Place
    user_id: int
    ref: ContestRef
    """The contest that it shows, or is about to."""
    message: Message | None = None
    plays_by_text: bool = False
    """Whether its player types or reacts, and so gets a new message for each decision."""
    ending_shown: int = 0
    """The last contest whose ending it showed. A redraw can do that before the ending's own job."""
    job: Job | None = None
    writer: asyncio.Task[None] | None = None
    is_sending: bool = False
    _waiting_for: asyncio.Future[None] | None = None
    _until_any_job: bool = False
    _until_decision: bool = False

    @property
    def can_answer(self) -> bool:
        """Whether its writer would take up an interaction at once."""
        return not (self.is_sending or (self.job and self.job.unanswered))

    def has_message(self, message_id: int) -> bool:
        known = (self.message or NO_MESSAGE, *(self.job.messages if self.job else ()))
        return any(message.id == message_id for message in known)

    def add(self, job: Job) -> None:
        self.job = self.job.merged(job) if self.job else job
        if self._waiting_for and (self._until_any_job or self._has_faster_job):
            self._waiting_for.cancel()

    def take_job(self) -> Job | None:
        job, self.job, self.is_sending = self.job, None, True
        return job

    def put_back(self, job: Job) -> None:
        left = job._replace(unanswered=None, messages=())
        self.job = left.merged(self.job) if self.job else left

    async def wait(
        self,
        future: asyncio.Future[None],
        *,
        until_any_job: bool = False,
        until_decision: bool = False,
    ) -> bool:
        """Wait for `future`. Return False if a newer job arrived that can be sent sooner."""
        self._until_decision = until_decision
        if not (future.done() or self._has_faster_job):
            self.is_sending, self._waiting_for, self._until_any_job = False, future, until_any_job
            await asyncio.wait([future])
            self.is_sending, self._waiting_for = True, None
        future.cancel()
        return not self._has_faster_job

    @property
    def _has_faster_job(self) -> bool:
        """Whether the new job brings an interaction's route, or a decision of higher priority."""
        job = self.job
        if job is None:
            return False
        if job.unanswered or job.messages:
            return True
        if isinstance(job.view, ContestView):
            may_ask = any(turn.user_id for turn in job.view.turns)
        else:  # A large round's hands come without their views.
            may_ask = bool(job.view.turn if job.view else self.user_id)
        return self._until_decision and may_ask


@dataclass(slots=True, eq=False)
class MessageGroup:
    """The messages of a contest, which its quick rematches reuse."""

    slots: dict[tuple[Place, int], Slot] = field(default_factory=dict)
    tokens: dict[int, Token] = field(default_factory=dict)
    """Tokens for follow-ups: private ones by user id, and a public one under `CHANNEL`."""
    is_over: bool = False
    is_past_lobby: bool = False

    def keep_token(
        self, ref: ContestRef, interaction: Interaction, token: Token | None, public: bool
    ) -> None:
        if token and interaction.channel_id == ref.channel_id:
            self.tokens[interaction.user.id] = token
            # A follow-up is shown as a reply to its interaction's message, which must be public.
            if public:
                self.tokens[CHANNEL] = token
