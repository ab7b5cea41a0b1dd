"""Reading who is behind an interaction, and answering it, come what may."""

import asyncio
import gzip
import logging

import aiohttp
import discord
from discord import app_commands

from cogs.render.screen import Screen
from engine.errors import Refusal, StorageFailed
from referee.context import Actor
from referee.errors import OverLimit, Repeated
from referee.runtime.tasks import log_failure
from wording import refusals
from wording.words import ENGLISH

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060

_OUTDATED = "That command has just changed. Type it again."
_CANT_SAVE = "The bot can't save right now, so nothing was changed. Tell its host, and try later."
_UNEXPECTED = (
    "Something went wrong on our side. Your chips are safe: `/hand` shows where you stand. "
    "If it happens again, tell the bot's host."
)


def actor_of(interaction: discord.Interaction) -> Actor:
    channel = interaction.channel
    return Actor(
        user_id=interaction.user.id,
        name=interaction.user.display_name,
        server_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        event=interaction.id,
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
    )


def is_private(interaction: discord.Interaction) -> bool:
    """Say whether only the person who pressed a button can see its message."""
    message = interaction.message
    return interaction.guild_id is None or (message is not None and message.flags.ephemeral)


async def reply(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> None:
    """Answer with a new message, which is private unless it is asked to be public."""
    ephemeral = not public and interaction.guild_id is not None
    if interaction.response.is_done():
        await interaction.followup.send(ephemeral=ephemeral, **screen.arguments())
    else:
        await interaction.response.send_message(ephemeral=ephemeral, **screen.arguments())


async def reply_with_file(
    interaction: discord.Interaction, text: str, name: str, content: str
) -> None:
    """Answer in private with a file, compressed if Discord would not take it as it is."""
    file = name, content.encode()
    if len(file[1]) > interaction.filesize_limit:
        file = f"{name}.gz", await asyncio.to_thread(gzip.compress, file[1])
    if len(file[1]) > interaction.filesize_limit:
        raise OverLimit("The file is too large for Discord. Ask the bot's host for it.")
    await reply(interaction, Screen(text, file=file))


async def turn_page(interaction: discord.Interaction, screen: Screen) -> None:
    """Redraw the private message whose button was pressed. Anything else gets a private reply."""
    if interaction.message and is_private(interaction):
        await interaction.response.edit_message(**screen.arguments())
    else:
        await reply(interaction, screen)


def describe(error: BaseException) -> str:
    # An aiohttp error's text can hold the address, and with it an interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def explanation(error: BaseException) -> str | None:
    """Return what to tell the person whose request failed, and log what the host should know."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Repeated):
        return None
    if isinstance(error, Refusal):
        return refusals.explain(ENGLISH, error)
    if isinstance(error, app_commands.TransformerError):
        return "That isn't a member or a channel of this server. Pick one from the list."
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return _OUTDATED
    if isinstance(error, UNDELIVERED):
        log.warning("An answer did not reach Discord: %s", describe(error))
        return (
            "Discord lost my answer, but your request may have counted. Check before you repeat it."
        )
    log_failure("A request failed", error)
    return _CANT_SAVE if isinstance(error, StorageFailed) else _UNEXPECTED


async def explain(interaction: discord.Interaction, error: BaseException) -> None:
    if text := explanation(error):
        try:
            await _say_unless_answered(interaction, text)
        except UNDELIVERED as failure:
            log.warning("A refusal did not reach Discord: %s", describe(failure))


async def _say_unless_answered(interaction: discord.Interaction, text: str) -> None:
    try:
        await reply(interaction, Screen(text))
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
        # An answer that seemed to fail did arrive. If it was "thinking…", that must not stay.
        if (await interaction.original_response()).flags.loading:
            await interaction.edit_original_response(content=text)
