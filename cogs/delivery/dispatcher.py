"""Turning the referee's commits, and people's requests, into jobs for the messages' writers."""

import asyncio

from cachetools import LRUCache
from discord import Interaction

from cogs.delivery.clock_reports import ClockReports
from cogs.delivery.notices import Notices
from cogs.delivery.routes import PRIVATE_PLACES, Place
from cogs.delivery.slots import PLACES, Job, MessageGroup, Slot, place_of_hands
from cogs.delivery.tidying import Tidier
from cogs.delivery.writer import WriterServices, write
from cogs.render.words import WordsFactory
from cogs.transport.attempts import AttemptOutcome
from cogs.transport.sender import Message, Sender, Token
from referee.contests import build_views
from referee.core.context import Effects
from referee.core.views import CHANNEL, ContestRef, ContestView, Topic, Turn, Update
from referee.runtime import outbox
from referee.runtime.service import Referee
from referee.runtime.tasks import Tasks

# How many finished message groups are kept, so that a quick rematch can reuse their tokens.
MOST_FINISHED = 1000


class Dispatcher:
    """Keeps a slot for each message, and runs a writer for each slot that has a job."""

    def __init__(
        self, referee: Referee, sender: Sender, words_factory: WordsFactory, tasks: Tasks
    ) -> None:
        self.reports = ClockReports(referee, self.assign, self._ping)
        self._referee = referee
        self._notices = Notices(referee, sender, words_factory, tasks)
        tidier = Tidier(sender, tasks, self.assign)
        parts = referee, sender, self._notices.posts, words_factory, tasks, self.reports, tidier
        self._shared = WriterServices(*parts, self.assign, self._post_notice)
        self._open: dict[int, MessageGroup] = {}
        self._finished: LRUCache[int, MessageGroup] = LRUCache(MOST_FINISHED)
        referee.listeners.append(self._on_commit)

    def start(self) -> None:
        """Deliver what the last run left in the outbox."""
        self.reports.started_at = self._referee.clock()
        self._on_commit(Effects(updates=self._referee.read(outbox.pending)))

    def assign(self, ref: ContestRef, place: Place, user_id: int, job: Job) -> None:
        group = self.group(ref)
        slot = group.slots.get((place, user_id))
        if slot is None:
            slot = group.slots[place, user_id] = Slot(place, user_id, ref)
        # A request may name an earlier round than the one that its message has moved on to.
        slot.ref = ref if job.changed_at else max(slot.ref, ref)
        slot.add(job)
        if slot.writer is None:
            name = f"match {ref.id}: a message"
            slot.writer = self._shared.tasks.spawn(self._write(group, slot), name)

    def public_place(self, ref: ContestRef, message_id: int) -> Place | None:
        """Say which of a contest's public messages this is, if any."""
        slots = self.group(ref).slots
        for place in (Place.TABLE, Place.RESULT):
            slot = slots.get((place, CHANNEL))
            if slot and slot.has_message(message_id):
                return place
        return None

    async def answer(
        self, ref: ContestRef, place: Place, user_id: int, interaction: Interaction, note: str
    ) -> AttemptOutcome:
        """Offer an interaction to a message's writer. It stays pending if the writer is busy."""
        slot = self.group(ref).slots.get((place, user_id))
        if slot and not slot.can_answer:
            return AttemptOutcome.PENDING
        answered: asyncio.Future[AttemptOutcome] = asyncio.get_running_loop().create_future()
        self.assign(ref, place, user_id, Job(note=note, unanswered=(interaction, answered)))
        return await answered

    def _on_commit(self, effects: Effects) -> None:
        for update in effects.updates:
            if update.topic in PLACES:
                self._redraw(update)
            else:
                self._post_notice(update)

    def _redraw(self, update: Update) -> None:
        """Give an update to the message that it names, and to any copies of that message."""
        ref, topic, user_id, outbox_id, view = update
        now, slots = self._referee.clock(), self.group(ref).slots
        is_hand, place = topic is Topic.HAND, PLACES[topic]
        if is_hand:
            place = place_of_hands(ref)
            copies = [slots.get((own, user_id)) for own in PRIVATE_PLACES if own is not place]
        else:
            copies = [slot for slot in slots.values() if slot.user_id] if ref.face_up else []
        self.assign(ref, place, user_id, Job(now, view, (update,) if outbox_id else ()))
        for copy in copies:
            if copy and (copy.message or copy.writer):
                self.assign(ref, copy.place, copy.user_id, Job(now, view if is_hand else None))

    def _post_notice(self, update: Update) -> None:
        if update.topic is Topic.OFFER:
            offer = self._referee.read(build_views.public, update.ref.id)
            if not self.reports.is_idle(offer.invited or 0):
                return
        self._notices.post(update, self._public_token(update.ref))

    def _ping(self, contest: ContestView, turn: Turn, after: AttemptOutcome) -> None:
        self._notices.ping(contest, turn, after, self._public_token(contest.ref))

    def _public_token(self, ref: ContestRef) -> Token | None:
        group = self._open.get(ref.group_id)
        return group.tokens.get(CHANNEL) if group else None

    async def _write(self, group: MessageGroup, slot: Slot) -> None:
        try:
            await write(self._shared, group, slot)
        finally:
            slot.writer, slot.is_sending = None, False
        if group.is_over and not any(one.writer for one in group.slots.values()):
            self._finished[slot.ref.group_id] = self._open.pop(slot.ref.group_id, group)

    def group(self, ref: ContestRef) -> MessageGroup:
        group = self._open.get(ref.group_id)
        if group is None:
            group = self._finished.pop(ref.group_id, None) or self._load_group(ref)
            self._open[ref.group_id] = group
        return group

    def _load_group(self, ref: ContestRef) -> MessageGroup:
        group = MessageGroup()
        for (topic, user_id), id_ in self._referee.read(outbox.messages, ref.group_id).items():
            channel_id = (
                self._referee.read(outbox.dm_channel, user_id) if user_id else ref.channel_id
            )
            place, message = PLACES[Topic(topic)], Message(id_, channel_id)
            group.slots[place, user_id] = Slot(place, user_id, ref, message)
        return group
