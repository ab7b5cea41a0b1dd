"""The roles that go to a season's champion and to the last tournament's winner."""

from collections.abc import Collection

from data import members, players
from data.members import RoleHolder
from referee.core.context import Actor, Context
from referee.servers import announcements, log
from referee.servers.announcements import News

__all__ = ["RoleHolder"]


def award(ctx: Context, server_id: int, role_id: int, user_ids: Collection[int]) -> None:
    """Have these people, and no earlier winner, hold a role."""
    if role_id:
        everyone = {*user_ids, *(one.user_id for one in holders(ctx, server_id, role_id))}
        _hand_over(ctx, server_id, role_id, {one: one in user_ids for one in everyone})


def give_up(ctx: Context, user_id: int, only_in: int | None = None) -> None:
    for server_id, role_id in members.roles_held(ctx.db, user_id):
        if only_in in (None, server_id):
            _hand_over(ctx, server_id, role_id, {user_id: False})


def holders(ctx: Context, server_id: int, role_id: int) -> list[RoleHolder]:
    return [one for one in members.holders(ctx.db, server_id) if one.role_id == role_id]


def forget(ctx: Context, server_id: int, holder: RoleHolder) -> None:
    members.remove_holder(ctx.db, server_id, holder)


def note_refusal(ctx: Context, server_id: int, role_id: int, user_id: int, name: str) -> None:
    """Log that a role could not change hands. It names nobody who has been erased."""
    member = (user_id, name) if players.find(ctx.db, server_id, user_id) else (None, "")
    host = Actor.host(server_id)
    log.record(ctx, host, log.LoggedAction.ROLE_REFUSED, member=member, subject_id=role_id)


def _hand_over(ctx: Context, server_id: int, role_id: int, keeps: dict[int, bool]) -> None:
    for user_id, kept in keeps.items():
        members.save_holder(ctx.db, server_id, RoleHolder(role_id, user_id, kept))
    if keeps:
        announcements.post(ctx, server_id, None, News.ROLES, role_id)
