"""What a server's settings are called and do. The panel, the commands and the manual follow it."""

from typing import NamedTuple

from wording.words import translatable


class Setting(NamedTuple):
    """A setting's name, and one sentence on what it does."""

    label: str
    meaning: str


class Page(NamedTuple):
    """Settings that are shown and changed together."""

    title: str
    settings: dict[str, Setting]
    """By their fields' names. A form holds at most five."""


PAGES = (
    Page(
        translatable("Stakes"),
        {
            "min_stake": Setting(
                translatable("Smallest stake"), translatable("Anyone can also play for fun.")
            ),
            "max_stake": Setting(
                translatable("Largest stake"), translatable("It also limits bets and buy-ins.")
            ),
        },
    ),
    Page(
        translatable("Wallets"),
        {
            "starting_chips": Setting(
                translatable("Starting balance"),
                translatable("What a new player gets, and everyone in a new season."),
            ),
            "daily_chips": Setting(
                translatable("Daily bonus"), translatable("What a player can collect each day.")
            ),
            "allowance": Setting(
                translatable("Daily allowance"),
                translatable(
                    "What a player can win in a day from AIs, shared wins and bets on AIs."
                ),
            ),
        },
    ),
    Page(
        translatable("Currency"),
        {
            "currency_name": Setting(translatable("Currency"), translatable("As in: 100 coins.")),
            "currency_singular": Setting(
                translatable("Currency's singular"), translatable("As in: 1 coin.")
            ),
            "currency_emoji": Setting(
                translatable("Currency's emoji"),
                translatable("A standard emoji, or the :name: of one of this server's."),
            ),
        },
    ),
    Page(
        translatable("Roles"),
        {
            "moderator_role": Setting(
                translatable("Moderators"),
                translatable("They can grant, take, undo, void, block and sponsor."),
            ),
            "champion_role": Setting(
                translatable("Champion's role"), translatable("For the richest of the last season.")
            ),
            "winner_role": Setting(
                translatable("Tournament winner's role"),
                translatable("For the winner of the last tournament."),
            ),
        },
    ),
    Page(
        translatable("Channels"),
        {
            "channels": Setting(
                translatable("Channels for play"),
                translatable("Matches start only there, and in their threads."),
            ),
            "log_channel": Setting(
                translatable("Log's channel"),
                translatable("It gets a copy of all that admins and moderators do."),
            ),
        },
    ),
    Page(
        translatable("Games"),
        {
            "games_off": Setting(
                translatable("Games turned off"), translatable("Nobody can start them.")
            ),
            "paused": Setting(
                translatable("Paused"),
                translatable("A pause stops new matches, gifts and daily bonuses."),
            ),
        },
    ),
    Page(
        translatable("Language"),
        {
            "language": Setting(
                translatable("Language"),
                translatable("For public messages. Private ones follow each player's Discord."),
            ),
        },
    ),
    Page(
        translatable("Seasons"),
        {
            "season_period": Setting(
                translatable("Seasons end"), translatable("Every balance then starts again.")
            ),
            "season_channel": Setting(
                translatable("Seasons' channel"), translatable("The podium is posted there.")
            ),
        },
    ),
    Page(
        translatable("Clocks"),
        {
            "turn_seconds": Setting(
                translatable("Seconds per decision"), translatable("A table gets half as long.")
            ),
            "challenge_seconds": Setting(
                translatable("Seconds to accept a challenge"),
                translatable("Then the stake goes back."),
            ),
            "pool_seconds": Setting(
                translatable("Seconds of pool betting"),
                translatable("How long spectators can bet before a deal."),
            ),
        },
    ),
    Page(
        translatable("Against cheats"),
        {
            "new_account_days": Setting(
                translatable("Days that an account is new"),
                translatable("Counted from when the Discord account was made."),
            ),
            "new_account_chips": Setting(
                translatable("Most that a new account passes on a day"),
                translatable("To other people: gifts, stakes, bets and prizes together."),
            ),
            "gift_chips": Setting(
                translatable("Most that a member gets in gifts a day"),
                translatable("From all givers together."),
            ),
            "rival_chips": Setting(
                translatable("Most net winnings from one opponent a day"),
                translatable("Only for the leaderboard. Wallets are paid in full."),
            ),
        },
    ),
)
SETTINGS = {name: setting for page in PAGES for name, setting in page.settings.items()}


def page_of(name: str) -> Page:
    return next(page for page in PAGES if name in page.settings)
