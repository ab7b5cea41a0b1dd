"""What passed between Discord, the bot and its users. Times are those of `time.monotonic()`."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from tests.loopback.model import Answer, Message, State


@dataclass(slots=True, eq=False)
class Request:
    at: float
    route: str
    channel: int | None  # For a token, its interaction's. For opening a DM, that DM.
    body: dict | list | None
    answer: Answer | None  # Of the interaction whose token it used.
    target: str | None  # The message in its path: an id, or "@original".
    reason: str | None = None  # For the server's audit log.
    done: float = math.inf
    status: int | None = None
    code: int | str | None = None  # Of a rejection: Discord's code, or a 429's bucket.
    rule: str | None = None  # The one that a rejection blames the bot for breaking.
    fault: int | str | None = None  # The failure that was injected.
    wrote: Message | None = None  # What it posted or edited, even if its answer was lost.
    state: State | None = None  # What that message showed from then on.

    @property
    def accepted(self):
        return self.status is not None and self.status < 400

    @property
    def refused(self):
        return self.status is not None and 400 <= self.status < 500 and self.status != 429

    @property
    def failed(self):
        return not (self.accepted or self.refused)

    @property
    def created(self):
        return self.wrote is not None and self.state is self.wrote.history[0]

    @property
    def asked(self):
        """What it asked a message to show, whether or not that came about."""
        body = self.body if isinstance(self.body, dict) else {}
        body = body.get("data") or body
        parts = body.get("embeds") or [], body.get("components") or []
        return State(self.at, body.get("content") or "", *parts, body.get("flags") or 0)


class Action(NamedTuple):
    """Something that a user did. Its `answer` says who, where, when, and what they were shown."""

    kind: str  # "command", "click", "autocomplete", "form", "word" or "reaction".
    name: str  # The command, the custom id, the text or the emoji.
    answer: Answer


class Spans(list):
    """The times in which something was so, each as [from, until]."""

    def set(self, is_so):
        was_so = bool(self) and self[-1][1] == math.inf
        if is_so and not was_so:
            self.append([time.monotonic(), math.inf])
        elif was_so and not is_so:
            self[-1][1] = time.monotonic()


class Record:
    """Requests and actions pile up, so they are kept only if it is `on`."""

    def __init__(self, on):
        self.on = on
        self.requests = []
        self.actions = []
        self.unavailable = defaultdict(Spans)  # By guild.

    def note_action(self, kind, name, answer):
        if self.on:
            self.actions.append(Action(kind, name, answer))
