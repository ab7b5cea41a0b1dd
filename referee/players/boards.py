"""Reading the leaderboards. They show present members, by their present names."""

from data import boards, players, servers
from data.boards import LAST_PLACE, BoardLine
from referee.core.context import Actor, Context
from referee.core.refusals.chips import BoardHasNoSeasons, SeasonNotArchived

__all__ = ["LAST_PLACE", "BoardLine"]

SEASONAL = ("chips", "net", "wins")
"""The boards that a season archives and starts again. A rating of skill carries on."""
ARCHIVED_PLACES = 100


def leaderboard(
    ctx: Context, actor: Actor, by: str, limit: int, offset: int, season: int | None = None
) -> list[BoardLine]:
    """Return a page of a board as it is now, or as a past season ended."""
    if season and by not in SEASONAL:
        raise BoardHasNoSeasons
    if season and not boards.is_archived(ctx.db, actor.server, season):
        raise SeasonNotArchived(current_season(ctx, actor))
    return boards.page(ctx.db, actor.server, by, limit, offset, season)


def current_season(ctx: Context, actor: Actor) -> int:
    return servers.season(ctx.db, actor.server)


def own_line(ctx: Context, actor: Actor, by: str) -> BoardLine | None:
    player = players.find(ctx.db, actor.server, actor.user_id)
    return boards.line_of(ctx.db, by, player) if player else None
