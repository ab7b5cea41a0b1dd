"""Plans: a daily exhibition, or a tournament that repeats.

When one is due, its deadline only queues an announcement. The front end then asks Discord whether
its channel and its author's right are still there, and calls `carry_out`.
"""

from enum import StrEnum
from typing import NamedTuple

from data import deadlines, plans
from data.deadlines import Deadline, DeadlineKind
from data.plans import PlanRow
from engine.errors import Refusal
from referee.admin import daily_exhibition
from referee.contests import tournaments
from referee.contests.tournaments import Regular, TournamentTerms
from referee.core.context import DAY_SECONDS, Actor, Context
from referee.core.refusals.admin import NotInAThread, RepeatingPrize, TooManyPlans
from referee.core.refusals.chips import NotEnoughChips
from referee.core.refusals.play import GameIsOff, Paused, WrongChannel
from referee.core.views import ContestRef
from referee.servers import announcements, log, saved_requests
from referee.servers.announcements import News
from referee.servers.permissions import moderated_server
from referee.state.contest import load_contest

__all__ = ["PlanRow"]

PERIODS = {"daily": DAY_SECONDS, "weekly": 7 * DAY_SECONDS}
MOST_PLANS = 8
MOST_TIMES, DEFAULT_PRIZE_TIMES = 30, 4
MOST_UNSTARTED = 3
RETRY_SECONDS = 60
LATEST_START_SECONDS = 3 * 3600
"""If an outage or a refusal delays a start by more than this, it is left out."""


class PlanKind(StrEnum):
    """What is planned. The values are stored."""

    EXHIBITION = "exhibition"
    TOURNAMENT = "tournament"


class PlanEnd(StrEnum):
    """Why a plan stopped by itself. The values are stored."""

    NO_CHANNEL = "no_channel"
    NO_RIGHT = "no_right"
    NO_PLAYERS = "no_players"
    DONE = "done"


class Obstacle(StrEnum):
    """Why one of a plan's times was left out. The values are stored."""

    PAUSED = "paused"
    NOT_ALLOWED = "not_allowed"
    NO_CHIPS = "no_chips"
    OTHER = "other"


_OBSTACLES = (
    (Paused, Obstacle.PAUSED),
    (GameIsOff | WrongChannel, Obstacle.NOT_ALLOWED),
    (NotEnoughChips, Obstacle.NO_CHIPS),
    (Refusal, Obstacle.OTHER),
)


class Repeat(NamedTuple):
    """How a tournament repeats."""

    period: str
    times: int | None = None
    role_id: int = 0


class Plan(NamedTuple):
    """A plan, as its list shows it."""

    row: PlanRow
    next_at: float
    pair: tuple[str, str] | Refusal | None
    """For an exhibition, who would play if it were due now, or why nobody could."""


def plan_exhibition(ctx: Context, actor: Actor, asked: daily_exhibition.Request) -> None:
    """Plan a daily exhibition in the actor's channel, in place of the server's earlier one."""
    for earlier in plans.in_server(ctx.db, moderated_server(ctx, actor)):
        if earlier.kind == PlanKind.EXHIBITION:
            _delete(ctx, earlier)
    today = ctx.today * DAY_SECONDS + daily_exhibition.read_time(asked.time)
    row = _add(
        ctx, actor, PlanKind.EXHIBITION, Repeat("daily"), today - DAY_SECONDS * (today > ctx.now)
    )
    plans.save(ctx.db, row._replace(terms=daily_exhibition.terms_of(ctx, asked)))
    log.record(ctx, actor, log.LoggedAction.EXHIBITION, channel=[row.channel_id])


def plan_tournament(
    ctx: Context, actor: Actor, asked: TournamentTerms, repeat: Repeat, *, confirmed: bool = False
) -> ContestRef:
    """Open a tournament now, and again at this time of day. A prize has to be confirmed."""
    if asked.prize is not None and repeat.times is None:
        repeat = repeat._replace(times=DEFAULT_PRIZE_TIMES)
    row = _add(ctx, actor, PlanKind.TOURNAMENT, repeat, int(ctx.now))
    log.record(ctx, actor, log.LoggedAction.TOURNAMENTS_PLANNED, channel=[row.channel_id])
    ref = _open_lobby(ctx, actor, row._replace(terms=asked._asdict()), may_ping=True)
    prize = load_contest(ctx, ref.id).row.prize
    if prize and not confirmed:
        raise RepeatingPrize(prize, repeat.times or 1, prize * (repeat.times or 1))
    return ref


def confirm_tournament(ctx: Context, actor: Actor, request_id: int) -> ContestRef:
    asked, repeat = saved_requests.take_grant(ctx, actor, request_id)
    return plan_tournament(ctx, actor, TournamentTerms(*asked), Repeat(*repeat), confirmed=True)


def listing(ctx: Context, actor: Actor) -> list[Plan]:
    return [
        Plan(
            row,
            _last_due(ctx, row) + row.period_seconds,
            daily_exhibition.preview(ctx, _host(row), row.terms)
            if row.kind == PlanKind.EXHIBITION
            else None,
        )
        for row in plans.in_server(ctx.db, moderated_server(ctx, actor))
    ]


def find(ctx: Context, plan_id: int) -> PlanRow | None:
    return plans.find(ctx.db, plan_id)


def everywhere(ctx: Context) -> list[PlanRow]:
    return plans.everywhere(ctx.db)


