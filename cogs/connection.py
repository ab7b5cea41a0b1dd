"""Finding out whether players can reach the bot just now."""

import asyncio
from contextlib import suppress
from typing import Any

import discord

from cogs.delivery.failures import UNDELIVERED
from cogs.delivery.pacer import Priority
from cogs.delivery.sender import Sender
from referee.runtime.outages import Reach

POLL_SECONDS = 0.02


class Connection:
    """Asks the gateway and the API for an answer, since a connection can die with no sign."""

    def __init__(self, client: discord.AutoShardedClient, sender: Sender, patience: float) -> None:
        """`patience` is how many seconds an answer may take, and how long the API's counts for."""
        self.connected: set[int] = set()
        """The shards that discord.py believes in, and that have had their missed events."""
        self._client = client
        self._sender = sender
        self._patience = patience
        self._asking_api: asyncio.Task[None] | None = None

    async def probe(self) -> Reach:
        shards = sorted(self.connected)
        api, *answers = await asyncio.gather(self._api_answers(), *map(self._answers, shards))
        up = frozenset(shard for shard, answered in zip(shards, answers, strict=True) if answered)
        # DMs arrive on the first shard, so every server depends on that one too.
        return Reach(up if api and 0 in up else frozenset(), self._client.shard_count or 1)

    async def _answers(self, shard_id: int) -> bool:
        # discord.py sends a heartbeat every 41 seconds, and has no public way to send one sooner.
        socket: Any = self._client._get_websocket(shard_id=shard_id)
        before = socket.latency
        with suppress(*UNDELIVERED, discord.ConnectionClosed):
            async with asyncio.timeout(self._patience):
                if socket._keep_alive:
                    await socket.send_heartbeat(socket._keep_alive.beat())
                while socket.latency == before:  # noqa: ASYNC110 - its answer sets no event.
                    await asyncio.sleep(POLL_SECONDS)
        return bool(socket.latency != before and shard_id in self.connected)

    async def _api_answers(self) -> bool:
        if not self._sender.health.worked_within(self._patience):
            if self._asking_api is None or self._asking_api.done():
                self._asking_api = asyncio.create_task(self._ask_api())
            # It is left running: cancelled while waiting out a limit, it would block all requests.
            await asyncio.wait([self._asking_api], timeout=self._patience)
        return self._sender.health.worked_within(self._patience)

    async def _ask_api(self) -> None:
        own_id = self._client.user.id if self._client.user else 0
        with suppress(*UNDELIVERED, RuntimeError):  # The session may have closed meanwhile.
            await self._sender.counted(Priority.HAND, lambda: self._client.fetch_user(own_id))
