"""Upcard's entry point: read the settings, wire the parts, and run."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - the imports below would fail less clearly.
    sys.exit("Upcard needs Python 3.11 or later: https://www.python.org/downloads/")

import io
import logging
import os
from pathlib import Path
from pkgutil import resolve_name

from engine.errors import HostError, Refusal, Unreachable
from referee.core.timings import Timings
from terminal import cli
from wording.words import ENGLISH

NO_TOKEN = """\
There is no DISCORD_TOKEN, so the bot can't log in. To get one:
  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token.
  3. Put DISCORD_TOKEN=the-token in a file named .env, and start Upcard again."""

# Separate codes, so that a service manager can restart after an outage but not a bad setting.
EXIT_PERMANENT_ERROR = 2
EXIT_TRANSIENT_ERROR = 1
EXIT_INTERRUPTED = 130


def main(arguments: list[str] | None = None, timings: Timings | None = None) -> int:
    try:
        return _run(arguments, timings or Timings())
    except (Refusal, HostError) as error:
        print(ENGLISH.explain(error) if isinstance(error, Refusal) else error, file=sys.stderr)
        return EXIT_TRANSIENT_ERROR if isinstance(error, Unreachable) else EXIT_PERMANENT_ERROR
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:  # Whatever read our output, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(arguments: list[str] | None, timings: Timings) -> int:
    # Each command imports only what it needs: discord.py and rich are both slow to load.
    options = cli.parse(arguments)
    from referee.runtime.config import read_settings

    folders = Path(__file__).resolve().parent, Path.cwd()
    settings = read_settings(os.environ, folders, needs_file=not (options.command and options.db))
    if options.db:
        settings = settings.with_database(options.db)
    if sys.platform == "darwin":  # Python from python.org knows no certificates there.
        import truststore

        truststore.inject_into_ssl()
    if options.command is None and settings.token:
        import asyncio

        from cogs.hosting import host

        logging.basicConfig(
            level=settings.log_level, format="%(asctime)s %(levelname)s %(message)s"
        )
        asyncio.run(host(settings, settings.token, timings))
        return 0
    if options.command is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise HostError(f"{NO_TOKEN}\nTo play with no token, use the `play` command.")
        print(f"{NO_TOKEN}\n\nMeanwhile, here is a table in the terminal.\n")
        options = cli.parse(["play"])
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows has no suits otherwise.
            stream.reconfigure(encoding="utf-8", errors="replace")
    options.check_token = _check_token  # The terminal itself knows nothing of Discord.
    exit_code: int = resolve_name(options.run)(options, settings)
    return exit_code


async def _check_token(token: str) -> str:
    from cogs.hosting import check_token

    return await check_token(token)


if __name__ == "__main__":
    sys.exit(main())
