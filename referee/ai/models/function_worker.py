"""The script that runs a programmer's function, in a process of its own.

It reads a hand from each line of its input, as JSON, and answers with a line that is the move.
Any other output reports a failure, with a traceback, and then the process ends. It imports nothing
of Upcard's, so the function's own imports can have any name.
"""

import faulthandler
import io
import json
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from time import sleep
from types import ModuleType, SimpleNamespace
from typing import IO, Any

MOST_PRINTED = 2_000
"""In characters. Each line counts for 80 more, so that short lines cannot fill a screen."""


class Hand(SimpleNamespace):
    """What the function is given. Its name shows in prints and errors."""


class WrongAnswer(Exception):
    """The function returned something that is not one of its moves."""


class _FirstLines(io.TextIOWrapper):
    """Passes on the start of what the function prints. It may be called a million times."""

    def __init__(self, stream: IO[str]) -> None:
        super().__init__(Path(os.devnull).open("wb"), encoding="utf-8")  # noqa: SIM115
        self._stream = stream
        self._room = MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            shown = text[: self._room]
            self._room -= len(shown) + 80 * shown.count("\n")
            self._stream.write(shown + "\n(Further prints are left out.)\n" * (self._room <= 0))
            self._stream.flush()
        return len(text)


class _Watchdog(Thread):
    """Ends the process, with a traceback, when one decision lasts too long.

    `faulthandler`'s timer works even while a long call into C holds up every Python thread.
    Setting it takes longer than most decisions do, so this thread does that a few times a second.
    """

    def __init__(self, seconds: float, answers: IO[str]) -> None:
        super().__init__(daemon=True)
        self.deciding: object = None
        self._seconds = seconds
        self._answers = answers

    def run(self) -> None:
        before = None
        while True:
            if self.deciding is None or self.deciding is not before:
                faulthandler.dump_traceback_later(self._seconds, exit=True, file=self._answers)
            before = self.deciding
            sleep(0.25)


def main(path: str, name: str, seconds: float, loading_seconds: float) -> None:
    hands, answers, prints = (
        os.fdopen(os.dup(number), mode, encoding="utf-8", errors="replace")
        for number, mode in enumerate("rww")
    )
    _disconnect(0, 1, 2)
    if sys.platform != "win32":  # Upcard would wait for as long as a child held our pipes.
        os.register_at_fork(after_in_child=partial(_disconnect, hands.fileno(), answers.fileno()))
    sys.stdout = sys.stderr = _FirstLines(prints)
    faulthandler.enable(answers)
    play = None
    try:
        faulthandler.dump_traceback_later(loading_seconds, exit=True, file=answers)
        play = _load(path, name)
        print("ready", file=answers, flush=True)
        _answer_all(play, hands, answers, seconds)
    except BaseException as error:  # noqa: BLE001 - `sys.exit` is one of the function's failures.
        with suppress(OSError):  # Upcard may have gone.
            _report(error, play, answers)
        os._exit(1)  # A thread that the function started would keep the process alive.


def _disconnect(*descriptors: int) -> None:
    with Path(os.devnull).open("r+b") as nowhere:
        for descriptor in descriptors:
            os.dup2(nowhere.fileno(), descriptor)


def _load(path: str, name: str) -> Callable[[Hand], object]:
    file = Path(path)
    sys.path.insert(0, str(file.resolve().parent))
    sys.argv = [path]
    module = ModuleType(file.stem)
    module.__file__ = path
    sys.modules.setdefault(file.stem, module)  # Pickling and dataclasses look it up there.
    if b"\0" in (source := file.read_bytes()):
        raise SyntaxError("Python can't read this encoding. Save the file as UTF-8.")
    exec(compile(source, path, "exec"), vars(module))
    play: Callable[[Hand], object] | None = vars(module).get(name)
    if not callable(play):
        raise NameError(f"The file has no function named {name}. Begin one: def {name}(hand):")
    return play


def _answer_all(
    play: Callable[[Hand], object], hands: IO[str], answers: IO[str], seconds: float
) -> None:
    watchdog = _Watchdog(seconds, answers)
    watchdog.start()
    for line in hands:
        watchdog.deciding = seen = json.loads(line)
        moves, cards = tuple(seen["moves"]), " ".join(seen["cards"])
        returned = play(Hand(**seen))
        watchdog.deciding = None
        move = returned.strip().lower() if isinstance(returned, str) else None
        if move not in moves:
            raise WrongAnswer(f"It returned {returned!r:.40} for {cards}. Return one of {moves}.")
        answers.write(f"{move}\n")
        answers.flush()
    # Python now closes the function's files. A value that stays fixed has the watchdog bound that.
    watchdog.deciding = object()


def _report(error: BaseException, play: object, answers: IO[str]) -> None:
    """Write the error, and then its places as `faulthandler` does: the innermost first."""
    places: list[tuple[Any, Any]] = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError):
        places.append((error.filename, error.lineno))
    if code := getattr(play, "__code__", None):
        places.insert(0, (code.co_filename, code.co_firstlineno))
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    print(f"{type(error).__name__}:", *words.split(), file=answers)
    for file, line in reversed(places):
        place = f'  File "{file}", line {line}'
        print(place.encode("ascii", "backslashreplace").decode(), file=answers)
    answers.flush()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], float(sys.argv[3]), float(sys.argv[4]))
