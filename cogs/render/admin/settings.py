"""The panel of a server's settings: an overview, and a page or a form for each subject."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from cogs.render.forms import Field, form
from cogs.render.screen import MOST_OPTIONS, Button, Menu, Option, Screen
from cogs.render.words import DiscordWords, heading, lines, paragraphs, sentences, small
from referee.admin.seasons import Period
from referee.servers.settings import (
    CHANNEL_SETTINGS,
    DEFAULTS,
    NUMBERS,
    ROLE_SETTINGS,
    TEXTS,
    Settings,
)
from wording import names
from wording.languages import LANGUAGES
from wording.settings import PAGES, SETTINGS, Page, page_of
from wording.words import translatable

MOST_CHANNELS_SHOWN = 20
DISCORDS_LANGUAGE = translatable("As the server is set in Discord")
NO_CHOICE = "none"
"""A menu's value for an empty setting, since Discord takes no empty value."""

SEASON_PERIODS: dict[str, str] = {
    Period.WEEK: translatable("every Monday at 00:00 UTC"),
    Period.MONTH: translatable("on the 1st of every month at 00:00 UTC"),
    NO_CHOICE: translatable("only when an admin ends them"),
}
_SMALL_PRINT = {*page_of("turn_seconds").settings, *page_of("gift_chips").settings}
_ALWAYS_SHOWN = (
    "currency_name",
    "moderator_role",
    "channels",
    "games_off",
    "language",
    "season_period",
)


def overview_screen(words: DiscordWords, settings: Settings) -> Screen:
    def summary(name: str) -> str | None:
        line = setting_line(words, name, value := getattr(settings, name))
        if name in _SMALL_PRINT:
            return small(line)
        return line if value or name in NUMBERS or name in _ALWAYS_SHOWN else None

    buttons = (
        Button(
            words.say(page.title),
            "settings_form" if is_form(page) else "settings_page",
            (at,),
            row=at // 3,
        )
        for at, page in enumerate(PAGES)
    )
    text = lines(heading(words.say("Server settings")), *map(summary, SETTINGS))
    return Screen(text, tuple(buttons))


def page_screen(words: DiscordWords, page: Page, settings: Settings) -> Screen:
    explained = (
        lines(setting_line(words, name, getattr(settings, name)), small(words.say(one.meaning)))
        for name, one in page.settings.items()
    )
    buttons, note = [Button(words.say("All settings"), "settings")], None
    if is_form(page):
        change = Button(words.say("Change"), "settings_form", (PAGES.index(page),))
        buttons.insert(0, change._replace(style=ButtonStyle.primary))
    if "paused" in page.settings:
        label = words.say("Open the games") if settings.paused else words.say("Pause the games")
        buttons.insert(0, Button(label, "set_paused", (int(not settings.paused),)))
    if "moderator_role" in page.settings and settings.moderator_role:
        note = words.say(
            "**One more step:** Discord hides `/admin` from moderators. In Server Settings, open "
            "Integrations, choose this bot, then `/admin`, and add their role."
        )
    if "channels" in page.settings and settings.channels[MOST_OPTIONS:]:
        note = words.say("That is more channels than a menu holds. Use /admin channel.")
    menus = (menu for name in page.settings for menu in _menus(words, name, settings))
    text = paragraphs(lines(heading(words.say(page.title)), *explained), note)
    return Screen(text, tuple(buttons), menus=tuple(menus))


def is_form(page: Page) -> bool:
    return all(name in NUMBERS or name in TEXTS for name in page.settings)


def settings_form(words: DiscordWords, page: Page, settings: Settings) -> discord.ui.Modal:
    def field(name: str) -> Field:
        label, meaning = map(words.say, SETTINGS[name])
        default = str(getattr(DEFAULTS, name))
        hint = sentences(meaning, default and words.say("Default: {value}.", value=default))
        return Field(name, label, hint, str(getattr(settings, name)), default, required=False)

    numbers = (PAGES.index(page),)
    return form(words.say(page.title), "settings_typed", numbers, *map(field, page.settings))


