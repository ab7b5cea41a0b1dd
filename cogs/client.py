"""The Discord client: wiring the parts, routing clicks, and following the gateway."""

import asyncio
import logging
from contextlib import suppress
from inspect import signature

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from cogs.commands.admin import Admin
from cogs.commands.base import Cog, Handler, Services
from cogs.commands.betting import Betting
from cogs.commands.challenges import Challenges
from cogs.commands.chips import Chips
from cogs.commands.guide import Guide
from cogs.commands.leaderboard import Leaderboard
from cogs.commands.moves import Moves
from cogs.commands.personal import Personal
from cogs.commands.records import Records
from cogs.commands.skill import Skill
from cogs.commands.tables import Tables
from cogs.commands.tournaments import Tournaments
from cogs.connection import Connection
from cogs.delivery.announcer import Announcer
from cogs.delivery.dispatcher import Dispatcher
from cogs.delivery.explaining import cause, explanation
from cogs.delivery.failures import UNDELIVERED
from cogs.delivery.replies import reply
from cogs.delivery.responder import Responder
from cogs.delivery.sender import Sender
from cogs.membership import Membership
from cogs.registration import register
from cogs.render.screen import Screen, read_button_id
from cogs.render.words import Vocabulary
from cogs.tuning import release
from engine.errors import Refusal, StorageFailed
from referee.errors import ButtonOutdated
from referee.runtime.background import Background
from referee.runtime.outages import Probe
from referee.runtime.tasks import Tasks
from referee.servers.permissions import require_unblocked
from referee.service import Referee

log = logging.getLogger(__name__)

COGS = (
    Challenges,
    Moves,
    Betting,
    Tables,
    Tournaments,
    Chips,
    Records,
    Leaderboard,
    Guide,
    Skill,
    Personal,
    Admin,
)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
SECONDS_TO_FINISH_UP = 5

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree["UpcardBot"]):
    async def interaction_check(self, interaction: discord.Interaction["UpcardBot"]) -> bool:
        bot = interaction.client
        if not await bot.admit(interaction):
            return False
        try:
            if interaction.type is not discord.InteractionType.autocomplete:
                bot.vet(interaction, getattr(interaction.command, "binding", None))
        except (Refusal, StorageFailed) as error:
            await bot.explain(interaction, error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["UpcardBot"], error: app_commands.AppCommandError
    ) -> None:
        await interaction.client.explain(interaction, cause(error))


class UpcardBot(commands.AutoShardedBot):
    """Every shard in one process, since DMs arrive on the first shard alone."""

    def __init__(self, referee: Referee, probe: Probe | None = None) -> None:
        sender = Sender(self, referee.clock, referee.timings)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True, dm_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            http_trace=sender.health.trace,
        )
        self._work = Tasks()
        self._gateway = Connection(self, sender, referee.timings.pulse)
        vocabulary = Vocabulary(sender.time.from_host)
        dispatcher = Dispatcher(referee, sender, vocabulary, self._work)
        self.services = Services(
            referee,
            Background(referee, probe or self._gateway.probe),
            sender,
            dispatcher,
            Responder(referee, sender, dispatcher, vocabulary),
            vocabulary,
            Membership(referee),
            self,
        )
        self._announcer = Announcer(self, referee, sender, vocabulary, self._work)
        self._buttons: dict[str, tuple[Handler, int, Cog]] = {}
        self._admitted: FIFOCache[int, None] = FIFOCache(2000)
        self._stopping = False

    async def add_cogs(self) -> None:
        for cog_class in COGS:
            cog = cog_class(self.services)
            await self.add_cog(cog)
            self._announcer.drawers |= cog.drawers()
            for menu in cog.member_menus():
                self.tree.add_command(menu)
            for verb, handler in cog.button_handlers().items():
                self._buttons[verb] = handler, len(signature(handler).parameters) - 1, cog

    async def setup_hook(self) -> None:
        await self.add_cogs()
        await self._register()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Logged in as %s. Add it to a server with %s", self.user, invite)
        self.services.background.start()
        self.services.dispatcher.start()

    async def maintain(self) -> None:
        """Upload the card pictures, and from then on repair those and the commands."""
        services, timings = self.services, self.services.referee.timings
        pictures, soon = services.vocabulary.pictures, timings.retry
        await asyncio.sleep(timings.request_window)  # Logging in has used some of the cap, unpaced.
        while True:
            await pictures.keep_uploaded(self, services.sender.pacer.turn)
            soon = min(4 * soon, timings.upkeep)  # An upload that an outage cut short.
            await asyncio.sleep(timings.upkeep if pictures.markup else soon)
            with suppress(*UNDELIVERED):
                await services.sender.watched(self._register())

    async def close(self) -> None:
        """Finish the requests in hand. What is left undelivered is sent at the next start."""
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
        self.services.sender.time.observe(interaction.id)
        if interaction.guild_id is None:
            self.services.sender.closed_dms.pop(interaction.user.id, None)
        if not self._stopping and (task := asyncio.current_task()):
            self._work.adopt(task)
            task.add_done_callback(lambda _: release(interaction))
        elif interaction.type is not discord.InteractionType.autocomplete:
            with suppress(*UNDELIVERED, RuntimeError):  # The session may have closed already.
                words = self.services.responder.words(interaction)
                await reply(
                    interaction, Screen(words.say("The bot is restarting. Try again soon."))
                )
        return not self._stopping

    def vet(self, interaction: discord.Interaction, cog: Cog | None) -> None:
        """Note a member's name, and refuse one who is blocked. For a DM, the referee does that."""
        if interaction.guild_id and not (cog and cog.open_to_blocked):
            actor = self.services.responder.actor(interaction)
            self.services.membership.meet(actor.server, actor.user_id, actor.name)
            self.services.referee.read(require_unblocked, actor)

    async def explain(self, interaction: discord.Interaction, error: BaseException) -> None:
        services, in_server = self.services, interaction.guild_id is not None
        if isinstance(error, UNDELIVERED):
            services.sender.warnings.note(error)
            if getattr(error, "status", 0) in (401, 404):
                return  # Its token is dead, and using it again would count towards a ban.
        screen = explanation(services.responder.words(interaction), error, in_server=in_server)
        if screen:
            with suppress(*UNDELIVERED):
                await services.sender.watched(reply(interaction, screen))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CLICKS or not await self.admit(interaction):
            return
        try:
            verb, numbers = read_button_id(interaction.custom_id or "") or ("", ())
            handler, wanted, cog = self._buttons.get(verb, (None, 0, None))
            if handler is None or len(numbers) != wanted:
                raise ButtonOutdated
            self.vet(interaction, cog)
            await handler(interaction, *numbers)
        except Exception as error:  # noqa: BLE001 - no click goes unanswered.
            await self.explain(interaction, error)

    async def on_message(self, message: discord.Message) -> None:
        """Do nothing: there are no prefix commands, and `Moves` listens for itself."""

    async def on_ready(self) -> None:
        self._announcer.resume()

    async def on_guild_available(self, _: discord.Guild) -> None:
        if self.is_ready():
            self._announcer.resume()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._gateway.connected.add(shard_id)
        if not self._stopping:
            self.services.background.scheduler.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._gateway.connected.discard(shard_id)

    async def _register(self) -> None:
        self.services.vocabulary.link_commands(await register(self.tree, self.services.referee))
