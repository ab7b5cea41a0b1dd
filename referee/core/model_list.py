"""The host's list of models, and the daily caps on their use.

A model is any AI that is not built in: a language model, or a programmer's function.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from os.path import expanduser
from pathlib import Path


@dataclass(frozen=True)
class Function:
    """A Python function that is given a hand and returns a move."""

    path: Path
    name: str
    seconds: float = 5.0
    """The most that one call may take."""
    from_command_line: bool = False
    """Whether its author is watching: they see what it prints, and its failure ends the command."""

    @property
    def loading_seconds(self) -> float:
        return 2 * self.seconds


def read_function(text: str, folder: Path) -> Function | None:
    """Read `PATH.py:FUNCTION`, with a path from this folder. The function's default is `play`."""
    if not (found := re.fullmatch(r"(.+\.py)(?::+(\w+)(?:\(\))?)?", text.strip(), re.IGNORECASE)):
        return None
    path = expanduser(found[1])  # noqa: PTH111 - pathlib raises for an unknown user
    return Function((folder / path).absolute(), found[2] or "play")


@dataclass(frozen=True)
class Model:
    """A language model on a server that speaks the chat-completions protocol, or a function."""

    name: str
    base_url: str = ""
    model: str = ""
    """What the server calls it."""
    key: str | None = field(default=None, repr=False)
    timeout_seconds: float = 90.0
    """The most that one decision may take, with every retry."""
    description: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    """Further fields of every request, such as `temperature`."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    system_prompt: str = ""
    function: Function | None = None

    @property
    def is_language_model(self) -> bool:
        return self.function is None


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

    def function(self, ai: str) -> Function | None:
        model = self.models.get(ai.casefold())
        return model.function if model else None
