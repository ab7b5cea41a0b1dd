"""A bot script as a real process, connected to the loopback."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

import psutil

from tests.loopback.world import TOKEN

LAUNCHER = Path(__file__).with_name("launch.py")
ROOT = Path(__file__).parents[2]
# Nothing else is passed on, so no proxy, real token or model server of the host's gets through.
INHERITED = ("PATH", "LANG", "LC_ALL", "TMPDIR", "SYSTEMROOT")


class BotProcess:
    def __init__(self, discord, script, folder, *, args=(), env=None, identify_wait=False):
        """Take `script` relative to the project, and keep the database and log in `folder`."""
        self.folder = Path(folder).resolve()
        self.database = self.folder / "upcard.db"
        self._log = self.folder / "bot.log"
        self._gateway = discord.gateway
        url, wait = discord.world.url, "keep" if identify_wait else "skip"
        self._command = [sys.executable, "-u", LAUNCHER, url, wait, ROOT / script, *args]
        self.env = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            "HOME": str(self.folder),
            "NO_PROXY": "*",
            "no_proxy": "*",
            "DISCORD_TOKEN": TOKEN,
            "UPCARD_DB": str(self.database),
            **(env or {}),
        }
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """Everything that the bot has printed, over all its runs."""
        return self._log.read_text(errors="replace")

    @property
    def pid(self):
        return self._process.pid

    @property
    def rss(self):
        """Resident bytes of the bot's own process, without its workers."""
        return psutil.Process(self.pid).memory_info().rss

    async def spawn(self):
        """Start the process without waiting for it to connect."""
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                env=self.env,
                cwd=self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, seconds=30.0):
        """Start the process and wait until it has logged in on every shard."""
        logins = {shard: shard.logins for shard in self._gateway.shards}
        await self.spawn()
        ready = False
        try:
            async with asyncio.timeout(seconds):
                while self._process.returncode is None and not ready:
                    await asyncio.sleep(0.005)
                    ready = all(shard.logins > before for shard, before in logins.items())
        except TimeoutError:
            pass
        finally:
            if not ready:
                await self.kill()
        if not ready:
            raise RuntimeError(f"The bot did not connect. Its log:\n{self.log}")

    async def wait(self, seconds=30.0):
        """Return the exit status once the bot has ended."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def terminate(self):
        return await self._stop(signal.SIGTERM)

    async def interrupt(self):
        return await self._stop(signal.SIGINT)

    async def kill(self):
        return await self._stop(signal.SIGKILL)

    @contextlib.contextmanager
    def frozen(self):
        """Stop the process where it stands, as a suspended host does."""
        process = psutil.Process(self.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    async def restart(self):
        """Kill the bot if it still runs, and start it on the same database."""
        await self.kill()
        await self.start()

    async def _stop(self, signal_number):
        """Signal the bot alone, wait for its exit status, then end any workers it left behind."""
        if self._process is None:
            return None
        workers = []
        if self._process.returncode is None:
            with contextlib.suppress(psutil.NoSuchProcess, ProcessLookupError):
                workers = psutil.Process(self.pid).children(recursive=True)
                os.kill(self.pid, signal_number)
        status = await self.wait()
        for worker in workers:
            with contextlib.suppress(psutil.NoSuchProcess):
                worker.kill()
        return status
