"""Large grants, which wait for a moderator to press Confirm."""

from collections.abc import Sequence
from typing import Any

from data import confirmations
from referee.core.context import Actor, Context
from referee.core.refusals.admin import LargeGrant, QuestionClosed
from referee.servers.permissions import moderated_server
from referee.servers.settings import Settings

CONFIRM_SECONDS = 900


def require_small(settings: Settings, chips: int) -> None:
    if chips > max(settings.max_stake, settings.starting_chips):
        raise LargeGrant(chips)


def ask(ctx: Context, actor: Actor, user_id: int, request: Sequence[object]) -> None:
    """Keep a request that concerns this user, under the id of the actor's interaction."""
    server_id = moderated_server(ctx, actor)
    confirmations.add(ctx.db, actor.event or 0, server_id, user_id, ctx.now, request)


def take(ctx: Context, actor: Actor, request_id: int) -> list[Any]:
    server_id, since = moderated_server(ctx, actor), ctx.now - CONFIRM_SECONDS
    if request := confirmations.take(ctx.db, request_id, server_id, since):
        return request
    raise QuestionClosed
