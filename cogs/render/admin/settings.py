"""A server's settings, in words."""

from typing import Any

from discord import ButtonStyle

from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, heading, lines, paragraphs, small
from referee.admin.seasons import Period
from referee.servers.settings import CHANNEL_SETTINGS, DEFAULTS, ROLE_SETTINGS, Settings
from wording import names
from wording.languages import LANGUAGES
from wording.words import translatable

MOST_CHANNELS_SHOWN = 20
DISCORDS_LANGUAGE = translatable("As the server is set in Discord")

NUMBERS = {
    "starting_chips": translatable("Starting chips"),
    "daily_chips": translatable("Daily chips"),
    "allowance": translatable("Daily allowance"),
    "min_stake": translatable("Smallest stake"),
    "max_stake": translatable("Largest stake"),
    "turn_seconds": translatable("Seconds per decision"),
    "challenge_seconds": translatable("Seconds to accept a challenge"),
    "pool_seconds": translatable("Seconds of pool betting"),
    "new_account_days": translatable("Days that an account is new"),
    "new_account_chips": translatable("Most that a new account passes on a day"),
    "gift_chips": translatable("Most that a member gets in gifts a day"),
    "rival_chips": translatable("Most net winnings from one opponent a day"),
}
_OTHERS = {
    "channels": translatable("Channels"),
    "games_off": translatable("Games turned off"),
    "paused": translatable("Paused"),
    "language": translatable("Language"),
    "currency_name": translatable("Currency"),
    "currency_emoji": translatable("Currency's emoji"),
    "season_period": translatable("Seasons end"),
    "season_channel": translatable("Seasons' channel"),
    "log_channel": translatable("Log's channel"),
    "moderator_role": translatable("Moderators"),
    "champion_role": translatable("Champion's role"),
    "winner_role": translatable("Tournament winner's role"),
}
_LABELS = NUMBERS | _OTHERS
_PERIODS: dict[str, str] = {
    Period.WEEK: translatable("every Monday at 00:00 UTC"),
    Period.MONTH: translatable("on the 1st of every month at 00:00 UTC"),
}


def settings_screen(words: DiscordWords, settings: Settings) -> Screen:
    numbers = (
        words.say(
            "{label}: **{value}** (default {default})",
            label=words.say(label),
            value=getattr(settings, name),
            default=getattr(DEFAULTS, name),
        )
        for name, label in NUMBERS.items()
    )
    chosen = (name for name in _OTHERS if name != "channels" and getattr(settings, name))
    text = paragraphs(
        lines(heading(words.say("Server settings")), *numbers),
        lines(
            *(setting_line(words, name, getattr(settings, name)) for name in (*chosen, "channels")),
            small(words.say("Change them with /admin set, /admin channel and /admin game.")),
        ),
    )
    return Screen(text)


def setting_line(words: DiscordWords, name: str, value: object) -> str:
    label = words.say(_LABELS[name])
    return words.say("{label}: **{value}**", label=label, value=_written(words, name, value))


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
    if not value:
        return words.say("never") if name == "season_period" else words.say("none")
    if name in CHANNEL_SETTINGS:
        return words.channels([value])
    if name in ROLE_SETTINGS:
        return words.role(value)
    if name == "games_off":
        return ", ".join(names.game(words, rules) for rules in value)
    if name == "season_period":
        return words.say(_PERIODS[value])
    return str(value) if name == "currency_emoji" else words.text(value)


def currency_screen(words: DiscordWords, settings: Settings) -> Screen:
    return Screen(
        words.say("Done. A new player starts with {start:chips}.", start=settings.starting_chips)
    )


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
    return Screen(text, (confirm, Button(words.say("Cancel"), "abandon_role")))


def moderators_screen(words: DiscordWords, role_id: int) -> Screen:
    if not role_id:
        return Screen(words.say("There are no moderators now. Only admins can moderate."))
    text = paragraphs(
        words.say(
            "{moderators:role} can now grant, take, undo, void, block, look up members, read the "
            "log and sponsor tournaments.",
            moderators=role_id,
        ),
        words.say(
            "**One more step:** Discord hides `/admin` from them. In Server Settings, open "
            "Integrations, choose this bot, then `/admin`, and add that role. Settings, seasons "
            "and imports still need Manage Server."
        ),
    )
    return Screen(text)
