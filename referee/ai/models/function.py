"""Asking a programmer's function for its move. It runs in a process of its own."""

import asyncio
import json
import os
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from textwrap import shorten

from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.games.base import Sight
from engine.notation import printable
from referee.ai.models.errors import ModelFailed
from referee.ai.models.replies import Reply
from referee.core.model_list import Function

_WORKER = Path(__file__).with_name("function_worker.py")
_ANSWERS = {b"ready", *(move.encode() for move in Move)}
_MOST_REPORTED_BYTES = 100_000
_SECONDS_TO_END = 1
_PASSED_ON = ("PATH", "PYTHONPATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT", "TEMP", "USERPROFILE")
"""Any other variable might hold a token or a key."""


class FunctionProcess:
    """Calls one function. Its process starts when it is needed, and again after a failure."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._process: Popen[bytes] | None = None

    def start(self) -> None:
        """Load the function, or raise `ModelFailed`."""
        function = self._function
        if not function.path.is_file():
            raise ModelFailed(f"There is no file {function.path}. Check its name and its folder.")
        limits = str(function.seconds), str(function.loading_seconds)
        self._process = Popen(
            [sys.executable, "-PB", _WORKER, function.path, function.name, *limits],
            stdin=PIPE,
            stdout=PIPE,
            stderr=None if function.from_command_line else DEVNULL,  # It might print live cards.
            cwd=function.path.parent,
            env={name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            start_new_session=True,  # Ctrl-C is for Upcard alone.
        )
        self._exchange(b"")

    def move(self, sight: Sight) -> Move:
        """Return the function's move, which is legal, or raise `ModelFailed`."""
        if self._process is None:
            self.start()
        hand, rival = sight.hand, sight.rival
        seen = {
            "cards": hand.cards,
            "upcard": sight.upcard,
            "total": hand.total,
            "soft": hand.soft,
            "rules": sight.rules,
            "moves": sight.moves,
            "rival": rival and rival.cards,
            "rival_total": rival and rival.total,
            "rival_done": rival and rival.done,
        }
        return Move(self._exchange(f"{json.dumps(seen)}\n".encode()))

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            with suppress(OSError, TimeoutExpired):  # Let it write out the files that it has open.
                process.stdin.close()
                process.wait(_SECONDS_TO_END)
            with suppress(OSError), process:
                if sys.platform != "win32":  # With any processes that it started.
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()

    def _exchange(self, request: bytes) -> str:
        process, report = self._process, b""
        if process and process.stdin and process.stdout:
            with suppress(OSError, ValueError):  # The process has ended, or been closed.
                process.stdin.write(request)
                process.stdin.flush()
                report = process.stdout.readline(_MOST_REPORTED_BYTES)
                if (answer := report.strip()) in _ANSWERS:
                    return answer.decode()
                report += process.stdout.read(_MOST_REPORTED_BYTES)
        self.close()
        raise _failure(self._function, report.decode(errors="replace"), loading=not request)


def _failure(function: Function, report: str, *, loading: bool) -> ModelFailed:
    """Explain a worker's report, which is a line that names the failure and then a traceback."""
    file = str(function.path).encode("ascii", "backslashreplace").decode()
    found = re.search(rf'File "{re.escape(file)}", line (\d+)', report)
    place = f"{function.path.name}, line {found[1]}" if found else function.path.name
    what, _, words = report.partition("\n")[0].strip().partition(":")
    if what.startswith("Timeout ("):
        seconds = function.loading_seconds if loading else function.seconds
        cause = f"was still running after {seconds:g} s. Look for a loop that never ends."
        return ModelFailed(f"{place} {cause}", FinishedBy.SLOW)
    if not what.isidentifier():
        return ModelFailed(f"{place} crashed or ended its process. It must return a move.")
    words = shorten(printable(words), 400, placeholder="…")
    if function.from_command_line or loading:
        return ModelFailed(f"{place}: {what}: {words}".removesuffix(": "))
    return ModelFailed(f"{place} failed with {what}.", reason=words)


class FunctionConnection:
    """Lets a function be asked as a language model is, without holding up the event loop."""

    def __init__(self, function: Function) -> None:
        self._process = FunctionProcess(function)
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def ask(self, question: str, sight: Sight) -> Reply:
        return Reply(await asyncio.wrap_future(self._thread.submit(self._process.move, sight)))

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._process.close)
