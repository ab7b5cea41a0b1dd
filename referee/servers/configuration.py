"""Changing a server's settings, which needs Manage Server and is logged."""

from collections.abc import Iterable
from typing import Any

from engine.amounts import LARGEST_AMOUNT, read_count
from referee.core.context import Actor, Context
from referee.core.refusals.admin import (
    BadCurrencyName,
    ChannelNotListed,
    LastListedChannel,
    NoChannelNamed,
    RoleInUse,
    SingularNeedsName,
)
from referee.servers import announcements, log, settings, winner_roles
from referee.servers.settings import DEFAULTS, ROLE_SETTINGS, Settings, settings_of

LONGEST_CURRENCY_NAME = 20

_SCALED_LIMITS = ("max_stake", "allowance", "gift_chips", "rival_chips")


def current_settings(ctx: Context, actor: Actor) -> Settings:
    return settings_of(ctx, actor.managed_server)


def change(ctx: Context, actor: Actor, /, **wanted: Any) -> Settings:  # noqa: ANN401
    """Change settings by name. Every admin's change comes through here."""
    before = current_settings(ctx, actor)
    changes = {name: value for name, value in wanted.items() if value != getattr(before, name)}
    if "log_channel" in changes and before.log_channel:
        # Log first, so that the old log channel is told and nobody can turn it off unseen.
        log.record(ctx, actor, log.LoggedAction.SETTINGS, **changes)
        return settings.change(ctx, actor.server, changes)
    after = settings.change(ctx, actor.server, changes)
    if changes:
        log.record(ctx, actor, log.LoggedAction.SETTINGS, **changes)
    return after


def read_number(ctx: Context, actor: Actor, name: str, text: str) -> int:
    """Read a setting's new value. No text, or `default`, means its default."""
    current = current_settings(ctx, actor)  # It checks the permission, so it comes first.
    if text.strip().casefold() in ("", "default"):
        return int(getattr(DEFAULTS, name))
    return settings.within_range(name, read_count(current.without_currency(text), actor.language))


def scale_for(balances: Iterable[int]) -> int:
    """Return the power of ten that puts the largest stake just under the richest tenth's chips.

    >>> scale_for([0, 800, 40_000]), scale_for([900_000, 5_000_000])
    (1, 100)
    """
    held = sorted(filter(None, balances)) or [0]
    ratio = min(held[len(held) * 9 // 10], LARGEST_AMOUNT) // DEFAULTS.max_stake
    return int(10 ** (len(str(ratio)) - 1))


def scaled_limits(ctx: Context, actor: Actor, scale: int) -> dict[str, int]:
    """Return the limits that would rise if they were their defaults times `scale`."""
    now = current_settings(ctx, actor)
    wanted = {name: getattr(DEFAULTS, name) * scale for name in _SCALED_LIMITS}
    if scale == 1 or wanted["max_stake"] <= now.max_stake:
        return {}
    # A limit of zero turns something off, which stays so.
    return {name: value for name, value in wanted.items() if 0 < getattr(now, name) < value}


def allow_channel(ctx: Context, actor: Actor, channel_id: int | None, allowed: bool) -> Settings:
    """List or unlist a channel. Allowing no channel in particular allows them all."""
    listed = current_settings(ctx, actor).channels
    if not allowed:
        if channel_id is None:
            raise NoChannelNamed
        if channel_id not in listed:
            raise ChannelNotListed
        if listed == (channel_id,):
            raise LastListedChannel
    others = tuple(listed_id for listed_id in listed if listed_id != channel_id)
    channels = () if channel_id is None else (*others, channel_id) if allowed else others
    return change(ctx, actor, channels=channels)


def allow_game(ctx: Context, actor: Actor, rules: str, allowed: bool) -> Settings:
    others = tuple(name for name in current_settings(ctx, actor).games_off if name != rules)
    return change(ctx, actor, games_off=others if allowed else (*others, rules))


def mirror_log(ctx: Context, actor: Actor, channel_id: int) -> Settings:
    if channel_id:
        announcements.move_mirror(ctx, actor.managed_server, channel_id)
    return change(ctx, actor, log_channel=channel_id)


def set_currency(ctx: Context, actor: Actor, name: str, singular: str, emoji: str) -> Settings:
    """Name the chips. The front end checks the emoji, which only it can."""
    name, singular = (" ".join(typed.split()) for typed in (name, singular))
    for one in filter(None, (name, singular)):
        if len(one) > LONGEST_CURRENCY_NAME or not any(map(str.isalpha, one)):
            raise BadCurrencyName(LONGEST_CURRENCY_NAME)
    if singular and not name:
        raise SingularNeedsName
    return change(ctx, actor, currency_name=name, currency_singular=singular, currency_emoji=emoji)


def set_role(ctx: Context, actor: Actor, name: str, role_id: int) -> Settings:
    """Set the moderators', champion's or winner's role, or clear it with 0. All must differ."""
    before = current_settings(ctx, actor)
    if role_id and any(getattr(before, other) == role_id for other in {*ROLE_SETTINGS} - {name}):
        raise RoleInUse
    if (old := getattr(before, name)) != role_id:
        holders = [one.user_id for one in winner_roles.holders(ctx, actor.server, old) if one.keeps]
        winner_roles.award(ctx, actor.server, old, ())
        winner_roles.award(ctx, actor.server, role_id, holders)
    return change(ctx, actor, **{name: role_id})
