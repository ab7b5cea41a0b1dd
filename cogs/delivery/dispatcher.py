"""The one owner of what a contest's messages show. It follows the referee's commits."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from cachetools import LRUCache

from cogs.delivery.drawing import Drawing, NoLongerEntered
from cogs.delivery.failures import UNDELIVERED, is_passing, persist
from cogs.delivery.private_routes import PrivateRoutes
from cogs.delivery.public_routes import PublicRoutes
from cogs.delivery.routes import Routes
from cogs.delivery.sender import Message, Sender
from cogs.delivery.slots import PLACES, Place, Sitting, Slot
from cogs.render.screen import Screen
from cogs.render.words import Vocabulary
from referee.context import Effects
from referee.runtime import outbox
from referee.runtime.tasks import Tasks
from referee.service import Referee
from referee.views import CHANNEL, ContestRef, Phase, PlayerView, Topic, Update

# Finished sittings are remembered for the sake of a prompt rematch, which can use their tokens.
MOST_FINISHED = 1000
CATCH_UP_SECONDS = 0.3


class _Finished(LRUCache[int, Sitting]):
    def popitem(self) -> tuple[int, Sitting]:
        sitting_id, sitting = super().popitem()
        sitting.slots.clear()  # They refer back to it, and the collector seldom comes by.
        return sitting_id, sitting


class Dispatcher:
    """Keeps a slot for each message, and runs a task for each slot that is behind."""

    def __init__(
        self, referee: Referee, sender: Sender, vocabulary: Vocabulary, tasks: Tasks
    ) -> None:
        self._referee = referee
        self._vocabulary = vocabulary
        self._tasks = tasks
        self._routes = Routes(referee, sender, tasks, self._wake)
        self._public = PublicRoutes(self._routes)
        self._private = PrivateRoutes(self._routes, self._public)
        self._open: dict[int, Sitting] = {}
        self._finished = _Finished(MOST_FINISHED)
        self._held: dict[int, list[list[Slot]]] = {}
        self._showing: dict[int, asyncio.Future[None]] = {}
        referee.listeners.append(self._follow)

    def start(self) -> None:
        """Deliver what the last run left in the outbox."""
        self._follow(Effects(updates=self._referee.read(outbox.pending)))

    @contextmanager
    def holding(self, user_id: int) -> Iterator[None]:
        """Hold back what this person's request changes, while its handler picks a slot."""
        held: list[Slot] = []
        requests = self._held.setdefault(user_id, [])
        requests.append(held)
        try:
            yield
        finally:
            requests[:] = [other for other in requests if other is not held]
            if not requests:
                del self._held[user_id]
            for slot in held:
                self._wake(slot)

    async def catch_up(self, user_id: int) -> None:
        """Wait a moment for a hand that this person may have seen before we have heard so."""
        if showing := self._showing.get(user_id):
            await asyncio.wait([showing], timeout=CATCH_UP_SECONDS)

    def slot(self, ref: ContestRef, place: Place | None, user_id: int, clicked: int | None) -> Slot:
        """Find a private slot or, with no place, the public one that was clicked or is current."""
        sitting = self._sitting(ref)
        if place is None:
            public = (sitting.slots.get((one, CHANNEL)) for one in (Place.TABLE, Place.RESULT))
            for slot in public:
                if slot and slot.message and slot.message.id == clicked:
                    slot.redraw()
                    return slot
            place, user_id = PLACES[ref.topic], CHANNEL
        slot = sitting.slot(ref, place, user_id)
        slot.ref = max(slot.ref, ref)
        slot.redraw()
        return slot

    def attach(self, slot: Slot, message: Message) -> None:
        """Have a slot shown in a message that an acknowledged interaction has left us."""
        replaces = slot.message and slot.message.id != message.id and slot.place is Place.DM
        drawing = (
            Drawing(self._referee, self._vocabulary, slot, _redrawn(slot)) if replaces else None
        )
        self._adopt(slot, message, drawing)
        self._wake(slot)

    def reply_by_dm(self, ref: ContestRef, user_id: int, note: str = "") -> None:
        """Answer a typed word or a reaction, with a new message."""
        slot = self.slot(ref, Place.DM, user_id, None)
        slot.needed, slot.by_hand, slot.note = True, True, note
        self._wake(slot)

    def answer(
        self, slot: Slot, respond: Callable[[Screen], Awaitable[Message]]
    ) -> Awaitable[None]:
        """Claim a slot at once, and return the work of showing it as an interaction's answer."""
        slot.answers += 1
        return self._answer(slot, respond)

    async def _answer(self, slot: Slot, respond: Callable[[Screen], Awaitable[Message]]) -> None:
        slot.redraw()
        update, slot.update = slot.update, None
        overlapped, shown = slot.task is not None or slot.answers > 1, False
        try:
            with self._in_flight(slot), suppress(*UNDELIVERED):
                drawing = Drawing(self._referee, self._vocabulary, slot, update or _redrawn(slot))
                message = await respond(drawing())
                # Of two requests that overlapped, either may have landed last.
                if overlapped or slot.answers > 1:
                    message.shown = None
                    slot.redraw()
                self._adopt(slot, message, drawing)
                if slot.place is Place.DM and drawing.contest.format.tournament:
                    self._routes.drop_channel_copy(slot, drawing)  # Joining left everyone one.
                await self._seen(slot, drawing, start_clocks=True)
                shown = True
        finally:
            slot.answers -= 1
            if update and not shown:
                self._put_back(slot, update)
            self._wake(slot)

    def _adopt(self, slot: Slot, message: Message, drawing: Drawing | None) -> None:
        if slot.task and slot.message and slot.message.id == message.id:
            slot.redraw()  # Its task is still writing to the same message.
        self._routes.adopt(slot, message, drawing)
        slot.by_hand = slot.needed = False

    def _follow(self, effects: Effects) -> None:
        slots = [slot for update in effects.updates for slot in self._mark(update)]
        for held in self._held.get(effects.user_id or CHANNEL, [])[:1]:
            held += slots
            return
        for slot in slots:
            self._wake(slot)

    def _mark(self, update: Update) -> list[Slot]:
        ref, topic, user_id, *_ = update
        sitting = self._sitting(ref)
        if topic is Topic.START:
            sitting.pinged_at = self._referee.clock()
        if topic not in PLACES:
            self._announce(sitting, update)
            return []
        if topic is Topic.HAND:
            unseen = ref.topic is Topic.HAND
            own = sitting.slot(ref, Place.EPHEMERAL if unseen else Place.DM, user_id)
            other = sitting.slots.get((Place.DM if unseen else Place.EPHEMERAL, user_id))
            copies = [other] if other else []
        else:
            own = sitting.slot(ref, PLACES[topic])
            copies = [one for one in sitting.slots.values() if one.user_id] if ref.face_up else []
        self._replace(own, update)
        for copy in copies:
            same = update.view if topic is Topic.HAND else None
            self._replace(copy, Update(ref, Topic.HAND, copy.user_id, view=same))
        return [own, *copies]

    def _replace(self, slot: Slot, update: Update) -> None:
        """Have a slot show something newer than whatever it was about to."""
        waiting, slot.update = slot.update, update
        slot.ref, slot.updated_at = update.ref, self._referee.clock()
        if waiting:
            self._put_back(slot, waiting)

    def _put_back(self, slot: Slot, older: Update) -> None:
        """Keep what an update that was not shown still asks for."""
        newer = slot.update or _redrawn(slot)
        if older.stored and older.ref.id == newer.ref.id:
            newer = newer._replace(stored=True)
        elif older.stored and older.topic is Topic.RESULT:
            self._announce(slot.sitting, older)
        elif older.stored:
            self._referee.run_soon(outbox.delivered, [older])
        slot.update = newer

    def _announce(self, sitting: Sitting, update: Update) -> None:
        async def announce() -> None:
            slot = Slot(sitting, Place.RESULT, CHANNEL, update.ref)
            drawing = Drawing(self._referee, self._vocabulary, slot, update)
            await self._public.announce(slot, drawing)
            if update.stored:
                self._referee.run_soon(outbox.delivered, [update])

        self._tasks.spawn(announce(), f"match {update.ref.id}: a post")

    def _wake(self, slot: Slot) -> None:
        if slot.update and slot.task is None and not slot.answers:
            slot.task = self._tasks.spawn(self._work(slot), f"match {slot.ref.id}: a message")
        elif slot.is_idle:
            self._put_away(slot.sitting)

    async def _work(self, slot: Slot) -> None:
        try:
            while slot.update and not slot.answers:
                await persist(lambda: self._show(slot))
        finally:
            slot.task = None
        self._wake(slot)

    async def _show(self, slot: Slot) -> None:
        update = slot.update
        if update is None or slot.answers:
            return
        slot.update = None
        try:
            with self._in_flight(slot):
                drawing = Drawing(self._referee, self._vocabulary, slot, update)
                if isinstance(drawing.view, PlayerView):
                    seen = await self._private.show(slot, drawing, drawing.view)
                else:
                    seen = await self._public.show(slot, drawing)
                await self._seen(slot, drawing, start_clocks=seen)
        except NoLongerEntered:
            self._referee.run_soon(outbox.delivered, [update])
            return
        except Exception as error:
            if is_passing(error):
                self._put_back(slot, update)
            raise
        contest = drawing.contest
        crowded = contest.format.tournament or contest.phase is Phase.BETTING
        if crowded and slot.place is Place.TABLE and not contest.is_over:
            await asyncio.sleep(self._referee.timings.edit_pause)

    async def _seen(self, slot: Slot, drawing: Drawing, start_clocks: bool) -> None:
        contest = drawing.contest
        if start_clocks:
            slot.decision = drawing.decision
            if not await drawing.start_clocks():
                slot.redraw()
        if drawing.update.stored:
            self._referee.run_soon(outbox.delivered, [drawing.update])
        if slot.ref.id == contest.id and slot.update is None:
            slot.sitting.is_over = contest.is_over and not contest.rematch

    @contextmanager
    def _in_flight(self, slot: Slot) -> Iterator[None]:
        if slot.user_id == CHANNEL:
            yield
            return
        showing = self._showing[slot.user_id] = asyncio.get_running_loop().create_future()
        try:
            yield
        finally:
            showing.set_result(None)
            if self._showing.get(slot.user_id) is showing:
                del self._showing[slot.user_id]

    def _sitting(self, ref: ContestRef) -> Sitting:
        sitting = self._open.get(ref.sitting_id)
        if sitting is None:
            sitting = self._finished.pop(ref.sitting_id, None) or self._recall(ref)
            self._open[sitting.id] = sitting
        return sitting

    def _recall(self, ref: ContestRef) -> Sitting:
        sitting = Sitting(ref.sitting_id)
        for (topic, user_id), id_ in self._referee.read(outbox.messages, sitting.id).items():
            slot = sitting.slot(ref, PLACES[Topic(topic)], user_id)
            slot.message = Message(id_, None if user_id else ref.channel_id)
            slot.decision = (0, 0)  # It may well ask for one.
        return sitting

    def _put_away(self, sitting: Sitting) -> None:
        if sitting.is_over and all(slot.is_idle for slot in sitting.slots.values()):
            self._finished[sitting.id] = self._open.pop(sitting.id, sitting)


def _redrawn(slot: Slot) -> Update:
    return Update(slot.ref, slot.topic, slot.user_id)
