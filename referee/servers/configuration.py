"""Changing a server's settings, which needs Manage Server and is logged."""

from typing import Any

from engine.amounts import read_count
from referee.core.context import Actor, Context
from referee.core.refusals.admin import (
    BadCurrencyName,
    ChannelNotListed,
    LastListedChannel,
    NoChannelNamed,
    RoleInUse,
)
from referee.servers import announcements, log, settings, winner_roles
from referee.servers.settings import DEFAULTS, ROLE_SETTINGS, Settings, settings_of

LONGEST_CURRENCY_NAME = 20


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


def set_number(ctx: Context, actor: Actor, name: str, text: str) -> Settings:
    current_settings(ctx, actor)  # Check the permission before reading the number.
    wants_default = text.strip().casefold() == "default"
    number = getattr(DEFAULTS, name) if wants_default else read_count(text, actor.language)
    return change(ctx, actor, **{name: number})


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


def pause(ctx: Context, actor: Actor, paused: bool) -> Settings:
    return change(ctx, actor, paused=paused)


def set_language(ctx: Context, actor: Actor, language: str) -> Settings:
    return change(ctx, actor, language=language)


def mirror_log(ctx: Context, actor: Actor, channel_id: int) -> Settings:
    if channel_id:
        announcements.move_mirror(ctx, actor.managed_server, channel_id)
    return change(ctx, actor, log_channel=channel_id)


def set_currency(ctx: Context, actor: Actor, name: str, emoji: str) -> Settings:
    """Name the chips. The front end checks the emoji, which only it can."""
    name = " ".join(name.split())
    visible = any(character.isalnum() for character in name)
    if len(name) > LONGEST_CURRENCY_NAME or (name and not visible):
        raise BadCurrencyName(LONGEST_CURRENCY_NAME)
    return change(ctx, actor, currency_name=name, currency_emoji=emoji)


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
