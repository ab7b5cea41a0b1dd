"""What `models.toml` may hold."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    JsonValue,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from engine.ai.strategies import BUILT_IN
from referee.core.model_list import Caps, Model, read_function

MAX_MODELS = 20
MAX_NAME_LENGTH = 24
# With the name, this fits the 100 characters that Discord allows a choice in autocomplete.
MAX_DESCRIPTION_LENGTH = 70
MAX_TIMEOUT_SECONDS = 300
MAX_CAP = 1_000_000_000

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 .-]*")
# Stricter than the rules for variable names, so that no API key pasted here can match it.
_SURELY_A_VARIABLE = re.compile(r"[A-Z]{1,15}(_[A-Z0-9]{1,15})*")
_PLACE_FOR_A_KEY = re.compile(
    r"(x.)?key|.*api.?key|(access|auth|api)?.?token|authorization", re.IGNORECASE
)
_HEADER = re.compile(r"[A-Za-z0-9_-]+\n[ -~]+")
_OUR_HEADERS = ("host", "content-length", "content-type", "accept-encoding", "transfer-encoding")
_OUR_OPTIONS = ("model", "messages", "stream", "n")
_SETTINGS_OF_A_FUNCTION = {"name", "function", "timeout_seconds", "description"}
_COMMON_OPTIONS = ("temperature", "max_tokens", "max_completion_tokens", "reasoning_effort")
_WHERE_KEYS_GO = 'Put a key in .env as MY_KEY=your-key, and write key_variable = "MY_KEY" here.'


def _one_line(value: object) -> object:
    return " ".join(value.split()) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_one_line)]
Cap = Annotated[int, Field(ge=0, le=MAX_CAP)]


def _mistake(cause: str, *place: str | int) -> PydanticCustomError:
    """Build an error for the value being validated, or for the one at `place` inside it."""
    return PydanticCustomError("mistake", "{cause}", {"cause": cause, "place": place})


def _refuse_keys(value: object, *place: str) -> None:
    """Refuse a key at any depth, since an exam's report prints the options."""
    if isinstance(value, dict):
        for name, inner in value.items():
            if isinstance(inner, str) and _PLACE_FOR_A_KEY.fullmatch(name):
                raise _mistake(f"Keys do not go in this file. {_WHERE_KEYS_GO}", *place, name)
            _refuse_keys(inner, *place, name)
    elif isinstance(value, list):
        for inner in value:
            _refuse_keys(inner, *place)


