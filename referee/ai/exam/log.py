"""An exam's log: one line of JSON for each answer, so that a stopped exam can be resumed."""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from filelock import lock_descriptor
from pydantic import BaseModel, Field, ValidationError

from engine.errors import HostError
from referee.ai.models.replies import Reply
from referee.core.model_list import Model

MAX_LINE_LENGTH = 8_000_000
"""Room for the longest reply, however it is escaped."""

_LINE_START = '{"rules":"'
_LINE_ENDS = ("\n", "\r")
_PADDING = " \t\r\n\ufeff\0\x1a"
"""What editors, joining two files and a power cut leave around a line."""
_KEEP_BYTES = "surrogateescape"
"""Keeps invalid bytes, so that a line cut off within a character can be truncated exactly."""
_LIMITS = ("max_tokens", "max_completion_tokens", "stop")
"""The options that may change within an exam, since they cause cut-off and empty answers."""


class BadLog(HostError):
    """A log that can't be read, written or resumed."""


class LoggedAnswer(BaseModel):
    """One question and its answer."""

    rules: str
    seed: str
    player: str
    model: str | None
    """What its server calls it. A built-in AI has none, and a function has its file's hash."""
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
    set: str | None = None
    hands: int | None = Field(None, ge=1)
    """How many the exam was to have."""
    prompt: str | None = None
    """The hash of the questions' wording."""
    system_prompt: str = ""


class ExamLog:
    """The answers so far. `ExamLog()` keeps none."""

    def __init__(self, file: BinaryIO | None = None) -> None:
        self.first: LoggedAnswer | None = None
        """The first entry, which gives the rules and the seed that all entries share."""
        self.hands = 0
        """The most hands that its exam was to have, if it says."""
        self._file = file
        self._encoding = "utf-8"
        self._latest: dict[str, LoggedAnswer] = {}
        self._saved: dict[tuple[str, int, int, str], Reply] = {}
        if file:
            self._read(file)

    def require_same(self, model: Model, prompt: str) -> None:
        """Refuse to mix a language model's answers with those that it gave to other requests."""
        if not (logged := self._latest.get(model.name.casefold())):
            return
        if (logged.prompt or prompt) != prompt:
            raise BadLog(
                "The log's questions were worded by another version of Upcard. Go on with that "
                "version, or name another log."
            )
        changed = {
            "another `model`": logged.model != model.model,
            "other `options`": _without_limits(logged.options) != _without_limits(model.options),
            "another `system_prompt`": logged.system_prompt != model.system_prompt,
        }
        if what := next(filter(changed.get, changed), None):
            raise BadLog(
                f"The log has answers from {model.name} with {what}. Only a token limit or `stop` "
                "may change. Change the rest back, rename the model, or name another log."
            )

    def find(self, player: str, hand: int, decision: int, question: str) -> Reply | None:
        return self._saved.get((player.casefold(), hand, decision, question))

    def hands_begun(self, player: str) -> set[int]:
        return {hand for whose, hand, _, _ in self._saved if whose == player.casefold()}

    def add(self, entry: LoggedAnswer) -> None:
        if self._file:
            self._file.write(f"{entry.model_dump_json()}\n".encode(self._encoding))
            self._file.flush()

    def _read(self, file: BinaryIO) -> None:
        file.seek(0)
        self._encoding = _encoding_of(file.read(4))
        file.seek(0)
        text = io.TextIOWrapper(file, self._encoding, _KEEP_BYTES, newline="")
        line, number = "\n", 0
        try:
            for line in iter(partial(text.readline, MAX_LINE_LENGTH), ""):
                number += 1
                if (bare := line.strip(_PADDING)) or len(line) == MAX_LINE_LENGTH:
                    self._keep(LoggedAnswer.model_validate_json(bare.encode(errors=_KEEP_BYTES)))
            if not line.endswith(_LINE_ENDS):
                file.write("\n".encode(self._encoding))
        except (ValidationError, UnicodeError) as error:
            if not (isinstance(error, ValidationError) and _is_cut_short(line, error)):
                raise BadLog(
                    f"{file.name}, line {number or 1} is not a line of an exam's log, which has "
                    "one whole answer on each line, as JSON in UTF-8. The file is unchanged. "
                    "Mend that line, or name another file."
                ) from None
            file.truncate(file.tell() - len(line.encode(self._encoding, _KEEP_BYTES)))
        finally:
            text.detach()

    def _keep(self, entry: LoggedAnswer) -> None:
        first = self.first = self.first or entry
        if (entry.rules, entry.seed, entry.set) != (first.rules, first.seed, first.set):
            raise BadLog("The log mixes exams of different rules or seeds. Name another log.")
        player = entry.player.casefold()
        self._latest[player] = entry
        self.hands = max(self.hands, entry.hands or 0)
        saved = Reply(entry.answer, not entry.cut_off, entry.tokens, entry.seconds)
        self._saved[player, entry.hand, entry.decision, entry.question] = saved


def _without_limits(options: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in options.items() if name not in _LIMITS}


def _encoding_of(start: bytes) -> str:
    """Detect a file's encoding with an explicit byte order, so that appending writes no BOM."""
    encoding = json.detect_encoding(start).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if start.startswith(b"\xff") else "-be")
    return encoding


def _is_cut_short(line: str, error: ValidationError) -> bool:
    """Whether a line is the start of one entry and no more, as a kill or a full disk leaves it."""
    return (
        len(line) < MAX_LINE_LENGTH
        and not line.endswith(_LINE_ENDS)
        and _LINE_START.startswith(line.strip(_PADDING)[: len(_LINE_START)])
        and "EOF while parsing" in error.errors()[0]["msg"]
    )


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
