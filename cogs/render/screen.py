"""A message as plain, comparable data, and its form for discord.py.

Everything is message content. People who turn link previews off see no embeds, and a
notification shows a message's first line.
"""

import io
import re
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ChannelType, ComponentType

from engine.games import GAMES

LONGEST_MESSAGE = 2000
LONGEST_LABEL = 80
LONGEST_OPTION = 100
MOST_OPTIONS = 25
MOST_ROWS = MOST_IN_A_ROW = 5

_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_FOR_POSTS = (ChannelType.text, ChannelType.news)
_FOR_PLAY = (*_FOR_POSTS, ChannelType.voice, ChannelType.forum)
_BUTTON_ID = re.compile(r"([a-z_]+)((?::[0-9]{1,19})*)")


class Button(NamedTuple):
    """A button that runs the handler of its verb with its numbers, or that opens a link."""

    label: str
    verb: str = ""
    numbers: tuple[int, ...] = ()
    style: ButtonStyle = ButtonStyle.secondary
    url: str | None = None
    row: int | None = None


class Option(NamedTuple):
    """One line of a menu. Nothing in it is markup."""

    label: str
    value: str
    description: str = ""


class Menu(NamedTuple):
    """A select menu, which is routed like a button."""

    hint: str
    verb: str
    numbers: tuple[int, ...] = ()
    options: tuple[Option, ...] = ()
    """Empty for roles or channels, which Discord lists itself."""
    chosen: tuple[str, ...] = ()
    least: int = 1
    most: int = 1
    kind: ComponentType = ComponentType.string_select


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
    menus: tuple[Menu, ...] = ()
    role_pings: tuple[int, ...] = ()

    def under(self, note: str) -> "Screen":
        return self._replace(text=f"{note}\n{self.text}") if note else self

    def for_sending(self) -> dict[str, Any]:
        view = _Components(self.buttons, self.menus)
        arguments: dict[str, Any] = {"content": self._content(), "view": view}
        if self.pings or self.role_pings:
            users, roles = (list(map(discord.Object, ids)) for ids in (self.pings, self.role_pings))
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=roles or False, users=users or False
            )
        if self.file:
            arguments["file"] = discord.File(io.BytesIO(self.file[1]), self.file[0])
        return arguments

    def for_editing(self) -> dict[str, Any]:
        arguments: dict[str, Any] = self.for_sending() | {"embeds": []}
        if self.file:
            arguments["attachments"] = [arguments.pop("file")]
        elif self.menus:  # A file left by an earlier choice would describe that one.
            arguments["attachments"] = []
        return arguments

    def _content(self) -> str:
        if len(self.text) <= LONGEST_MESSAGE:
            return self.text
        return self.text[: LONGEST_MESSAGE - 2].rpartition("\n")[0] + "\n…"


def chosen_options(interaction: discord.Interaction) -> list[str]:
    submitted: Any = interaction.data
    return list(submitted.get("values", ()))


def _select(menu: Menu) -> dict[str, Any]:
    select: dict[str, Any] = {
        "type": menu.kind.value,
        "custom_id": button_id(menu.verb, menu.numbers),
        "placeholder": menu.hint,
        "min_values": menu.least,
        "max_values": min(menu.most, MOST_OPTIONS),
    }
    if menu.kind is ComponentType.string_select:
        select["options"] = [
            {"label": label, "value": value, "default": value in menu.chosen}
            | ({"description": description[:LONGEST_OPTION]} if description else {})
            for label, value, description in menu.options[:MOST_OPTIONS]
        ]
        return select
    listed = "role" if menu.kind is ComponentType.role_select else "channel"
    if listed == "channel":
        # A single channel is for the bot's own posts, and several are where people may play.
        kinds = _FOR_PLAY if menu.most > 1 else _FOR_POSTS
        select["channel_types"] = [kind.value for kind in kinds]
    return select | {"default_values": [{"id": id_, "type": listed} for id_ in menu.chosen]}


class _Components(discord.ui.View):
    """Menus and buttons as Discord takes them, without discord.py's object for each.

    It is not kept once sent. Clicks are routed by id, so they outlive a restart.
    """

    def __init__(self, buttons: tuple[Button, ...], menus: tuple[Menu, ...]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self._menus = menus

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
        rows[:0] = ([_select(menu)] for menu in self._menus)
        return [{"type": _ROW, "components": row} for row in rows if row]
