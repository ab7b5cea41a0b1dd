"""What a server can change, and the defaults."""

import json
import re
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from data import servers
from engine.amounts import LARGEST_AMOUNT
from engine.notation import normalize_text
from referee.core.context import Actor, Context
from referee.core.refusals.admin import SettingOutOfRange, StakeLimitsCrossed, TooManyChannels
from referee.core.views import Currency

MOST_CHANNELS = 50
MOST_NEW_DAYS = 90


@dataclass(frozen=True, slots=True)
class Settings:
    """One server's settings."""

    starting_chips: int = 1_000
    daily_chips: int = 500
    allowance: int = 1_000
    min_stake: int = 10
    max_stake: int = 10_000
    turn_seconds: int = 60
    challenge_seconds: int = 300
    pool_seconds: int = 30
    new_account_days: int = 7
    new_account_chips: int = 500
    """What a new account may pass to other people in a day, net."""
    gift_chips: int = 5_000
    """What a wallet may receive in gifts in a day."""
    rival_chips: int = 1_000
    """How far one opponent may move someone's net winnings, on the board, in a day."""
    channels: tuple[int, ...] = ()
    """Where matches may start. With none listed, anywhere."""
    games_off: tuple[str, ...] = ()
    paused: bool = False
    language: str = ""
    """For public messages. With none, the one that Discord has for the server."""
    currency_name: str = ""
    currency_singular: str = ""
    currency_emoji: str = ""
    season_period: str = ""
    season_channel: int = 0
    log_channel: int = 0
    moderator_role: int = 0
    champion_role: int = 0
    winner_role: int = 0

    @property
    def currency(self) -> Currency:
        return Currency(self.currency_name, self.currency_singular, self.currency_emoji)

    def without_currency(self, typed: str) -> str:
        """Drop this server's emoji and name for its chips from an amount, as in `🪙 100 coins`."""
        typed = typed.strip().removeprefix(self.currency_emoji)
        text = normalize_text(typed)
        for name in map(normalize_text, filter(None, (self.currency_name, self.currency_singular))):
            if text.endswith(name) and re.fullmatch(r".*(\d|\S )", text.removesuffix(name)):
                # A currency named `k` or `00` must not turn 5k or 500 into 5.
                return typed if len(name) == 1 or name[0].isdigit() else text.removesuffix(name)
        return typed

    def allows_channel(self, actor: Actor) -> bool:
        return not self.channels or not {actor.channel_id, actor.parent_id}.isdisjoint(
            self.channels
        )


DEFAULTS = Settings()

# The settings that hold an id, or 0 for none.
CHANNEL_SETTINGS = ("season_channel", "log_channel")
ROLE_SETTINGS = ("moderator_role", "champion_role", "winner_role")

TEXTS = ("currency_name", "currency_singular", "currency_emoji")
NUMBERS = {
    "starting_chips": (0, LARGEST_AMOUNT),
    "daily_chips": (0, LARGEST_AMOUNT),
    "allowance": (0, LARGEST_AMOUNT),
    "min_stake": (1, LARGEST_AMOUNT),
    "max_stake": (1, LARGEST_AMOUNT),
    "turn_seconds": (15, 600),
    "challenge_seconds": (30, 600),
    "pool_seconds": (10, 300),
    "new_account_days": (0, MOST_NEW_DAYS),
    "new_account_chips": (0, LARGEST_AMOUNT),
    "gift_chips": (0, LARGEST_AMOUNT),
    "rival_chips": (1, LARGEST_AMOUNT),
}
"""The least and the most of each setting that is a number."""


def settings_of(ctx: Context, server_id: int) -> Settings:
    loaded = ctx.loaded(Settings)
    if server_id not in loaded:
        loaded[server_id] = _parse(servers.settings_json(ctx.db, server_id))
    return loaded[server_id]


@lru_cache(maxsize=256)
def _parse(stored: str) -> Settings:
    changed: dict[str, Any] = {
        name: tuple(setting) if isinstance(setting, list) else setting
        for name, setting in json.loads(stored).items()
    }
    return Settings(**changed)


def within_range(name: str, number: int) -> int:
    least, most = NUMBERS[name]
    if not least <= number <= most:
        raise SettingOutOfRange(least, most)
    return number


def change(ctx: Context, server_id: int, changes: dict[str, Any]) -> Settings:
    settings = replace(settings_of(ctx, server_id), **changes)
    for name in NUMBERS:
        within_range(name, getattr(settings, name))
    if settings.min_stake > settings.max_stake:
        raise StakeLimitsCrossed(settings.min_stake, settings.max_stake)
    if len(settings.channels) > MOST_CHANNELS:
        raise TooManyChannels(MOST_CHANNELS)
    differing = {
        name: setting
        for name, setting in asdict(settings).items()
        if setting != getattr(DEFAULTS, name)
    }
    servers.save_settings(ctx.db, server_id, differing)
    ctx.loaded(Settings)[server_id] = settings
    return settings
