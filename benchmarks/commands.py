"""Every command, on a small database and on one with 100,000 players and a million matches."""

import asyncio
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from statistics import median
from typing import NamedTuple

from benchmarks import history
from benchmarks.harness import labels, running
from benchmarks.history import FIRST_USER, SERVER
from benchmarks.measure import EXAMPLE_PLAYER, Row, ms, percentile, time_command
from tests.loopback.model import File, User

REPEATS = 9
QUICK_SECONDS = 0.005
SLOWEST_SHOWN = 5
BALANCES = f"user_id,chips\n{FIRST_USER},5\n"
# Who runs a command, or is named in an option. The busiest player is also an admin.
BUSIEST, NEWCOMER, STRANGER, ADMIN = (object() for _ in range(4))
LAST_NUMBER = object()
"""The number of the newest contest."""


class Use(NamedTuple):
    """A command, and the verbs of the buttons that are then pressed. The last step is timed."""

    name: str
    options: dict = {}  # noqa: RUF012 - never changed
    by: object = BUSIEST
    press: tuple = ()
    note: str = ""
    target: str = ""

    @property
    def label(self):
        return ", ".join(filter(None, (f"`/{self.name}`", *self.press[-1:], self.note)))


_ADJUSTMENT = {"player": NEWCOMER, "amount": "5", "reason": "why"}
_MOVES = (Use("hand"), Use("hit"), Use("stand"))
# In the order in which they are run, again and again.
USES = (
    *map(Use, ("stats", "match", "balance", "fair", "rules", "preferences", "privacy", "history")),
    *map(Use, ("help", "league", "train")),
    Use("train", press=("drill_stand",)),
    Use("puzzle", by=NEWCOMER),
    Use("puzzle", by=NEWCOMER, press=("puzzle_stand",)),
    Use("puzzle", by=NEWCOMER, press=(*("puzzle_stand", "puzzle_next") * 4, "puzzle_board")),
    Use("rules", press=("chart",)),
    Use("stats", press=("details",)),
    Use("history", press=("chips",)),
    Use("daily", by=NEWCOMER),
    Use("leaderboard", by=STRANGER),
    Use("give", {"player": STRANGER, "amount": "10"}, NEWCOMER),
    Use("admin take", _ADJUSTMENT | {"amount": "all"}),
    Use("leaderboard", by=NEWCOMER, note="from last place"),
    Use("leaderboard", {"by": "wins"}, note="by wins"),
    Use("leaderboard", {"by": "accuracy"}, note="by accuracy"),
    Use("break", {"duration": "1 day"}, NEWCOMER),
    Use("challenge", {"ai": "perfect", "stake": "10"}),
    *_MOVES,
    Use("blackjack", {"stake": "10"}),
    *_MOVES,
    Use("watch"),
    Use("bet", {"side": "perfect", "amount": "10"}),
    Use("admin void", {"match": LAST_NUMBER}, ADMIN),
    Use("table", {"stake": "10"}),
    Use("admin void", {"match": LAST_NUMBER}, ADMIN),
    Use("tournament", {"buy_in": "10"}, press=("join",)),
    Use("admin void", {"match": LAST_NUMBER}, ADMIN),
    Use("tournament"),
    Use("admin void", {"match": LAST_NUMBER}, ADMIN),
    Use("admin settings"),
    Use("admin settings", press=("settings_page",)),
    Use("admin plans"),
    Use("admin set", {"setting": "daily_chips", "value": "500"}),
    Use("admin channel", {"allowed": True}),
    Use("admin game", {"game": "duel", "allowed": True}),
    Use("admin pause", {"paused": False}),
    Use("admin grant", _ADJUSTMENT),
    Use("admin member", {"player": BUSIEST}),
    Use("admin block", {"player": STRANGER, "duration": "1 hour", "reason": "why"}),
    Use("admin unblock", {"player": STRANGER}),
    *map(Use, ("admin log", "admin currency", "admin moderators", "admin mirror", "admin season")),
)
# Each is run once, while someone else plays.
LONG_USES = (
    Use("admin economy", target="200 ms"),
    Use("admin export"),
    Use("admin import", {"file": File("a.csv", BALANCES.encode())}, note="one row"),
    Use("privacy", press=("download",)),
    Use("privacy", press=("ask_erase", "erase")),
)
TERMINAL = {
    "play --stake 10": "",
    f"import a.csv --server {SERVER} --yes": "",
    f"export --server {SERVER}": "",
    "backup copy.db": "",
    "restore copy.db": "",
    f"download data.json.gz --user {FIRST_USER}": "",
    "status": "",
    "health": "0.5 s",
    "audit": "44 s",
    "doctor": "near SQLite's check",
}


