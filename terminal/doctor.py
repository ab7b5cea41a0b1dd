"""`doctor`: try each thing that the bot needs, and say how to mend what fails."""

import asyncio
import os
import shutil
from argparse import Namespace
from collections.abc import Awaitable, Callable
from math import inf
from pathlib import Path
from time import time

from engine.errors import HostError, OlderFormat, StorageFailed
from engine.fairness.shuffle import SECRET_BYTES, shuffle
from engine.games import DUEL
from referee.admin.audit import check_totals
from referee.ai.models.errors import ModelFailed
from referee.ai.models.player import ModelPlayer
from referee.core.context import DAY_SECONDS
from referee.core.model_list import Model
from referee.core.timings import Timings
from referee.runtime import backups, heartbeat
from referee.runtime.config import HostSettings
from referee.runtime.service import Referee

TokenCheck = Callable[[str], Awaitable[str]]

LEAST_FREE_BYTES = 50 * 2**20
BACKUP_OVERDUE_DAYS = 1.1


def run(options: Namespace, settings: HostSettings) -> int:
    return asyncio.run(doctor(settings, settings.database, options.check_token))


async def doctor(settings: HostSettings, database: Path, check_token: TokenCheck) -> int:
    print(
        f"ok    Settings: from {settings.env_file or 'the environment, with no readable .env file'}"
    )
    passed = [
        await _report("Database", _check_database(database)),
        await _report("Backups", _check_backups(database)),
        await _report("Token", _check_token(settings.token, check_token)),
    ]
    try:
        listed = settings.load_models()
    except HostError as error:
        print(f"FAIL  Models: {error}")
        return 1
    models = listed.models
    for name, why in listed.disabled.items():
        print(f"FAIL  Model {name}: {why}")
        passed.append(False)
    if not models and not listed.disabled:
        print("ok    Models: none listed")
    passed += await asyncio.gather(
        *(_report(f"Model {model.name}", _check_model(model)) for model in models.values())
    )
    return int(not all(passed))


async def _report(subject: str, check: Awaitable[str]) -> bool:
    try:
        print(f"ok    {subject}: {await check}")
    except HostError as error:
        print(f"FAIL  {subject}: {error}")
        return False
    return True


def _check_folder(database: Path) -> bool:
    """Check that the database's folder can be written to, and say whether the file exists."""
    folder = next(parent for parent in database.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise StorageFailed(f"Can't write in {folder}. Mend its permissions, or set UPCARD_DB.")
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        raise StorageFailed(f"The disk that holds {folder} is nearly full. Free some space.")
    return database.exists()


async def _check_database(database: Path) -> str:
    if not _check_folder(database):
        return f"{database} will be made at the first start. If the bot has run, check the path"
    backups.require_intact(database)
    try:
        async with Referee(database, writable=False) as referee:
            if referee.read(check_totals):
                raise StorageFailed(f"The ledger in {database} does not balance. Run `audit`.")
    except OlderFormat:
        return f"{database} is from an earlier release, and will be upgraded at the next start"
    return f"{database} is whole, and its ledger balances"


async def _check_backups(database: Path) -> str:
    """Fail only if the bot has had the time to take one."""
    newest, beat = backups.newest(database), heartbeat.read(database)
    days = (time() - newest.stat().st_mtime) / DAY_SECONDS if newest else inf
    if newest:
        _check_folder(newest)
    if (
        beat
        and days > BACKUP_OVERDUE_DAYS
        and time() > beat.started_at + 2 * Timings().first_upkeep
    ):
        raise StorageFailed("The bot is running, but has taken none for a day. Its log says why.")
    if newest is None:
        return "none yet. The bot takes one a day, the first soon after it starts"
    return f"the newest is {newest}, {days:.1f} days old. Copy it to another disk too"


async def _check_token(token: str | None, check_token: TokenCheck) -> str:
    if token is None:
        raise HostError("DISCORD_TOKEN is not set. Put it in .env, as .env.example shows.")
    return f"logs in as {await check_token(token)}"


async def _check_model(model: Model) -> str:
    sight = DUEL.sight(DUEL.deal(shuffle(bytes(SECRET_BYTES), "doctor", DUEL.decks)), 0)
    player = ModelPlayer(model)
    try:
        move = sight and await player.decide(sight)
    except ModelFailed as failure:
        raise ModelFailed(failure.with_reason()) from None
    finally:
        await player.close()
    if move is None:
        raise ModelFailed("It answers, but with no move, so it would always stand. See why above.")
    return f"answers with {move}"
