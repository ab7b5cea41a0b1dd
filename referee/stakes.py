"""How much a person may stake."""

from collections.abc import Iterable

from data.players import PlayerRow
from engine.amounts import read_amount
from engine.errors import BadAmount
from engine.games.base import Game
from referee.context import Context
from referee.errors import OverLimit
from referee.settings import Settings
from referee.wallets import allowance_left


def beatable(game: Game, ais: Iterable[str | None]) -> bool:
    """Say whether the house backs a seat that a player can have an edge over."""
    return any(ai is not None and ai not in game.unbeatable for ai in ais)


def agree_stake(
    ctx: Context, text: str | None, game: Game, player: PlayerRow, ai: str | None, limits: Settings
) -> int:
    """Read a stake, and check it against the server's limits and the player's allowance."""
    if text is None:
        return 0
    most = min(_largest_stake(game, player.balance), limits.max_stake)
    left = allowance_left(player, limits.allowance, ctx.today) if beatable(game, [ai]) else None
    if left is not None:
        most = min(most, _largest_stake(game, left))
    # With too little for any stake, `all` goes on to the refusal that names the real cause.
    stake = read_amount(text, player.balance, max(most, limits.min_stake))
    if not limits.min_stake <= stake <= limits.max_stake:
        raise BadAmount(
            f"Stakes here run from {limits.min_stake:,} to {limits.max_stake:,}, and that is "
            f"{stake:,}. Choose one in between, or leave it out for a friendly."
        )
    if left is not None and game.hold(stake) > left:
        largest = _largest_stake(game, left)
        smaller = f"Stake {largest:,} or less, play" if largest >= limits.min_stake else "Play"
        raise OverLimit(
            f"You can win {left:,} more from this AI today. {smaller} a friendly, or duel "
            f"`perfect`, which has no limit. Your allowance renews in {ctx.until_tomorrow}."
        )
    return stake


def _largest_stake(game: Game, chips: int) -> int:
    """Return the largest stake whose hold, which is also its biggest win, fits in `chips`."""
    return (2 * chips + 1) // game.held_halves
