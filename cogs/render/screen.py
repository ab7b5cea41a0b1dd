"""A message as plain, comparable data, and its form for discord.py.

Everything is message content. People who turn link previews off see no embeds, and a
notification shows a message's first line.
"""

import io
import re
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from engine.games import GAMES
from wording.words import Words

LONGEST_MESSAGE = 2000
LONGEST_LABEL = 80
LONGEST_FORM_LABEL = 45
LONGEST_OPTION = 100
MOST_OPTIONS = 25
MOST_PINGS = 100
MOST_ROWS = MOST_IN_A_ROW = 5

_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_BUTTON_ID = re.compile(r"([a-z_]+)((?::[0-9]{1,19})*)")


class Button(NamedTuple):
    """A button that runs the handler of its verb with its numbers, or that opens a link."""

    label: str
    verb: str = ""
    numbers: tuple[int, ...] = ()
    style: ButtonStyle = ButtonStyle.secondary
    url: str | None = None
    row: int | None = None


class Menu(NamedTuple):
    """A select menu, of which any number of options can be chosen. It is routed like a button."""

    hint: str
    verb: str
    numbers: tuple[int, ...]
    options: tuple[tuple[str, str], ...]
    """Each one's label, which is also its value, and its description. Neither is markup."""
    chosen: tuple[str, ...] = ()


def button_id(verb: str, numbers: tuple[int, ...]) -> str:
    return ":".join((verb, *map(str, numbers)))


def read_button_id(custom_id: str) -> tuple[str, tuple[int, ...]] | None:
    found = _BUTTON_ID.fullmatch(custom_id)
    numbers = tuple(map(int, found[2].split(":")[1:])) if found else ()
    return (found[1], numbers) if found and max(numbers, default=0) < 2**63 else None


def game_number(rules: str) -> int:
    """Return a game's index. A button's id holds only numbers, so that is how it names a game."""
    return list(GAMES).index(rules)


def game_at(number: int) -> str:
    return list(GAMES)[number % len(GAMES)]


class Screen(NamedTuple):
    """One message."""

    text: str
    buttons: tuple[Button, ...] = ()
    pings: tuple[int, ...] = ()
    """The only users whom this message may notify."""
    file: tuple[str, bytes] | None = None
    menu: Menu | None = None

    def under(self, note: str) -> "Screen":
        return self._replace(text=f"{note}\n{self.text}") if note else self

    def for_sending(self) -> dict[str, Any]:
        view = _Components(self.buttons, self.menu)
        arguments: dict[str, Any] = {"content": self._content(), "view": view}
        if self.pings:
            users = [discord.Object(user_id) for user_id in self.pings]
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=users
            )
        if self.file:
            arguments["file"] = discord.File(io.BytesIO(self.file[1]), self.file[0])
        return arguments

    def for_editing(self) -> dict[str, Any]:
        arguments: dict[str, Any] = self.for_sending() | {"embeds": []}
        if self.file:
            arguments["attachments"] = [arguments.pop("file")]
        elif self.menu:  # A file left by an earlier choice would describe that one.
            arguments["attachments"] = []
        return arguments

    def _content(self) -> str:
        if len(self.text) <= LONGEST_MESSAGE:
            return self.text
        return self.text[: LONGEST_MESSAGE - 2].rpartition("\n")[0] + "\n…"


def amount_form(
    words: Words,
    title: str,
    verb: str,
    numbers: tuple[int, ...],
    label: str,
    hint: str,
    *,
    required: bool = True,
) -> discord.ui.Modal:
    """Ask for one amount. Like a button, the form is routed by its id."""
    form = discord.ui.Modal(title=title[:LONGEST_FORM_LABEL], custom_id=button_id(verb, numbers))
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="amount",
        placeholder=words.say("100, 1.5k, 25%"),
        max_length=40,
        required=required,
    )
    labelled: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
        text=label[:LONGEST_FORM_LABEL], description=hint[:100] or None, component=field
    )
    form.add_item(labelled).stop()
    return form


def stake_form(words: Words, verb: str, number: int) -> discord.ui.Modal:
    title, hint = words.say("Choose a stake"), words.say("Leave it empty to play for fun.")
    return amount_form(words, title, verb, (number,), words.say("Stake"), hint, required=False)


def typed_amount(interaction: discord.Interaction) -> str:
    submitted: Any = interaction.data
    return str(submitted["components"][0]["component"].get("value") or "").strip()


def chosen_options(interaction: discord.Interaction) -> list[str]:
    submitted: Any = interaction.data
    return list(submitted.get("values", ()))


def _select(menu: Menu) -> dict[str, Any]:
    options = [
        {
            "label": label,
            "value": label,
            "description": description[:LONGEST_OPTION],
            "default": label in menu.chosen,
        }
        for label, description in menu.options[:MOST_OPTIONS]
    ]
    return {
        "type": discord.ComponentType.string_select.value,
        "custom_id": button_id(menu.verb, menu.numbers),
        "placeholder": menu.hint,
        "options": options,
        "min_values": 1,
        "max_values": len(options),
    }


class _Components(discord.ui.View):
    """A menu and buttons as Discord takes them, without discord.py's object for each.

    It is not kept once sent. Clicks are routed by id, so they outlive a restart.
    """

    def __init__(self, buttons: tuple[Button, ...], menu: Menu | None) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self._menu = menu

    def is_finished(self) -> bool:
        return True  # Else discord.py keeps a task for 15 minutes for each ephemeral answer.

    def to_components(self) -> list[dict[str, Any]]:
        rows: list[list[dict[str, Any]]] = [[] for _ in range(MOST_ROWS)]
        for label, verb, numbers, style, url, row in self._buttons:
            if url:
                action = {"style": ButtonStyle.link.value, "url": url}
            else:
                action = {"style": style.value, "custom_id": button_id(verb, numbers)}
            place = next(one for one in rows[row or 0 :] if len(one) < MOST_IN_A_ROW)
            place.append({"type": _BUTTON, "label": label[:LONGEST_LABEL], **action})
        if self._menu:
            rows.insert(0, [_select(self._menu)])
        return [{"type": _ROW, "components": row} for row in rows if row]
