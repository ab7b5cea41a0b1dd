"""Duels, series and arenas by buttons, under all of Discord's limits."""

import asyncio
import re
import time
from bisect import bisect_right
from collections import defaultdict
from contextlib import asynccontextmanager

from benchmarks.harness import PATIENCE_SECONDS, best_button, in_parallel, labels, running
from benchmarks.measure import Row, percentile

PAIRS_PER_CHANNEL = 4
THINKING_SECONDS = 0.5
LONGEST_ARENA_SECONDS = 600

_RIVAL = re.compile(r"(?:Your hand against |Beat \*\*)(p\d+)")  # The second is release 2.0's.
_OWN_POINTS = re.compile(r"Place .* (\d+) points?")
_LISTED = re.compile(r"(p\d+) · (\d+) point")


def _play_every_hand(server, thinking_seconds=0):
    """Have everyone answer each decision once: by DM, or in the channel if their DMs are closed."""
    discord, answered = server.discord, set()

    def click(user, message, decision):
        if decision in message.buttons:
            discord.click(user, message, best_button(message))

    def hear(message):
        if (user := _reader(discord, message)) and "Hit" in labels(message):
            decision = message.buttons[0]
            if decision not in answered:
                answered.add(decision)
                asyncio.get_running_loop().call_later(
                    thinking_seconds, click, user, message, decision
                )

    discord.on_message(hear)


def _reader(discord, message):
    """Return the person who plays from this message, if anyone does."""
    if message.only_for:
        return message.only_for if discord.world.dm(message.only_for).closed else None
    return discord.world.channels[message.channel].recipient


async def _hands_a_second(server, work, seconds, target=""):
    """Count the hands that finish from now on, and the requests that they take."""
    limits = server.discord.limits

    def totals():
        # Ready-made reactions are added only while there is room under the cap.
        counted = {route: n for route, n in limits.counted.items() if "reactions" not in route}
        edits = sum(n for route, n in counted.items() if route.startswith("PATCH"))
        hands = server.stored("count(*) FROM seats WHERE net IS NOT NULL")
        return time.monotonic(), hands, sum(counted.values()), edits, server.cpu_seconds

    before = totals()
    await asyncio.sleep(seconds)
    seconds, hands, counted, edits, cpu = (b - a for a, b in zip(before, totals(), strict=True))
    return [
        Row(
            f"Hands a second in {work}",
            f"{hands / seconds:.0f}, on {cpu / seconds:.0%} of a core",
            "",
            target,
        ),
        Row(
            "Counted requests a hand, the edits among them, and global 429s",
            f"{counted / hands:.2f}, {edits / hands:.2f}, {limits.global_429s}",
        ),
    ]


