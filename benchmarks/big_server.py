"""Every command, on a small database and on one with 100,000 players and a million matches."""

import asyncio
import shutil
import time
from collections import defaultdict
from statistics import median

from benchmarks import history
from benchmarks.floor import floor, labels
from benchmarks.history import FIRST_USER, SERVER
from benchmarks.measure import milliseconds, report, time_command
from tests.loopback.model import File, User

SIZES = {"small": (100, 1000), "large": (100_000, 1_000_000)}
REPEATS = 15
BALANCES = f"user_id,chips\n{FIRST_USER},5\n"


async def _databases(folder, options):
    for name, (players, matches) in SIZES.items():
        await history.build(options.keep / f"{name}.db", players, matches)
        (folder / name).mkdir()
        shutil.copy(options.keep / f"{name}.db", folder / name / "upcard.db")
        yield folder / name


def _side_by_side(timings, unit, scale):
    report("", f"{'small':>10}{'large':>10}")
    for label, figures in timings.items():
        report(
            label,
            "".join(f"{seconds * scale:>10,.{1 if scale > 1 else 2}f}" for seconds in figures)
            + f" {unit}",
        )


async def slash_commands(folder, options):
    """Median time from a command to its answer on the wire, for the busiest player."""
    timings = defaultdict(list)
    async for copy in _databases(folder, options):
        async with floor(copy, slow_clocks=False) as place:
            visit = _Visit(place)
            for _ in range(REPEATS):
                await visit.quick_commands()
            moves = await visit.long_reads()
            for label, seconds in visit.timings.items():
                timings[label].append(median(seconds))
    _side_by_side(timings, "ms", 1000)
    report(f"{len(moves)} moves during the large one's long reads", milliseconds(moves))


class _Visit:
    def __init__(self, place):
        self.place, self.timings = place, defaultdict(list)
        world = place.discord.world
        place.discord.add_guild(guild_id=SERVER)
        place.channel = place.discord.add_channel(SERVER)
        world.users[FIRST_USER] = User(FIRST_USER, "Player 1", admin=True)

    async def slash(self, name, user=FIRST_USER, label=None, **options):
        answer = await self.place.slash(user, name, **options)
        self.timings[label or f"/{name}"].append(answer.latency)
        return answer.message

    async def click(self, message, button, label, user=FIRST_USER):
        answer = await self.place.click(user, message, button)
        self.timings[label].append(answer.latency)
        return answer.message

    async def quick_commands(self):
        discord, newcomer = self.place.discord, self.place.discord.add_user()
        for name in ("stats", "match", "balance", "fair", "rules", "preferences", "privacy"):
            await self.slash(name)
        await self.click(await self.slash("history"), "Chips", "/history, chips")
        await self.slash("daily", newcomer)
        await self.slash("give", newcomer, player=FIRST_USER, amount="all")
        await self.slash("leaderboard", discord.add_user(), label="/leaderboard, a page")
        await self.slash("leaderboard", newcomer, label="/leaderboard, with the last place")
        await self.slash("leaderboard", by="wins", label="/leaderboard by wins, with own place")
        await self.slash("break", newcomer, duration="1 day")
        for name, options in (("challenge", {"ai": "perfect"}), ("blackjack", {})):
            await self.slash(name, stake="10", **options)
            for move in ("hand", "hit", "stand"):
                await self.slash(move)
        table = await self.slash("watch")
        await self.slash("bet", side="perfect", amount="10")
        await self.slash("admin void", self.place.admin, match=int(table.text.split()[-1]))
        person = {"player": newcomer, "amount": "5", "reason": "why"}
        for name, options in (
            ("settings", {}),
            ("set", {"setting": "daily_chips", "value": "500"}),
            ("channel", {"allowed": True}),
            ("game", {"game": "duel", "allowed": True}),
            ("pause", {"paused": False}),
            ("grant", person),
            ("take", person),
            ("season", {}),
        ):
            await self.slash(f"admin {name}", **options)

    async def long_reads(self):
        """Time each to its real answer, and return the latencies of moves made meanwhile."""
        place, moves, player = self.place, [], self.place.discord.add_user()

        async def keep_moving():
            while True:
                table = (await place.slash(player, "blackjack")).message
                if "Stand" in labels(table):
                    moves.append((await place.click(player, table, "Stand")).latency)
                await asyncio.sleep(0.02)

        moving = asyncio.create_task(keep_moving())
        privacy = (await place.slash(FIRST_USER, "privacy")).message
        file = File("a.csv", BALANCES.encode())
        for label, ask in (
            ("/admin export", lambda: place.slash(FIRST_USER, "admin export")),
            ("/admin economy", lambda: place.slash(FIRST_USER, "admin economy")),
            ("/admin import, one row", lambda: place.slash(FIRST_USER, "admin import", file=file)),
            ("/privacy, download", lambda: place.click(FIRST_USER, privacy, "Download")),
        ):
            started, waiting = time.perf_counter(), (await ask()).message
            while waiting.loading:  # noqa: ASYNC110
                await asyncio.sleep(0.002)
            self.timings[label].append(time.perf_counter() - started)
        moving.cancel()
        question = (await place.click(FIRST_USER, privacy, "Delete…")).message
        await self.click(question, "Delete", "/privacy, delete")
        return moves


async def terminal_commands(folder, options):
    """Time for each whole command, start-up included."""
    timings = defaultdict(list)
    async for copy in _databases(folder, options):
        (copy / "a.csv").write_text(BALANCES)
        for command in (
            "play --stake 10",
            f"import a.csv --server {SERVER}",
            f"import a.csv --server {SERVER} --yes",
            f"export --server {SERVER}",
            "backup copy.db",
            "restore copy.db",
            "doctor",
            "audit",
        ):
            no_token = int(command == "doctor")
            seconds = time_command(copy, *command.split(), "--db", "upcard.db", code=no_token)
            timings[command.replace(f" --server {SERVER}", "")].append(seconds)
    _side_by_side(timings, "s", 1)
    for command in ("--help", "watch perfect bold", "odds perfect bold", "strategy perfect --csv"):
        report(command, f"{time_command(folder, *command.split()):>10.2f} s")
