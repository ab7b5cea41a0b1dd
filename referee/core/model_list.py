"""The host's list of language models, and the daily caps on their use."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Model:
    """One language model, on a server that speaks the chat-completions protocol."""

    name: str
    base_url: str
    model: str
    """What the server calls it."""
    key: str | None = field(default=None, repr=False)
    timeout_seconds: float = 90.0
    """The most that one decision may take, with every retry."""
    description: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    """Further fields of every request, such as `temperature`."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Caps:
    """The most model seats in a day for the whole bot, one server and one player."""

    bot: int = 200
    server: int = 100
    player: int = 20
    tokens: int = 1_000_000
    """The most tokens in a day, asked and answered, for the whole bot."""


@dataclass(frozen=True)
class ModelList:
    """What the host's file says. `ModelList()` is a host with no models."""

    models: Mapping[str, Model] = field(default_factory=dict)
    """By casefolded name, in the file's order."""
    caps: Caps = Caps()
    disabled: Mapping[str, str] = field(default_factory=dict)
    """Why each listed model that can't play is left out, by its name."""
