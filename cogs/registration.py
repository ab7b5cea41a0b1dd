"""Keeping the commands that Discord lists the same as the bot's."""

import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from cogs.translator import CommandTranslator
from cogs.transport.failures import retry
from referee.runtime import logins
from referee.runtime.service import Referee

log = logging.getLogger(__name__)


async def register(tree: app_commands.CommandTree[Any], referee: Referee) -> dict[str, int]:
    """Send the commands if ours have changed, or Discord's. Return their ids, by full name."""
    application_id, own = tree.client.application_id or 0, tree.get_commands()
    translator = CommandTranslator()
    definitions = [await command.get_translated_payload(tree, translator) for command in own]
    digest = sha256(json.dumps([application_id, definitions]).encode()).hexdigest()
    listed = await retry(tree.fetch_commands)
    missing = sorted(command.name for command in listed) != sorted(command.name for command in own)
    if digest != await referee.run(logins.adopt_application, application_id) or missing:
        await tree.set_translator(translator)
        listed = await retry(tree.sync)
        await tree.set_translator(None)  # Its catalogues need not stay in an idle bot's memory.
        await referee.run(logins.remember_commands, digest)
        log.info("Registered %d commands", len(definitions))
    ids = {one.name: one.id for one in listed if one.type is discord.AppCommandType.chat_input}
    return {
        command.qualified_name: ids[name]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (name := (command.root_parent or command).name) in ids
    }
