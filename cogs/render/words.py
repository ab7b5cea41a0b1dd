"""How values are written in Discord: names as text, cards as pictures, commands as links."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from cogs.pictures import BACK, CardPictures
from engine.cards import Card
from engine.notation import show_card
from referee.admin.privacy import ERASED_NAME
from referee.core.views import Currency, Entrant
from wording.words import Words

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_COMMAND = re.compile(r"(?<![\w/`])/((?:admin )?[a-z]+)\b")
_AS_TEXT = "\ufe0e"
_JOINER = "\u200d"
_ZERO_WIDTH_SPACE = "\u200b"


def one_line(text: str) -> str:
    """Drop what could break a line or turn its direction. The joiner stays, as emoji need it."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))


@lru_cache(maxsize=1024)
def escape_markup(text: str) -> str:
    """Make a user's text show as itself: it cannot format, link or mention anything."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", one_line(text))
    return escaped.replace("@", f"@{_ZERO_WIDTH_SPACE}") or "?"


def code_block(text: str) -> str:
    """Set lines in a fixed width. A backtick in a name could end the block, so it is replaced."""
    return "```\n{}\n```".format(text.replace("`", "ʼ"))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def bold(text: str) -> str:
    return f"**{text}**"


def heading(text: str, level: int = 3) -> str:
    return f"{'#' * level} {text}"


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


class WordsFactory:
    """Holds the card pictures and the command ids, and makes a `DiscordWords` for each audience."""

    def __init__(self) -> None:
        self.pictures = CardPictures()
        self.command_ids: Mapping[str, int] = {}
        self.words = lru_cache(256)(self._words)

    def link_commands(self, command_ids: Mapping[str, int]) -> None:
        """Make these commands, by their full names, tappable wherever a message names them."""
        self.command_ids = command_ids
        self.words.cache_clear()

    def _words(self, language: str, currency: Currency, pictures: bool) -> "DiscordWords":
        return DiscordWords(self, language, currency, pictures)


class DiscordWords(Words):
    """Fills in translated templates, with Discord's markup."""

    def __init__(
        self, words_factory: WordsFactory, language: str, currency: Currency, pictures: bool
    ) -> None:
        super().__init__(language)
        self.currency = currency
        self._words_factory = words_factory
        self._pictures = pictures

    @property
    def without_pictures(self) -> "DiscordWords":
        return self._words_factory.words(self.language, self.currency, False)

    def chips(self, amount: int, sign: str = "") -> str:
        plural, singular, emoji = self.currency
        name = (amount == 1 and singular) or plural
        counted = f"{self.number(amount)} {escape_markup(name)}" if name else super().chips(amount)
        return sentences(emoji, sign + counted)

    def signed_chips(self, amount: int) -> str:
        return self.chips(abs(amount), "+" if amount > 0 else "−" if amount else "")

    def text(self, text: str) -> str:
        return self.say("Former player") if text == ERASED_NAME else escape_markup(text)

    def who(self, entrant: Entrant) -> str:
        """Name a player. An AI is marked, since a name such as `bold` reads as an adjective."""
        name = self.text(entrant.name)
        return self.say("{name} (AI)", name=name) if entrant.is_ai else name

    def mention(self, user_id: int) -> str:
        return f"<@{user_id}>"

    def person(self, user_id: int | None, name: str) -> str:
        """Name someone, or mention them while only their id is known, as after an import."""
        return self.mention(user_id) if user_id and not name else self.text(name)

    def role(self, role_id: int) -> str:
        return f"<@&{role_id}>"

    def channels(self, channel_ids: Iterable[int]) -> str:
        return ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)

    def when(self, moment: float) -> str:
        """Write a time that Discord counts down by itself, with no edits."""
        return f"<t:{int(moment)}:R>"

    def date(self, moment: float) -> str:
        return f"<t:{int(moment)}:f>"

    def cards(self, held: Iterable[Card]) -> str:
        if markup := self._words_factory.pictures.markup if self._pictures else None:
            return "".join(markup[card] for card in held)
        # As an emoji, a black suit is hard to see in the dark theme. Inline code keeps Discord from
        # making it one, and the selector keeps the phone's fonts from doing so.
        return " ".join(
            "`??`" if card == BACK else f"`{show_card(card)}{_AS_TEXT}`" for card in held
        )

    def literal(self, text: str) -> str:
        return _COMMAND.sub(self._link, text)

    def _link(self, command: re.Match[str]) -> str:
        command_id = self._words_factory.command_ids.get(command[1])
        return f"<{command[0]}:{command_id}>" if command_id else f"`{command[0]}`"
