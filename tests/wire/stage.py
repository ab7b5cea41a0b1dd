"""The bot's process, the loopback Discord, and a view of the database from outside."""

import asyncio
import json
import os
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from tests.loopback.driver import Loopback
from tests.loopback.process import BotProcess
from tests.loopback.record import Spans
from tests.loopback.world import TOKEN
from tests.wire.reading import CARD, control, decision_of

LONG = os.environ.get("UPCARD_LONG") == "1"
SEED = 21
# Another checkout, whose bot runs in place of this one's.
CHECKOUT = os.environ.get("UPCARD_CHECKOUT") and Path(os.environ["UPCARD_CHECKOUT"]).resolve()
# How long a test waits for what must happen. It is never used up unless the test fails.
PATIENCE = 300 if LONG else 40

HURRIED = {
    "clock_scale": 0.02,
    "next_hand": 0.1,
    "table_betting": 0.7,
    "check_in": 1.5,
    "arena_hand": 1.5,
    "shortest_decision": 0.5,
    "rematch_offer": 1,
    "quick_rematch": 4,
    "reminder": 1.5,
    "double_click": 0.05,
    "pulse": 0.4,
    "pulse_gap": 0.2,
    "short_outage": 1.2,
    "grace": 1,
    "retry": 0.2,
    "login_gap": 0,
    "request_window": 0.1,
    "dm_wait": 0.5,
    "edit_pause": 0.1,
    "exhibition_frame": 0.1,
    "quick_result": 1,
}
# Only the waits that players would choose are shortened, so Discord's limits can stay on.
REAL_PACE = {"clock_scale": 0.1, "login_gap": 0, "table_betting": 5, "rematch_offer": 10}
# Where a test is not about clocks, none runs out, however slow the machine.
SLOW_CLOCKS = HURRIED | {"clock_scale": 1, "table_betting": 60, "rematch_offer": 60}
SLOW_CLOCKS |= {"quick_rematch": 120, "check_in": 120, "arena_hand": 60}

END_COUNTDOWN = "UPDATE deadlines SET due_at = 0 WHERE kind = 'close' AND subject_id = ?"
EMPTY_ARENAS = """
    SELECT id FROM contests WHERE format = 'arena' AND phase = 'playing'
    AND NOT EXISTS (SELECT 1 FROM matches WHERE contest_id = contests.id AND outcome IS NULL)
"""


