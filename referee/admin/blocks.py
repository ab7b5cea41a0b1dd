"""Barring a member from chips and play. What has been dealt is always played out."""

from math import inf

from data import contests, limits, members
from engine.formats.events import Event
from referee.admin import conflicts
from referee.contests import lifecycle, removal
from referee.core.context import Actor, Context
from referee.core.refusals.admin import BlockingSelf, NotBlocked
from referee.core.views import Cancellation
from referee.servers import log, winner_roles
from referee.servers.log import LogEntry, LoggedAction
from referee.servers.permissions import blocked_until, moderated_server
from referee.state.contest import load_contest


def block(
    ctx: Context,
    actor: Actor,
    user_id: int,
    name: str,
    seconds: float | None,
    reason: str,
    *,
    is_staff: bool = False,
) -> LogEntry:
    """Block someone for `seconds`, or permanently if None. This replaces any earlier block."""
    server_id = moderated_server(ctx, actor)
    if user_id == actor.user_id:
        raise BlockingSelf
    conflicts.require_outranked(actor, user_id, is_staff=is_staff)
    if not actor.manages_server:
        conflicts.require_no_interest(ctx, actor, user_id)
    until = None if seconds is None else ctx.now + seconds
    members.set_block(ctx.db, server_id, user_id, until or inf)
    _withdraw(ctx, actor, user_id)
    winner_roles.give_up(ctx, user_id, server_id)
    return log.record(
        ctx, actor, LoggedAction.BLOCK, member=(user_id, name), reason=reason, until=until
    )


def unblock(
    ctx: Context, actor: Actor, user_id: int, name: str, reason: str | None = None
) -> LogEntry:
    server_id = moderated_server(ctx, actor)
    if not blocked_until(ctx, server_id, user_id):
        raise NotBlocked
    if not actor.manages_server:
        conflicts.require_no_interest(ctx, actor, user_id)
    members.set_block(ctx.db, server_id, user_id, 0)
    return log.record(ctx, actor, LoggedAction.UNBLOCK, member=(user_id, name), reason=reason)


def _withdraw(ctx: Context, actor: Actor, user_id: int) -> None:
    """Decline their invitations and remove them from contests, so that nobody waits for them."""
    for contest_id in contests.inviting(ctx.db, user_id):
        if (contest := load_contest(ctx, contest_id)).row.server_id == actor.server:
            lifecycle.cancel(ctx, contest, Cancellation.DECLINED)
    for contest, entrant in removal.entries(ctx, user_id, actor.server):
        if (
            contest.format.tournament
            and contest.row.dealt
            and not contest.entrant_of(actor.user_id)
        ):
            limits.bar_entry(ctx.db, contest.id, actor.user_id, limits.EntryBar.MODERATED)
        removal.take_out(ctx, contest, entrant, Event.BLOCKED)
