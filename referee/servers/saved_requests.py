"""Requests that wait for a button: a large grant's Confirm, or a refused player's second try.

Each is kept under the id of the interaction that made it.
"""

from collections.abc import Sequence
from typing import Any

from data import saved_requests
from data.saved_requests import SavedRequest
from referee.core.context import Actor, Context
from referee.core.refusals.admin import LargeGrant, QuestionClosed
from referee.core.refusals.play import ButtonOutdated
from referee.servers.permissions import moderated_server
from referee.servers.settings import Settings

CONFIRM_SECONDS = 900

_GRANT, _REFUSED = "grant", "refused"


def require_small(settings: Settings, chips: int) -> None:
    if chips > max(settings.max_stake, settings.starting_chips):
        raise LargeGrant(chips)


def save_grant(ctx: Context, actor: Actor, user_id: int, request: Sequence[object]) -> None:
    """Keep a moderator's request that concerns this user."""
    server_id = moderated_server(ctx, actor)
    saved = SavedRequest(actor.event or 0, _GRANT, server_id, user_id, ctx.now, request)
    saved_requests.add(ctx.db, saved)


def take_grant(ctx: Context, actor: Actor, request_id: int) -> list[Any]:
    server_id = moderated_server(ctx, actor)
    saved = saved_requests.find(ctx.db, request_id, _GRANT, ctx.now - CONFIRM_SECONDS)
    if saved is None or saved.server_id != server_id:
        raise QuestionClosed
    saved_requests.remove(ctx.db, request_id)
    return list(saved.request)


def save_refused(ctx: Context, actor: Actor, request: Sequence[object]) -> None:
    saved = SavedRequest(actor.event or 0, _REFUSED, actor.server, actor.user_id, ctx.now, request)
    saved_requests.add(ctx.db, saved)


def find_refused(ctx: Context, actor: Actor, request_id: int) -> SavedRequest:
    saved = saved_requests.find(ctx.db, request_id, _REFUSED, ctx.now - CONFIRM_SECONDS)
    if saved is None or saved.user_id != actor.user_id:
        raise ButtonOutdated
    return saved


def forget(ctx: Context, request_id: int) -> None:
    saved_requests.remove(ctx.db, request_id)
