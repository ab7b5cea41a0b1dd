"""How fast the real process answers, beside a discord.py bot that does nothing."""

import asyncio
import time
from collections import deque
from statistics import median
from typing import NamedTuple

from benchmarks.harness import best_button, ceiling, in_parallel, labels, running
from benchmarks.measure import Row, ms, percentile
from tests.loopback.model import File

ROUNDS = 3
CLICKS_PER_SECOND = 300
STEADY_SECONDS = 10


class Burst(NamedTuple):
    clicks: int
    seconds: float
    cpu_seconds: float


async def _burst(server, work, items):
    """Time `work`, which returns a latency for each click, on 150 items at a time."""
    started, cpu_seconds = time.perf_counter(), server.cpu_seconds
    clicks = sum(map(len, await in_parallel(work, items)))
    return Burst(clicks, time.perf_counter() - started, server.cpu_seconds - cpu_seconds)


def _rate(bursts):
    return median(burst.clicks / burst.seconds for burst in bursts)


def _cpu(bursts):
    return f"{median(burst.cpu_seconds / burst.clicks for burst in bursts) * 1000:.2f} ms"


async def moves(folder, options):
    """Clicks answered a second, with 1,000 other matches live."""
    empty, mid_hand, whole = [], [], []
    async with ceiling(folder) as (idle, click), running(folder, options) as server:
        await in_parallel(server.deal, server.pairs(1100), width=20)
        pairs = server.pairs(600)

        async def click_once(_):
            return [(await click()).latency]

        async def finish(seats):
            latencies = await server.play_out(seats[1])
            await server.results(seats)
            return latencies

        for _ in range(ROUNDS):
            empty.append(await _burst(idle, click_once, range(4000)))
            tables = await in_parallel(server.deal, pairs, width=20)
            await asyncio.sleep(0.3)
            mid_hand.append(await _burst(server, server.play_out, [seats[0] for seats in tables]))
            ending = await _burst(server, finish, tables)
            whole.append(Burst(*map(sum, zip(mid_hand[-1], ending, strict=True))))
    for work, bursts, target in (
        ("Moves a second that leave the match open", mid_hand, ""),
        ("All moves a second, the ending ones too", whole, "0.35"),
    ):
        share = _rate(bursts) / _rate(empty)
        yield Row(
            work, f"{_rate(bursts):,.0f} ({share:.2f})", f"ceiling {_rate(empty):,.0f}", target
        )
    yield Row("The bot's CPU time for a move", _cpu(whole), f"ceiling {_cpu(empty)}")


async def _steadily(click):
    """Click at a fixed rate, whether or not the answers keep up. Return their latencies."""
    started, pending = time.monotonic(), []
    for number in range(STEADY_SECONDS * CLICKS_PER_SECOND):
        await asyncio.sleep(started + number / CLICKS_PER_SECOND - time.monotonic())
        pending.append(asyncio.ensure_future(click()))
    return [answer.latency for answer in await asyncio.gather(*pending)]


def _next_mover(server, tables):
    """Return a function that makes the next move, so that matches end at their natural rate."""
    seats = deque(seat for seats in tables for seat in seats if "Hit" in labels(seat[1]))

    async def click():
        user, hand = seat = seats.popleft()
        answer = await server.click(user, hand, best_button(hand))
        if "Hit" in labels(hand):
            seats.insert(20, seat)
        return answer

    return click


async def latency(folder, options):
    """Time to answer a click at 300 a second, while at least 5,000 matches stay live."""
    async with ceiling(folder) as (_, click):
        empty = await _steadily(click)
    async with running(folder, options) as server:
        tables = await in_parallel(server.deal, server.pairs(6700), width=20)
        await asyncio.sleep(1)
        ours = await _steadily(_next_mover(server, tables))
        live = sum(any("Hit" in labels(hand) for _, hand in seats) for seats in tables)
    for name, share, target in (("median", 0.5, ""), ("p99", 0.99, "20 ms, or twice the ceiling")):
        work = f"A click at 300 a second, {live:,} matches live: {name}"
        yield Row(
            work, ms(percentile(ours, share)), f"ceiling {ms(percentile(empty, share))}", target
        )


async def during_an_import(folder, options):
    """A 100,000-row import through `/admin import`, while another server plays."""
    rows = "".join(f"{10**17 + 7919 * n + 1},{n * 37 % 50_000}\n" for n in range(100_000))
    file = File("balances.csv", f"user_id,chips\n{rows}".encode())
    async with running(folder, options) as server:
        discord, latencies = server.discord, []
        elsewhere = discord.add_channel(discord.add_guild())
        move = _next_mover(server, await in_parallel(server.deal, server.pairs(500), width=20))

        async def keep_moving():
            while True:
                latencies.append((await move()).latency)
                await asyncio.sleep(0.02)

        moving, started = asyncio.create_task(keep_moving()), time.perf_counter()
        preview = (await server.slash(server.admin, "admin import", elsewhere, file=file)).message
        await server.until(preview, labels)
        previewed = time.perf_counter()
        await server.click(server.admin, preview, "Import")
        await server.until(preview, lambda message: "imported" in message.text)
        finished = time.perf_counter()
        moving.cancel()
    took = f"{previewed - started:.1f} s, {finished - previewed:.1f} s"
    yield Row("100,000 rows: the preview, then setting them", took, target="10 s")
    yield Row("The slowest move in another server meanwhile", ms(max(latencies)), target="100 ms")
