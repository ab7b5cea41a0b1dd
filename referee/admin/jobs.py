"""Bulk jobs (a new season or an import), which set balances in batches and survive a restart."""

from collections.abc import Sequence

from data import boards, contests, jobs, ledger, players, servers
from data.jobs import JobRow
from data.ledger import HOUSE, Reason
from data.players import PlayerRow
from referee.admin import seasons
from referee.contests import lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.admin import QuestionClosed
from referee.economy import allowance, wallets
from referee.servers import configuration, log
from referee.servers.saved_requests import CONFIRM_SECONDS
from referee.servers.settings import settings_of
from referee.state.contest import load_contest

# One batch takes a few milliseconds, which is how long it can delay a live move.
BATCH_SIZE = 250


def propose(ctx: Context, actor: Actor, kind: str, channel_id: int | None = None) -> int:
    """Store a `season` or an `import` that does nothing until it is confirmed. Return its id."""
    wallets.require_no_bulk_job(ctx, actor.managed_server)
    return jobs.propose(ctx.db, actor.server, kind, ctx.now, channel_id)


def add_batch(ctx: Context, job_id: int, number: int, balances: Sequence[tuple[int, int]]) -> None:
    jobs.add_batch(ctx.db, job_id, number, balances)


def confirm(ctx: Context, actor: Actor, job_id: int, scale: int = 1) -> str:
    """Wind up the server's open contests, and refuse new stakes. Return the job's kind.

    With a `scale`, the server's limits are raised to suit the imported balances.
    """
    job = _proposed(ctx, actor, job_id)
    if limits := configuration.scaled_limits(ctx, actor, scale):
        configuration.change(ctx, actor, **limits)
    wallets.require_no_bulk_job(ctx, job.server_id)
    for contest_id in contests.open_in(ctx.db, job.server_id):
        lifecycle.wind_up(ctx, load_contest(ctx, contest_id))
    jobs.confirm(ctx.db, job_id)
    ctx.effects.confirmed_a_job = True
    log.record(ctx, actor, log.LoggedAction(job.kind))
    return job.kind


def end_season(ctx: Context, server_id: int, _: int) -> None:
    """End a season whose time has come, unless an admin is ending it already."""
    under_way = jobs.find(ctx.db, server_id, confirmed=True)
    if under_way and under_way.kind == "import":
        seasons.end_at(ctx, server_id, ctx.now + ctx.timings.retry)
    elif not under_way:
        host, channel_id = Actor.host(server_id), settings_of(ctx, server_id).season_channel
        confirm(ctx, host, propose(ctx, host, "season", channel_id))


def abandon(ctx: Context, actor: Actor, job_id: int) -> None:
    jobs.delete(ctx.db, _proposed(ctx, actor, job_id).id)


def is_pending(ctx: Context, server_id: int) -> bool:
    return jobs.find(ctx.db, server_id, confirmed=True) is not None


def any_pending(ctx: Context) -> bool:
    return jobs.any_confirmed(ctx.db)


def any_ready(ctx: Context) -> bool:
    return jobs.next_ready(ctx.db) is not None


def apply_batch(ctx: Context) -> None:
    """Take the next step of a job whose server has no chips left in pots."""
    job = jobs.next_ready(ctx.db)
    if job is None:
        return
    position = _reset_batch(ctx, job) if job.kind == "season" else _import_batch(ctx, job)
    if position is None:
        if job.kind == "season":
            seasons.start_next(ctx, job)
        jobs.delete(ctx.db, job.id)
        ctx.log(f"server {job.server_id}: {job.kind} finished")
    else:
        jobs.set_position(ctx.db, job.id, position)


def _proposed(ctx: Context, actor: Actor, job_id: int) -> JobRow:
    job = jobs.find(ctx.db, actor.managed_server, confirmed=False)
    if job is None or job.id != job_id or ctx.now > job.made_at + CONFIRM_SECONDS:
        raise QuestionClosed
    return job


def _reset_batch(ctx: Context, job: JobRow) -> int | None:
    if not job.position:
        seasons.archive(ctx, job.server_id)
    people = players.people_after(ctx.db, job.server_id, job.position, BATCH_SIZE)
    chips = settings_of(ctx, job.server_id).starting_chips
    archived = boards.is_archived(ctx.db, job.server_id, servers.season(ctx.db, job.server_id))
    for player in people:
        _set_balance(ctx, job, player, chips)
        if archived and (player.net or player.wins):
            boards.reset(ctx.db, player.id)
    return people[-1].id if people else None


def _import_batch(ctx: Context, job: JobRow) -> int | None:
    balances = jobs.batch(ctx.db, job.id, job.position + 1)
    for user_id, chips in balances:
        # A wallet that an import opens gets no starting chips: the file says what it holds.
        if player := players.find(ctx.db, job.server_id, user_id):
            _set_balance(ctx, job, player, chips)
        elif not wallets.is_deleted(ctx, job.server_id, user_id):
            player_id, _ = wallets.add_wallet(ctx, job.server_id, user_id, "")
            ledger.transfer(ctx.db, Reason.IMPORT, HOUSE, player_id, chips, ctx.now)
    return job.position + 1 if balances else None


def _set_balance(ctx: Context, job: JobRow, player: PlayerRow, chips: int) -> None:
    ledger.transfer(ctx.db, Reason(job.kind), HOUSE, player.id, chips - player.balance, ctx.now)
    allowance.forget_losses(ctx, player)
