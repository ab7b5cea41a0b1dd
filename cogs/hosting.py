"""Running the bot until it is told to stop, and trying its token."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import time

import discord
from cachetools import TTLCache

from cogs.client import UpcardBot
from cogs.transport.discord_time import DiscordClock
from cogs.transport.failures import UNDELIVERED, describe, is_transient
from cogs.tuning import tune
from engine.errors import HostError, StorageFailed, Unreachable
from referee.core.timings import Timings
from referee.core.version import VERSION
from referee.runtime import heartbeat, logins, status, tasks
from referee.runtime.config import HostSettings
from referee.runtime.heartbeat import Heartbeat
from referee.runtime.service import Referee

log = logging.getLogger(__name__)

# With only this many of the day's logins left, a start waits. Discord resets the token at none.
RESERVED_LOGINS = 50

_NEW_DATABASE = (
    "THE DATABASE IS NEW: %s has no balances, but the bot is already in servers (%d). Unless "
    "nobody has played yet, the old file was lost, perhaps with a disk that each deploy wipes. "
    "Stop the bot, point UPCARD_DB at a disk that lasts, and `restore` a backup."
)

# There is no voice here, so its missing libraries are worth no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _shorten_network_faults(record: logging.LogRecord) -> bool:
    """Turn discord.py's traceback for a network error, which it retries, into a short warning."""
    if record.exc_info and isinstance(error := record.exc_info[1], UNDELIVERED):
        record.msg, record.args = f"{record.getMessage()}: {describe(error)}", None
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True


class _OnceAMinute(logging.Filter):
    """A fault of the disk fails every request alike, so it is logged only now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._logged: TTLCache[str, None] = TTLCache(100, 60)

    def filter(self, record: logging.LogRecord) -> bool:
        for fault in (str(one) for one in record.args or () if isinstance(one, StorageFailed)):
            if fault in self._logged:
                return False
            self._logged[fault] = None
        return True


async def host(settings: HostSettings, token: str, timings: Timings) -> None:
    for name in ("discord.shard", "discord.app_commands.tree"):
        logging.getLogger(name).addFilter(_shorten_network_faults)
    tasks.log.addFilter(_OnceAMinute())
    clock, models = DiscordClock(), settings.load_models()
    async with Referee(settings.database, models, clock=clock.now, timings=timings) as referee:
        # Only now, so that a signal ends a long upgrade at once. The next start resumes it.
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):  # Windows has no `add_signal_handler`.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        log.info("The database is %s", settings.database)
        with heartbeat.beating(settings.database):
            async with UpcardBot(referee, clock=clock) as bot:
                tune(bot)
                await _run_until_stopped(bot, token, stop)
    log.info("Stopped. Live matches go on at the next start.")


async def _run_until_stopped(bot: UpcardBot, token: str, stop: asyncio.Event) -> None:
    beat = bot.services.background.supervise("The heartbeat", partial(_beat, bot, time()))
    beat.wake()

    async def on_change(*_: object) -> None:
        beat.wake()

    async def warn_of_lost_database() -> None:
        bot.remove_listener(warn_of_lost_database, "on_ready")
        referee = bot.services.referee
        if bot.guilds and not referee.read(status.server_ids):
            log.warning(_NEW_DATABASE, referee.path, len(bot.guilds))

    for event in ("on_ready", "on_shard_connect", "on_shard_resumed", "on_shard_disconnect"):
        bot.add_listener(on_change, event)
    bot.add_listener(warn_of_lost_database, "on_ready")
    running, stopping = asyncio.create_task(_run(bot, token)), asyncio.create_task(stop.wait())
    await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if running.done():
        with _explained():
            running.result()
    log.info("Stopping")
    running.cancel()


async def _beat(bot: UpcardBot, started_at: float) -> float:
    referee, problem = bot.services.referee, None
    try:
        await referee.run(status.prove_writable)
    except StorageFailed as failure:
        problem = str(failure)
    if not referee.path.exists():  # Writes would go on, to a file that ends with this process.
        problem = f"{referee.path} has been deleted or moved. Stop the bot, and `restore` a backup."
        log.error(problem)
    if not (problem or bot.is_connected):
        problem = "It is not connected to Discord. See its log."
    servers = [(guild.id, guild.name or "") for guild in bot.guilds]
    heartbeat.write(referee.path, Heartbeat(VERSION, started_at, time(), servers, problem))
    return heartbeat.BEAT_SECONDS


async def _run(bot: UpcardBot, token: str) -> None:
    await bot.login(token)
    wait = await bot.services.referee.run(logins.count_login)
    # Ask Discord too: its count covers every shard, and survives a lost database.
    limits = await bot.fetch_session_start_limits()
    if limits.remaining <= RESERVED_LOGINS:
        wait = max(wait, limits.reset_after / 1000)
    if wait:
        log.warning("Upcard keeps restarting. It waits %.0f s, to spare the day's logins", wait)
        await asyncio.sleep(wait)
    bot.start_upkeep()
    await bot.connect()


async def check_token(token: str) -> str:
    """Log in without connecting, check the application's settings, and return a summary."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explained():
            await client.login(token)
            application = await client.application_info()
    if application.interactions_endpoint_url:
        raise HostError(
            "The application has an Interactions Endpoint URL, so no command reaches the bot. "
            "Clear it under General Information in Discord's developer portal."
        )
    if application.bot_require_code_grant:
        raise HostError(
            "The bot has Requires OAuth2 Code Grant on, so its invite link adds it to no server. "
            "Turn that off on its Bot page in Discord's developer portal."
        )
    install = application.guild_integration_config
    offered = install.oauth2_install_params if install else application.install_params
    if offered and "bot" not in offered.scopes:
        raise HostError(
            "The application's Add App link would add its commands without the bot. In Discord's "
            "developer portal, under Installation, add the `bot` scope to Guild Install."
        )
    if application.bot_public:
        return (
            f"{client.user}. Public Bot is on, so anyone can add it: its Bot page can turn that off"
        )
    return f"{client.user}. Public Bot is off, so only you can add it"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(
            "Discord rejected DISCORD_TOKEN. Press Reset Token on your application's Bot page at "
            "https://discord.com/developers/applications, and put the new one in .env."
        ) from None
    except (*UNDELIVERED, discord.ConnectionClosed, discord.GatewayNotFound) as error:
        if isinstance(error, discord.HTTPException) and not is_transient(error):
            raise HostError(
                f"Discord refused the bot ({error}). "
                "Check the application in Discord's developer portal, and update Upcard."
            ) from None
        raise Unreachable(
            f"Can't reach Discord ({describe(error)}). Check the network, and try again."
        ) from None
