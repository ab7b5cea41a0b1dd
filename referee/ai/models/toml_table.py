"""The tables of a TOML file, read so that every complaint can name its line."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from engine.errors import BadFile
from referee.runtime.textfile import read_text

Place = tuple[str | int, ...]
"""The way from the top of the file to a value, such as `("model", 0, "name")`."""

_STATEMENT = re.compile(r"""\s*(?P<brackets>\[{0,2})\s*["']?(?P<key>[^]"'=.#]+)""")
_POSITION = re.compile(r"(?P<cause>.*) \(at (?:line (?P<line>\d+).*|end of document)\)", re.DOTALL)


@dataclass(frozen=True)
class Table:
    """One table and its place in the file. No complaint quotes a value, which may be a secret."""

    path: Path
    source: str
    place: Place
    values: dict[str, Any]

    @classmethod
    def read(cls, path: Path, limit_bytes: int) -> "Table":
        # Text copied from a web page brings no-break spaces, which TOML rejects and nobody sees.
        source = "\n".join(read_text(path, limit_bytes).replace("\xa0", " ").splitlines())
        try:
            return cls(path, source, (), tomllib.loads(source))
        except (ValueError, RecursionError) as error:
            found = _POSITION.fullmatch(str(error))
            if found is None:
                raise BadFile(f"{path} has a value too large to read. Shorten it.") from None
            line = found["line"] or source.rstrip().count("\n") + 1
            raise BadFile(
                f"{path}, line {line}: This is not valid TOML: {found['cause']}. Write each "
                'setting once, as key = "text" in straight quotes or as key = 12.'
            ) from None

    def refuse(self, key: str | None, cause: str) -> NoReturn:
        """Raise `BadFile` at the line of this key, or else at the table's heading."""
        lines = _line_numbers(self.source)
        place = self.place if key is None else (*self.place, key)
        while place not in lines:
            place = place[:-1]
        raise BadFile(f"{self.path}, line {lines[place]}: {cause}")

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                close = get_close_matches(key.casefold(), keys, n=1)
                advice = f"Did you mean `{close[0]}`?" if close else f"Use {', '.join(keys)}."
                self.refuse(key, f"`{key:.20}` is not a setting here. {advice}")

    def text(self, key: str, default: str | None = None) -> str:
        """Return a text without the spaces around it. With no default, it has to be there."""
        value = self.values.get(key, "")
        if not isinstance(value, str):
            self.refuse(key, f'`{key}` must be text. Put it in quotes: {key} = "…"')
        if value := value.strip():
            return value
        if default is None:
            self.refuse(key, f'`{key}` is missing or empty. Fill it in: {key} = "…"')
        return default

    def number(self, key: str, default: float, least: int, most: int) -> float:
        value = self.values.get(key, default)
        if type(value) not in (int, float) or not least <= value <= most:
            self.refuse(key, f"`{key}` must be a number from {least} to {most}, without quotes.")
        return float(value)

    def whole_number(self, key: str, default: int, least: int, most: int) -> int:
        value = self.number(key, default, least, most)
        if isinstance(self.values.get(key), float):
            self.refuse(key, f"`{key}` must be a whole number. Write it in digits alone.")
        return int(value)

    def table(self, key: str) -> "Table":
        """Return the table `[key]`, empty if the file has none."""
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            self.refuse(key, f"`{key}` must be a section. Head it [{key}], in single brackets.")
        return Table(self.path, self.source, (*self.place, key), values)

    def tables(self, key: str) -> list["Table"]:
        """Return every table `[[key]]`."""
        entries = self.values.get(key, [])
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            self.refuse(key, f"Each {key} needs the heading [[{key}]], in double brackets.")
        return [
            Table(self.path, self.source, (*self.place, key, index), entry)
            for index, entry in enumerate(entries)
        ]


def _line_numbers(source: str) -> dict[Place, int]:
    """Find where each heading and key is first written, which `tomllib` does not record."""
    lines: dict[Place, int] = {(): 1}
    entries: Counter[str] = Counter()
    table: Place = ()
    for number, line in enumerate(source.split("\n"), 1):
        if statement := _STATEMENT.match(line.strip()):
            key = statement["key"].strip()
            if not statement["brackets"]:
                lines.setdefault((*table, key), number)
                continue
            table = (key, entries[key]) if statement["brackets"] == "[[" else (key,)
            entries[key] += 1
            lines.setdefault((key,), number)
            lines.setdefault(table, number)
    return lines
