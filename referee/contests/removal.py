"""Taking a person out of contests without their asking. What has been dealt is played out."""

from data import contests, players
from data.entrants import EntrantRow
from engine.formats.events import Event
from referee.contests import lifecycle, tables, tournaments
from referee.core.context import Context
from referee.core.views import Cancellation
from referee.state.contest import Contest, load_contest


def entries(
    ctx: Context, user_id: int, server_id: int | None = None
) -> list[tuple[Contest, EntrantRow]]:
    """Return the open contests that a person has entered, in one server or in all."""
    wallets = (
        one for one in players.of_user(ctx.db, user_id) if server_id in (None, one.server_id)
    )
    found = (
        load_contest(ctx, contest_id)
        for wallet in wallets
        for contest_id in contests.open_with(ctx.db, wallet.id, wallet.server_id)
    )
    return [(contest, entrant) for contest in found if (entrant := contest.entrant_of(user_id))]


def take_out(ctx: Context, contest: Contest, entrant: EntrantRow, why: Event) -> bool:
    """Deal someone in no more, and return any stake not yet in play. Say whether they are free."""
    if contest.format.tournament:
        tournaments.take_out(ctx, contest, entrant, why)
    elif contest.is_challenge:
        lifecycle.cancel(ctx, contest, Cancellation.WITHDRAWN)
    elif not contest.format.shared_table:
        return False
    elif not entrant.standing.playing:
        tables.give_up_seat(ctx, contest, entrant)
    return not entrant.standing.playing
