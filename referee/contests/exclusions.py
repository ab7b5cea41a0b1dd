"""Who can take no place in a tournament. What counts is how things stand at its end."""

from collections.abc import Iterator

from data import limits, members
from data.entrants import EntrantRow
from engine.formats.events import Event
from referee.core.context import Context
from referee.servers.permissions import blocked_until
from referee.state.contest import Contest


def outdated(ctx: Context, contest: Contest) -> Iterator[tuple[EntrantRow, Event]]:
    """Give the entrants whose exclusion no longer holds, or is yet to be noted."""
    for entrant in contest.people:
        cause = _cause(ctx, contest, entrant.user_id)
        if bool(cause) != bool(entrant.standing.excluded):
            yield entrant, cause or Event.RESTORED


def _cause(ctx: Context, contest: Contest, user_id: int | None) -> Event | None:
    server_id = contest.row.server_id
    if user_id is None or limits.entry_bar(ctx.db, contest.id, user_id) is limits.EntryBar.ERASED:
        return Event.ERASED
    if blocked_until(ctx, server_id, user_id):
        return Event.BLOCKED
    listing = members.listing(ctx.db, server_id, user_id)
    return Event.DEPARTED if listing and listing.departed else None
