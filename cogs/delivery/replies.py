"""Replying to an interaction, whether or not it has been acknowledged."""

import asyncio
import gzip
from enum import Enum, auto

import aiohttp
import discord
from discord import Interaction

from cogs.delivery.failures import ALREADY_ANSWERED, persist
from cogs.render.screen import Screen
from referee.errors import FileTooLarge


class Ack(Enum):
    """How an interaction is acknowledged, which fixes where its answer will be."""

    PRIVATE = auto()
    PUBLIC = auto()
    IN_PLACE = auto()
    """On the message whose button was pressed."""


def is_private(interaction: Interaction) -> bool:
    """Say whether only the person who pressed a button can see its message."""
    message = interaction.message
    return interaction.guild_id is None or (message is not None and message.flags.ephemeral)


def page_ack(interaction: Interaction) -> Ack:
    return Ack.IN_PLACE if interaction.message and is_private(interaction) else Ack.PRIVATE


def acknowledged(interaction: Interaction) -> Ack | None:
    ack: Ack | None = interaction.extras.get("ack")
    return ack


async def acknowledge(interaction: Interaction, ack: Ack | Screen) -> int:
    """Acknowledge, or post a first public line, and return the id of the answer's message."""
    try:
        sent = await _send_ack(interaction, ack)
    except (aiohttp.ClientError, OSError):  # It may have arrived. A second try tells.
        sent = await _send_ack(interaction, ack)
    interaction.extras["ack"] = Ack.PUBLIC if isinstance(ack, Screen) else ack
    if ack is Ack.IN_PLACE and interaction.message:
        return interaction.message.id
    return sent or (await persist(interaction.original_response)).id


async def _send_ack(interaction: Interaction, ack: Ack | Screen) -> int | None:
    response, in_server = interaction.response, interaction.guild_id is not None
    try:
        if isinstance(ack, Screen):
            return (await response.send_message(**ack.for_sending())).message_id
        ephemeral, thinking = ack is Ack.PRIVATE and in_server, ack is not Ack.IN_PLACE
        deferred = await response.defer(ephemeral=ephemeral, thinking=thinking)
    except discord.HTTPException as error:
        if error.code == ALREADY_ANSWERED:  # Which means that an earlier try did arrive.
            return None
        raise
    return deferred.message_id if deferred else None


async def reply(interaction: Interaction, screen: Screen, *, public: bool = False) -> None:
    """Answer with a message of its own, which is private unless it is asked to be public."""
    ephemeral, ack = not public and interaction.guild_id is not None, acknowledged(interaction)
    if ack is None:
        await interaction.response.send_message(ephemeral=ephemeral, **screen.for_sending())
    elif ack is (Ack.PUBLIC if public else Ack.PRIVATE):
        await persist(lambda: interaction.edit_original_response(**screen.for_editing()))
    else:
        if ack is Ack.PUBLIC:  # A follow-up would fill the public placeholder, whatever its flags.
            await interaction.delete_original_response()
        await interaction.followup.send(ephemeral=ephemeral, **screen.for_sending())


async def turn_page(interaction: Interaction, screen: Screen) -> None:
    """Redraw the private message whose button was pressed. Anything else gets a private reply."""
    ack = acknowledged(interaction)
    if ack is Ack.IN_PLACE:
        await persist(lambda: interaction.edit_original_response(**screen.for_editing()))
    elif ack is None and page_ack(interaction) is Ack.IN_PLACE:
        await interaction.response.edit_message(**screen.for_editing())
    else:
        await reply(interaction, screen)


async def reply_with_file(interaction: Interaction, screen: Screen) -> None:
    """Answer in private with a screen's file, compressed if Discord would not take it as it is."""
    name, content = screen.file or ("", b"")
    if len(content) > interaction.filesize_limit:
        name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > interaction.filesize_limit:
        raise FileTooLarge
    await reply(interaction, screen._replace(file=(name, content)) if name else screen)