def stop(ctx: Context, actor: Actor, plan_id: int, why: PlanEnd | None = None) -> None:
    """Stop a plan. A lobby that is open goes on."""
    server_id, row = moderated_server(ctx, actor), plans.find(ctx.db, plan_id)
    if row and row.server_id == server_id:
        _delete(ctx, row)
        is_exhibition = row.kind == PlanKind.EXHIBITION
        action = (
            log.LoggedAction.EXHIBITION_STOPPED
            if is_exhibition
            else log.LoggedAction.TOURNAMENTS_STOPPED
        )
        log.record(ctx, actor, action, channel=[row.channel_id], why=why)


def stop_those_of(ctx: Context, user_id: int) -> None:
    for row in plans.by_author(ctx.db, user_id):
        stop(ctx, _host(row), row.id, PlanEnd.NO_RIGHT)


def on_deadline(ctx: Context, plan_id: int, _: int) -> None:
    """Look at a plan: at its time, for a retry, or because one of its lobbies never started."""
    row = plans.find(ctx.db, plan_id)
    if row is None:
        return
    if plans.last_starters(ctx.db, plan_id, MOST_UNSTARTED) == [0] * MOST_UNSTARTED:
        stop(ctx, _host(row), plan_id, PlanEnd.NO_PLAYERS)
        return
    if _is_due(ctx, row):
        announcements.post(ctx, row.server_id, row.channel_id, News.PLAN_DUE, plan_id)
    _wake_at(ctx, row, _last_due(ctx, row) + row.period_seconds)


def carry_out(ctx: Context, plan_id: int, author: Actor | None, *, may_ping: bool = False) -> None:
    """Start what is due, once. `author` has their rights as they are now, or is None if gone."""
    row = plans.find(ctx.db, plan_id)
    if row is None or not _is_due(ctx, row):
        return
    host = _host(row)
    if not (author and _may_moderate(ctx, author)):
        stop(ctx, host, plan_id, PlanEnd.NO_RIGHT)
        return
    row = row._replace(last_at=_last_due(ctx, row))
    if row.kind == PlanKind.EXHIBITION:
        plans.save(ctx.db, row._replace(terms=daily_exhibition.start(ctx, host, row.terms)))
    else:
        here = author._replace(channel_id=row.channel_id, server_language=row.language)
        _open_lobby(ctx, here, row, may_ping=may_ping)


def postpone(ctx: Context, plan_id: int, refusal: Refusal) -> None:
    """After `carry_out` was refused, try again, less and less often. In the end, log the miss."""
    if row := plans.find(ctx.db, plan_id):
        due_at = _last_due(ctx, row)
        retry_at = ctx.now + max(RETRY_SECONDS, (ctx.now - due_at) / 4)
        if retry_at <= due_at + LATEST_START_SECONDS:
            _wake_at(ctx, row, retry_at)
            return
        plans.save(ctx.db, row._replace(last_at=due_at))
        why = next(obstacle for kind, obstacle in _OBSTACLES if isinstance(refusal, kind))
        log.record(ctx, _host(row), log.LoggedAction.PLAN_MISSED, channel=[row.channel_id], why=why)


def _open_lobby(ctx: Context, actor: Actor, row: PlanRow, *, may_ping: bool) -> ContestRef:
    regular = Regular(row.id, row.role_id if may_ping else 0)
    ref = tournaments.open_lobby(
        ctx, actor, TournamentTerms(**row.terms), confirmed=True, regular=regular
    )
    # An amount such as `half` is fixed at what it came to the first time.
    fixed = tournaments.terms_of(ctx, actor, ref.id)._replace(starts_in=row.terms["starts_in"])
    left = None if row.times_left is None else row.times_left - 1
    plans.save(ctx.db, row._replace(terms=fixed._asdict(), times_left=left))
    if regular.role_id:
        announcements.post(ctx, row.server_id, row.channel_id, News.LOBBY_OPEN, ref.id)
    if left == 0:
        stop(ctx, _host(row), row.id, PlanEnd.DONE)
    return ref


def _add(ctx: Context, actor: Actor, kind: PlanKind, repeat: Repeat, last_at: float) -> PlanRow:
    if len(plans.in_server(ctx.db, moderated_server(ctx, actor))) >= MOST_PLANS:
        raise TooManyPlans(MOST_PLANS)
    if actor.parent_id or not actor.channel_id:
        raise NotInAThread
    where = actor.server, actor.channel_id, actor.user_id, actor.server_language
    when = PERIODS[repeat.period], last_at, repeat.times
    row = plans.save(ctx.db, PlanRow(0, *where, kind, *when, repeat.role_id, {}))
    _wake_at(ctx, row, last_at + row.period_seconds)
    return row


def _delete(ctx: Context, row: PlanRow) -> None:
    plans.delete(ctx.db, row.id)
    deadlines.remove(ctx.db, Deadline(DeadlineKind.PLAN, row.id))


def _host(row: PlanRow) -> Actor:
    return Actor.host(row.server_id)._replace(
        channel_id=row.channel_id, server_language=row.language
    )


def _may_moderate(ctx: Context, actor: Actor) -> bool:
    try:
        moderated_server(ctx, actor)
    except Refusal:
        return False
    return True


def _last_due(ctx: Context, row: PlanRow) -> float:
    return row.last_at + max(ctx.now - row.last_at, 0) // row.period_seconds * row.period_seconds


def _is_due(ctx: Context, row: PlanRow) -> bool:
    due_at = _last_due(ctx, row)
    return due_at > row.last_at and ctx.now <= due_at + LATEST_START_SECONDS


def _wake_at(ctx: Context, row: PlanRow, moment: float) -> None:
    ctx.set_deadline(Deadline(DeadlineKind.PLAN, row.id), row.server_id, moment)
