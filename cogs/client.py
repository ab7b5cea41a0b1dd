"""The Discord client: wiring the cogs, routing clicks, and following the gateway."""

import asyncio
import json
import logging
from contextlib import suppress
from hashlib import sha256
from inspect import signature

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from cogs.admin import Admin
from cogs.base import Handler, Services
from cogs.betting import Betting
from cogs.challenges import Challenges
from cogs.chips import Chips
from cogs.delivery.courier import Courier
from cogs.delivery.wire import Wire, persist
from cogs.guide import Guide
from cogs.moves import Moves
from cogs.personal import Personal
from cogs.records import Records
from cogs.render.screen import Screen, read_button_id
from cogs.requests import UNDELIVERED, explain, reply
from referee import upkeep
from referee.background import Background
from referee.errors import NotFound
from referee.runtime.tasks import Tasks
from referee.service import Referee

log = logging.getLogger(__name__)

COGS = (Challenges, Moves, Betting, Chips, Records, Guide, Personal, Admin)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
SECONDS_TO_FINISH_UP = 5

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree["UpcardBot"]):
    async def interaction_check(self, interaction: discord.Interaction["UpcardBot"]) -> bool:
        return await interaction.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["UpcardBot"], error: app_commands.AppCommandError
    ) -> None:
        await explain(interaction, error)


class UpcardBot(commands.AutoShardedBot):
    """Every shard in one process, since DMs arrive on the first shard alone."""

    def __init__(self, referee: Referee) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True, dm_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
        )
        self._referee = referee
        self._work = Tasks()
        wire = Wire(self, referee.clock)
        self.services = Services(
            referee,
            Background(referee),
            Courier(referee, wire, self._work),
            wire,
            lambda: self.application.privacy_policy_url if self.application else None,
        )
        self._buttons: dict[str, tuple[Handler, int]] = {}
        self._admitted: FIFOCache[int, None] = FIFOCache(2000)
        self._connected_shards: set[int] = set()
        self._stopping = False

    async def setup_hook(self) -> None:
        for cog_class in COGS:
            cog = cog_class(self.services)
            await self.add_cog(cog)
            for verb, handler in cog.button_handlers().items():
                self._buttons[verb] = handler, len(signature(handler).parameters) - 1
        await self._register_commands()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Logged in as %s. Add it to a server with %s", self.user, invite)
        self.services.background.start()
        self.services.courier.start()

    async def close(self) -> None:
        """Finish the requests in hand. What is left untold is told at the next start."""
        if not self._stopping:
            self._stopping = True
            await self.services.background.stop()
            await self._work.stop(SECONDS_TO_FINISH_UP)
        await super().close()

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Say whether to handle an interaction: not twice, and not while shutting down."""
        if interaction.id in self._admitted:
            return False
        self._admitted[interaction.id] = None
        if not self._stopping:
            self._work.adopt(asyncio.current_task())
        elif interaction.type is not discord.InteractionType.autocomplete:
            with suppress(*UNDELIVERED, RuntimeError):  # The session may have closed already.
                await reply(interaction, Screen("The bot is restarting. Try again in a moment."))
        return not self._stopping

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CLICKS or not await self.admit(interaction):
            return
        try:
            verb, numbers = read_button_id(interaction.custom_id or "") or ("", ())
            handler, wanted = self._buttons.get(verb, (None, 0))
            if handler is None or len(numbers) != wanted:
                raise NotFound("That button no longer works. Run the command again.")
            await handler(interaction, *numbers)
        except Exception as error:  # noqa: BLE001 - no click goes unanswered.
            await explain(interaction, error)

    async def on_message(self, message: discord.Message) -> None:
        """Do nothing: there are no prefix commands, and `Moves` listens for itself."""

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)
        if len(self._connected_shards) == self.shard_count and not self._stopping:
            self.services.background.clocks.resume()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)
        self.services.background.clocks.pause()

    async def _register_commands(self) -> None:
        """Send the commands to Discord, if they differ from those that it was last sent."""
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps([self.application_id, definitions]).encode()).hexdigest()
        if digest != await self._referee.run(upkeep.adopt_application, self.application_id or 0):
            await persist(self.tree.sync)
            await self._referee.run(upkeep.remember_commands, digest)
            log.info("Registered %d commands", len(definitions))
