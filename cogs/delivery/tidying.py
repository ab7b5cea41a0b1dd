"""Deleting a message that its slot has replaced, or editing it for the last time."""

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
        self._under_way: set[int] = set()

    def retire(self, slot: Slot, old: Message, farewell: Screen | None = None) -> None:
        """Edit a message to say `farewell` or, with none, delete it."""
        if (old.token or old.channel_id) and old.id not in self._under_way:
            self._under_way.add(old.id)
            work = retry(lambda: self._change(slot, old, farewell))
            task = self._tasks.spawn(work, "tidying a message")
            task.add_done_callback(lambda _: self._under_way.remove(old.id))

    async def _change(self, slot: Slot, old: Message, farewell: Screen | None) -> None:
        if self._sender.is_live(old.token):
            await self._send(slot, old, farewell, by_token=True)
        if old.channel_id and old.shown != hash(farewell):
            await self._sender.pacer.turn(Priority.TIDYING)
            await self._send(slot, old, farewell, by_token=False)

    async def _send(
        self, slot: Slot, old: Message, farewell: Screen | None, *, by_token: bool
    ) -> None:
        if not slot.has_message(old.id):
            attempt = await self._sender.change(old, farewell, by_token=by_token)
            # A press meanwhile makes it the slot's message again, and either edit may land last.
            if slot.has_message(old.id):
                self._assign(slot.ref, slot.place, slot.user_id, Job(force_resend=True))
            attempt.result()