class _Section(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_settings(cls, table: object) -> object:
        for name in table if isinstance(table, dict) else ():
            if name not in cls.model_fields:
                raise _mistake(f"`{name:.24}` is not a setting here. {cls._advice(name)}", name)
        return table

    @classmethod
    def _advice(cls, name: str) -> str:
        if name in ModelEntry.model_fields:
            return "It belongs to a model. Put the heading [[model]] above it."
        if name in _COMMON_OPTIONS:
            return f"Write it in a model's entry as options = {{ {name} = … }}"
        if cls is not CapsSection and _PLACE_FOR_A_KEY.fullmatch(name):
            return f"Keys do not go in this file. {_WHERE_KEYS_GO}"
        close = get_close_matches(name.casefold(), cls.model_fields, n=1)
        return f"Did you mean `{close[0]}`?" if close else f"Use {', '.join(cls.model_fields)}."


class ModelEntry(_Section):
    """One `[[model]]`. The context of its validation is the environment."""

    name: Text = Field(min_length=1)
    base_url: Text = Field("", min_length=1)
    model: Text = Field("", min_length=1)
    function: str = ""
    system_prompt: str = ""
    key_variable: Text = ""
    timeout_seconds: float = Field(Model.timeout_seconds, ge=1, le=MAX_TIMEOUT_SECONDS)
    description: Text = Field("", max_length=MAX_DESCRIPTION_LENGTH)
    options: dict[str, JsonValue] = {}
    headers: dict[str, Text] = {}

    @model_validator(mode="after")
    def _server_or_function(self) -> "ModelEntry":
        given = self.model_fields_set
        if self.function and (name := min(given - _SETTINGS_OF_A_FUNCTION, default=None)):
            raise _mistake(f"An entry with a `function` takes no `{name}`. Remove one.", name)
        if not self.function and (name := min({"base_url", "model"} - given, default=None)):
            raise PydanticCustomError("missing", "", {"place": [name]})
        return self

    @field_validator("function")
    @classmethod
    def _function(cls, text: str) -> str:
        if not read_function(text, Path()):
            raise _mistake('Name a Python file and its function: function = "mine.py:play"')
        return text

    @field_validator("name")
    @classmethod
    def _name(cls, name: str) -> str:
        if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
            raise _mistake(
                f"A name has at most {MAX_NAME_LENGTH} letters (A to Z), digits, spaces, dots and "
                "dashes, and starts with a letter or digit. Choose another."
            )
        if name.casefold() in BUILT_IN:
            raise _mistake(f"{name} is the name of a built-in AI. Choose another.")
        return name

    @field_validator("base_url")
    @classmethod
    def _base_url(cls, text: str) -> str:
        try:
            url = HttpUrl(text)
        except ValueError:
            url = None
        if url is None or url.port == 0 or not re.fullmatch(r"[!-~]+", text):
            raise _mistake(
                "`base_url` is not a web address. Write it in full, as in "
                "https://api.openai.com/v1 or http://localhost:11434/v1"
            )
        if url.username or url.password or "?" in text or "#" in text:
            raise _mistake(f"`base_url` can't hold a password, a `?` or a `#`. {_WHERE_KEYS_GO}")
        address = str(url).rstrip("/")
        if address.endswith("/chat/completions"):
            raise _mistake("`base_url` ends before /chat/completions. Remove that part.")
        return address

    @field_validator("key_variable")
    @classmethod
    def _key_variable(cls, name: str, info: ValidationInfo) -> str:
        if name and name not in (info.context or ()) and not _SURELY_A_VARIABLE.fullmatch(name):
            raise _mistake(
                "`key_variable` is not the name of a variable that is set. Is it the key itself? "
                + _WHERE_KEYS_GO
            )
        return name

    @field_validator("options")
    @classmethod
    def _options(cls, options: dict[str, Any]) -> dict[str, Any]:
        _refuse_keys(options)
        for name in options:
            if name in _OUR_OPTIONS:
                raise _mistake(f"Upcard decides a request's `{name}`. Remove that option.", name)
            if name in cls.model_fields:
                raise _mistake(f"`{name}` is not an option. Move it up, under [[model]].", name)
        return options

    @field_validator("headers")
    @classmethod
    def _headers(cls, headers: dict[str, str]) -> dict[str, str]:
        _refuse_keys(headers)
        for name, value in headers.items():
            if not _HEADER.fullmatch(f"{name}\n{value}"):
                raise _mistake('Write a header in plain ASCII, as Its-Name = "its value".', name)
            if name.casefold() in _OUR_HEADERS:
                raise _mistake(f"Upcard sets the header `{name}`. Remove it.", name)
            if name in cls.model_fields:
                raise _mistake(f"`{name}` is not a header. Move it up, under [[model]].", name)
        return headers


class CapsSection(_Section):
    """`[caps]`."""

    bot: Cap = Caps.bot
    server: Cap = Caps.server
    player: Cap = Caps.player
    tokens: Cap = Caps.tokens


class ModelsFile(_Section):
    """The whole file."""

    model: list[ModelEntry] = []
    caps: CapsSection = CapsSection()

    @field_validator("model")
    @classmethod
    def _few_and_distinct(cls, entries: list[ModelEntry]) -> list[ModelEntry]:
        if len(entries) > MAX_MODELS:
            raise _mistake(f"At most {MAX_MODELS} models can be listed. Remove some.", MAX_MODELS)
        names = [entry.name.casefold() for entry in entries]
        for index, entry in enumerate(entries):
            if names[index] in names[:index]:
                raise _mistake(f"Two models are named {entry.name}. Rename one.", index, "name")
        return entries
