"""Timing programs, and writing figures."""

import json
import os
import subprocess
import sys
import time
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
EXAMPLE_PLAYER = str(ROOT / "examples/player.py")
MIB = 2**20
PEERS = ("Red-DiscordBot==3.5.24", "rlcard==1.2.0", "open-spiel==2.0.2")


class Row(NamedTuple):
    """A line of the table, which each part yields."""

    work: str
    upcard: object
    beside: object = ""
    target: object = ""


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |".replace("  ", " "), flush=True)


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def time_command(folder, *arguments, code=0):
    """Return the seconds that a terminal command takes, start-up included."""
    started = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, ROOT / "bot.py", *map(str, arguments)],
        input="",
        capture_output=True,
        text=True,
        cwd=folder,
        env={"PATH": os.environ["PATH"], "HOME": str(folder)},
    )
    if ran.returncode != code:
        raise RuntimeError(f"{arguments} exited {ran.returncode}: {ran.stdout[-500:]}{ran.stderr}")
    return time.perf_counter() - started


def peer(options, folder, *arguments):
    """Return a peer's figures. The peers have an environment of their own, made on first use."""
    home = options.cache / "peers"
    python, installed = home / "bin/python", home / "installed"
    if not installed.exists():
        venv.create(home, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *PEERS], check=True)
        installed.touch()
    command = [python, ROOT / "benchmarks/peers.py", *map(str, arguments)]
    environ = os.environ | {"XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    return json.loads(subprocess.check_output(command, env=environ))
