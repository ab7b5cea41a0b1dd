"""The bot's own posts in a channel. Discord takes about one a second, so a backlog is merged."""

import asyncio
from typing import NamedTuple

from cogs.delivery.pacer import Priority
from cogs.delivery.sender import Draw, Message, Sender
from cogs.render.screen import LONGEST_MESSAGE, Screen
from referee.runtime.tasks import Tasks


class Posted(NamedTuple):
    """What became of a post."""

    delivered: bool
    message: Message | None = None
    """None if it shares a message with others."""


class _Post(NamedTuple):
    draw: Draw
    brief: Screen | None
    purpose: object
    done: asyncio.Future[Posted]


class ChannelPosts:
    """One queue for each channel that has something to post."""

    def __init__(self, sender: Sender, tasks: Tasks) -> None:
        self._sender = sender
        self._tasks = tasks
        self._queues: dict[int, list[_Post]] = {}

    def is_idle(self, channel_id: int) -> bool:
        return channel_id not in self._queues

    def post(
        self, channel_id: int, draw: Draw, purpose: object, brief: Screen | None = None
    ) -> asyncio.Future[Posted]:
        """Post a screen. One that has a `brief` form may share a message."""
        if channel_id not in self._queues:
            self._queues[channel_id] = []
            self._tasks.spawn(self._drain(channel_id), f"channel {channel_id}: a post")
        post = _Post(draw, brief, purpose, asyncio.get_running_loop().create_future())
        self._queues[channel_id].append(post)
        return post.done

    async def _drain(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue:
                batch = _take_batch(queue)
                try:
                    posted = await self._send(channel_id, batch)
                except Exception as error:  # noqa: BLE001 - each poster decides what to do about it.
                    for post in batch:
                        if not post.done.done():
                            post.done.set_exception(error)
                else:
                    for post in batch:
                        if not post.done.done():
                            post.done.set_result(posted)
        finally:
            del self._queues[channel_id]

    async def _send(self, channel_id: int, batch: list[_Post]) -> Posted:
        purposes = [post.purpose for post in batch]
        if len(batch) == 1:
            message = await self._sender.send(channel_id, batch[0].draw, purposes, Priority.RESULT)
            return Posted(message is not None, message)
        briefs = [post.brief for post in batch if post.brief]
        merged = Screen(
            "\n".join(brief.text for brief in briefs),
            tuple(dict.fromkeys(button for brief in briefs for button in brief.buttons))[:1],
            tuple(dict.fromkeys(user_id for brief in briefs for user_id in brief.pings)),
        )
        sent = await self._sender.send(channel_id, lambda: merged, purposes, Priority.RESULT)
        return Posted(sent is not None)


def _take_batch(queue: list[_Post]) -> list[_Post]:
    """Take the oldest post and, if it can share, every other that fits with it."""
    batch = [queue.pop(0)]
    if batch[0].brief:
        room = LONGEST_MESSAGE - len(batch[0].brief.text)
        for post in list(queue):
            if post.brief and len(post.brief.text) < room:
                room -= len(post.brief.text) + 1
                queue.remove(post)
                batch.append(post)
    return batch
