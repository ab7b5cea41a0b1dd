"""How a slot gets its message: the route that is tried first, and those that follow if it fails."""

import asyncio
from collections.abc import Callable

from cogs.delivery.channel_posts import ChannelPosts, Posted
from cogs.delivery.drawing import Drawing
from cogs.delivery.failures import Busy, persist
from cogs.delivery.pacer import Priority
from cogs.delivery.sender import Draw, Message, Sender
from cogs.delivery.slots import Place, Sitting, Slot
from cogs.render import challenge, hand, tournament
from cogs.render.result import brief_result
from cogs.render.screen import Screen
from engine.formats import SERIES, SINGLE
from referee.runtime import outbox
from referee.runtime.tasks import Tasks
from referee.service import Referee
from referee.views import CHANNEL, Phase, PlayerView, Topic


class Routes:
    """Each method says whether a drawing's clocks may start: it is seen, or refused for good."""

    def __init__(
        self, referee: Referee, sender: Sender, tasks: Tasks, wake: Callable[[Slot], None]
    ) -> None:
        self._referee = referee
        self._sender = sender
        self._tasks = tasks
        self._wake = wake
        self._posts = ChannelPosts(sender, tasks)

    async def show(self, slot: Slot, drawing: Drawing) -> bool:
        if not isinstance(view := drawing.view, PlayerView):
            return await self._in_public(slot, drawing)
        if slot.place is Place.DM:
            return await self._by_dm(slot, drawing, view)
        return await self._privately(slot, drawing, view)

    async def announce(self, sitting: Sitting, drawing: Drawing) -> None:
        """Post what is said once and never edited: a ping, or a result that has been overtaken."""
        ref, topic, *_ = drawing.update
        words, contest = drawing.words, drawing.contest
        if topic is Topic.START:
            screens = [] if contest.is_over else tournament.start_screens(words, contest)
        elif topic is Topic.REMINDER:
            screens = list(filter(None, [challenge.reminder(words, contest)]))
        else:
            screens = [Screen(brief_result(words, contest))]
        for number, screen in enumerate(screens):
            steps = [turn.step for turn in contest.turns]
            await self._say(sitting, ref.channel_id or 0, screen, (ref.id, topic, number, steps))

    def adopt(self, slot: Slot, message: Message, drawing: Drawing | None = None) -> None:
        """Make this the slot's message. One that it replaces loses its buttons and countdown."""
        old, slot.message = slot.message, message
        if old and old.id == message.id:
            return
        if slot.place is not Place.EPHEMERAL:
            self._referee.run_soon(
                outbox.remember_message, slot.sitting.id, slot.topic, slot.user_id, message.id
            )
        if old and slot.place is not Place.DM:
            self._tasks.spawn(persist(lambda: self._sender.delete(old)), "removing a message")
        elif old and drawing and slot.decision:
            self._edit_once(old, hand.superseded_screen(drawing.words))

    async def _in_public(self, slot: Slot, drawing: Drawing) -> bool:
        contest, message = drawing.contest, slot.message
        is_result = drawing.update.stored and (slot.place is Place.RESULT or contest.game.banked)
        # A hidden rematch is played in private, so in a busy channel only its result has to wait.
        optional = slot.place is Place.RESULT and not (is_result or contest.game.face_up)
        if contest.is_exhibition and drawing.update.stored:
            await self._unfold(slot, drawing)
        if message and (self._sender.can_edit_soon(message) or not (is_result or optional)):
            priority = Priority.TIDYING if optional else Priority.RESULT
            if await self._sender.edit(
                message, drawing, Priority.HAND if drawing.turns else priority
            ):
                return True
            slot.message = None
        if optional or (contest.is_over and not is_result):
            return True
        return await self._post_anew(
            slot, drawing, (contest.id, slot.place, message and message.id)
        )

    async def _post_anew(self, slot: Slot, drawing: Drawing, purpose: object) -> bool:
        contest, brief = drawing.contest, None
        if contest.phase is Phase.FINISHED and contest.format.name in (SINGLE.name, SERIES.name):
            brief = Screen(brief_result(drawing.words, contest))
        posted = await self._post(slot.sitting, slot.ref.channel_id or 0, drawing, purpose, brief)
        if posted.message:
            self.adopt(slot, posted.message)
            return posted.message.shown is not None or _try_again(slot)
        if not posted.delivered:  # The channel is gone or closed, so whoever has to move gets a DM.
            for turn in drawing.turns:
                self._need(slot, Place.DM, turn.user_id or 0, unless_shown=True)
            return False
        if slot.message:
            self._edit_once(slot.message, challenge.closing_screen(drawing.words, contest))
            slot.message = None
        return True

    async def _by_dm(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        contest, turn = view.contest, view.turn
        asked, decision = slot.needed, turn and (turn.match_id, turn.step)
        hidden = not contest.game.face_up and contest.phase in (Phase.PLAYING, Phase.FINISHED)
        wanted = asked or (hidden and (not contest.is_over or drawing.update.stored))
        allowed = asked or view.preferences.hand_by_dm
        elsewhere = asyncio.get_running_loop().call_later(
            self._referee.timings.dm_patience, self._fall_back, slot, view
        )
        try:
            anew = asked or (slot.by_hand and decision and decision != slot.decision)
            shown = not anew and await self._edit_dm(slot, drawing, view)
            if not shown and wanted and allowed:
                shown = await self._send_dm(slot, drawing, view)
        except Exception:
            self._fall_back(slot, view)
            raise
        finally:
            elsewhere.cancel()
        slot.needed &= not asked
        if not shown and wanted:
            self._fall_back(slot, view, for_good=True)
        return shown

    async def _edit_dm(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        if slot.message is None or slot.user_id in self._sender.closed_dms:
            return False
        slot.message.channel_id = slot.message.channel_id or view.dm_channel_id
        priority = Priority.HAND if view.turn else Priority.RESULT
        return await self._sender.edit(slot.message, drawing, priority)

    async def _send_dm(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        if slot.user_id in self._sender.closed_dms:
            return False
        channel_id = view.dm_channel_id or (slot.message and slot.message.channel_id)
        if not channel_id and (channel_id := await self._sender.open_dm(slot.user_id)):
            self._referee.run_soon(outbox.remember_dm_channel, slot.user_id, channel_id)
        purpose = (slot.ref.id, slot.user_id, slot.message and slot.message.id)
        priority = Priority.HAND if view.turn else Priority.RESULT
        message = channel_id and await self._sender.send(channel_id, drawing, purpose, priority)
        if not message:
            self._sender.closed_dms[slot.user_id] = None
            return False
        self.adopt(slot, message, drawing)
        if drawing.turns and view.preferences.reactions:
            self._tasks.spawn(self._add_reactions(slot, message), "adding reactions")
        return message.shown is not None or _try_again(slot)

    async def _privately(self, slot: Slot, drawing: Drawing, view: PlayerView) -> bool:
        if slot.message and await self._sender.edit(slot.message, drawing, Priority.HAND):
            slot.needed = False
            return True
        slot.message, sitting = None, slot.sitting
        dm = sitting.slots.get((Place.DM, slot.user_id))
        if not (view.turn and (slot.needed or view.contest.private)):
            return False
        try:
            token, channel_id = sitting.tokens.get(slot.user_id), slot.ref.channel_id or 0
            message = await self._sender.follow_up(token, channel_id, drawing, private=True)
        except Busy:
            self._call_out(slot, drawing, view)
            raise
        slot.needed = False
        if message:
            self.adopt(slot, message)
        elif dm and dm.task and not dm.refused:
            return False  # Its DM is slow, but still on its way.
        elif view.contest.private and not dm:
            self._need(slot, Place.DM, slot.user_id)
            return False
        # Whoever made a challenge may have looked away while they waited.
        waited = view.contest.id == sitting.id and view.me.number == 0 and _has_a_rival(view)
        if not message or (waited and dm and dm.refused):
            self._call_out(slot, drawing, view)
        return True

    def _fall_back(self, dm: Slot, view: PlayerView, *, for_good: bool = False) -> None:
        dm.refused = for_good
        if view.turn and (for_good or view.turn.deadline is None):
            self._need(dm, Place.EPHEMERAL, dm.user_id)

    def _need(self, slot: Slot, place: Place, user_id: int, *, unless_shown: bool = False) -> None:
        other = slot.sitting.slot(slot.ref, place, user_id)
        other.ref, other.needed = slot.ref, not (unless_shown and other.message)
        other.redraw()
        self._wake(other)

    def _call_out(self, slot: Slot, drawing: Drawing, view: PlayerView) -> None:
        pinged_at_start = view.contest.format.tournament and not view.me.standing.played
        if not (slot.called_out or pinged_at_start or view.contest.private):
            slot.called_out = True
            screen = hand.call_out(drawing.public_words, slot.user_id)
            purpose = (slot.ref.id, "call", slot.user_id, view.turn and view.turn.match_id)
            say = self._say(slot.sitting, slot.ref.channel_id or 0, screen, purpose)
            self._tasks.spawn(say, f"match {slot.ref.id}: a ping")

    async def _say(
        self, sitting: Sitting, channel_id: int, screen: Screen, purpose: object
    ) -> None:
        await persist(lambda: self._post(sitting, channel_id, lambda: screen, purpose, screen))

    async def _post(
        self, sitting: Sitting, channel_id: int, draw: Draw, purpose: object, brief: Screen | None
    ) -> Posted:
        token = sitting.tokens.get(CHANNEL)
        if message := await self._sender.follow_up(token, channel_id, draw, private=False):
            return Posted(True, message)
        return await self._posts.post(channel_id, draw, purpose, brief)

    def _edit_once(self, message: Message, screen: Screen) -> None:
        edit = persist(lambda: self._sender.edit(message, lambda: screen, Priority.TIDYING))
        self._tasks.spawn(edit, "tidying a message")

    async def _unfold(self, slot: Slot, drawing: Drawing) -> None:
        """Show an exhibition hand by hand on its table, and hold its result back until then."""
        table = slot.sitting.slots.get((Place.TABLE, CHANNEL))
        if table and table is not slot and table.task:
            await asyncio.wait([table.task])
        for frame in challenge.unfolding(drawing.words, drawing.contest) if table is slot else ():
            if slot.message and self._sender.usable(slot.message.token):
                await self._sender.edit(slot.message, frame._replace, Priority.TIDYING)
                await asyncio.sleep(self._referee.timings.edit_pause)

    async def _add_reactions(self, slot: Slot, message: Message) -> None:
        shown = message.shown
        for emoji in hand.REACTIONS:
            moved_on = slot.message is not message or message.shown != shown
            if moved_on or not await self._sender.react_if_quiet(message, emoji):
                return


def _try_again(slot: Slot) -> bool:
    """Discord took a post for a repeat, and returned a message that shows something older."""
    slot.redraw()
    return False


def _has_a_rival(view: PlayerView) -> bool:
    people = [entrant for entrant in view.contest.entrants if not entrant.is_ai]
    return len(people) == 2
