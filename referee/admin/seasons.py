"""Seasons: when one ends by itself, its archive, and its champion."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from data import boards, deadlines, players, servers
from data.boards import BoardLine
from data.deadlines import Deadline, DeadlineKind
from data.jobs import JobRow
from referee.core.context import Actor, Context
from referee.players.boards import ARCHIVED_PLACES, SEASONAL
from referee.players.scoring import PODIUM
from referee.servers import announcements, configuration, winner_roles
from referee.servers.announcements import News
from referee.servers.permissions import blocked_until
from referee.servers.settings import Settings, settings_of


class Period(StrEnum):
    """How often a season ends by itself. The values are stored."""

    WEEK = "week"
    MONTH = "month"


class SeasonResult(NamedTuple):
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
    """End a season every `period` and announce it in a channel. None turns that off."""
    settings = configuration.change(
        ctx, actor, season_period=period or "", season_channel=channel_id if period else 0
    )
    set_next_end(ctx, actor.server)
    return settings


def set_next_end(ctx: Context, server_id: int) -> None:
    deadlines.remove(ctx.db, Deadline(DeadlineKind.SEASON, server_id))
    if period := settings_of(ctx, server_id).season_period:
        end_at(ctx, server_id, next_end(period, ctx.now))


def end_at(ctx: Context, server_id: int, moment: float) -> None:
    ctx.set_deadline(Deadline(DeadlineKind.SEASON, server_id), server_id, moment)


def ends_at(ctx: Context, server_id: int) -> float | None:
    return deadlines.due_at(ctx.db, Deadline(DeadlineKind.SEASON, server_id))


def archive(ctx: Context, server_id: int) -> None:
    if servers.chips_moved_this_season(ctx.db, server_id):
        season = servers.season(ctx.db, server_id)
        for board in SEASONAL:
            boards.archive(ctx.db, server_id, season, board, ARCHIVED_PLACES)
        _drop_blocked(ctx, server_id, season)


def start_next(ctx: Context, job: JobRow) -> None:
    """Announce the season's end and start the next. If no chips moved, the same season goes on."""
    if servers.chips_moved_this_season(ctx.db, job.server_id):
        ended = servers.season(ctx.db, job.server_id)
        announcements.post(ctx, job.server_id, job.channel_id, News.SEASON_OVER, ended)
        servers.start_season(ctx.db, job.server_id)
    set_next_end(ctx, job.server_id)


def finalists(ctx: Context, server_id: int, season: int) -> set[int]:
    """Return everyone in a season's archive."""
    pages = (boards.page(ctx.db, server_id, board, -1, 0, season) for board in SEASONAL)
    return {line.user_id for page in pages for line in page if line.user_id}


def award_champion(ctx: Context, server_id: int, season: int) -> SeasonResult:
    """Award the champion's role, and return the podium. Call it once departures are recorded.

    Only players who ended with more than the starting chips are placed.
    """
    boards.drop_departed(ctx.db, server_id, season)
    _drop_blocked(ctx, server_id, season)
    settings = settings_of(ctx, server_id)
    archived = boards.page(ctx.db, server_id, "chips", -1, 0, season)
    ahead = [line for line in archived if line.score > settings.starting_chips]
    champions = [line.user_id for line in ahead if line.user_id and line.score == ahead[0].score]
    winner_roles.award(ctx, server_id, settings.champion_role, champions)
    podium = [
        line._replace(place=1 + sum(other.score > line.score for other in ahead))
        for line in ahead[: max(PODIUM, len(champions))]
    ]
    return SeasonResult(season, podium, settings.starting_chips, ends_at(ctx, server_id))


def _drop_blocked(ctx: Context, server_id: int, season: int) -> None:
    for user_id in finalists(ctx, server_id, season):
        if blocked_until(ctx, server_id, user_id) and (
            player := players.find(ctx.db, server_id, user_id)
        ):
            boards.drop_from_archive(ctx.db, season, player)
