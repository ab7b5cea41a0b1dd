"""From a balance file to a stored import that waits for its confirmation."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import count, islice
from types import MappingProxyType
from typing import NamedTuple

from data import players
from referee.admin import jobs
from referee.admin.imports import BalanceFile, read_balances
from referee.core.context import Actor, Context
from referee.runtime.service import Referee
from referee.servers import configuration


class Preview(NamedTuple):
    """What an import would do."""

    file: BalanceFile
    new_wallets: int
    changed_wallets: int
    replaced_chips: int
    """What the listed players hold now."""
    scale: int = 1
    limits: Mapping[str, int] = MappingProxyType({})
    """The limits that are too low for these balances, and their defaults times `scale`."""


async def read_in_background(content: bytes, server_id: int, chosen: Sequence[str]) -> BalanceFile:
    """Read a file in a process of its own, since on a thread it would still slow live moves."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(1, get_context("spawn"))
    try:
        return await asyncio.wrap_future(pool.submit(read_balances, content, server_id, chosen))
    finally:
        pool.shutdown(wait=False)


def preview(ctx: Context, actor: Actor, file: BalanceFile) -> Preview:
    """Compare a file with the server's wallets. This is slow, so use `Referee.scan`."""
    compared = compare(file, players.holdings(ctx.db, actor.managed_server, file.balances))
    scale = configuration.scale_for(file.balances.values())
    return compared._replace(scale=scale, limits=configuration.scaled_limits(ctx, actor, scale))


def compare(file: BalanceFile, holdings: list[tuple[int, int]]) -> Preview:
    listed = [(chips, file.balances[user]) for user, chips in holdings]
    return Preview(
        file,
        new_wallets=len(file.balances) - len(listed),
        changed_wallets=sum(now != imported for now, imported in listed),
        replaced_chips=sum(now for now, _ in listed),
    )


async def store(referee: Referee, actor: Actor, file: BalanceFile) -> int:
    """Store the file's balances as a job that awaits confirmation, and return its id."""
    job_id = await referee.act(jobs.propose, actor, "import")
    await fill(referee, job_id, file)
    return job_id


async def fill(referee: Referee, job_id: int, file: BalanceFile) -> None:
    rows, numbers = iter(file.balances.items()), count(1)
    while batch := list(islice(rows, jobs.BATCH_SIZE)):
        await referee.run(jobs.add_batch, job_id, next(numbers), batch)
