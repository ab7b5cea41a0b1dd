"""The admin log: who did what, when and why."""

from enum import StrEnum

from data import admin_log
from data.admin_log import LogEntry
from referee.core.context import Actor, Context
from referee.servers import announcements
from referee.servers.announcements import News
from referee.servers.permissions import moderated_server
from referee.servers.settings import settings_of
from referee.state.user import open_user

__all__ = ["LogEntry"]

LONGEST_REASON = 100


class LoggedAction(StrEnum):
    """What was done. The values are stored."""

    SETTINGS = "settings"
    GRANT = "grant"
    TAKE = "take"
    UNDO = "undo"
    VOID = "void"
    BLOCK = "block"
    UNBLOCK = "unblock"
    SPONSOR = "sponsor"
    SEASON = "season"
    IMPORT = "import"
    EXPORT = "export"
    EXHIBITION = "exhibition"
    EXHIBITION_STOPPED = "exhibition_stopped"
    TOURNAMENTS_PLANNED = "tournaments_planned"
    TOURNAMENTS_STOPPED = "tournaments_stopped"
    PLAN_MISSED = "plan_missed"
    DELETED = "deleted"
    """Settings changed because a channel, a role or an emoji that they named is gone."""
    ROLE_REFUSED = "role_refused"


def record(
    ctx: Context,
    actor: Actor,
    action: LoggedAction,
    /,
    *,
    member: tuple[int | None, str] = (None, ""),
    subject_id: int | None = None,
    reason: str | None = None,
    **details: object,
) -> LogEntry:
    """Write an entry, and post it in the log channel. `member` is the id and name of its target."""
    if actor.user_id:
        open_user(ctx, actor)  # A restore needs this row to erase them again.
    admin, reason = (actor.user_id, actor.name), reason and reason[:LONGEST_REASON]
    entry = LogEntry(0, actor.server, ctx.now, action, *admin, *member, subject_id, reason, details)
    entry = entry._replace(id=admin_log.add(ctx.db, entry))
    if mirror := settings_of(ctx, actor.server).log_channel:
        announcements.post(ctx, actor.server, mirror, News.LOGGED, entry.id)
    ctx.log(f"server {actor.server}: {action}, entry {entry.id} of the admin log")
    return entry


def entries(
    ctx: Context, actor: Actor, user_id: int | None, limit: int, offset: int
) -> list[LogEntry]:
    return admin_log.page(ctx.db, moderated_server(ctx, actor), user_id, limit, offset)


def entry(ctx: Context, entry_id: int) -> LogEntry:
    return admin_log.get(ctx.db, entry_id)
