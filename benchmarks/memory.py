"""Resident memory, and restarting with many matches live."""

import asyncio
import time

from benchmarks.harness import ceiling, in_parallel, labels, running
from benchmarks.measure import MIB, Row

SETTLE_SECONDS = 1.5
LIVE_MATCHES = 10_000


async def _mib(server):
    await asyncio.sleep(SETTLE_SECONDS)
    return server.bot.rss / MIB


async def live_matches(folder, options):
    """Memory when idle and with 10,000 duels live, and a restart after `kill -9`."""
    async with ceiling(folder) as (server, _):
        bare = await _mib(server)
    async with running(folder, options) as server:
        idle, live = await _mib(server), []
        yield Row(
            "Idle memory", f"{idle:.1f} MiB ({idle - bare:+.1f})", f"ceiling {bare:.1f} MiB", "+12"
        )
        while len(live) < LIVE_MATCHES:  # A natural ends a duel at once.
            tables = await in_parallel(server.deal, server.pairs(LIVE_MATCHES - len(live)), 20)
            live += [seats for seats in tables if "Hit" in labels(seats[0][1])]
        more = await _mib(server) - idle
        yield Row("More memory with 10,000 duels live", f"{more:.1f} MiB", target="40 MiB")

        await server.bot.kill()
        started = time.perf_counter()
        await server.bot.start()
        await server.click(*live[-1][0], "Stand")
        took = time.perf_counter() - started
        yield Row("From a restart with those to the first answer", f"{took:.2f} s", target="3 s")


async def finished_matches(folder, options):
    """Memory as matches finish: of each five, one duel and four against the house."""
    marks, sizes = (2000, 4000, 6000), []
    async with running(folder, options) as server:
        pairs = server.pairs(50)

        async def five_matches(pair):
            await server.duel(pair)
            for user in pair * 2:
                await server.house_round(user, stake="10")

        for finished in range(250, marks[-1] + 1, 250):
            await asyncio.gather(*map(five_matches, pairs))
            if finished in marks:
                server.discord.forget(older_than=5)
                sizes.append(f"{server.bot.rss / MIB:.1f}")
    yield Row("Memory after 2,000, 4,000 and 6,000 matches", f"{', '.join(sizes)} MiB", "", "flat")
