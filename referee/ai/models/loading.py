"""Reading `models.toml`, so that every complaint names its line and quotes no value."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from referee.ai.models.errors import BadModelList
from referee.ai.models.schema import ModelEntry, ModelsFile
from referee.core.model_list import Caps, Model, ModelList, read_function
from referee.core.textfile import read_text

MAX_FILE_BYTES = 64_000
MAX_DOTS_IN_A_LINE = 200
"""The memory that `tomllib` takes grows with the square of the parts in a dotted key."""

Place = tuple[str | int, ...]
"""The way from the top of the file to a value, such as `("model", 0, "name")`."""

_STATEMENT = re.compile(r"(?P<brackets>\[{0,2})(?P<key>[^]=#]+)")
# Text copied from the manual or a chat may bring its code fences along. A prompt keeps its own.
_STRING_OR_FENCE = re.compile(r"""(?ms)(?P<string>("{3}|'{3}).*?\2)|^```[^\n]*""")
_POSITION = re.compile(r"(?P<cause>.*) \(at (?:line (?P<line>\d+).*|end of document)\)", re.DOTALL)
_MISSING = '`{key}` is missing or empty. Fill it in: {key} = "…"'
_CAUSES = {
    "mistake": "{cause}",
    "missing": _MISSING,
    "string_too_short": _MISSING,
    "string_too_long": "Shorten `{key}` to {max_length} characters or less.",
    "string_type": '`{key}` must be text. Put it in quotes: {key} = "…"',
    "float_type": "`{key}` must be a number, without quotes.",
    "int_type": "`{key}` must be a whole number, in digits alone and without quotes.",
    "greater_than_equal": "`{key}` must be at least {ge:,.0f}.",
    "less_than_equal": "`{key}` must be at most {le:,.0f}.",
    "list_type": "Each {key} needs the heading [[{key}]], in double brackets.",
    "model_type": "`{key}` must be a section. Head it as models.example.toml does.",
    "dict_type": "`{key}` must be a table. Write it as {key} = {{ name = … }}",
}
_OTHER_CAUSE = "`{key}` can't have this value. Compare it with models.example.toml."


def read_model_list(path: Path, environ: Mapping[str, str]) -> ModelList:
    """Read the file, or raise `BadModelList` with the line and the cause."""
    # Text copied from a web page brings no-break spaces, which TOML rejects and nobody sees.
    lines = read_text(path, MAX_FILE_BYTES).replace("\xa0", " ").rstrip().splitlines()
    try:
        file = ModelsFile.model_validate(_parse(path, lines), context=environ)
    except ValidationError as invalid:
        place, cause = _explain(invalid.errors(include_input=False)[0])
        raise BadModelList(f"{path}, line {_line_of(place, lines)}: {cause}") from None
    models, disabled = {}, {}
    for entry in file.model:
        key = environ.get(entry.key_variable, "").strip()
        if entry.key_variable and (problem := _key_problem(entry.key_variable, key)):
            disabled[entry.name] = problem
        else:
            models[entry.name.casefold()] = _model(entry, key, path.parent)
    return ModelList(models, Caps(**file.caps.model_dump()), disabled)


def _parse(path: Path, lines: list[str]) -> dict[str, Any]:
    for number, line in enumerate(lines, 1):
        if line.count(".") > MAX_DOTS_IN_A_LINE:
            cause = f"A line can have at most {MAX_DOTS_IN_A_LINE} dots. Shorten it."
            raise BadModelList(f"{path}, line {number}: {cause}")
    try:
        return tomllib.loads(_STRING_OR_FENCE.sub(r"\g<string>", "\n".join(lines)))
    except (ValueError, RecursionError) as error:
        found = _POSITION.fullmatch(str(error))
        if found is None:
            raise BadModelList(f"{path} has a value too large to read. Shorten it.") from None
        raise BadModelList(
            f"{path}, line {found['line'] or len(lines)}: This is not valid TOML: "
            f'{found["cause"]}. Write each setting once, as key = "text" in straight quotes or as '
            "key = 12. Keep { a = 1 } on one line. In a path, write / for each backslash."
        ) from None


def _explain(error: ErrorDetails) -> tuple[Place, str]:
    details = error.get("ctx", {})
    place = (*error["loc"], *details.get("place", ()))
    # Deeper than an option's name, pydantic's places name types and not keys.
    key = [part for part in place[:4] if isinstance(part, str)][-1]
    return place, _CAUSES.get(error["type"], _OTHER_CAUSE).format(key=key[:24], **details)


def _line_of(place: Place, lines: list[str]) -> int:
    """Find the line that sets `place`, or its nearest parent. `tomllib` keeps no line numbers."""
    first_lines: dict[Place, int] = {(): 1}
    table: Place = ()
    entry = -1
    for number, line in enumerate(lines, 1):
        if statement := _STATEMENT.match(line.strip()):
            keys = written = tuple(key.strip(" \t\"'") for key in statement["key"].split("."))
            if statement["brackets"]:
                entry += statement["brackets"] == "[["
                table = ("model", entry, *keys[1:]) if keys[0] == "model" else keys
                written = ()
            for depth in range(1, 5):
                first_lines.setdefault((*table, *written)[:depth], number)
    while place not in first_lines:
        place = place[:-1]
    return first_lines[place]


def _key_problem(variable: str, key: str) -> str | None:
    if not key:
        return (
            f"{variable} is not set. Add the line {variable}=your-key to .env, or remove this "
            "model from the list."
        )
    if not re.fullmatch(r"[!-~]+", key):
        return f"The key in {variable} has a space or a character that no key has. Copy it again."
    return None


def _model(entry: ModelEntry, key: str, folder: Path) -> Model:
    settings = entry.model_dump(exclude={"key_variable", "function"})
    function = read_function(entry.function, folder)
    if function and "timeout_seconds" in entry.model_fields_set:
        function = replace(function, seconds=entry.timeout_seconds)
        # The process keeps its own limits, and names the line. This one is for its queue.
        settings["timeout_seconds"] = function.loading_seconds + 2 * function.seconds
    return Model(**settings, key=key or None, function=function)
