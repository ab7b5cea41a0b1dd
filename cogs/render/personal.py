"""A person's own wallet, preferences and data."""

from discord import ButtonStyle

from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, heading, lines, paragraphs, small
from referee.core.views import Preferences
from referee.economy.wallets import Wallet
from wording.words import translatable

# For each preference, when it is on and when it is off: what that means, and the button's label.
_PREFERENCES = {
    "hand_by_dm": {
        True: (translatable("Your hand comes **by DM**."), translatable("Hand in the channel")),
        False: (
            translatable("Your hand comes **in the channel**, where only you see it."),
            translatable("Hand by DM"),
        ),
    },
    "reactions": {
        True: (translatable("Reactions to tap are **on**."), translatable("Reactions off")),
        False: (translatable("Reactions to tap are **off**."), translatable("Reactions on")),
    },
    "challenges": {
        True: (
            translatable("Others **can** challenge you by name."),
            translatable("Challenges off"),
        ),
        False: (
            translatable("Others **can't** challenge you by name."),
            translatable("Challenges on"),
        ),
    },
    "pictures": {
        True: (translatable("Cards are **pictures**."), translatable("Cards as text")),
        False: (translatable("Cards are **text**."), translatable("Cards as pictures")),
    },
}


def balance_screen(words: DiscordWords, wallet: Wallet) -> Screen:
    text = lines(
        heading(words.say("You have {balance:chips}", balance=wallet.balance)),
        words.say("{held:chips} more: in open stakes and bets.", held=wallet.held)
        if wallet.held
        else None,
        words.say("Your /daily bonus is ready.") if wallet.daily_ready else None,
        small(
            words.say(
                "Today you can still win {left:chips} from the easier AIs. "
                "Against people and the dealer there is no limit.",
                left=wallet.allowance_left,
            )
        )
        if wallet.may_stake
        else None,
    )
    return Screen(text, (daily_button(words),) if wallet.daily_ready else ())


def daily_button(words: DiscordWords) -> Button:
    return Button(words.say("Daily bonus"), "daily", style=ButtonStyle.success)


def preferences_screen(words: DiscordWords, chosen: Preferences) -> Screen:
    shown, buttons = [], []
    for index, (name, is_on) in enumerate(chosen._asdict().items()):
        state, change = _PREFERENCES[name][is_on]
        shown.append(words.say(state))
        buttons.append(Button(words.say(change), "prefer", (index, int(not is_on)), row=index // 2))
    scope = small(words.say("They hold in every server."))
    return Screen(lines(heading(words.say("Your preferences")), *shown, scope), tuple(buttons))


def confirm_break_screen(words: DiscordWords, seconds: int, now: float) -> Screen:
    text = words.say(
        "No stakes or bets in any server until **{until:date}**? Nobody can shorten it.",
        until=now + seconds,
    )
    return Screen(
        text, (Button(words.say("Start the break"), "break", (seconds,), ButtonStyle.danger),)
    )


def privacy_screen(words: DiscordWords, policy_url: str | None) -> Screen:
    text = paragraphs(
        lines(
            heading(words.say("Your data")),
            words.say(
                "Upcard stores your Discord id, your name, your language, your preferences, your "
                "last week's puzzles and where it has messaged you. For each server, it stores "
                "your wallet, matches, bets and stats, and what its moderators did about you."
            ),
        ),
        words.say("It stores none of your messages. Language models see cards, never names."),
        words.say("To correct something, or report a problem, ask an admin or the bot's host."),
    )
    buttons = (
        Button(words.say("Download"), "download", style=ButtonStyle.primary),
        Button(words.say("Delete…"), "ask_erase"),
        *([Button(words.say("Privacy policy"), url=policy_url)] if policy_url else []),
    )
    return Screen(text, buttons)


def confirm_erasure_screen(words: DiscordWords) -> Screen:
    text = paragraphs(
        lines(
            heading(words.say("Delete all your data?")),
            words.say(
                "You lose your wallet, stats and history in **every server**, for good. "
                "Your opponents keep their matches with you, without your name or id."
            ),
            words.say("You forfeit any tournament, and can't play for stakes until tomorrow."),
        ),
        words.say(
            "A scrambled form of your id is kept, so that a break or a block goes on and no bonus "
            "is paid twice. The bot's backups forget you within a week."
        ),
    )
    delete = Button(words.say("Delete"), "erase", style=ButtonStyle.danger)
    return Screen(text, (delete, Button(words.say("Keep it"), "privacy")))
