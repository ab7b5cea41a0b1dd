"""Who may moderate a server, and whom it has blocked."""

from math import inf

from data import members
from referee.core.context import Actor, Context
from referee.core.refusals.admin import NeedsModerator
from referee.core.refusals.chips import Blocked, BlockedForGood, TheyAreBlocked
from referee.servers.settings import settings_of


def moderated_server(ctx: Context, actor: Actor) -> int:
    """Return the server, for its admins and moderators. Every moderator's action starts here."""
    if not actor.manages_server:
        if settings_of(ctx, actor.server).moderator_role not in actor.role_ids:
            raise NeedsModerator
        require_unblocked(ctx, actor)
    return actor.server


def blocked_until(ctx: Context, server_id: int, user_id: int) -> float | None:
    """Return when someone's block ends, which is infinity for one that is for good."""
    until = members.blocked_until(ctx.db, server_id, user_id)
    return until if until > ctx.now else None


def require_unblocked(ctx: Context, actor: Actor) -> None:
    if until := blocked_until(ctx, actor.server, actor.user_id):
        raise BlockedForGood(until) if until == inf else Blocked(until)


def require_other_unblocked(ctx: Context, server_id: int, user_id: int) -> None:
    if blocked_until(ctx, server_id, user_id):
        raise TheyAreBlocked
