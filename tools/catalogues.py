"""Bring the catalogues in wording/locales up to date with the source, and compile them.

Run `python -m tools.catalogues` in the checkout. It lists what is left to translate or mend.
"""

import ast
import asyncio
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from discord import Locale, app_commands

from cogs.client import UpcardBot
from cogs.translator import is_translated
from referee.runtime.service import Referee
from wording.languages import LANGUAGES
from wording.words import CATALOGUES

ROOT = Path(__file__).parents[1]
TRANSLATED = [language for language in LANGUAGES if language != "en"]

_FOLDERS = ("cogs", "engine", "referee", "wording")
_TEMPLATES_OF_CALL = {"say": 1, "say_count": 2, "translatable": 1}
_KEPT = {
    "placeholders": re.compile(r"\{[^{}]*\}|[{}]"),
    "commands": re.compile(r"(?<![\w/])/(?:admin )?[a-z]+\b"),
    "markup": re.compile(r"\*\*|`|\n"),
}


class _Collector(app_commands.Translator):
    """Notes each text that the commands ask to have translated."""

    def __init__(self) -> None:
        self.texts: dict[str, None] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> None:
        if is_translated(string.message, context):
            self.texts[string.message] = None


def _templates(path: Path) -> Iterator[str | tuple[str, ...]]:
    """Read the syntax tree, since Babel's own extractor misses calls inside f-strings."""
    for node in sorted(ast.walk(ast.parse(path.read_bytes())), key=_position):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
            arguments = node.args[: _TEMPLATES_OF_CALL.get(name, 0)]
            if texts := [one.value for one in arguments if isinstance(one, ast.Constant)]:
                yield tuple(texts) if texts[1:] else texts[0]
        for statement in node.body if isinstance(node, ast.ClassDef) else ():
            match statement:
                case ast.Assign([ast.Name("sentence" | "title")], ast.Constant(str(text))):
                    yield text


def _position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


async def extract() -> Catalog:
    """Gather every English text: the sentences in the source, and the commands' own."""
    english = Catalog(project="Upcard")
    for path in sorted(path for folder in _FOLDERS for path in ROOT.glob(f"{folder}/**/*.py")):
        for text in _templates(path):
            english.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    bot, collector = UpcardBot(Referee(Path("never-opened.db"))), _Collector()
    await bot.add_cogs()
    for command in bot.tree.get_commands():
        await command.get_translated_payload(bot.tree, collector)
    for text in collector.texts:
        english.add(text, auto_comments=["In the list of commands."])
    return english


def read(language: str) -> Catalog:
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        return Catalog(language, project="Upcard", header_comment="#", fuzzy=False)
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    """Leave out whatever has a fault, so that it shows in English rather than fails."""
    sound = Catalog(catalogue.locale)
    sound.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and not any(faults(message)):
            sound[message.id] = message
    write_mo(output := BytesIO(), sound)
    return output.getvalue()


def faults(message: Message) -> Iterator[str]:
    english = message.id[-1] if message.pluralizable else message.id
    forms = message.string if message.pluralizable else [message.string]
    if not all(forms):
        yield "not translated"
    elif message.fuzzy:
        yield "the English has changed: check it, and remove `fuzzy`"
    else:
        for kind, pattern in _KEPT.items():
            wanted = sorted(pattern.findall(english))
            if any(sorted(pattern.findall(form)) != wanted for form in forms):
                yield f"its {kind} must be {wanted}"


def update(language: str, english: Catalog) -> Catalog:
    catalogue = read(language)
    catalogue.update(english, update_creation_date=False, keep_user_comments=True)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "25% or" for a printf format.
    with (CATALOGUES / f"{language}.po").open("wb") as source:
        write_po(source, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    catalogue = read(language)
    (CATALOGUES / f"{language}.mo").write_bytes(compiled(catalogue))
    return catalogue


def main() -> int:
    english = asyncio.run(extract())
    left = [
        f"{language}.po: {message.id!r}: {fault}"
        for language in TRANSLATED
        for message in update(language, english)
        if message.id
        for fault in faults(message)
    ]
    print(
        *left,
        f"{len(english)} texts in {len(TRANSLATED)} catalogues; {len(left)} to mend.",
        sep="\n",
    )
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
