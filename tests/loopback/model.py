"""The plain objects that tests look at. Times are those of `time.monotonic()`."""

import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.loopback.guilds import ORDINARY_PERMISSIONS
from tests.loopback.sizes import BUTTON, LISTED, SELECT, TEXT_DISPLAY, embed_texts, walk

EPHEMERAL, LOADING, SILENT = 1 << 6, 1 << 7, 1 << 12
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = range(4, 10)
DMS_CLOSED, NO_SHARED_GUILD = 50007, 50278
TOO_LATE, BUTTON_GONE = "not acknowledged in time", "the button is gone"
SERVER_UNAVAILABLE, THREAD_ARCHIVED = "the server is unavailable", "the thread is archived"


class File(NamedTuple):
    name: str
    data: bytes


class Button(NamedTuple):
    label: str | None
    custom_id: str | None
    disabled: bool


@dataclass(slots=True)
class User:
    id: int
    name: str
    admin: bool = False
    bot: bool = False
    locale: str = "en-US"


@dataclass(slots=True)
class Application:
    """The settings in the Developer Portal."""

    bot_public: bool = True
    requires_code_grant: bool = False
    install_scopes: tuple = ("applications.commands", "bot")  # Empty for no install link.
    install_permissions: int = ORDINARY_PERMISSIONS
    user_install: bool = False


@dataclass(slots=True)
class Channel:
    id: int
    guild: int | None = None
    recipient: int | None = None
    closed: bool = False  # The bot may answer interactions here, but not post.
    closed_code: int = DMS_CLOSED
    messages: dict = field(default_factory=dict)
    overwrites: dict = field(default_factory=dict)  # Of (allow, deny), by role or user.
    parent: int | None = None  # For a thread.
    archived: bool = False
    locked: bool = False


class Readable:
    """What a reader makes of content, embeds, components and flags."""

    __slots__ = ()

    @property
    def text(self):
        texts = [self.content]
        texts += [text for embed in self.embeds for _, text, _ in embed_texts(embed)]
        texts += [part["content"] for part in self._parts(TEXT_DISPLAY)]
        return "\n".join(filter(None, texts))

    @property
    def buttons(self):
        return [
            Button(part.get("label"), part.get("custom_id"), part.get("disabled", False))
            for part in self._parts(BUTTON)
        ]

    @property
    def selects(self):
        return list(self._parts(SELECT, *LISTED))

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    def _parts(self, *kinds):
        return (part for part in walk(self.components) if part["type"] in kinds)


@dataclass(slots=True)
class State(Readable):
    """What a message showed from one moment on."""

    at: float
    content: str
    embeds: list
    components: list
    flags: int


@dataclass(slots=True, eq=False)
class Message(Readable):
    """A message as it stands now: edits change it in place."""

    id: int
    channel: int
    author: int
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)  # By attachment id.
    reactions: tuple = ()  # Of (emoji, user).
    flags: int = 0
    only_for: int | None = None  # Who sees an ephemeral message.
    allowed_mentions: dict | None = None
    pings: frozenset = frozenset()  # Ids of users and roles, and "everyone". Edits add none.
    history: list = field(default_factory=list, repr=False)  # Of `State`, oldest first.
    edits: int = 0
    deleted_at: float | None = None
    dismissed_at: float | None = None  # Its reader no longer sees it, but the bot can't tell.

    @property
    def ephemeral(self):
        return self.only_for is not None

    @property
    def deleted(self):
        return self.deleted_at is not None

    @property
    def touched(self):
        return self.history[-1].at

    def shown_at(self, wanted="", since=0.0):
        """Return when it first showed a piece of text, or a `State` that a function accepts."""
        matches = matcher(wanted)
        states = (state for state in self.history if state.at >= since and not state.loading)
        return next((state.at for state in states if matches(state)), None)

    def snapshot(self):
        """Return a copy that edits leave alone. Clicking it is clicking on an outdated screen."""
        frozen = copy.copy(self)
        frozen.history = self.history[:]
        return frozen


@dataclass(slots=True)
class Answer:
    """What the bot did about a user's action. False when it did nothing in time."""

    type: int | None = None
    message: Message | None = None
    latency: float | None = None  # Until it was acknowledged, which a defer does too.
    data: dict | None = None  # The modal, or the autocomplete choices.
    followups: list = field(default_factory=list)  # Grows as they arrive.
    user: int | None = None
    channel: int | None = None
    sent_at: float = 0.0
    failed: str | None = None  # Why Discord showed the interaction as failed.

    def __bool__(self):
        return self.type is not None

    @property
    def shown(self):
        """The first message to show something since the action. None while it is deferred."""
        return self._first_shown()[1]

    @property
    def shown_at(self):
        return self._first_shown()[0]

    def _first_shown(self):
        messages = filter(None, (self.message, *self.followups))
        times = [(message.shown_at(since=self.sent_at), message) for message in messages]
        shown = [pair for pair in times if pair[0] is not None]
        return min(shown, key=lambda pair: pair[0], default=(None, None))


def matcher(wanted):
    return wanted if callable(wanted) else lambda shown: wanted in shown.text
