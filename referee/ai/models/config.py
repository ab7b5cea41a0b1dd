"""The host's list of language models, and the daily caps on their matches."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from engine.ai.strategies import BUILT_IN
from referee.ai.models.toml_table import Table

MAX_FILE_BYTES = 64_000
MAX_MODELS = 20
MAX_NAME_LENGTH = 24
# With the name, this fits the 100 characters that Discord allows a choice in autocomplete.
MAX_DESCRIPTION_LENGTH = 70
MAX_TIMEOUT_SECONDS = 300
MAX_CAP = 1_000_000_000

_SETTINGS = ("name", "base_url", "model", "key_variable", "timeout_seconds", "description")
_PLACES_FOR_A_KEY = ("key", "api_key", "apikey", "token")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 .-]*")
# Narrower than what a variable may be called, so that no provider's key fits it.
_SURELY_A_VARIABLE = re.compile(r"[A-Z]{1,15}(_[A-Z0-9]{1,15})*")
_HOST_NAME = re.compile(r"(?![\d.]+$)([\w-]{1,63}\.)*[\w-]{1,63}\.?")
_VISIBLE_ASCII = re.compile(r"[!-~]+")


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
    description: str = "A language model"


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


def load_models(path: Path, environ: Mapping[str, str]) -> ModelList:
    """Read the file, or raise `BadFile` with the line and the cause."""
    file = Table.read(path, MAX_FILE_BYTES)
    for key in _SETTINGS:
        if isinstance(file.values.get(key), str):
            file.refuse(key, f"`{key}` belongs to a model. Put the heading [[model]] above it.")
    file.allow_only(("model", "caps"))
    models: dict[str, Model] = {}
    for entry in file.tables("model"):
        if len(models) == MAX_MODELS:
            entry.refuse(None, f"At most {MAX_MODELS} models can be listed. Remove some.")
        model = _model(entry, environ)
        if model.name.casefold() in models:
            entry.refuse("name", f"Two models are named {model.name}. Rename one.")
        models[model.name.casefold()] = model
    return ModelList(models, _caps(file.table("caps")))


def _caps(table: Table) -> Caps:
    defaults = asdict(Caps())
    table.allow_only(defaults)
    return Caps(**{key: table.whole_number(key, cap, 0, MAX_CAP) for key, cap in defaults.items()})


def _model(entry: Table, environ: Mapping[str, str]) -> Model:
    for key in _PLACES_FOR_A_KEY:
        if key in entry.values:
            entry.refuse(key, _keys_go_elsewhere("Keys do not go in this file."))
    entry.allow_only(_SETTINGS)
    return Model(
        name=_name(entry),
        base_url=_base_url(entry),
        model=entry.text("model"),
        key=_key(entry, environ),
        timeout_seconds=entry.number(
            "timeout_seconds", Model.timeout_seconds, 1, MAX_TIMEOUT_SECONDS
        ),
        description=_description(entry),
    )


def _name(entry: Table) -> str:
    name = " ".join(entry.text("name").split())
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        entry.refuse(
            "name",
            f"A name has at most {MAX_NAME_LENGTH} letters (A to Z), digits, spaces, dots and "
            "dashes, and starts with a letter or digit. Choose another.",
        )
    if name.casefold() in BUILT_IN:
        entry.refuse("name", f"{name} is the name of a built-in AI. Choose another.")
    return name


def _base_url(entry: Table) -> str:
    url = entry.text("base_url").rstrip("/")
    if not _is_web_address(url):
        entry.refuse(
            "base_url",
            "`base_url` is not a web address. Write it in full, as in https://api.openai.com/v1 "
            "or http://localhost:11434/v1",
        )
    if "@" in urlsplit(url).netloc or "?" in url or "#" in url:
        entry.refuse(
            "base_url", _keys_go_elsewhere("`base_url` can't hold a password, a `?` or a `#`.")
        )
    if url.endswith("/chat/completions"):
        entry.refuse("base_url", "`base_url` ends before /chat/completions. Remove that part.")
    return url


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        if not _HOST_NAME.fullmatch(host):
            ip_address(host)
        usable = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        return False
    return usable and bool(_VISIBLE_ASCII.fullmatch(url))


def _key(entry: Table, environ: Mapping[str, str]) -> str | None:
    variable = entry.text("key_variable", "")
    if not variable:
        return None
    if variable not in environ and not _SURELY_A_VARIABLE.fullmatch(variable):
        cause = "`key_variable` is not the name of a variable that is set. Is it the key itself?"
        entry.refuse("key_variable", _keys_go_elsewhere(cause))
    key = environ.get(variable, "").strip()
    if not key:
        entry.refuse(
            "key_variable",
            f"{variable} is not set. Add the line {variable}=your-key to .env, or remove this "
            "model from the list.",
        )
    if not _VISIBLE_ASCII.fullmatch(key):
        entry.refuse(
            "key_variable",
            f"The key in {variable} has a space or a character that no key has. Copy it again.",
        )
    return key


def _keys_go_elsewhere(cause: str) -> str:
    return f'{cause} Put a key in .env as MY_KEY=your-key, and write key_variable = "MY_KEY" here.'


def _description(entry: Table) -> str:
    description = " ".join(entry.text("description", Model.description).split())
    if len(description) > MAX_DESCRIPTION_LENGTH:
        entry.refuse(
            "description", f"Shorten `description` to {MAX_DESCRIPTION_LENGTH} characters or less."
        )
    return description
