"""Measure Upcard beside its peers and its ceiling, and print the table of docs/speed.md."""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import clicks, commands, contests, memory, offline
from benchmarks.measure import ROOT, print_row

PARTS = {
    "duels": contests.duels,
    "series": contests.series,
    "arenas": contests.arenas,
    "arena": contests.one_arena,
    "moves": clicks.moves,
    "latency": clicks.latency,
    "import": clicks.during_an_import,
    "live": memory.live_matches,
    "finished": memory.finished_matches,
    "bank": offline.bank,
    "engine": offline.engine,
    "table": offline.table,
    "slash": commands.slash_commands,
    "terminal": commands.terminal_commands,
}


def parse():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument(
        "--cache",
        type=Path,
        default=ROOT.parent / "upcard-benchmarks",
        metavar="FOLDER",
        help="where the large database and the peers are kept (default: %(default)s)",
    )
    parser.add_argument(
        "--checkout",
        type=Path,
        default=ROOT,
        metavar="FOLDER",
        help="another version of the bot to run on the wire, for comparison",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(unknown)}")
    options.cache, options.checkout = options.cache.resolve(), options.checkout.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)
    return options


async def measure(part, options):
    with TemporaryDirectory() as folder:
        async for row in PARTS[part](Path(folder), options):
            print_row(f"`{part}`", *row)


def main():
    options, started, failed = parse(), time.monotonic(), []
    psutil.cpu_times_percent()
    print_row("Part", "Work", "Upcard", "Beside it", "Target")
    print("|---|---|--:|--:|--:|")
    gc.disable()  # A pause in the simulated Discord would be measured as the bot's.
    for part in options.parts or PARTS:
        gc.collect()
        try:
            asyncio.run(measure(part, options))
        except Exception:  # noqa: BLE001 - the other parts are still worth having.
            traceback.print_exc()
            failed.append(part)
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    print(
        f"\n{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}. It took {time.monotonic() - started:.0f} s, and other "
        f"virtual machines had {stolen:.0f}% of the CPU."
    )
    return f"These parts failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
