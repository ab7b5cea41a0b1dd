"""Checks on the channels, roles and emojis that an admin names, which need Discord's data."""

import re

import discord
from discord import Interaction

from cogs.render.screen import chosen_options
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Sender
from referee.core.refusals.admin import (
    BotCantManageRoles,
    BotCantPost,
    ForeignEmoji,
    NotAnEmoji,
    RoleAboveAdmin,
    RoleHasPowers,
    RoleIsAutomatic,
    RoleTooHigh,
)

POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
)

_HIDDEN_NAME = "___hidden___"
_EMOJI_NAME = re.compile(r":\w{2,32}:")
_CUSTOM_EMOJI = re.compile(r"<a?:\w{2,32}:([0-9]{15,19})>")


def postable(interaction: Interaction, channel: discord.TextChannel | None) -> int:
    """Return the id of `channel`, or of the current one. Refuse if the bot can't post there."""
    may = channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
    in_thread = not channel and isinstance(interaction.channel, discord.Thread)
    channel_id = channel.id if channel else interaction.channel_id or 0
    if not (
        may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)
    ):
        raise BotCantPost((channel_id,))
    return channel_id


def chosen_channel(interaction: Interaction) -> int:
    """Return the id of the channel that a menu names for the bot to post in, or 0 for none."""
    for chosen in map(int, chosen_options(interaction)):
        channel = interaction.guild.get_channel(chosen) if interaction.guild else None
        if not isinstance(channel, discord.TextChannel):
            raise BotCantPost((chosen,))
        return postable(interaction, channel)
    return 0


def greeting_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Find where the bot may greet: the system channel, or the first where anyone can chat."""
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        may = channel.permissions_for(guild.me)
        is_for_chat = channel.permissions_for(guild.default_role).send_messages
        if may.send_messages and (is_for_chat or channel == guild.system_channel):
            return channel
    return None


def may_ping(role: discord.Role, *permissions: discord.Permissions) -> bool:
    """Say whether a mention of a role notifies it, from each of those with these permissions."""
    is_open = role.mentionable or all(may.mention_everyone for may in permissions)
    return is_open and not role.is_default()


def require_ordinary(role: discord.Role) -> None:
    """Refuse @everyone, and a role that Discord or an integration hands out."""
    if role.is_default() or role.managed:
        raise RoleIsAutomatic


def require_givable(role: discord.Role) -> None:
    """Refuse a role that the bot can't give, or that it can see would give its winner power."""
    guild = role.guild
    require_ordinary(role)
    # Ignore what @everyone may do: a new role copies that, and it gives nothing extra.
    granted = role.permissions.value & ~guild.default_role.permissions.value
    for channel in guild.channels:
        granted |= channel.overwrites_for(role).pair()[0].value
    if granted & POWERS.value:
        raise RoleHasPowers
    if not guild.me.guild_permissions.manage_roles:
        raise BotCantManageRoles
    if not role.is_assignable():
        raise RoleTooHigh


def hidden_channels(guild: discord.Guild) -> int:
    """Count the channels whose permissions Discord keeps from the bot, which can't view them."""
    # discord.py drops Discord's flag for a hidden channel, so go by its placeholder name.
    return sum(
        channel.name == _HIDDEN_NAME or not channel.permissions_for(guild.me).view_channel
        for channel in guild.channels
    )


def require_admin_can_give(interaction: Interaction, role: discord.Role) -> None:
    """Let nobody have the bot give a role that they could not give themselves."""
    may, admin = interaction.permissions, interaction.user
    outranks = isinstance(admin, discord.Member) and admin.top_role > role
    if not (may.administrator or (may.manage_roles and outranks)):
        raise RoleAboveAdmin


async def usable_emoji(sender: Sender, guild: discord.Guild, typed: str) -> str:
    """Return the markup of one standard emoji, or of one of this server's own."""
    if custom := _CUSTOM_EMOJI.fullmatch(typed.strip()):
        own = await sender.counted(Priority.TIDYING, lambda: guild.fetch_emoji(int(custom[1])))
        if not (own and own.is_usable()):
            raise ForeignEmoji
        return str(own)

    import emoji

    standard = emoji.emojize(typed.strip(), language="alias")
    if emoji.is_emoji(standard):
        return standard
    # A form has no emoji picker, so the server's own are typed by name.
    is_name = _EMOJI_NAME.fullmatch(standard)
    listed = await sender.counted(Priority.TIDYING, guild.fetch_emojis) if is_name else None
    for own in listed or ():
        if own.name.casefold() == standard.strip(":").casefold() and own.is_usable():
            return str(own)
    raise NotAnEmoji