@asynccontextmanager
async def _again_and_again(server, pairs, play, ramp_seconds):
    """Have pairs play without end, four to a channel, starting one after another."""
    channels = [server.discord.add_channel() for _ in range(0, len(pairs), PAIRS_PER_CHANNEL)]

    async def keep_playing(number):
        await asyncio.sleep(ramp_seconds * number / len(pairs))
        while True:
            await play(pairs[number], channels[number // PAIRS_PER_CHANNEL])

    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(keep_playing(number)) for number in range(len(pairs))]
        await asyncio.sleep(ramp_seconds)
        yield
        for task in playing:
            task.cancel()


async def duels(folder, options):
    """Single duels, each of which takes a new DM for each hand."""
    async with running(folder, options, "bot.py") as server:
        pairs = server.pairs(100, reactions=True)
        async with _again_and_again(server, pairs, server.duel, ramp_seconds=3):
            rows = await _hands_a_second(server, "single duels", 8)
    for row in rows:
        yield row


async def series(folder, options):
    """Best-of-seven series, with the usual three seconds between matches."""
    async with running(folder, options, "bot.py") as server:

        async def play(pair, channel):
            await server.results(await server.deal(pair, channel, best_of=7))

        _play_every_hand(server)
        async with _again_and_again(server, server.pairs(400, reactions=True), play, 20):
            rows = await _hands_a_second(server, "400 series at once", 12, target=200)
    for row in rows:
        yield row


async def _fill_lobby(server, entrants, minutes, closed_dms=0):
    """Open an arena in a channel of its own, and fill it. Return its organiser and message."""
    discord, users = server.discord, server.people(entrants, reactions=True)
    for user in users[:closed_dms]:
        discord.close_dms(user)
    asked = {"minutes": minutes, "starts_in": 60, "buy_in": "10"}
    lobby = (await server.slash(users[0], "tournament", discord.add_channel(), **asked)).message
    await server.until(lobby, labels)
    await in_parallel(lambda user: discord.shown(server.click(user, lobby, "Join")), users, 8)
    return users[0], lobby


async def _start(server, organiser, lobby):
    """Call the check-in, have everyone who is pinged press Ready, and return when play began."""
    discord, presses = server.discord, []

    def hear(message):
        if "Ready" in labels(message):
            presses.extend((user, message) for user in message.pings)

    stop_hearing = discord.on_message(hear, lobby.channel)
    await server.until(lobby, lambda message: "Start now" in labels(message))
    await server.click(organiser, lobby, "Start now")
    started = time.monotonic()
    async with asyncio.timeout(PATIENCE_SECONDS):
        while "Cancel" in labels(lobby):
            if presses:
                pressing, presses[:] = presses[:], []
                await in_parallel(lambda press: server.click(*press, "Ready"), pressing, 8)
                started = time.monotonic()
            await asyncio.sleep(0.05)
    stop_hearing()
    return started


async def arenas(folder, options):
    """Twelve arenas of 64 at once, from the time when everyone has had a first hand."""
    async with running(folder, options, "bot.py") as server:
        lobbies = [await _fill_lobby(server, 64, minutes=60) for _ in range(12)]
        _play_every_hand(server)
        for organiser, lobby in lobbies:
            await _start(server, organiser, lobby)
        await asyncio.sleep(4)
        rows = await _hands_a_second(server, "12 arenas of 64", 12, target=200)
    for row in rows:
        yield row


class _Observer:
    """Notes when each entrant of an arena sees a hand, a result and their points."""

    def __init__(self, discord):
        self.deals, self.scores, self.results = [], {}, defaultdict(list)
        self._discord, self._playing = discord, set()
        discord.on_message(self._hear)

    def _hear(self, message):
        if not (user := _reader(self._discord, message)):
            return
        name, text, now = self._discord.world.users[user].name, message.text, message.touched
        if (
            (rival := _RIVAL.search(text))
            and "Hit" in labels(message)
            and name not in self._playing
        ):
            self._playing.add(name)
            self.deals.append((now, name, rival[1]))
        elif points := _OWN_POINTS.search(text):
            self._playing.discard(name)
            self.results[name].append(now)
            self.scores.setdefault((name, int(points[1])), now)

    def waits(self):
        """Return the time to each hand, from the later of its two players' last results."""
        waits = []
        for dealt_at, *names in self.deals:
            earlier = [
                self.results[name][: bisect_right(self.results[name], dealt_at)] for name in names
            ]
            if all(earlier):
                waits.append(dealt_at - max(results[-1] for results in earlier))
        return waits

    def lags(self, standings):
        """Return the time from each score until the standings list it, or ten as good."""
        pages = [
            (state.at, {name: int(points) for name, points in listed})
            for state in standings.history
            if (listed := _LISTED.findall(state.text))
        ]
        return [
            next(at for at, page in pages if page.get(name, min(page.values())) >= points)
            - scored_at
            for (name, points), scored_at in self.scores.items()
            if points
        ]


async def one_arena(folder, options):
    """A whole arena of 12 rounds in one channel, with its real clocks."""
    for entrants, closed_dms in ((64, 0), (64, 16), (256, 64)):
        async with running(folder, options, "bot.py") as server:
            discord = server.discord
            organiser, lobby = await _fill_lobby(server, entrants, minutes=3, closed_dms=closed_dms)
            seen = _Observer(discord)
            _play_every_hand(server, THINKING_SECONDS)
            started = await _start(server, organiser, lobby)
            await discord.wait_for(lobby.channel, "is over", seconds=LONGEST_ARENA_SECONDS)
            await asyncio.sleep(1)
            timeouts = server.stored("count(*) FROM seats WHERE finished_by = 'timeout'")
            hands = server.stored("count(*) FROM seats")
        public = sum(not message.ephemeral for message in discord.messages(lobby.channel))
        first = max({name: at for at, name, _ in reversed(seen.deals)}.values()) - started
        for work, figure, target in (
            ("hands, and clocks that ran out", f"{hands:,}, {timeouts}", "none run out"),
            ("until the last has a hand to play", f"{first:.1f} s", ""),
            ("both free to the next hand, p99", f"{percentile(seen.waits(), 0.99):.1f} s", ""),
            ("oldest standings", f"{max(seen.lags(lobby)):.1f} s", "5 s"),
            ("public messages", public, 5),
            ("global 429s", discord.limits.global_429s, 0),
        ):
            yield Row(
                f"{entrants} entrants, {closed_dms} without DMs: {work}",
                figure,
                target=target if entrants == 64 else "",
            )
