"""The messages of one match, by audience: the channel's, and each seat's."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cogs.delivery.wire import Message, Token, Wire, persist
from cogs.render.hand import REACTIONS, hand_screen
from cogs.render.result import result_screen, unfolding
from cogs.render.screen import Screen
from cogs.render.table import accepted_screen, table_screen, turn_screen
from referee import telling, viewing
from referee.runtime.tasks import Tasks
from referee.service import Referee
from referee.telling import Posted, Recipient
from referee.terms import NO_DM, Phase, Topic, hand_topic
from referee.views import TableView

log = logging.getLogger(__name__)

# How long a table rests after an edit, so that a rush of bets shares the next one, and so that an
# exhibition can be read as it unfolds.
PAUSE_SECONDS = 1.5

_ANNOUNCEMENTS: dict[str, Callable[[TableView], Screen | None]] = {
    Topic.ACCEPTED: accepted_screen,
    Topic.TURN: turn_screen,
    Topic.RESULT: result_screen,
}


@dataclass(slots=True)
class Lane:
    """One audience's messages. They are kept in memory only to save requests."""

    main: Message | None = None
    """The table, or the seat's DM."""
    mirror: Message | None = None
    """The seat's latest other private message."""
    token: Token | None = None
    """For posting in the channel: in public, or to this seat alone."""
    busy: int = 0
    answered_over: bool = False
    """Whether an answer overlapped another request, so that either may have landed last."""
    behind: bool = False
    """Whether the table has changed, of which a seat's messages may be copies."""
    asked_by_dm: bool = False
    """Whether the player has just acted in their DMs, and is owed a DM whatever they prefer."""

    @property
    def is_due(self) -> bool:
        """Whether it has to speak even with no notice."""
        return self.answered_over or self.behind or self.asked_by_dm

    @contextmanager
    def answering(self) -> Iterator[None]:
        self.answered_over |= self.busy > 0
        self.busy += 1
        try:
            yield
        finally:
            self.busy -= 1

    def message(self, message_id: int, channel_id: int | None) -> Message:
        if self.main is None or self.main.id != message_id:
            self.main = Message(message_id, channel_id)
        return self.main


def topics(seat: int | None) -> tuple[str, ...]:
    """Return the topics that a seat's lane tells, or with no seat, the channel's."""
    return tuple(Topic) if seat is None else (hand_topic(seat),)


class Teller:
    """Brings a lane's messages up to date, then clears its notices."""

    def __init__(self, referee: Referee, wire: Wire, tasks: Tasks) -> None:
        self._referee = referee
        self._wire = wire
        self._tasks = tasks

    async def told(self, notices: dict[str, int], posted: Posted | None = None) -> None:
        """Clear notices. Only a new message's id is urgent: without the rest, a notice repeats."""
        if posted:
            await persist(lambda: self._referee.run(telling.told, list(notices.values()), posted))
        elif notices:
            self._referee.run_soon(telling.told, list(notices.values()))

    async def tell_channel(self, match_id: int, lane: Lane, owed: dict[str, int]) -> bool:
        """Show the table, and post what is to be announced. Say whether the match is over."""
        table = self._referee.read(viewing.table, match_id)
        message = lane.message(table.message_id, table.channel_id) if table.message_id else None
        if message and table.is_exhibition and Topic.RESULT in owed:
            await self._unfold(table, message)
        screen, posted = table_screen(table), None
        if not (message and await self._wire.edit(message, screen)) and _needs_a_message(table):
            lane.main = posted = await self._post(table, lane, screen, owed.get(Topic.TABLE))
        for topic, announce in _ANNOUNCEMENTS.items():
            if topic in owed and (announcement := announce(table)):
                await self._post(table, lane, announcement, owed[topic])
        await self.told(owed, Posted(match_id, None, posted.id) if posted else None)
        if table.phase is Phase.BETTING and any(player.backed for player in table.players):
            await asyncio.sleep(PAUSE_SECONDS)
        return table.is_over

    async def tell_seat(self, match_id: int, seat: int, lane: Lane, owed: dict[str, int]) -> bool:
        """Show a seat its hand, by DM or else in private. Say whether the match is over."""
        recipient = self._referee.read(telling.recipient, match_id, seat)
        if recipient is None:
            await self.told(owed)
            return True
        view, screen = recipient.view, hand_screen(recipient.view)
        if lane.mirror and not await self._wire.edit(lane.mirror, screen):
            lane.mirror = None
        dm_id = await self._show_by_dm(recipient, lane, screen, owed.get(hand_topic(seat)))
        if owed and not dm_id and not lane.mirror:
            lane.mirror = await self._wire.follow_up(lane.token, screen, None)
        if dm_id is None or dm_id == view.message_id:
            await self.told(owed)
            return view.table.is_over
        await self.told(owed, Posted(match_id, seat, dm_id))
        if lane.main and view.turn and recipient.preferences.reactions:
            self._tasks.spawn(self._add_reactions(lane, lane.main), f"match {match_id}: reactions")
        return view.table.is_over

    async def _post(
        self, table: TableView, lane: Lane, screen: Screen, notice: int | None
    ) -> Message | None:
        channel_id = table.channel_id or 0
        message = await self._wire.follow_up(lane.token, screen, channel_id)
        message = message or await self._wire.send(channel_id, screen, _nonce(table.id, notice))
        if message is None:
            log.warning("match %d: can't post in channel %d; play goes on", table.id, channel_id)
        return message

    async def _unfold(self, table: TableView, message: Message) -> None:
        for frame in unfolding(table):
            if not self._wire.usable(message.token) or not await self._wire.edit(message, frame):
                return
            await asyncio.sleep(PAUSE_SECONDS)

    async def _show_by_dm(
        self, recipient: Recipient, lane: Lane, screen: Screen, notice: int | None
    ) -> int | None:
        """Return the DM's id: `NO_DM` if Discord refuses, or None if no DM is wanted."""
        view, channel_id = recipient.view, recipient.dm_channel_id
        asked, lane.asked_by_dm = lane.asked_by_dm, False
        wanted = notice and recipient.preferences.hand_by_dm and view.message_id != NO_DM
        if view.message_id and not asked:
            if await self._wire.edit(lane.message(view.message_id, channel_id), screen):
                return view.message_id
        elif not (asked or wanted):
            return view.message_id
        if channel_id is None and (channel_id := await self._wire.open_dm(recipient.user_id)):
            await persist(
                lambda: self._referee.run(
                    telling.remember_dm_channel, recipient.user_id, channel_id
                )
            )
        nonce = _nonce(view.table.id, notice)
        lane.main = await self._wire.send(channel_id, screen, nonce) if channel_id else None
        return lane.main.id if lane.main else NO_DM

    async def _add_reactions(self, lane: Lane, message: Message) -> None:
        shown = message.shown
        for emoji in REACTIONS:
            moved_on = lane.main is not message or message.shown != shown
            if moved_on or not await self._wire.react_if_quiet(message, emoji):
                return


def _needs_a_message(table: TableView) -> bool:
    """Say whether a table that is gone is worth posting again: play or a result depends on it."""
    return not table.is_over or table.game.seats == 1


def _nonce(match_id: int, notice: int | None) -> str:
    return f"{match_id:x}.{notice:x}" if notice else ""
