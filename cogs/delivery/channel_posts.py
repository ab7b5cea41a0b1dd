"""The bot's own posts in a channel. Discord takes about one a second, so a backlog is merged."""

import asyncio
from bisect import insort
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cogs.render.screen import LONGEST_MESSAGE, Screen
from cogs.transport.attempts import Attempt
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Message, Sender
from referee.runtime.tasks import Tasks


class _Post(NamedTuple):
    draw: Callable[[], Screen]
    brief: Screen | None
    purpose: object
    priority: Priority
    done: asyncio.Future[Attempt[Message]]


class ChannelPosts:
    """One queue for each channel that has something to post, with the most urgent first."""

    def __init__(self, sender: Sender, tasks: Tasks) -> None:
        self._sender = sender
        self._tasks = tasks
        self._queues: dict[int, list[_Post]] = {}
        self._turns: dict[int, asyncio.Future[None]] = {}

    def post(
        self,
        channel_id: int,
        draw: Callable[[], Screen],
        purpose: object,
        brief: Screen | None,
        priority: Priority,
    ) -> asyncio.Future[Attempt[Message]]:
        """Queue a post. With a `brief` it may be merged, and its result then has no message."""
        if channel_id not in self._queues:
            self._queues[channel_id] = []
            self._tasks.spawn(self._drain(channel_id), f"channel {channel_id}: a post")
        post = _Post(draw, brief, purpose, priority, asyncio.get_running_loop().create_future())
        queue = self._queues[channel_id]
        insort(queue, post, key=lambda one: one.priority)
        if queue[0] is post and channel_id in self._turns:
            self._turns[channel_id].cancel()  # Ask for the turn again, at the higher priority.
        return post.done

    async def _drain(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        while queue:
            turn = self._turns[channel_id] = self._sender.pacer.turn(queue[0].priority)
            await asyncio.wait([turn])
            if self._turns.pop(channel_id).cancelled():
                continue
            batch = _take_batch(queue)
            try:
                attempt = await self._send(channel_id, batch)
            except Exception as error:  # noqa: BLE001 - whoever queued the post reports it.
                batch[0].done.set_exception(error)
                queue[:] = sorted(batch[1:] + queue, key=lambda one: one.priority)
            else:
                for post in batch:
                    if not post.done.done():
                        post.done.set_result(attempt)
        del self._queues[channel_id]

    async def _send(self, channel_id: int, batch: list[_Post]) -> Attempt[Message]:
        purposes = [post.purpose for post in batch]
        if len(batch) == 1:
            return await self._sender.post(channel_id, batch[0].draw(), purposes)
        briefs = [post.brief for post in batch if post.brief]
        merged = Screen(
            "\n".join(brief.text for brief in briefs),
            tuple(dict.fromkeys(button for brief in briefs for button in brief.buttons))[:1],
            tuple(dict.fromkeys(user_id for brief in briefs for user_id in brief.pings)),
        )
        return replace(await self._sender.post(channel_id, merged, purposes), value=None)


def _take_batch(queue: list[_Post]) -> list[_Post]:
    """Take the first post and, if it has a brief form, the other briefs that fit with it."""
    batch = [queue.pop(0)]
    if batch[0].brief:
        room = LONGEST_MESSAGE - len(batch[0].brief.text)
        for post in list(queue):
            if post.brief and len(post.brief.text) < room:
                room -= len(post.brief.text) + 1
                queue.remove(post)
                batch.append(post)
    return batch
