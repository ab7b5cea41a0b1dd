"""An exam's log: one line of JSON for each answer, from which a stopped exam goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from filelock import lock_descriptor
from pydantic import BaseModel, Field, ValidationError

from engine.errors import HostError

MAX_LINE_BYTES = 8_000_000
"""Room for the longest reply, however it is escaped."""

_LINE_START = b'{"rules":'


class BadLog(HostError):
    """A log that can't be read, written or gone on with."""


class Entry(BaseModel):
    """One question and its answer."""

    rules: str
    seed: str
    player: str
    model: str | None
    """What its server calls it. A built-in AI has none."""
    options: dict[str, Any]
    hand: int
    decision: int
    question: str
    answer: str
    cut_off: bool
    move: str | None
    cost: float | None
    """None for an unusable answer after which the model was asked again."""
    tokens: int = Field(ge=0, lt=2**53)
    seconds: float = Field(ge=0, allow_inf_nan=False)


class Paid(NamedTuple):
    """What an entry saves asking for again."""

    answer: str
    cut_off: bool
    tokens: int
    seconds: float


class ExamLog:
    """The answers so far. `ExamLog()` keeps none."""

    def __init__(self, file: BinaryIO | None = None) -> None:
        self.first: Entry | None = None
        """It tells the rules and the seed, which every entry shares."""
        self._file = file
        self._settings: dict[str, tuple[str | None, dict[str, Any]]] = {}
        self._paid: dict[tuple[str, int, int, str], Paid] = {}
        if file:
            self._read(file)

    def require_same(self, player: str, model: str | None, options: dict[str, Any]) -> None:
        if self._settings.get(player.casefold(), (model, options)) != (model, options):
            raise BadLog(
                f"The log has answers from {player} with another `model` or other `options`. "
                "Change them back, rename the model, or name another log."
            )

    def find(self, player: str, hand: int, decision: int, question: str) -> Paid | None:
        return self._paid.get((player.casefold(), hand, decision, question))

    def add(self, entry: Entry) -> None:
        if self._file:
            self._file.write(entry.model_dump_json().encode() + b"\n")
            self._file.flush()

    def _read(self, file: BinaryIO) -> None:
        file.seek(0)
        line = b"\n"
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES), b""), 1):
            try:
                if text := line.removeprefix(b"\xef\xbb\xbf").strip():
                    self._keep(Entry.model_validate_json(text))
            except ValidationError:
                is_last = not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES
                if not (is_last and _LINE_START.startswith(line[: len(_LINE_START)])):
                    raise BadLog(
                        f"{file.name}, line {number} is not a line of an exam's log in UTF-8. "
                        "Remove the line, or name another file."
                    ) from None
                file.truncate(file.tell() - len(line))  # A kill or a full disk cut it short.
                return
        if not line.endswith(b"\n"):
            file.write(b"\n")

    def _keep(self, entry: Entry) -> None:
        first = self.first = self.first or entry
        if (entry.rules, entry.seed) != (first.rules, first.seed):
            raise BadLog("The log mixes exams of different rules or seeds. Name another log.")
        player = entry.player.casefold()
        self._settings[player] = entry.model, entry.options
        paid = Paid(entry.answer, entry.cut_off, entry.tokens, entry.seconds)
        self._paid[player, entry.hand, entry.decision, entry.question] = paid


@contextmanager
def open_log(path: Path | None) -> Iterator[ExamLog]:
    """Open a log, new or old, for one exam at a time: two at once would pay twice."""
    if path is None:
        yield ExamLog()
        return
    try:
        with path.open("a+b") as file:
            if not lock_descriptor(file.fileno(), blocking=False):
                raise BadLog(f"Another exam is writing {path}. Wait for it, or name another log.")
            yield ExamLog(file)
    except OSError as error:
        cause = error.strerror or "it is not a plain file"
        raise BadLog(f"Can't write {path}: {cause}. Check the path and the disk.") from error
