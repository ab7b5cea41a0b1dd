"""Turning the referee's commits, and people's requests, into jobs for the messages' writers."""

import asyncio

from cachetools import LRUCache
from discord import Interaction

from cogs.delivery.budgets import Priority
from cogs.delivery.channel_posts import ChannelPosts
from cogs.delivery.clock_reports import ClockReports
from cogs.delivery.failures import UNKNOWN_MESSAGE
from cogs.delivery.routes import Place
from cogs.delivery.sender import Message, Sender, Token
from cogs.delivery.slots import PLACES, Job, MessageGroup, Slot
from cogs.delivery.writer import Shared, write
from cogs.render.contest import notice_screens
from cogs.render.words import Vocabulary
from referee.contests import viewing
from referee.context import Effects
from referee.runtime import outbox
from referee.runtime.tasks import Tasks
from referee.service import Referee
from referee.views import CHANNEL, ContestRef, Topic, Update

# Finished groups are remembered for the sake of a prompt rematch, which can use their tokens.
MOST_FINISHED = 1000


class Dispatcher:
    """Keeps a slot for each message, and runs a writer for each slot that has a job."""

    def __init__(
        self, referee: Referee, sender: Sender, vocabulary: Vocabulary, tasks: Tasks
    ) -> None:
        self.reports = ClockReports(referee, self.assign)
        self._referee = referee
        posts = ChannelPosts(sender, tasks)
        self._shared = Shared(
            referee, sender, posts, vocabulary, tasks, self.reports, self.assign, self._post_notice
        )
        self._open: dict[int, MessageGroup] = {}
        self._finished: LRUCache[int, MessageGroup] = LRUCache(MOST_FINISHED)
        referee.listeners.append(self._follow)

    def start(self) -> None:
        """Deliver what the last run left in the outbox."""
        self.reports.started_at = self._referee.clock()
        self._follow(Effects(updates=self._referee.read(outbox.pending)))

    def assign(self, ref: ContestRef, place: Place, user_id: int, job: Job) -> None:
        group = self._group(ref)
        slot = group.slots.get((place, user_id))
        if slot is None:
            slot = group.slots[place, user_id] = Slot(place, user_id, ref)
        # A request may name an earlier round than the one that its message has moved on to.
        slot.ref = ref if job.changed_at else max(slot.ref, ref)
        self._give(group, slot, job)

    def public_place(self, ref: ContestRef, message_id: int) -> Place | None:
        """Say which of a contest's public messages this is, if any."""
        slots = self._group(ref).slots
        for place in (Place.TABLE, Place.RESULT):
            slot = slots.get((place, CHANNEL))
            if slot and slot.has_message(message_id):
                return place
        return None

    async def answer(
        self, ref: ContestRef, place: Place, user_id: int, interaction: Interaction, note: str
    ) -> bool:
        """Offer an interaction to a message's writer. Say whether its answer showed the message."""
        slot = self._group(ref).slots.get((place, user_id))
        if slot and not slot.can_answer:
            return False
        answered: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.assign(ref, place, user_id, Job(note=note, unanswered=(interaction, answered)))
        return await answered

    def keep_token(
        self, ref: ContestRef, interaction: Interaction, token: Token, public: bool
    ) -> None:
        self._group(ref).keep_token(ref, interaction, token, public)

    async def watch_lobbies(self) -> float:
        """Post again a lobby that was deleted. Discord tells us of no deletion in a server."""
        sender = self._shared.sender
        for ref in self._referee.read(viewing.lobbies):
            slot = self._group(ref).slots.get((Place.TABLE, CHANNEL))
            if slot and slot.message and slot.message.channel_id and not slot.writer:
                await sender.pacer.turn(Priority.TIDYING)
                found = await sender.attempt(sender.partial(slot.message).fetch, has_turn=True)
                if found.code == UNKNOWN_MESSAGE:
                    self.assign(ref, slot.place, CHANNEL, Job(distrust=True))
        return self._referee.timings.roll_call

    def _follow(self, effects: Effects) -> None:
        now = self._referee.clock() if effects.updates else 0
        for update in effects.updates:
            ref, topic, user_id, outbox_id, view = update
            if topic not in PLACES:
                self._post_notice(update)
                continue
            slots, place = self._group(ref).slots, PLACES[topic]
            if topic is Topic.HAND:
                own = (
                    (Place.EPHEMERAL, Place.DM)
                    if ref.topic is Topic.HAND
                    else (place, Place.EPHEMERAL)
                )
                place, copies, shared = own[0], [slots.get((own[1], user_id))], view
            else:
                copies, shared = (
                    [one for one in slots.values() if one.user_id and ref.face_up],
                    None,
                )
            self.assign(ref, place, user_id, Job(now, view, (update,) if outbox_id else ()))
            for copy in copies:
                if copy and copy.place is not Place.PING and (copy.message or copy.writer):
                    self.assign(ref, copy.place, copy.user_id, Job(now, shared))

    def _post_notice(self, update: Update) -> None:
        """Post what is said once and never edited. Each such message has a slot of its own."""
        group, contest = self._group(update.ref), self._referee.read(viewing.public, update.ref.id)
        if update.topic is Topic.OFFER and not self.reports.is_idle(contest.invited or 0):
            return
        words = self._shared.vocabulary.words(contest.language, contest.currency, True)
        screens, now, writers = (
            notice_screens(words, contest, update.topic),
            self._referee.clock(),
            [],
        )
        for screen in screens:
            in_outbox = (update,) if update.outbox_id and screen is screens[-1] else ()
            job = Job(now, contest, in_outbox, notice=screen)
            writers.append(self._give(group, Slot(Place.PING, CHANNEL, update.ref), job))
        if update.outbox_id and not screens:
            self._referee.run_soon(outbox.delivered, update.outbox_id)
        if update.topic is Topic.START and writers:
            group.start_ping = now, writers

    def _give(self, group: MessageGroup, slot: Slot, job: Job) -> asyncio.Task[None]:
        slot.add(job)
        if slot.writer is None:
            name = f"match {slot.ref.id}: a message"
            slot.writer = self._shared.tasks.spawn(self._write(group, slot), name)
        return slot.writer

    async def _write(self, group: MessageGroup, slot: Slot) -> None:
        try:
            await write(self._shared, group, slot)
        finally:
            slot.writer, slot.is_sending = None, False
        if group.is_over and not any(one.writer for one in group.slots.values()):
            self._finished[slot.ref.sitting_id] = self._open.pop(slot.ref.sitting_id, group)

    def _group(self, ref: ContestRef) -> MessageGroup:
        group = self._open.get(ref.sitting_id)
        if group is None:
            group = self._finished.pop(ref.sitting_id, None) or self._recall(ref)
            self._open[ref.sitting_id] = group
        return group

    def _recall(self, ref: ContestRef) -> MessageGroup:
        group = MessageGroup()
        for (topic, user_id), id_ in self._referee.read(outbox.messages, ref.sitting_id).items():
            channel_id = (
                self._referee.read(outbox.dm_channel, user_id) if user_id else ref.channel_id
            )
            # After a restart we can't know, so assume that it still has buttons.
            place, message = PLACES[Topic(topic)], Message(id_, channel_id, decision=(0, 0))
            group.slots[place, user_id] = Slot(place, user_id, ref, message)
        return group
