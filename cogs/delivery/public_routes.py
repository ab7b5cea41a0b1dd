"""How a message for a whole channel gets there: edited in place, or else posted anew."""

import asyncio

from cogs.delivery.channel_posts import ChannelPosts, Posted
from cogs.delivery.drawing import Drawing
from cogs.delivery.failures import persist
from cogs.delivery.pacer import Priority
from cogs.delivery.routes import Routes
from cogs.delivery.sender import Draw
from cogs.delivery.slots import Place, Slot
from cogs.render import challenge, tournament
from cogs.render.result import brief_result
from cogs.render.screen import Screen
from engine.formats import SERIES, SINGLE
from referee.views import CHANNEL, Phase, Topic


class PublicRoutes:
    """The table, the result, and what is said only once."""

    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._sender = routes.sender
        self._posts = ChannelPosts(routes.sender, routes.tasks)

    async def show(self, slot: Slot, drawing: Drawing) -> bool:
        """Say whether the drawing's clocks may start."""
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
        purpose = contest.id, slot.place, message and message.id
        return await self._post_anew(slot, drawing, purpose)

    async def announce(self, slot: Slot, drawing: Drawing) -> None:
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
            decisions = [(turn.match_id, turn.seat, turn.step) for turn in contest.turns]
            await self.say(slot, screen, (ref.id, topic, number, decisions))

    async def say(self, slot: Slot, screen: Screen, purpose: object) -> None:
        await persist(lambda: self._post(slot, lambda: screen, purpose, screen))

    async def _post_anew(self, slot: Slot, drawing: Drawing, purpose: object) -> bool:
        contest, brief = drawing.contest, None
        if contest.phase is Phase.FINISHED and contest.format.name in (SINGLE.name, SERIES.name):
            brief = Screen(brief_result(drawing.words, contest))
        posted = await self._post(slot, drawing, purpose, brief)
        if posted.message:
            return self._routes.adopt_post(slot, posted.message, drawing)
        if not posted.delivered:  # The channel is gone or closed, so whoever has to move gets a DM.
            for turn in drawing.turns:
                self._routes.need(slot, Place.DM, turn.user_id or 0)
            return False
        if slot.message:
            self._routes.edit_once(slot.message, challenge.closing_screen(drawing.words, contest))
            slot.message = None
        return True

    async def _post(self, slot: Slot, draw: Draw, purpose: object, brief: Screen | None) -> Posted:
        token, channel_id = slot.sitting.tokens.get(CHANNEL), slot.ref.channel_id or 0
        if message := await self._sender.follow_up(token, channel_id, draw, private=False):
            return Posted(True, message)
        return await self._posts.post(channel_id, draw, purpose, brief)

    async def _unfold(self, slot: Slot, drawing: Drawing) -> None:
        """Show an exhibition hand by hand on its table, and hold its result back until then."""
        table = slot.sitting.slots.get((Place.TABLE, CHANNEL))
        if table and table is not slot and table.task:
            await asyncio.wait([table.task])
        for frame in challenge.unfolding(drawing.words, drawing.contest) if table is slot else ():
            if slot.message and self._sender.usable(slot.message.token):
                await self._sender.edit(slot.message, frame._replace, Priority.TIDYING)
                await asyncio.sleep(self._routes.referee.timings.edit_pause)
