"""The real bot on the loopback Discord, and people who play on it by buttons."""

import asyncio
import re
import secrets
import sqlite3
from contextlib import asynccontextmanager, closing
from tempfile import mkdtemp

import psutil

from benchmarks.measure import ROOT
from tests.loopback.driver import Loopback
from tests.loopback.process import BotProcess

UNCAPPED = "benchmarks/uncapped_bot.py"
PATIENCE_SECONDS = 60

# Release 2.0 names no opponent in this line.
_TOTAL = re.compile(r"Your hand(?: against .*?)?: \D*(\d+)")


async def in_parallel(work, items, width=150):
    """Do the work for each item, with at most `width` under way at once."""
    remaining = iter(items)

    async def worker():
        return [await work(item) for item in remaining]

    done = await asyncio.gather(*(worker() for _ in range(width)))
    return [outcome for outcomes in done for outcome in outcomes]


def labels(message):
    return [button.label for button in message.buttons]


def best_button(hand):
    return "Hit" if int(_TOTAL.search(hand.text)[1]) < 17 else "Stand"


def has_result(message):
    return "Play again" in labels(message)


async def answered(pending):
    if answer := await pending:
        return answer
    raise RuntimeError(f"An interaction failed: {answer.failed}")


class Server:
    """A server that has the bot in it."""

    def __init__(self, discord, bot, server_id=None):
        self.discord, self.bot = discord, bot
        self.channel = discord.add_channel(discord.add_guild(guild_id=server_id))
        self.admin = discord.add_user(admin=True)

    @property
    def cpu_seconds(self):
        return sum(psutil.Process(self.bot.pid).cpu_times()[:2])

    def stored(self, figure):
        """Select one figure from the bot's database."""
        with closing(sqlite3.connect(self.bot.database)) as db:
            return db.execute(f"SELECT {figure}").fetchone()[0]

    def people(self, count, *, reactions=False):
        """Add people whose DM channel the bot knows. Only under the cap are reactions left on."""
        first = len(self.discord.world.users)
        users = [self.discord.add_user(f"p{first + number}") for number in range(count)]
        rows = [(user, secrets.token_bytes(32), reactions, self.discord.dm(user)) for user in users]
        with closing(sqlite3.connect(self.bot.database)) as db, db:
            sql = "INSERT INTO users (id, secret, reactions, dm_channel_id) VALUES (?, ?, ?, ?)"
            db.executemany(sql, rows)
        return users

    def pairs(self, count, *, reactions=False):
        users = self.people(2 * count, reactions=reactions)
        return list(zip(users[::2], users[1::2], strict=True))

    async def slash(self, user, name, channel=None, **options):
        return await answered(self.discord.slash(user, channel or self.channel, name, **options))

    async def click(self, user, message, label):
        return await answered(self.discord.click(user, message, label))

    async def until(self, message, wanted):
        """Wait until this message shows what a function of it accepts."""
        if not wanted(message):
            await self.discord.wait_for(
                message.channel,
                lambda one: one is message and wanted(one),
                seconds=PATIENCE_SECONDS,
            )
        return message

    async def deal(self, pair, channel=None, **options):
        """Start a duel or a series, and return each player with the DM that holds their hand."""
        asked = await self.slash(
            pair[0], "challenge", channel, opponent=pair[1], stake="10", **options
        )
        offer = await self.until(asked.message, lambda message: "Accept" in labels(message))
        await self.click(pair[1], offer, "Accept")

        def hand_of(user):
            dm = self.discord.dm(user)
            return self.discord.wait_for(
                dm, lambda one: one.id > offer.id, seconds=PATIENCE_SECONDS
            )

        return [(user, await hand_of(user)) for user in pair]

    async def play_out(self, seat):
        """Hit below 17, and return how long each click took to be answered."""
        user, hand = seat
        latencies = []
        while "Hit" in labels(hand):
            latencies.append((await self.click(user, hand, best_button(hand))).latency)
        return latencies

    async def results(self, seats):
        for _, hand in seats:
            await self.until(hand, has_result)

    async def duel(self, pair, channel=None):
        seats = await self.deal(pair, channel)
        await self.play_out(seats[0])
        await self.play_out(seats[1])
        await self.results(seats)

    async def house_round(self, user, **options):
        """Deal and stand. Return the click's latency in a list, which a natural leaves empty."""
        table = (await self.slash(user, "blackjack", **options)).message
        await self.until(table, labels)
        if "Stand" not in labels(table):
            return []
        return [(await self.click(user, table, "Stand")).latency]


@asynccontextmanager
async def running(folder, options, script=UNCAPPED, *, server_id=None):
    """Run the bot: under all of Discord's limits, unless it is the one without its own pacing.

    Given a `server_id`, it runs on the database in `folder`, and otherwise on a new one.
    """
    limited = script != UNCAPPED
    async with Loopback(schema=False, global_limit=limited, buckets=limited) as discord:
        discord.interactions.allow_ids = options.checkout != ROOT  # As 2.0 edits by id.
        home = folder if server_id else mkdtemp(dir=folder)
        bot = BotProcess(discord, options.checkout / script, home)
        server = Server(discord, bot, server_id)
        async with bot:
            for setting, value in (("turn_seconds", "600"), ("starting_chips", "1m")):
                answer = await server.slash(server.admin, "admin set", setting=setting, value=value)
                await discord.shown(answer)
            await asyncio.sleep(2 if limited else 0.5)  # It uploads its card pictures.
            yield server
        # A 429 from the global cap is a figure, since a stall of the machine can cause one.
        faults = [violation for violation in discord.violations if violation.rule != "global"]
        if faults or "ERROR" in bot.log:
            errors = "".join(bot.log.partition("ERROR")[1:])
            raise RuntimeError(f"The run was not clean: {faults[:3]} {errors[:3000]}")


@asynccontextmanager
async def ceiling(folder):
    """Run the bot that does nothing, and give a function that clicks one of its buttons."""
    async with Loopback(schema=False, global_limit=False, buckets=False) as discord:
        server = Server(discord, BotProcess(discord, "benchmarks/idle_bot.py", mkdtemp(dir=folder)))
        async with server.bot:
            message = (await server.slash(server.admin, "idle")).message
            yield server, lambda _=None: server.click(server.admin, message, "Click")