class Stage:
    def __init__(self, discord, folder, timings, script):
        self.discord, self.timings = discord, timings
        arguments = [json.dumps(timings), *([str(CHECKOUT)] if CHECKOUT else [])]
        self.bot = BotProcess(discord, script, folder, args=arguments)
        self.admin = discord.add_user("Admin", admin=True)
        self.lobby = discord.add_channel()
        self.server = discord.world.channels[self.lobby].guild
        self.opened_at = time.monotonic()
        self.halts = Spans()  # When the bot was not running, or could not write.
        self.blackouts = Spans()  # When every request failed.
        self._commands_run = 0

    async def open(self, **settings):
        await self.bot.start(PATIENCE)
        await self.configure(self.lobby, **settings)

    async def configure(self, channel, **settings):
        for name, value in settings.items():
            answer = await self.slash(
                self.admin, channel, "admin set", setting=name, value=str(value)
            )
            assert f"{value:,}" in answer.text, answer.text

    async def run(self, *arguments, **env):
        """Run bot.py to its end on the same database. Return its exit status and its output."""
        self._commands_run += 1
        folder = self.bot.folder / f"command-{self._commands_run}"
        folder.mkdir()
        env = {"UPCARD_DB": str(self.bot.database)} | env
        script = Path(CHECKOUT or "", "bot.py")
        process = BotProcess(self.discord, script, folder, args=map(str, arguments), env=env)
        await process.spawn()
        try:
            return await process.wait(PATIENCE), process.log
        finally:
            await process.kill()

    def halt(self):
        return _during(self.halts)

    def blackout(self):
        return _during(self.blackouts)

    # Playing

    def person(self, name="player", *, dms=True):
        user = self.discord.add_user(name)
        if not dms:
            self.discord.close_dms(user)
        return user

    async def slash(self, user, channel, name, /, **options):
        action = self.discord.slash(user, channel, name, **options)
        return await self.discord.shown(action, seconds=PATIENCE)

    async def press(self, user, message, verb):
        """Press a button as soon as the message has it, and return the message that answers."""
        key = await until(lambda: control(message, verb))
        return await self.discord.shown(self.discord.click(user, message, key), seconds=PATIENCE)

    async def deal(self, channel, first, second=None, command="challenge", **options):
        """Start matches until one is not over at the deal. Return its number and its message."""
        while True:
            table = await self.slash(first, channel, command, **options)
            await until(lambda table=table: table.edits)
            number = self.latest_contest(first)
            if second:
                await self.press(second, table, "accept")
                await until(lambda number=number: self.phase(number) != "offered")
            if self.phase(number) == "playing":
                return number, table

    async def hand(self, user, channel, *, match=None, by_dm=True):
        """Wait for the newest message that asks this user, in private, for a decision."""

        def newest():
            places = (channel, self.discord.dm(user)) if by_dm else (channel,)
            own = [
                message
                for place in places
                for message in self.discord.messages(place)
                if (place != channel or message.only_for == user)
                and (decision := decision_of(message))
                and match in (None, decision.match)
            ]
            return max(own, key=lambda message: message.id, default=None)

        return await until(newest)

    async def result(self, channel, wanted="again"):
        """Wait for a public message with this button."""
        return await self.discord.wait_for(
            channel, lambda shown: control(shown, wanted) and not shown.ephemeral, seconds=PATIENCE
        )

    # Behind the scenes

    def end_countdown(self, contest):
        """Spare a test the wait for a pool, a round of bets or an arena's round to close."""
        with closing(sqlite3.connect(self.bot.database, timeout=PATIENCE)) as db, db:
            assert db.execute(END_COUNTDOWN, (contest,)).rowcount

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"{self.bot.database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql, values).fetchall()

    def latest_contest(self, user):
        entered = "entrants JOIN players ON id = player_id WHERE user_id = ?"
        return self.query(f"SELECT max(contest_id) FROM {entered}", user)[0][0]

    def formats_dealt(self):
        return {format_ for (format_,) in self.query("SELECT format FROM contests WHERE dealt")}

    def phase(self, contest):
        return self.query("SELECT phase FROM contests WHERE id = ?", contest)[0][0]

    async def until_all_is_delivered(self):
        """Wait until no contest is open and the outbox is empty."""
        left = (
            "SELECT id, format || ' ' || rules || ' ' || phase FROM contests WHERE ended_at IS NULL"
            " UNION ALL SELECT subject_id, topic FROM outbox"
        )

        def is_done():
            self._skip_empty_rounds()
            return not self.query(left)

        try:
            await until(is_done, every=0.1)
        except TimeoutError:
            raise TimeoutError(f"still open or undelivered: {self.query(left)}") from None

    def _skip_empty_rounds(self):
        """An arena in which too few are active would wait out a clock in each round."""
        with closing(sqlite3.connect(self.bot.database, timeout=PATIENCE)) as db, db:
            for (arena,) in db.execute(EMPTY_ARENAS).fetchall():
                db.execute(END_COUNTDOWN, (arena,))

    def misconduct(self, *, errors=None, excused=()):
        """Return (rule, detail) for each broken rule of Discord's, and each error but `errors`."""
        broken = [one for one in self.discord.violations if one.rule not in ("global", *excused)]
        unwanted = rf"ERROR|Traceback|Warning:|{re.escape(TOKEN)}|token-\d|{CARD.pattern}"
        lines = [line for line in self.bot.log.splitlines() if re.search(unwanted, line)]
        return broken + [
            ("log", line) for line in lines if not (errors and re.search(errors, line))
        ]

    def check_conduct(self, **excuses):
        broken = self.misconduct(**excuses)
        assert not broken, "\n".join(map(str, broken[:10]))
        # After an injected fault discord.py retries by itself, past the bot's pacing.
        assert self.discord.limits.global_429s <= self.discord.faults.injected.total()


@contextmanager
def _during(spans):
    spans.set(True)
    yield
    spans.set(False)


@asynccontextmanager
async def staged(folder, timings=HURRIED, *, script="tests/wire/hurried_bot.py", **discord):
    """Discord's limits are on only where the bot keeps to its real pace."""
    real_pace = "request_window" not in timings
    discord = {"seed": SEED, "buckets": real_pace, "global_limit": real_pace} | discord
    async with Loopback(**discord) as loopback:
        if not real_pace:
            loopback.gateway.sends = (1200, 60.0)
            loopback.interactions.answer_seconds = PATIENCE  # A busy machine is no fault of ours.
        # Release 2.0 names the clicked message by its id.
        loopback.interactions.allow_ids = os.environ.get("UPCARD_ALLOW_IDS") == "1"
        folder.mkdir(exist_ok=True)
        stage = Stage(loopback, folder, timings, script)
        try:
            yield stage
        finally:
            await stage.bot.kill()


async def until(condition, *, every=0.01, seconds=PATIENCE):
    """Return the first true value of a condition."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110 - it may be in the database.
            await asyncio.sleep(every)
    return found


async def side_by_side(cases):
    """Run coroutines that mostly wait, all at once. A failure is labelled with its case's name."""
    outcomes = await asyncio.gather(*cases.values(), return_exceptions=True)
    failures = []
    for name, outcome in zip(cases, outcomes, strict=True):
        if isinstance(outcome, Exception):
            outcome.add_note(f"In the case: {name}")
            failures.append(outcome)
    if failures:
        raise ExceptionGroup("some cases failed", failures)
