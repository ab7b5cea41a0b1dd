"""Keeping up with a server: who has left or been renamed, and what has been deleted."""

from collections.abc import Collection, Mapping
from typing import Any

from data import contests, members, players
from engine.formats.events import Event
from referee.contests import removal
from referee.core.context import Actor, Context
from referee.servers import log, settings
from referee.servers.settings import CHANNEL_SETTINGS, ROLE_SETTINGS, settings_of

Names = Mapping[int, str | None]
"""People's names in a server, by user id. None is for a bot, or someone who is not there."""


def outdated(ctx: Context, server_id: int, names: Names) -> Names:
    """Return those of the names that differ from what is stored."""
    return {
        user_id: name
        for user_id, name in names.items()
        if (listing := members.listing(ctx.db, server_id, user_id))
        and name != (None if listing.departed else listing.name)
    }


def update(ctx: Context, server_id: int, names: Names) -> None:
    """Store new names, and take those who left off the boards and out of play. Wallets are kept."""
    for user_id, name in names.items():
        if listing := members.listing(ctx.db, server_id, user_id):
            members.set_departed(ctx.db, server_id, listing.player_id, name is None)
            players.rename(ctx.db, listing.player_id, name or listing.name)
        for contest, entrant in () if name else removal.entries(ctx, user_id, server_id):
            removal.take_out(ctx, contest, entrant, Event.DEPARTED)


def in_tournaments(ctx: Context) -> dict[int, list[int]]:
    """Return tournament entrants by server. They play by DM, so they could win after leaving it.

    A lobby is left out until its check-in, since each server takes a turn on the gateway.
    """
    found: dict[int, list[int]] = {}
    for server_id, user_id in contests.tournament_entrants(ctx.db):
        found.setdefault(server_id, []).append(user_id)
    return found


def named_ids(ctx: Context, server_id: int) -> set[int]:
    """Return the channels and roles that a server's settings name."""
    current = settings_of(ctx, server_id)
    single = (getattr(current, name) for name in (*CHANNEL_SETTINGS, *ROLE_SETTINGS))
    return {*current.channels, *single} - {0}


def forget_deleted(ctx: Context, server_id: int, deleted: Collection[int]) -> None:
    current = settings_of(ctx, server_id)
    changes: dict[str, Any] = {
        name: 0 for name in (*CHANNEL_SETTINGS, *ROLE_SETTINGS) if getattr(current, name) in deleted
    }
    left = tuple(channel_id for channel_id in current.channels if channel_id not in deleted)
    if left != current.channels:
        changes["channels"] = left
        if not left:  # With none listed, play would spill into every channel.
            changes["paused"] = True
    for holder in members.holders(ctx.db, server_id):
        if holder.role_id in deleted:
            members.remove_holder(ctx.db, server_id, holder)
    if changes:
        _change(ctx, server_id, changes)


def forget_emoji(ctx: Context, server_id: int, emoji: str) -> None:
    if settings_of(ctx, server_id).currency_emoji == emoji:
        _change(ctx, server_id, {"currency_emoji": ""})


def _change(ctx: Context, server_id: int, changes: dict[str, Any]) -> None:
    settings.change(ctx, server_id, changes)
    log.record(ctx, Actor.host(server_id), log.LoggedAction.DELETED, **changes)
