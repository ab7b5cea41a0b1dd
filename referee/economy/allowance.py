"""The allowance: a daily cap on net winnings where a player can have an edge over the house."""

from collections.abc import Iterable

from data import players
from data.players import PlayerRow
from engine.games.base import Game
from referee.core.context import Context


def applies(game: Game, ais: Iterable[str | None]) -> bool:
    """Say whether the house backs a seat that a player can have an edge over."""
    return any(ai is not None and ai not in game.unbeatable for ai in ais)


def used(player: PlayerRow, day: int) -> int:
    # A clock that is set back renews nothing.
    return player.allowance_used if player.allowance_day >= day else 0


def left(player: PlayerRow, allowance: int, day: int) -> int:
    return max(allowance - used(player, day), 0)


def draw(
    ctx: Context, player_id: int, net: int, allowance: int, day: int, *, promised: bool = False
) -> int:
    """Count a win, and return as much of it as the allowance covers.

    A win is `promised` if its stake was agreed within the allowance, and is then paid in full.
    """
    player = players.get(ctx.db, player_id)
    day = max(day, player.allowance_day)
    if not promised:
        net = min(net, left(player, allowance, day))
    players.set_allowance(ctx.db, player_id, day, used(player, day) + net)
    return net


def give_back(ctx: Context, player_id: int, chips: int, day: int) -> None:
    """Return chips to a day's allowance, unless the player has since used a later day's."""
    player = players.get(ctx.db, player_id)
    if player.allowance_day <= day:
        players.set_allowance(ctx.db, player_id, day, used(player, day) - chips)


def forget_losses(ctx: Context, player: PlayerRow) -> None:
    """Remove the extra allowance that losses earned, when a season or import resets the balance."""
    if player.allowance_used < 0:
        players.set_allowance(ctx.db, player.id, player.allowance_day, 0)
