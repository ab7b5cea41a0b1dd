"""Having something posted in a channel, once, even if the bot restarts first.

Only a kind and a subject's id are stored. The message is drawn when it is sent, so that it never
names someone who has been erased since.
"""

from enum import StrEnum
from typing import NamedTuple

from data import announcements
from referee.context import Context


class News(StrEnum):
    """What is announced, and so what its subject is. The values are stored."""

    LOGGED = "logged"
    """An entry of the admin log, for its mirror."""
    GRANT = "grant"
    """An entry of the admin log, for the member whom it gave chips."""
    SEASON_OVER = "season_over"
    SEASON_DELAYED = "season_delayed"
    ROLES = "roles"
    """No message: a role of honour has changed hands."""


class Announcement(NamedTuple):
    """Something that a channel has yet to be told."""

    id: int
    server_id: int
    channel_id: int
    """Minus the server's id, for one that is not sent."""
    kind: str
    subject_id: int


def post(ctx: Context, server_id: int, channel_id: int | None, kind: News, subject_id: int) -> None:
    """Queue an announcement. With no channel, it is drawn, for what that does, and not sent."""
    channel_id = channel_id or -server_id
    announcements.add(ctx.db, server_id, channel_id, kind, subject_id)
    ctx.effects.announced_in.append(channel_id)


def waiting_channels(ctx: Context) -> list[int]:
    return announcements.channels(ctx.db)


def next_in(ctx: Context, channel_id: int) -> Announcement | None:
    row = announcements.oldest(ctx.db, channel_id)
    return Announcement(*row) if row else None


def delivered(ctx: Context, announcement_id: int) -> None:
    announcements.remove(ctx.db, announcement_id)
