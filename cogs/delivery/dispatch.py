"""Deciding when each lane of a match speaks: one task at a time, while it has notices."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

from cogs.delivery.lanes import Lane, Teller, topics
from cogs.delivery.wire import Token
from referee import telling
from referee.context import Progress
from referee.runtime.tasks import Tasks
from referee.service import Referee
from referee.terms import Topic

CHANNEL = None
"""The key of the channel's lane. A seat's is its number."""


@dataclass(slots=True)
class Desk:
    """One match's lanes."""

    lanes: defaultdict[int | None, Lane] = field(default_factory=lambda: defaultdict(Lane))
    owed: dict[str, int] = field(default_factory=dict)
    """The ids of its untold notices, by topic."""
    answering: int = 0
    over: bool = False

    def owed_on(self, *topics: str) -> dict[str, int]:
        return {topic: self.owed[topic] for topic in topics if topic in self.owed}

    def strike(self, told: dict[str, int]) -> None:
        """Strike off notices, unless the match has changed again since."""
        self.owed = {topic: id_ for topic, id_ in self.owed.items() if told.get(topic) != id_}


class Dispatch:
    """Follows the referee's commits, and keeps every message of every match in step with them."""

    def __init__(self, referee: Referee, teller: Teller, tasks: Tasks) -> None:
        self.teller = teller
        self._referee = referee
        self._tasks = tasks
        self._desks: defaultdict[int, Desk] = defaultdict(Desk)
        self._last_tokens: LRUCache[int, Token] = LRUCache(1000)
        referee.listeners.append(self._follow)

    def start(self) -> None:
        """Finish telling what the last run left untold."""
        for match_id, topic, notice in self._referee.read(telling.all_owed):
            self._desks[match_id].owed[topic] = notice
        for match_id in self._desks:
            self._deliver_soon(match_id)

    def hand_down_token(self, previous_id: int, match_id: int) -> None:
        """Let a round that was agreed in DMs be posted for free, as the one before it was."""
        earlier, lane = self._desks.get(previous_id), self._desks[match_id].lanes[CHANNEL]
        token = earlier.lanes[CHANNEL].token if earlier else None
        lane.token = lane.token or token or self._last_tokens.get(previous_id)

    def send_by_dm(self, match_id: int, seat: int) -> None:
        self._desks[match_id].lanes[seat].asked_by_dm = True
        self._deliver_soon(match_id)

    @contextmanager
    def answering(self, match_id: int, over: bool) -> Iterator[Desk]:
        """Hold back the match's lanes, since the answer may tell what they would."""
        desk = self._desks[match_id]
        desk.answering += 1
        desk.over |= over
        try:
            yield desk
        finally:
            desk.answering -= 1
            self._deliver_soon(match_id)

    def _follow(self, match_id: int, progress: Progress) -> None:
        desk = self._desks[match_id]
        desk.owed |= progress.notices
        desk.over = progress.deadline is None
        if Topic.TABLE in progress.notices:
            for key, lane in desk.lanes.items():
                lane.behind |= key is not CHANNEL and bool(lane.main or lane.mirror)
        self._deliver_soon(match_id)

    def _deliver_soon(self, match_id: int) -> None:
        # Waiting a turn lets every handler whose action was just committed start its answer first.
        asyncio.get_running_loop().call_soon(self._deliver, match_id)

    def _deliver(self, match_id: int) -> None:
        desk = self._desks.get(match_id)
        if desk is None or desk.answering:
            return
        for key in (CHANNEL, 0, 1):
            its_own = desk.owed_on(*topics(key))
            lane = desk.lanes[key] if its_own else desk.lanes.get(key)
            if lane and not lane.busy and (its_own or lane.is_due):
                lane.busy += 1
                self._tasks.spawn(
                    self._tell(match_id, desk, key, its_own), f"match {match_id}: a message"
                )
        if desk.over and not any(lane.busy for lane in desk.lanes.values()):
            if token := desk.lanes[CHANNEL].token:
                self._last_tokens[match_id] = token
            del self._desks[match_id]

    async def _tell(self, match_id: int, desk: Desk, key: int | None, owed: dict[str, int]) -> None:
        lane = desk.lanes[key]
        try:
            lane.behind = False
            if lane.answered_over:
                lane.answered_over = False
                for message in filter(None, (lane.main, lane.mirror)):
                    message.shown = None
            if key is CHANNEL:
                desk.over |= await self.teller.tell_channel(match_id, lane, owed)
            else:
                desk.over |= await self.teller.tell_seat(match_id, key, lane, owed)
            desk.strike(owed)
        finally:
            lane.busy -= 1
        self._deliver_soon(match_id)
