"""A tournament's check-in, so that nobody pays for one that they never saw."""

from data import deadlines, users
from data.contests import CheckIn
from data.entrants import EntrantRow
from engine.formats.base import Status
from referee.contests import admission, lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.play import Paused
from referee.core.views import Cancellation, Topic
from referee.economy import pots
from referee.servers.settings import settings_of
from referee.state.contest import Contest

POSTPONED_MINUTES = 5


def schedule(ctx: Context, contest: Contest, minutes: int) -> None:
    """Set the starting time, at which the check-in is called."""
    lifecycle.close_in(ctx, contest, 60 * minutes * ctx.timings.clock_scale)
    contest.redraw_public = True


def call(ctx: Context, contest: Contest, which: CheckIn) -> None:
    contest.row.check_in, contest.redraw_public = which, True
    lifecycle.close_in(ctx, contest, ctx.timings.check_in)
    contest.announcements.append(Topic.CHECK_IN)


def mark_ready(ctx: Context, actor: Actor, contest: Contest, entrant: EntrantRow) -> None:
    """Take the player's one seat."""
    if settings_of(ctx, contest.row.server_id).paused:
        raise Paused
    lifecycle.withdraw_challenge(ctx, actor.user_id)
    admission.take_seat(ctx, actor, contest)
    # Not `set_standing`, whose redraw would send a DM. The reply to their click shows it.
    entrant.standing, contest.redraw_public = entrant.standing._replace(status=Status.IN), True
    contest.changed(entrant)
    lifecycle.add_salt(contest, actor)


def remove(ctx: Context, contest: Contest, entrant: EntrantRow) -> None:
    pots.release(ctx, contest, entrant)
    users.release(ctx.db, entrant.user_id or 0, contest.id)
    contest.remove(entrant)
    contest.redraw_public = True


def start_if_all_ready(ctx: Context, contest: Contest) -> None:
    settings = settings_of(ctx, contest.row.server_id)
    enough = contest.is_checking_in and len(contest.entrants) >= contest.fewest_ready
    if enough and not _unready(contest) and not settings.paused:
        lifecycle.agree(ctx, contest, settings)
    contest.save()


def on_deadline(ctx: Context, contest: Contest, *, early: bool) -> None:
    """Go on from the starting time, or from the end of a check-in."""
    row, settings = contest.row, settings_of(ctx, contest.row.server_id)
    if row.check_in == CheckIn.EARLY:
        deadlines.remove(ctx.db, contest.countdown)
    if early:
        _reopen(ctx, contest)
    elif len(contest.entrants) < contest.fewest_ready:
        lifecycle.cancel(ctx, contest, Cancellation.TOO_FEW)
    elif settings.paused:
        _reopen(ctx, contest)
        schedule(ctx, contest, POSTPONED_MINUTES)
    elif row.check_in != CheckIn.FINAL:
        call(ctx, contest, CheckIn.FINAL)
    elif len(contest.entrants) - len(_unready(contest)) < contest.fewest_ready:
        lifecycle.cancel(ctx, contest, Cancellation.TOO_FEW)
    else:
        for entrant in _unready(contest):
            remove(ctx, contest, entrant)
    start_if_all_ready(ctx, contest)


def _unready(contest: Contest) -> list[EntrantRow]:
    return [entrant for entrant in contest.entrants if entrant.standing.status is Status.ENTERED]


def _reopen(ctx: Context, contest: Contest) -> None:
    if contest.is_checking_in:
        contest.row.check_in = CheckIn.SPENT if contest.row.check_in == CheckIn.EARLY else None
        contest.redraw_public = True
    for entrant in contest.people:
        if entrant.standing.status is Status.IN:
            lifecycle.set_standing(ctx, contest, entrant.standing._replace(status=Status.ENTERED))
