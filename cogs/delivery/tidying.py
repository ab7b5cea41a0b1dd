"""Deleting a message that its slot has replaced, or editing it for the last time."""

from functools import partial

from cogs.delivery.slots import Assign, Job, Slot
from cogs.render.screen import Screen
from cogs.transport.failures import retry
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Message, Sender
from referee.runtime.tasks import Tasks


class Tidier:
    """Tidies each message in a task of its own, so that its slot's writer does not wait."""

    def __init__(self, sender: Sender, tasks: Tasks, assign: Assign) -> None:
        self._sender = sender
        self._tasks = tasks
        self._assign = assign
        self._latest: dict[int, tuple[Slot, Message, Screen | None]] = {}
        """By message id. A press can bring a message back, to be retired with a newer token."""

    def retire(self, slot: Slot, old: Message, farewell: Screen | None = None) -> None:
        """Edit a message to say `farewell` or, with none, delete it."""
        if old.token or old.channel_id:
            if old.id not in self._latest:
                self._tasks.spawn(self._tidy(old.id), "tidying a message")
            self._latest[old.id] = slot, old, farewell

    async def _tidy(self, message_id: int) -> None:
        done = None
        try:
            while done is not self._latest[message_id]:
                done = self._latest[message_id]
                await retry(partial(self._change, message_id))
        finally:
            del self._latest[message_id]

    async def _change(self, message_id: int) -> None:
        await self._send(*self._latest[message_id], by_token=True)
        _, old, farewell = self._latest[message_id]
        if old.channel_id and old.shown != hash(farewell):
            await self._sender.pacer.turn(Priority.TIDYING)
            await self._send(*self._latest[message_id], by_token=False)

    async def _send(
        self, slot: Slot, old: Message, farewell: Screen | None, *, by_token: bool
    ) -> None:
        has_route = self._sender.is_live(old.token) if by_token else old.channel_id
        if has_route and old.shown != hash(farewell) and not slot.has_message(old.id):
            attempt = await self._sender.change(old, farewell, by_token=by_token)
            # A press meanwhile makes it the slot's message again, and either edit may land last.
            if slot.has_message(old.id):
                self._assign(slot.ref, slot.place, slot.user_id, Job(force_resend=True))
            attempt.result()
