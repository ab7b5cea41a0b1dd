"""Learning who is still in a server, and by what name.

Discord reports neither without a privileged intent. But the gateway answers for up to 100 named
people at once, with no intent and outside the cap on requests.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic

import discord
from cachetools import TTLCache

from cogs.transport.failures import UNDELIVERED
from referee.admin import presence
from referee.runtime.service import Referee

MOST_AT_ONCE = 100
FRESH_SECONDS = 60
LONGEST_QUEUE = 10


class Membership:
    """Keeps the boards' names and departures up to date, as they are looked at."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._fresh: TTLCache[tuple[int, int], None] = TTLCache(5_000, FRESH_SECONDS, referee.clock)
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._asked_at: dict[int, float] = {}
        self._queued: Counter[int] = Counter()

    def note_member(self, server_id: int, user_id: int, name: str) -> None:
        """Note that someone is in a server, since they have just used the bot there."""
        if news := self._referee.read(presence.outdated, server_id, {user_id: name}):
            self._referee.run_soon(presence.update, server_id, news)

    def is_busy(self, guild: discord.Guild) -> bool:
        return self._queued[guild.shard_id] >= LONGEST_QUEUE

    def unchecked(self, guild: discord.Guild, user_ids: Iterable[int | None]) -> list[int]:
        return [one for one in user_ids if one and (guild.id, one) not in self._fresh]

    async def check(self, guild: discord.Guild, user_ids: Iterable[int | None]) -> bool:
        """Store what has changed for these people. Say whether Discord answered."""
        return await self._look_up(guild, self.unchecked(guild, user_ids))

    async def _look_up(self, guild: discord.Guild, wanted: list[int]) -> bool:
        for start in range(0, len(wanted), MOST_AT_ONCE):
            asked = wanted[start : start + MOST_AT_ONCE]
            members = await self._ask(guild, asked)
            if members is None:
                return False
            people = {member.id: member.display_name for member in members if not member.bot}
            names = {user_id: people.get(user_id) for user_id in asked}
            if news := self._referee.read(presence.outdated, guild.id, names):
                await self._referee.run(presence.update, guild.id, news)
            self._fresh.update(((guild.id, user_id), None) for user_id in asked)
        return True

    async def check_entrants(self, client: discord.Client) -> float:
        """Look for tournaments' entrants, so that one who is banned or has left wins no prize."""
        playing = self._referee.read(presence.in_tournaments)
        by_shard = defaultdict[int, list[discord.Guild]](list)
        for guild in filter(None, map(client.get_guild, playing)):
            by_shard[guild.shard_id].append(guild)

        async def check_shard(guilds: list[discord.Guild]) -> None:
            for guild in guilds:
                if not guild.unavailable:
                    await self._look_up(guild, playing[guild.id])

        await asyncio.gather(*map(check_shard, by_shard.values()))
        return self._referee.timings.presence_check

    async def _ask(self, guild: discord.Guild, user_ids: list[int]) -> list[discord.Member] | None:
        shard, gap = guild.shard_id, self._referee.timings.member_query_gap
        self._queued[shard] += 1
        try:
            async with self._turns[shard]:  # A shard may send only two messages a second in all.
                await asyncio.sleep(self._asked_at.get(shard, -gap) + gap - monotonic())
                self._asked_at[shard] = monotonic()
        finally:
            self._queued[shard] -= 1
        with suppress(*UNDELIVERED, discord.ConnectionClosed):
            return await guild.query_members(user_ids=user_ids, limit=MOST_AT_ONCE, cache=False)
        return None
