"""The Discord client: wiring the parts, routing clicks, and following the gateway."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from inspect import signature

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from cogs.answering.error_messages import cause, explanation
from cogs.answering.responder import Responder
from cogs.commands.admin import Admin
from cogs.commands.base import Cog, Handler, Services
from cogs.commands.betting import Betting
from cogs.commands.challenges import Challenges
from cogs.commands.chips import Chips
from cogs.commands.guide import Guide
from cogs.commands.leaderboard import Leaderboard
from cogs.commands.moves import Moves
from cogs.commands.personal import Personal
from cogs.commands.puzzle import DailyPuzzle
from cogs.commands.records import Records
from cogs.commands.remedies import Remedies
from cogs.commands.skill import Skill
from cogs.commands.tables import Tables
from cogs.commands.tournaments import Tournaments
from cogs.connection import ConnectionProbe
from cogs.delivery.announcer import Announcer
from cogs.delivery.dispatcher import Dispatcher
from cogs.lobbies import check_lobbies
from cogs.membership import Membership
from cogs.registration import register
from cogs.render.screen import Screen, read_button_id
from cogs.render.words import WordsFactory
from cogs.transport.discord_time import DiscordClock, time_of
from cogs.transport.failures import ShownAsFailed
from cogs.transport.sender import Sender
from cogs.tuning import release
from engine.errors import Refusal, StorageFailed
from referee.core.refusals.play import ButtonOutdated
from referee.runtime.background import Background
from referee.runtime.outages import Probe
from referee.runtime.service import Referee
from referee.runtime.tasks import Tasks
from referee.servers.permissions import require_unblocked

log = logging.getLogger(__name__)

COGS = (
    Challenges,
    Moves,
    Betting,
    Tables,
    Tournaments,
    Chips,
    Remedies,
    Records,
    Leaderboard,
    Guide,
    Skill,
    DailyPuzzle,
    Personal,
    Admin,
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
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
                bot.check_member(interaction, getattr(interaction.command, "binding", None))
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

    def __init__(
        self, referee: Referee, probe: Probe | None = None, clock: DiscordClock | None = None
    ) -> None:
        """`clock` is set from Discord's timestamps. The referee should read the same clock."""
        self._clock = clock or DiscordClock()
        sender = Sender(self, referee, self._clock)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True, dm_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            http_trace=sender.trace,
        )
        self._work = Tasks()
        self._gateway = ConnectionProbe(self, sender, referee)
        words_factory = WordsFactory()
        dispatcher = Dispatcher(referee, sender, words_factory, self._work)
        self.services = Services(
            referee,
            Background(referee, probe or self._gateway.probe),
            sender,
            dispatcher,
            Responder(referee, sender, dispatcher, words_factory),
            words_factory,
            Membership(referee),
            self,
            self._gateway,
            self.note_activity,
        )
        self._announcer = Announcer(self, referee, sender, words_factory, self._work)
        self._buttons: dict[str, tuple[Handler, int, Cog]] = {}
        self._admitted: FIFOCache[int, None] = FIFOCache(2000)
        self._logged_in: set[int] = set()
        self._stopping = False
        self._upload_pause = referee.timings.retry

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and len(self._gateway.connected) == self.shard_count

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
        await self.services.words_factory.pictures.look_up(self)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Logged in as %s. Add it to a server with %s", self.user, invite)
        self.services.background.start()
        self.services.dispatcher.start()

    def start_upkeep(self) -> None:
        """Start the work that keeps what is on Discord in step with what is stored."""
        services, timings = self.services, self.services.referee.timings
        supervise, presence_check = services.background.supervise, timings.presence_check
        supervise("Uploading the card pictures", self._upload_pictures).wake()
        supervise("Checking the commands", self._register).wake(timings.upkeep)
        supervise("Checking entrants", partial(services.membership.check_entrants, self)).wake(
            presence_check
        )
        supervise("Checking lobbies", partial(check_lobbies, services)).wake(presence_check)

    async def close(self) -> None:
        """Finish the requests in progress. Undelivered messages are sent at the next start."""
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
        self.note_activity(interaction.user.id, interaction.id, by_dm=interaction.guild_id is None)
        if not self._stopping and (task := asyncio.current_task()):
            self._work.adopt(task)
            task.add_done_callback(lambda _: release(interaction))
        elif interaction.type is not discord.InteractionType.autocomplete:
            restarting = self.services.responder.words(interaction).say(
                "The bot is restarting. Try again soon."
            )
            await self._try_to_reply(interaction, Screen(restarting))
        return not self._stopping

    def note_activity(self, user_id: int, event_id: int | None, *, by_dm: bool) -> None:
        """Note that a user is active. The event also gives Discord's time, or shows open DMs."""
        if event_id:
            self._clock.observe(time_of(event_id))
        self.services.dispatcher.reports.note_activity(user_id)
        if by_dm:
            self.services.sender.closed_dms.pop(user_id, None)

    def check_member(self, interaction: discord.Interaction, cog: Cog | None) -> None:
        """Note a member's name, and refuse one who is blocked. For a DM, the referee does that."""
        if interaction.guild_id and not (cog and cog.open_to_blocked):
            actor = self.services.responder.actor(interaction)
            self.services.membership.note_member(actor.server, actor.user_id, actor.name)
            self.services.referee.read(require_unblocked, actor)

    async def explain(self, interaction: discord.Interaction, error: BaseException) -> None:
        if screen := explanation(self.services.responder.words(interaction), error):
            await self._try_to_reply(interaction, screen)

    async def _try_to_reply(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Reply if that is still possible, since there is no other way to tell of a fault."""
        with suppress(ShownAsFailed, discord.InteractionResponded, RuntimeError):
            await self.services.responder.reply(interaction, screen)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CLICKS or not await self.admit(interaction):
            return
        try:
            verb, numbers = read_button_id(interaction.custom_id or "") or ("", ())
            handler, wanted, cog = self._buttons.get(verb, (None, 0, None))
            if handler is None or len(numbers) != wanted:
                raise ButtonOutdated
            self.check_member(interaction, cog)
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

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._gateway.interrupted.add(guild.id)

    async def on_shard_connect(self, shard_id: int) -> None:
        # A new session, unlike a resumed one, is not sent the events that the last one missed.
        missed = (guild.id for guild in self.guilds if shard_id in (0, guild.shard_id))
        self._gateway.interrupted.update(missed if shard_id in self._logged_in else ())
        self._logged_in.add(shard_id)
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._gateway.connected.add(shard_id)
        if not self._stopping:
            self.services.background.scheduler.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._gateway.connected.discard(shard_id)

    async def _register(self) -> float:
        self.services.words_factory.link_commands(await register(self.tree, self.services.referee))
        return self.services.referee.timings.upkeep

    async def _upload_pictures(self) -> float:
        pictures, upkeep = (
            self.services.words_factory.pictures,
            self.services.referee.timings.upkeep,
        )
        await pictures.keep_uploaded(self)
        # While pictures are missing, retry sooner than the regular check, with a backoff.
        self._upload_pause = min(4 * self._upload_pause, upkeep)
        return upkeep if pictures.markup else self._upload_pause
