"""`/admin import`: from an uploaded file to the question that sets its balances."""

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import Cog
from cogs.render.admin.imports import import_screen
from referee.economy import importing
from referee.economy.imports import MAX_BYTES
from referee.economy.imports.errors import FileTooLarge


class Imports(Cog):
    """The preview. Its buttons are those of any job, which `Economy` handles."""

    @app_commands.command(name="import", description="Set balances from a file, after a preview")
    @app_commands.describe(file="Another bot's balances: JSON, CSV or a spreadsheet")
    async def import_balances(self, interaction: Interaction, file: discord.Attachment) -> None:
        actor = self.responder.actor(interaction)
        server_id = actor.managed_server
        if file.size > MAX_BYTES:
            raise FileTooLarge(MAX_BYTES // 2**20)
        await self.responder.acknowledge(interaction, Ack.PRIVATE)
        balances = await importing.read_in_background(await file.read(), server_id)
        preview = await self.referee.scan(importing.preview, actor, balances)
        job_id = await importing.store(self.referee, actor, balances)
        await self.reply(interaction, import_screen(self.words(interaction), job_id, preview))
