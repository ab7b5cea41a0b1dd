"""What the public and the private routes share: giving a slot a message, and handing work on."""

from collections.abc import Callable
from dataclasses import dataclass

from cogs.delivery.drawing import Drawing
from cogs.delivery.failures import persist
from cogs.delivery.pacer import Priority
from cogs.delivery.sender import Message, Sender
from cogs.delivery.slots import Place, Slot
from cogs.render import hand
from cogs.render.screen import Screen
from referee.runtime import outbox
from referee.runtime.tasks import Tasks
from referee.service import Referee


@dataclass(frozen=True)
class Routes:
    """The parts that every route uses."""

    referee: Referee
    sender: Sender
    tasks: Tasks
    wake: Callable[[Slot], None]

    def adopt(self, slot: Slot, message: Message, drawing: Drawing | None = None) -> None:
        """Make this the slot's message. One that it replaces loses its buttons and countdown."""
        old, slot.message, slot.called_out = slot.message, message, False
        if old and old.id == message.id:
            return
        if slot.place is not Place.EPHEMERAL:
            self.referee.run_soon(
                outbox.remember_message, slot.sitting.id, slot.topic, slot.user_id, message.id
            )
        if old and slot.place is not Place.DM:
            self.tasks.spawn(persist(lambda: self.sender.delete(old)), "removing a message")
        elif old and drawing and slot.decision:
            self.edit_once(old, hand.superseded_screen(drawing.words))

    def adopt_post(self, slot: Slot, message: Message, drawing: Drawing) -> bool:
        """Adopt a new message, and say whether it shows the drawing."""
        self.adopt(slot, message, drawing)
        if message.shown is None:  # Discord took it for a repeat, and returned an older one.
            slot.redraw()
        return message.shown is not None

    def drop_channel_copy(self, dm: Slot, drawing: Drawing) -> None:
        """Stop showing in the channel too what a player has chosen to play by DM."""
        key = Place.EPHEMERAL, dm.user_id
        if (copy := dm.sitting.slots.get(key)) and copy.message and not copy.answers:
            del dm.sitting.slots[key]
            copy.update = None
            self.edit_once(copy.message, hand.superseded_screen(drawing.words))

    def need(self, slot: Slot, place: Place, user_id: int) -> None:
        """Have a player shown in another place what this slot could not show them."""
        other = slot.sitting.slot(slot.ref, place, user_id)
        other.ref, other.needed = slot.ref, True
        other.redraw()
        self.wake(other)

    def edit_once(self, message: Message, screen: Screen) -> None:
        edit = persist(lambda: self.sender.edit(message, lambda: screen, Priority.TIDYING))
        self.tasks.spawn(edit, "tidying a message")
