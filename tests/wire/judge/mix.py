"""A seeded mix of faults, each on a random part of Discord."""

import asyncio
import random
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager

from tests.loopback.faults import PLAY_ROUTES, RESET
from tests.wire.reading import decision_of

ROUTES = (
    "POST /channels",
    "PATCH /channels",
    "/callback",
    "POST /webhooks",
    "PATCH /webhooks",
    "PATCH",
    PLAY_ROUTES,
)
# discord.py waits for seconds before it repeats a request that met one of the others.
BRIEF_ERRORS, ERRORS = (503,), (500, 502, 503, 503, RESET)
STORM = {"repeat": 0.1, "delay": 0.05, "reorder": 0.1, "fail_before": 0.04, "fail_after": 0.04}


class Mix:
    """Faults come in lanes. Each lane goes through its own in a shuffled order, again and again."""

    def __init__(self, stage, crowd, seed, *, brief):
        self.log = []  # Of (from, until, what).
        self._stage, self._discord, self._players = stage, stage.discord, crowd.players
        self._seed, self._brief = seed, brief
        self._errors = BRIEF_ERRORS if brief else ERRORS

    async def run(self, seconds, clock):
        """Break things for this long. Most faults last about as long as a `clock`."""
        whole = [self.ban, self.server_errors, self.frozen_process, self.failing_writes]
        hearing = [self.unavailable_server, self.silent_shard, self.flapping_shard]
        requests = [self.failing_route, self.failing_route, self.failing_answers, self.slow_answers]
        messages = [self.changed_text, self.deleted_messages, self.expired_tokens, self.storm]
        usual, outlasting = (0.4 * clock, 1.3 * clock), clock + self._stage.timings["backstop"] + 7
        lanes = [
            (whole + hearing * 2, usual, 2 * clock),
            (requests, usual, 1.8 * clock),
            ([self.failing_channel, self.failing_dm, self.lost_answers], usual, 0.2 * clock),
            ([self.failing_delivery], usual, 0.1 * clock),
            (messages, usual, 0.2 * clock),
        ]
        if not self._brief:
            lanes.append(([self.failing_channel], (outlasting, outlasting), seconds / 2))
        ends_at = time.monotonic() + seconds
        await asyncio.gather(*(self._lane(n, *lane, ends_at) for n, lane in enumerate(lanes)))

    async def _lane(self, number, faults, lengths, longest_rest, ends_at):
        luck = random.Random(f"{self._seed} lane {number}")
        while True:
            for fault in luck.sample(faults, len(faults)):
                rest, length = luck.uniform(0.3, 1) * longest_rest, luck.uniform(*lengths)
                if time.monotonic() + rest + lengths[0] > ends_at:
                    return
                await asyncio.sleep(rest)
                since = time.monotonic()
                with fault(luck) as where:
                    await asyncio.sleep(min(length, ends_at - since))
                self.log.append((since, time.monotonic(), f"{fault.__name__} {where}"))

    # All of Discord, or the host

    @contextmanager
    def ban(self, _):
        with self._stage.blackout(), self._switched("banned", True):
            yield

    @contextmanager
    def server_errors(self, luck):
        status = luck.choice([error for error in self._errors if error != RESET])
        with self._stage.blackout(), self._switched("server_error", status):
            yield status

    @contextmanager
    def frozen_process(self, _):
        with self._stage.halt(), self._stage.bot.frozen():
            yield
        # On waking, it can't know whether the answers that it was sending arrived.
        self._discord.interactions.excuse_all()

    @contextmanager
    def failing_writes(self, _):
        with closing(sqlite3.connect(self._stage.bot.database, timeout=30)) as db:
            db.execute("BEGIN IMMEDIATE")
            with self._stage.halt():
                yield

    # What the bot hears

    @contextmanager
    def unavailable_server(self, luck):
        self._discord.set_unavailable(server := luck.choice([*self._discord.world.guilds]))
        yield server
        self._discord.set_unavailable(server, False)

    @contextmanager
    def silent_shard(self, luck):
        gateway = self._discord.gateway
        gateway.silence(shard := luck.randrange(len(gateway.shards)))
        yield shard
        gateway.restore(shard, by_resume=luck.random() < 0.5 and not self._brief)

    @contextmanager
    def flapping_shard(self, luck):
        gateway = self._discord.gateway
        shard, seconds = luck.randrange(len(gateway.shards)), self._stage.timings["short_outage"]

        async def flap():
            while True:
                gateway.silence(shard)
                await asyncio.sleep(seconds)
                gateway.restore(shard)
                await asyncio.sleep(seconds / 2)

        flapping = asyncio.create_task(flap())
        yield shard
        flapping.cancel()
        gateway.restore(shard)

    # What the bot sends

    def failing_route(self, luck):
        return self._afflicted(luck.choice(self._errors), luck.choice(ROUTES))

    def failing_answers(self, luck):
        return self._afflicted(luck.choice(self._errors), "/callback")

    def failing_channel(self, luck):
        return self._afflicted(
            luck.choice(self._errors), channel=luck.choice(self._players).channel
        )

    def failing_dm(self, luck):
        return self._afflicted(luck.choice(self._errors), channel=luck.choice(self._players).dm)

    @contextmanager
    def failing_delivery(self, luck):
        """Fail all but the answers to interactions, in a few channels and their players' DMs."""
        channels = {
            player.channel for player in luck.sample(self._players, len(self._players) // 15)
        }
        dms = [player.dm for player in self._players if player.channel in channels]
        error = luck.choice(self._errors)
        with ExitStack() as troubles:
            for channel in (*channels, *dms):
                troubles.enter_context(self._afflicted(error, "channels|webhooks", channel=channel))
            yield error, channels

    def lost_answers(self, luck):
        channel = luck.choice(self._players).channel
        return self._afflicted(luck.choice(self._errors), channel=channel, after=True)

    def slow_answers(self, luck):
        seconds = luck.uniform(1.2, 2) * self._stage.timings["slow_answer"]
        return self._afflicted(
            None, luck.choice(ROUTES), seconds=seconds, after=luck.random() < 0.5
        )

    @contextmanager
    def storm(self, _):
        self._discord.faults.set(**STORM, longest_delay=0.3, kinds=(429, *self._errors))
        yield
        self._discord.faults.set()

    # What becomes of messages

    def changed_text(self, _):
        return self._switched("text_changes", True)

    @contextmanager
    def deleted_messages(self, luck):
        discord, deleted = self._discord, []
        for player in luck.sample(self._players, 6):
            place = luck.choice((player.channel, player.dm))
            live = [shown for shown in discord.messages(place) if shown.components][-2:]
            for message in live:
                if message.ephemeral:
                    discord.dismiss(message)
                elif place == player.channel or decision_of(message):
                    discord.delete_message(message)
                    deleted.append(message.id)
        yield deleted

    @contextmanager
    def expired_tokens(self, luck):
        self._discord.expire_tokens(
            channel := luck.choice((None, luck.choice(self._players).channel))
        )
        yield channel

    @contextmanager
    def _afflicted(self, *what, **where):
        trouble = self._discord.faults.afflict(*what, **where)
        yield trouble
        self._discord.faults.heal(trouble)

    @contextmanager
    def _switched(self, outage, value):
        before = getattr(self._discord.outages, outage)
        setattr(self._discord.outages, outage, value)
        yield
        setattr(self._discord.outages, outage, before)
