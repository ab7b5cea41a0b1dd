"""Having something posted in a channel, once, even if the bot restarts first.

Only a kind and a subject's id are stored. The message is drawn when it is sent, so that it never
names someone who has been erased since.
"""

from enum import StrEnum

from data import outbox
from data.outbox import OutboxRow
from referee.core.context import Context

__all__ = ["OutboxRow"]


class News(StrEnum):
    """What is announced, and so what its subject is. The values are stored."""

    LOGGED = "logged"
    """An entry of the admin log, copied to the log channel (the "mirror")."""
    GRANT = "grant"
    """An entry of the admin log, for the member whom it gave chips."""
    GREETING = "greeting"
    """The bot has just been added to the server."""
    PLAN_DUE = "plan_due"
    """No message: it is time for a plan."""
    LOBBY_OPEN = "lobby_open"
    """A planned tournament, for the role that its plan names."""
    SEASON_OVER = "season_over"
    ROLES = "roles"
    """No message: a champion's or winner's role has changed hands."""


def post(ctx: Context, server_id: int, channel_id: int | None, kind: News, subject_id: int) -> None:
    """Queue an announcement. With no channel, it has only side effects, such as giving roles."""
    # Queues are by channel, so the negated server id stands in for a missing one.
    channel_id = channel_id or -server_id
    outbox.add(ctx.db, server_id, channel_id, kind, subject_id)
    ctx.effects.announced_in.append(channel_id)


def waiting_channels(ctx: Context) -> list[int]:
    return outbox.channels(ctx.db)


def next_in(ctx: Context, channel_id: int, *, skip_mirror: bool = False) -> OutboxRow | None:
    return outbox.oldest_in(ctx.db, channel_id, News.LOGGED if skip_mirror else None)


def move_mirror(ctx: Context, server_id: int, channel_id: int) -> None:
    """Redirect undelivered admin log entries to a new log channel, ahead of any new entry."""
    outbox.redirect(ctx.db, server_id, News.LOGGED, channel_id)
    ctx.effects.announced_in.append(channel_id)
