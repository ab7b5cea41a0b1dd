"""Seasons: when one ends by itself, its archive, and its champion."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from data import boards, contests, deadlines, jobs, servers
from data.boards import BoardLine
from data.deadlines import Deadline, Kind
from data.jobs import JobRow
from referee.contests.contest import load
from referee.context import Actor, Context
from referee.players.boards import ARCHIVED_PLACES, SEASONAL
from referee.players.scoring import PODIUM
from referee.servers import announcements, configuration, errors, honours
from referee.servers.announcements import News
from referee.servers.settings import Settings, settings_of

RETRY_SECONDS = 30
_ON_TIME, _OVERDUE = 0, 1


class Period(StrEnum):
    """How often a season ends by itself. The values are stored."""

    WEEK = "week"
    MONTH = "month"


class Outcome(NamedTuple):
    """How a season ended."""

    season: int
    podium: list[BoardLine]
    starting_chips: int
    next_ends_at: float | None


def next_end(period: str, after: float) -> float:
    """Return the next Monday, or first of a month, at midnight UTC.

    >>> friday = datetime(2027, 12, 31, 12, tzinfo=UTC).timestamp()
    >>> [str(datetime.fromtimestamp(next_end(each, friday), UTC).date()) for each in Period]
    ['2028-01-03', '2028-01-01']
    """
    day = datetime.fromtimestamp(after, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if period == Period.WEEK:
        return (day + timedelta(days=7 - day.weekday())).timestamp()
    return (day.replace(day=28) + timedelta(days=4)).replace(day=1).timestamp()


def schedule(ctx: Context, actor: Actor, period: Period | None, channel_id: int) -> Settings:
    """Have seasons end by themselves, with an announcement in a channel, or no longer."""
    settings = configuration.change(
        ctx, actor, season_period=period or "", season_channel=channel_id if period else 0
    )
    set_next_end(ctx, actor.server)
    return settings


def set_next_end(ctx: Context, server_id: int) -> None:
    for state in (_ON_TIME, _OVERDUE):
        deadlines.remove(ctx.db, Deadline(Kind.SEASON, server_id, state))
    if period := settings_of(ctx, server_id).season_period:
        ctx.set_deadline(Deadline(Kind.SEASON, server_id), server_id, next_end(period, ctx.now))


def ends_at(ctx: Context, server_id: int) -> float | None:
    return deadlines.due_at(ctx.db, Deadline(Kind.SEASON, server_id, _ON_TIME))


def has_to_wait(ctx: Context, server_id: int, state: int) -> bool:
    """Put off a season's end while a tournament is open, and say so once. Other play goes on."""
    tournament = any(
        load(ctx, id_).format.tournament for id_ in contests.open_in(ctx.db, server_id)
    )
    if not (tournament or jobs.find(ctx.db, server_id, confirmed=True)):
        return False
    channel_id = settings_of(ctx, server_id).season_channel
    if tournament and channel_id and state == _ON_TIME:
        season = servers.season(ctx.db, server_id)
        announcements.post(ctx, server_id, channel_id, News.SEASON_DELAYED, season)
    retry_at = ctx.now + RETRY_SECONDS * ctx.timings.clock_scale
    ctx.set_deadline(Deadline(Kind.SEASON, server_id, _OVERDUE), server_id, retry_at)
    return True


def require_not_overdue(ctx: Context, server_id: int) -> None:
    """Refuse a new tournament, or one after another could keep a season from ever ending."""
    if deadlines.due_at(ctx.db, Deadline(Kind.SEASON, server_id, _OVERDUE)):
        raise errors.SeasonIsEnding


def archive(ctx: Context, server_id: int) -> None:
    for board in SEASONAL:
        boards.archive(ctx.db, server_id, servers.season(ctx.db, server_id), board, ARCHIVED_PLACES)


def start_next(ctx: Context, job: JobRow) -> None:
    ended = servers.season(ctx.db, job.server_id)
    announcements.post(ctx, job.server_id, job.channel_id, News.SEASON_OVER, ended)
    servers.start_season(ctx.db, job.server_id)
    set_next_end(ctx, job.server_id)


def finalists(ctx: Context, server_id: int, season: int) -> set[int]:
    """Return everyone in a season's archive."""
    pages = (boards.page(ctx.db, server_id, board, -1, 0, season) for board in SEASONAL)
    return {line.user_id for page in pages for line in page if line.user_id}


def crown(ctx: Context, server_id: int, season: int) -> Outcome:
    """Settle the podium, once it is known who has left. It takes more than the starting chips."""
    boards.drop_departed(ctx.db, server_id, season)
    settings = settings_of(ctx, server_id)
    top = boards.page(ctx.db, server_id, "chips", PODIUM, 0, season)
    podium = [line for line in top if line.score > settings.starting_chips]
    champions = [line.user_id for line in podium[:1] if line.user_id]
    honours.award(ctx, server_id, settings.champion_role, champions)
    return Outcome(season, podium, settings.starting_chips, ends_at(ctx, server_id))
