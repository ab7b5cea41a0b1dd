"""Finding out whether players can reach the bot just now."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from cogs.transport.failures import UNDELIVERED
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Sender
from referee.runtime.outages import ProbeResult
from referee.runtime.service import Referee

POLL_SECONDS = 0.02


class ConnectionProbe:
    """Asks the gateway and the API for an answer, since a connection can die with no sign."""

    def __init__(self, client: discord.AutoShardedClient, sender: Sender, referee: Referee) -> None:
        self.connected: set[int] = set()
        """The shards that discord.py reports as connected or resumed."""
        self.interrupted: set[int] = set()
        """The servers that lost events since the last probe, even if they are back."""
        self.dms_held_since: float | None = None
        """While DM events are not arriving, the last time at which they were. Otherwise None."""
        self._dms_heard_at = 0.0
        self._client = client
        self._sender = sender
        self._now = referee.clock
        self._timeout_seconds = referee.timings.pulse
        self._asking_api: asyncio.Task[None] | None = None

    async def probe(self, server_ids: Collection[int], anything_due: bool) -> ProbeResult:
        shards, began = sorted(self.connected), self._now()
        api, *answers = await asyncio.gather(
            self._api_answers(anything_due), *map(self._shard_answers, shards)
        )
        up = {shard for shard, answered in zip(shards, answers, strict=True) if answered}
        self.dms_held_since = None if 0 in up else self._dms_heard_at
        self._dms_heard_at = began if 0 in up else self._dms_heard_at
        interrupted, self.interrupted = self.interrupted, set()

        def is_heard(server_id: int) -> bool:
            guild, shard = self._client.get_guild(server_id), (server_id >> 22) % shard_count
            # DMs arrive on the first shard, so every server depends on that one too.
            is_down = server_id in interrupted or (guild and guild.unavailable)
            return up >= {0, shard} and not is_down

        shard_count = self._client.shard_count or 1
        return ProbeResult([id_ for id_ in server_ids if not is_heard(id_)], bool(api and up))

    async def _shard_answers(self, shard_id: int) -> bool:
        # discord.py sends a heartbeat every 41 seconds, and has no public way to send one sooner.
        socket: Any = self._client._get_websocket(shard_id=shard_id)
        before = socket.latency
        with suppress(*UNDELIVERED, discord.ConnectionClosed):
            async with asyncio.timeout(self._timeout_seconds):
                if socket._keep_alive:
                    await socket.send_heartbeat(socket._keep_alive.beat())
                while socket.latency == before:  # noqa: ASYNC110 - its answer sets no event.
                    await asyncio.sleep(POLL_SECONDS)
        return bool(socket.latency != before and shard_id in self.connected)

    async def _api_answers(self, anything_due: bool) -> bool:
        """Say whether the HTTP API works. Probe it only if a deadline is due or it just failed."""
        sender, since = self._sender, self._now() - self._timeout_seconds
        if sender.worked_at > since or not (anything_due or sender.failed_at > sender.worked_at):
            return True
        if self._asking_api is None or self._asking_api.done():
            self._asking_api = asyncio.create_task(self._ask_api())
        # Never cancel the probe: cancelled during a global rate limit, it would block all requests.
        await asyncio.wait([self._asking_api], timeout=self._timeout_seconds)
        return sender.worked_at > since

    async def _ask_api(self) -> None:
        client = self._client
        own_user = partial(client.fetch_user, client.user.id if client.user else 0)
        for ask in (own_user, client.application_info):  # One route may fail on its own.
            with suppress(*UNDELIVERED, RuntimeError):  # The session may have closed meanwhile.
                await self._sender.counted(Priority.PROBE, ask)
                return
