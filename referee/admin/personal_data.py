"""A person's data beyond their wallets and matches, for their download and their erasure."""

from dataclasses import asdict
from math import inf
from typing import Any

from data import admin_log, boards, members, puzzles, saved_requests
from data import plans as plan_rows
from data.players import PlayerRow
from referee.admin import plans
from referee.core.context import Context
from referee.economy import transfer_limits
from referee.servers import winner_roles
from referee.servers.permissions import blocked_until


def everywhere(ctx: Context, user_id: int) -> dict[str, Any]:
    """Export what is not kept by wallet. Entries of the log omit the other person involved."""
    return {
        "admin_log": [
            {
                "server_id": str(entry.server_id),
                "as": "admin" if entry.admin_id == user_id else "member",
                "name": entry.admin_name if entry.admin_id == user_id else entry.member_name,
                **{name: getattr(entry, name) for name in ("at", "action", "reason", "details")},
            }
            for entry in admin_log.naming(ctx.db, user_id)
        ],
        "puzzles": [
            {"day": row.day, "moves": row.moves.split()} for row in puzzles.of_user(ctx.db, user_id)
        ],
        "plans": [
            {"server_id": str(row.server_id), "kind": row.kind, "terms": row.terms}
            for row in plan_rows.by_author(ctx.db, user_id)
        ],
        "blocks": [
            {"server_id": str(server_id), "until": None if until == inf else until}
            for server_id in members.servers_with_blocks(ctx.db)
            if (until := blocked_until(ctx, server_id, user_id))
        ],
        "roles": [
            {"server_id": str(server_id), "role_id": str(role_id)}
            for server_id, role_id in members.roles_held(ctx.db, user_id)
        ],
    }


def in_server(ctx: Context, player: PlayerRow) -> dict[str, Any]:
    server_id, user_id = player.server_id, player.user_id or 0
    listing = members.listing(ctx.db, server_id, user_id)
    return {
        "departed": bool(listing and listing.departed),
        "limits_today": asdict(members.daily_transfers(ctx.db, server_id, user_id, ctx.today)),
        "past_seasons": [
            {"season": season, "board": board, "score": score}
            for season, board, score in boards.past_scores(ctx.db, player)
        ],
    }


def erase(ctx: Context, user_id: int, wallets: list[PlayerRow], name: str) -> None:
    """Erase this data, but keep blocks and today's limits, so that erasure can't evade them."""
    plans.stop_those_of(ctx, user_id)
    puzzles.forget_person(ctx.db, user_id)
    admin_log.anonymise(ctx.db, user_id, name)
    saved_requests.forget_person(ctx.db, user_id)
    winner_roles.give_up(ctx, user_id)
    for player in wallets:
        puzzles.remove_scores(ctx.db, player.server_id, player.id)
        members.set_departed(ctx.db, player.server_id, player.id, False)
        transfer_limits.count(ctx, player.server_id, user_id, transfer_limits.at_stake(ctx, player))
