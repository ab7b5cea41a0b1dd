"""`/admin import`: reading an uploaded file of balances, and previewing it."""

import asyncio
from collections.abc import Sequence

import aiohttp
import discord
from cachetools import TTLCache
from discord import Interaction, app_commands

from cogs.commands.base import Cog, Services, button
from cogs.render.admin.imports import choice_screen, import_screen
from cogs.render.screen import chosen_options
from referee.admin import jobs
from referee.admin.imports import MAX_BYTES
from referee.admin.imports.errors import ChoiceNeeded, FileTooLarge, UploadGone
from referee.runtime import importing
from referee.servers.saved_requests import CONFIRM_SECONDS

MOST_UPLOADS = 1000
MOST_READ_AT_ONCE = 2


class Imports(Cog):
    """The preview and its menu of fields. `Economy` handles the Import and Cancel buttons."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # Only links are kept, by server and attachment. Each choice fetches its file again.
        self._uploads: TTLCache[tuple[int, int], discord.Attachment] = TTLCache(
            MOST_UPLOADS, CONFIRM_SECONDS
        )
        self._reading = asyncio.Semaphore(MOST_READ_AT_ONCE)

    @app_commands.command(name="import", description="Set balances from a file, after a preview")
    @app_commands.describe(file="Another bot's balances: JSON, CSV, a spreadsheet or SQLite")
    async def import_balances(self, interaction: Interaction, file: discord.Attachment) -> None:
        server_id = self.responder.actor(interaction).managed_server
        if file.size > MAX_BYTES:
            raise FileTooLarge(MAX_BYTES // 2**20)
        self._uploads[server_id, file.id] = file
        await self._preview(interaction, file, ())

    @button("import_fields")
    async def choose_fields(self, interaction: Interaction, upload_id: int) -> None:
        server_id = self.responder.actor(interaction).managed_server
        if (file := self._uploads.get((server_id, upload_id))) is None:
            raise UploadGone
        await self._preview(interaction, file, chosen_options(interaction))

    async def _preview(
        self, interaction: Interaction, file: discord.Attachment, chosen: Sequence[str]
    ) -> None:
        # Propose first: that closes the previous preview, whose button would import the old choice.
        job_id = await self.responder.act(interaction, jobs.propose, "import")
        actor, words = self.responder.actor(interaction), self.words(interaction)
        try:
            async with self._reading:
                balances = await importing.read_in_background(
                    await _download(file), actor.managed_server, chosen
                )
                preview = await self.referee.scan(importing.preview, actor, balances)
                await importing.fill(self.referee, job_id, balances)
        except ChoiceNeeded as question:
            await self.turn_page(interaction, choice_screen(words, file.id, question))
        else:
            await self.turn_page(interaction, import_screen(words, file.id, job_id, preview))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        raise UploadGone from error
