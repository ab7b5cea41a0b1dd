"""Who may not play for chips: someone on a break, or who deleted their data today."""

from data import limits
from engine.errors import Refusal
from referee.core.context import DAY_SECONDS, Context
from referee.core.refusals.chips import OnABreak
from referee.core.refusals.play import DeletedToday


def break_until(ctx: Context, user_id: int) -> float | None:
    until = limits.break_until(ctx.db, user_id)
    return until if until > ctx.now else None


def erased_today(ctx: Context, user_id: int) -> bool:
    erased_at = limits.erased_at(ctx.db, limits.marker(user_id))
    return erased_at is not None and erased_at >= ctx.today * DAY_SECONDS


def staking_refusal(ctx: Context, user_id: int) -> Refusal | None:
    if until := break_until(ctx, user_id):
        return OnABreak(until)
    # Erasure deletes the counters behind the leaderboards' daily limits, so stakes wait a day.
    return DeletedToday(ctx.tomorrow) if erased_today(ctx, user_id) else None


def require_may_stake(ctx: Context, user_id: int) -> None:
    if refusal := staking_refusal(ctx, user_id):
        raise refusal
