"""The host's settings, read once from the environment and `.env`."""

import io
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from os.path import expanduser
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from engine.errors import HostError
from referee.core.model_list import ModelList
from referee.core.textfile import read_bytes, read_text

MAX_ENV_BYTES = 64_000
LOG_LEVELS = {"info": logging.INFO, "warning": logging.WARNING, "error": logging.ERROR}

_NAMES = ("DISCORD_TOKEN", "UPCARD_DB", "UPCARD_MODELS", "UPCARD_LOG")
_QUOTES = "\"'“”‘’"
# A line that is no comment. A value in quotes may go on over the next ones.
_STATEMENT = re.compile(
    r"""^[^\S\n]*[^\s#](?:[^\n=]*=[ \t]*(["'])(?:\\[\s\S]|(?!\1)[^\\])*\1)?.*""", re.MULTILINE
)


@dataclass(frozen=True)
class HostSettings:
    """What `.env.example` describes."""

    token: str | None = field(repr=False)
    database: Path
    names_database: bool
    """Whether `UPCARD_DB` or `--db` names it, in which case no other file may stand in for it."""
    terminal_database: Path
    models_file: Path | None
    log_level: int
    env_file: Path | None
    variables: Mapping[str, str] = field(repr=False)
    """Where models' keys are looked up."""

    def with_database(self, path: Path) -> "HostSettings":
        return replace(self, database=path, names_database=True, terminal_database=path)

    def load_models(self) -> ModelList:
        if self.models_file is None:
            return ModelList()
        # pydantic is slow to load and large, so a host with no such file never imports it.
        from referee.ai.models.loading import read_model_list

        return read_model_list(self.models_file, self.variables)


def read_settings(
    environ: Mapping[str, str], folders: Sequence[Path], *, needs_file: bool = True
) -> HostSettings:
    """Read the first `.env` in these folders. The real environment wins over it.

    Without `needs_file`, one that belongs to another user is passed over.
    """
    env_file = _first_file(".env", folders)
    if env_file and not (needs_file or os.access(env_file, os.R_OK)):
        env_file = None
    from_file = _read_env_file(env_file) if env_file else {}
    from_environ = {name: value for name, value in environ.items() if value.strip()}
    variables = from_file | from_environ

    def path(name: str) -> Path | None:
        if not (text := variables.get(name, "").strip()):
            return None
        if not text.isprintable():
            raise HostError(f"{name} has a backslash inside double quotes. Remove the quotes.")
        relative_to = env_file.parent if env_file and name not in from_environ else Path.cwd()
        return relative_to / expanduser(text)  # noqa: PTH111 - pathlib raises for an unknown user

    database, data_folder = path("UPCARD_DB"), user_data_path("upcard", appauthor=False)
    return HostSettings(
        token=_token(variables.get("DISCORD_TOKEN", "")),
        database=database or data_folder / "upcard.db",
        names_database=database is not None,
        terminal_database=data_folder / "terminal.db",
        models_file=path("UPCARD_MODELS") or _first_file("models.toml", folders),
        log_level=_log_level(variables.get("UPCARD_LOG", "")),
        env_file=env_file,
        variables=variables,
    )


def _first_file(name: str, folders: Sequence[Path]) -> Path | None:
    # Unlike `Path.is_file`, this does not raise in a folder that may not be entered.
    return next(filter(os.path.isfile, (folder / name for folder in folders)), None)


def _read_env_file(path: Path) -> dict[str, str]:
    variables = {}
    for line, name, value in _assignments(path):
        where = f"{path}, line {line}"
        if name.upper() in _NAMES:
            name = name.upper()
        elif meant := get_close_matches(name.upper(), _NAMES, n=1, cutoff=0.7):
            raise HostError(f"{where}: there is no setting {name}. Did you mean {meant[0]}?")
        value = value.strip().strip(_QUOTES)
        # A file that is not UTF-8 is decoded by guesswork, and a misread path would open an empty
        # database.
        legacy = not value.isascii() and value.encode("cp1252", "replace")
        if name in _NAMES and legacy and legacy in read_bytes(path, MAX_ENV_BYTES):
            raise HostError(f"{where} has a letter that can't be read. Save the file as UTF-8.")
        variables[name] = value
    return variables


def _assignments(path: Path) -> Iterator[tuple[int, str, str]]:
    """Parse one statement at a time, since the library passes over those that it can't read."""
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # Its warnings would all say line 1.
    text = "\n".join(read_text(path, MAX_ENV_BYTES).splitlines())
    for statement in _STATEMENT.finditer(text):
        line = text.count("\n", 0, statement.start()) + 1
        parsed = dotenv_values(stream=io.StringIO(statement[0]), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None:  # The line itself is never shown, since it may hold a token.
            raise HostError(
                f"{path}, line {line} is not of the form NAME=value. Mend it, or start it with #."
            )
        yield line, name, value


def _token(text: str) -> str | None:
    token = text.strip().strip(_QUOTES).removeprefix("Bot ").strip()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise HostError(
            "DISCORD_TOKEN has a space or a character that no token has. Copy it again from your "
            "application's Bot page at https://discord.com/developers/applications."
        )
    return token or None


def _log_level(text: str) -> int:
    level = LOG_LEVELS.get(text.strip().casefold() or "info")
    if level is None:
        raise HostError(f"UPCARD_LOG must be one of {', '.join(LOG_LEVELS)}. Change or remove it.")
    return level
