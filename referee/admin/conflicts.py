"""Conflicts of interest: a moderator can't act on other staff, or on their own opponents."""

from data import bets, limits, players
from referee.contests import removal
from referee.core.context import Actor, Context
from referee.core.refusals.admin import InTheSameContest, TheyAreStaff
from referee.state.contest import Contest


def has_interest_in(ctx: Context, actor: Actor, contest: Contest) -> bool:
    """Say whether cards have been dealt in something that the actor entered or bet in."""
    if not contest.row.dealt:
        return False
    player = players.find(ctx.db, contest.row.server_id, actor.user_id)
    has_bet = player and bets.find(ctx.db, contest.id, player.id)
    was_in = limits.entry_bar(ctx.db, contest.id, actor.user_id) is limits.EntryBar.ERASED
    return bool(has_bet or was_in or contest.entrant_of(actor.user_id))


def require_no_interest(ctx: Context, actor: Actor, user_id: int) -> None:
    for contest, _ in removal.entries(ctx, user_id, actor.server):
        if has_interest_in(ctx, actor, contest):
            raise InTheSameContest(contest.id)


def require_outranked(actor: Actor, user_id: int, *, is_staff: bool) -> None:
    """`is_staff` is whether that user is an admin or a moderator, which only Discord knows."""
    if is_staff and not actor.manages_server and user_id != actor.user_id:
        raise TheyAreStaff
