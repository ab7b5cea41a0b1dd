"""How a hand reaches its player: by DM, else privately in the channel, else by a ping there."""

import asyncio

from cogs.delivery.drawing import Drawing
from cogs.delivery.failures import Busy
from cogs.delivery.pacer import Priority
from cogs.delivery.public_routes import PublicRoutes
from cogs.delivery.routes import Routes
from cogs.delivery.sender import Message
from cogs.delivery.slots import Place, Slot
from cogs.render import hand
from referee.runtime import outbox
from referee.views import Phase, PlayerView

# For this long, the ping at a tournament's start serves for a first hand too.
START_PING_SECONDS = 20


class PrivateRoutes:
    """Each route either shows a decision, or hands it on to the next. The last starts the clock."""

    def __init__(self, routes: Routes, public: PublicRoutes) -> None:
        self._routes = routes
        self._sender = routes.sender
        self._public = public

    async def show(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        """Say whether the drawing's clocks may start: it is seen, or refused every way for good."""
        route = self._by_dm if slot.place is Place.DM else self._in_channel
        return await route(slot, drawing, view)

    async def _by_dm(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        contest, needed = view.contest, slot.needed
        hidden = not contest.game.face_up and contest.phase in (Phase.PLAYING, Phase.FINISHED)
        wanted = needed or (hidden and (not contest.is_over or drawing.update.stored))
        anew = slot.by_hand and (drawing.note or drawing.decision != slot.decision)
        if_slow = asyncio.get_running_loop().call_later(
            self._routes.referee.timings.dm_patience, self._try_the_channel_too, slot, view
        )
        try:
            shown = not (anew and wanted) and await self._edit_dm(slot, drawing, view)
            if not shown and wanted and self._takes_dms(slot, view):
                shown = await self._send_dm(slot, drawing, view)
        except Exception:
            self._try_the_channel_too(slot, view)
            raise
        finally:
            if_slow.cancel()
        slot.needed = slot.needed and slot.update is not None  # A newer update may need it too.
        if not shown and wanted and view.turn and not self._takes_dms(slot, view):
            self._routes.need(slot, Place.EPHEMERAL, slot.user_id)
        return shown

    def _takes_dms(self, dm: Slot, view: PlayerView) -> bool:
        willing = view.preferences.hand_by_dm or dm.needed or dm.by_hand
        return willing and dm.user_id not in self._sender.closed_dms

    def _dm_is_coming(self, slot: Slot, view: PlayerView) -> bool:
        dm = slot.sitting.slots.get((Place.DM, slot.user_id))
        return dm is not None and self._takes_dms(dm, view)

    def _try_the_channel_too(self, dm: Slot, view: PlayerView) -> None:
        if view.turn and view.turn.deadline is None:
            self._routes.need(dm, Place.EPHEMERAL, dm.user_id)

    async def _edit_dm(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        if slot.message is None or slot.user_id in self._sender.closed_dms:
            return False
        slot.message.channel_id = slot.message.channel_id or view.dm_channel_id
        return await self._sender.edit(slot.message, drawing, _priority(view))

    async def _send_dm(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        channel_id = view.dm_channel_id or (slot.message and slot.message.channel_id)
        if not channel_id and (channel_id := await self._sender.open_dm(slot.user_id)):
            self._routes.referee.run_soon(outbox.remember_dm_channel, slot.user_id, channel_id)
        purpose = (slot.ref.id, slot.user_id, slot.message and slot.message.id)
        message = channel_id and await self._sender.send(
            channel_id, drawing, purpose, _priority(view)
        )
        if not message:
            self._sender.closed_dms[slot.user_id] = None
            return False
        if drawing.turns and view.preferences.reactions:
            self._routes.tasks.spawn(self._add_reactions(slot, message), "adding reactions")
        return self._routes.adopt_post(slot, message, drawing)

    async def _in_channel(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        if slot.message and await self._sender.edit(slot.message, drawing, Priority.HAND):
            slot.needed = False
            return True
        slot.message = None
        if not (view.turn and (slot.needed or view.contest.private)):
            return False
        token, channel_id = slot.sitting.tokens.get(slot.user_id), slot.ref.channel_id or 0
        try:
            message = await self._sender.follow_up(token, channel_id, drawing, private=True)
        except Busy:
            if not self._dm_is_coming(slot, view):
                self._call_out(slot, drawing, view)
                raise
            message = None
        slot.needed, by_dm = False, self._dm_is_coming(slot, view)
        if message:
            self._routes.adopt(slot, message)
            if _has_waited(view) and not by_dm:
                self._call_out(slot, drawing, view)
        elif view.contest.private and slot.user_id not in self._sender.closed_dms:
            self._routes.need(slot, Place.DM, slot.user_id)
            return False
        elif by_dm:
            return False  # It is slow, but on its way, and comes back here if it is refused.
        else:
            self._call_out(slot, drawing, view)
        return True

    def _call_out(self, slot: Slot, drawing: Drawing, view: PlayerView) -> None:
        since_start = self._routes.referee.clock() - slot.sitting.pinged_at
        just_pinged = since_start < START_PING_SECONDS and not view.me.standing.played
        if not (slot.called_out or just_pinged or view.contest.private):
            slot.called_out = True
            screen = hand.call_out(drawing.public_words, slot.user_id)
            say = self._public.say(slot, screen, ("call", slot.user_id, drawing.decision))
            self._routes.tasks.spawn(say, f"match {slot.ref.id}: a ping")

    async def _add_reactions(self, slot: Slot, message: Message) -> None:
        shown = message.shown
        for emoji in hand.REACTIONS:
            moved_on = slot.message is not message or message.shown != shown
            if moved_on or not await self._sender.react_if_quiet(message, emoji):
                return


def _priority(view: PlayerView) -> Priority:
    return Priority.HAND if view.turn else Priority.RESULT


def _has_waited(view: PlayerView) -> bool:
    """Say whether this is a challenger's first hand, who may have looked away until it came."""
    contest = view.contest
    people = [entrant for entrant in contest.entrants if not entrant.is_ai]
    first = contest.id == contest.ref.sitting_id and not view.me.standing.played
    return first and view.me.number == 0 and len(people) == 2