def setting_line(words: DiscordWords, name: str, value: object) -> str:
    label = words.say(SETTINGS[name].label)
    return words.say("{label}: **{value}**", label=label, value=_written(words, name, value))


def greeting_screen(words: DiscordWords) -> Screen:
    text = lines(
        words.say("Hello! Play blackjack with a friend or an AI: /challenge."),
        words.say("Admins: /admin settings has the currency, the stakes and the moderators."),
    )
    play = Button(words.say("Duel an AI"), "play_ai", style=ButtonStyle.success)
    return Screen(text, (play, Button(words.say("Settings"), "settings")))


def hidden_channels_screen(
    words: DiscordWords, setting_index: int, role_id: int, hidden: int
) -> Screen:
    text = paragraphs(
        words.say(
            "The bot can't see what {prize:role} may do in channels that are hidden from it. "
            "Hidden channels and categories: **{hidden}**.",
            prize=role_id,
            hidden=hidden,
        ),
        words.say(
            "Anyone could win this role. Check that it opens no private channel, and gives no "
            "moderation powers in one. A new role is safest."
        ),
    )
    confirm = Button(
        words.say("I have checked"), "confirm_role", (setting_index, role_id), ButtonStyle.danger
    )
    return Screen(text, (confirm, Button(words.say("Cancel"), "unchanged")))


def _menus(words: DiscordWords, name: str, settings: Settings) -> Iterator[Menu]:
    """Give a setting's menu, if it has one that can do something now."""
    value, menu = getattr(settings, name), Menu(words.say(SETTINGS[name].label), f"set_{name}")
    chosen = tuple(map(str, value)) if isinstance(value, tuple) else (str(value),) * bool(value)
    if name in ROLE_SETTINGS:
        menu = menu._replace(verb="set_role", numbers=(ROLE_SETTINGS.index(name),))
        yield menu._replace(kind=ComponentType.role_select, chosen=chosen, least=0)
    elif name == "log_channel" or (name == "season_channel" and settings.season_period):
        least = int(name == "season_channel")
        yield menu._replace(kind=ComponentType.channel_select, chosen=chosen, least=least)
    elif name == "channels" and not value[MOST_OPTIONS:]:
        yield menu._replace(
            kind=ComponentType.channel_select, chosen=chosen, least=0, most=MOST_OPTIONS
        )
    elif name == "games_off":
        games = tuple(Option(names.game(words, rules), rules) for rules in names.GAMES)
        yield menu._replace(options=games, chosen=chosen, least=0, most=len(games))
    elif name in ("language", "season_period"):
        values = (*LANGUAGES, NO_CHOICE) if name == "language" else SEASON_PERIODS
        options = tuple(Option(_written(words, name, one), one) for one in values)
        yield menu._replace(options=options, chosen=chosen or (NO_CHOICE,))


def _written(words: DiscordWords, name: str, value: Any) -> str:  # noqa: ANN401
    if name in NUMBERS:
        return words.number(value)
    if name == "paused":
        return words.say("yes") if value else words.say("no")
    if name == "channels":
        more = " …" if value[MOST_CHANNELS_SHOWN:] else ""
        return words.channels(value[:MOST_CHANNELS_SHOWN]) + more or words.say("all")
    if name == "language":
        return LANGUAGES.get(value) or words.say(DISCORDS_LANGUAGE)
    if name == "season_period":
        return words.say(SEASON_PERIODS[value or NO_CHOICE])
    if not value:
        return words.say("chips") if name == "currency_name" else words.say("none")
    if name in CHANNEL_SETTINGS:
        return words.channels([value])
    if name in ROLE_SETTINGS:
        return words.role(value)
    if name == "games_off":
        return ", ".join(names.game(words, rules) for rules in value)
    return str(value) if name == "currency_emoji" else words.text(value)