async def _databases(folder, options):
    """Give a folder with a small database, and then one with a copy of the large one."""
    for name, kept, players, matches in (
        ("small", folder, 100, 1000),
        ("large", options.cache, 100_000, 1_000_000),
    ):
        await history.build(kept / f"{name}.db", players, matches)
        (folder / name).mkdir()
        shutil.copy(kept / f"{name}.db", folder / name / "upcard.db")
        await history.add_puzzles(folder / name / "upcard.db", players // 10)
        yield folder / name


class _Visit:
    """Uses commands, and keeps the time from each until its whole answer is shown."""

    def __init__(self, server):
        self.timings = defaultdict(list)
        self._server, self._discord = server, server.discord
        self._values = {BUSIEST: FIRST_USER, ADMIN: server.admin}
        self._discord.world.users[FIRST_USER] = User(FIRST_USER, "Player 1", admin=True)

    async def use_all(self, uses):
        self._values |= {who: self._discord.add_user() for who in (NEWCOMER, STRANGER)}
        for use in uses:
            await self._use(use)

    async def _use(self, use):
        server, user = self._server, self._values[use.by]
        self._values[LAST_NUMBER] = server.stored("max(id) FROM contests")
        options = {name: self._values.get(value, value) for name, value in use.options.items()}
        answer = await server.slash(user, use.name, **options)
        message = await self._whole(answer)
        for verb in use.press:
            ids = (button.custom_id or "" for button in message.buttons)
            button = next((one for one in ids if one.startswith(f"{verb}:") or one == verb), verb)
            answer = await server.click(user, message, button)
            message = await self._whole(answer)
        self.timings[use.label].append(message.touched - answer.sent_at)

    async def _whole(self, answer):
        message = await self._discord.shown(answer, seconds=60)
        return await self._server.until(message, lambda one: labels(one) or one.text[-1] != "…")


async def slash_commands(folder, options):
    """Median time from a command to its answer on the wire."""
    medians = defaultdict(list)
    async for copy in _databases(folder, options):
        async with running(copy, options, server_id=SERVER) as server:
            visit, player, moves = _Visit(server), server.discord.add_user(), []
            for _ in range(REPEATS):
                await visit.use_all(USES)
            long_reads = asyncio.create_task(visit.use_all(LONG_USES))
            while not long_reads.done():
                moves += await server.house_round(player)
                await asyncio.sleep(0.02)
            await long_reads
        for label, seconds in visit.timings.items():
            medians[label].append(median(seconds))
    long = [(use, medians.pop(use.label)) for use in LONG_USES]
    quick = sum(large <= QUICK_SECONDS for _, large in medians.values())
    yield Row("Commands and buttons answered within 5 ms", f"{quick} of {len(medians)}", "", "all")
    small, large = map(median, zip(*medians.values(), strict=True))
    yield Row("Their median", ms(large), f"small {ms(small)}")
    for label in sorted(medians, key=lambda label: -medians[label][1])[:SLOWEST_SHOWN]:
        small, large = medians[label]
        yield Row(label, ms(large), f"small {ms(small)}", "5 ms")
    for use, (small, large) in long:
        yield Row(use.label, ms(large), f"small {ms(small)}", use.target)
    yield Row("p99 of moves during the long ones", ms(percentile(moves, 0.99)))


def _sqlites_own_check(database):
    started = time.perf_counter()
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA integrity_check").fetchall()
    return time.perf_counter() - started


async def terminal_commands(folder, options):
    """Time for each whole command, start-up included."""
    timings = defaultdict(list)
    async for copy in _databases(folder, options):
        (copy / "a.csv").write_text(BALANCES)
        for command in TERMINAL:
            arguments = (*command.split(), "--db", "upcard.db")
            fails = command in ("doctor", "health")  # There is no token, and no bot runs.
            timings[command].append(time_command(copy, *arguments, code=int(fails)))
    for command, (small, large) in timings.items():
        yield Row(
            f"`{command.split()[0]}`", f"{large:.2f} s", f"small {small:.2f} s", TERMINAL[command]
        )
    yield Row(
        "SQLite's own check of the file", "", f"{_sqlites_own_check(copy / 'upcard.db'):.2f} s"
    )
    stateless = ("watch perfect bold", "strategy perfect --csv", "odds perfect bold")
    seconds = (time_command(folder, *command.split()) for command in stateless)
    yield Row("`watch`, `strategy --csv`, `odds`", ", ".join(f"{one:.2f} s" for one in seconds))
    own = (("odds", EXAMPLE_PLAYER, "perfect"), ("exam", EXAMPLE_PLAYER, "--set", "duel-1"))
    seconds = (time_command(folder, *arguments) for arguments in own)
    yield Row("`odds` and `exam` of a function", ", ".join(f"{one:.2f} s" for one in seconds))
