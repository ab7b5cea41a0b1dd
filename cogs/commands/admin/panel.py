"""What the commands and menus that change a setting share: each answers with the setting's page."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from discord import Interaction

from cogs.commands.base import Cog
from cogs.render.admin.settings import page_screen
from cogs.render.screen import Screen
from engine.errors import Refusal
from referee.servers import configuration
from wording.settings import page_of


class Panel(Cog):
    """The base of the classes that change settings."""

    async def change(
        self, interaction: Interaction, name: str, action: Callable[..., object], /, *args: object
    ) -> None:
        await self.responder.act(interaction, action, *args)
        await self.turn_page(interaction, self.page(interaction, name))

    @asynccontextmanager
    async def choosing(self, interaction: Interaction, name: str) -> AsyncIterator[None]:
        """Show a refused choice on its page, which puts the menu back to the setting's value."""
        self.read(interaction, configuration.current_settings)
        try:
            yield
        except Refusal as refusal:
            why = f"❌ {self.words(interaction).explain(refusal)}"
            await self.turn_page(interaction, self.page(interaction, name).under(why))

    def page(self, interaction: Interaction, name: str) -> Screen:
        settings = self.read(interaction, configuration.current_settings)
        return page_screen(self.words(interaction), page_of(name), settings)
