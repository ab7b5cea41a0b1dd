"""How much a person may stake."""

from data import ledger
from data.entrants import EntrantRow
from data.players import PlayerRow
from engine.amounts import ZeroAmount, read_amount
from engine.games.base import WIN, chips
from referee.core.context import Actor, Context
from referee.core.refusals.chips import AllowanceUsedUp, OverAllowance, StakeOutOfRange
from referee.economy import allowance, transfer_limits, wallets
from referee.economy.breaks import break_until, require_may_stake
from referee.servers.settings import Settings

SAME_STAKE = ""
"""In place of a typed stake, asks for the last one again. None asks for no stake."""


def agree_stake(
    ctx: Context,
    actor: Actor,
    text: str | None,
    player: PlayerRow,
    limits: Settings,
    held_halves: int = WIN,
    *,
    capped: bool = False,
    to_people: bool = False,
    pays: bool = True,
) -> int:
    """Read a stake, and check it against the server's limits and, if `capped`, the allowance.

    Unless the player `pays` it, as an organiser does not, they need not be able to.
    """
    if text is None:
        return 0
    wallets.require_no_bulk_job(ctx, player.server_id)
    most = min(_largest_stake(player.balance, held_halves), limits.max_stake)
    if to_people and (room := transfer_limits.room(ctx, player)) < player.balance:
        most = min(most, _largest_stake(int(room), held_halves))
    left = allowance.left(player, limits.allowance, ctx.today)
    winnable = _largest_stake(left, held_halves) if capped else limits.max_stake
    # Never resolve `all` below the minimum stake, so that the refusal names the real cause.
    most = max(min(most, winnable), limits.min_stake)
    try:
        stake = read_amount(limits.without_currency(text), player.balance, most, actor.language)
    except ZeroAmount:
        if player.balance or not pays:
            raise
        stake = limits.min_stake  # Likewise for half of an empty wallet.
    if not limits.min_stake <= stake <= limits.max_stake:
        raise StakeOutOfRange(stake, limits.min_stake, limits.max_stake)
    if stake > winnable:
        refusal = OverAllowance if winnable >= limits.min_stake else AllowanceUsedUp
        raise refusal(winnable, ctx.tomorrow)
    if pays:
        require_may_stake(ctx, actor.user_id)
        affordable = most if chips(held_halves, most) <= player.balance else 0
        wallets.require_chips(ctx, player, chips(held_halves, stake), affordable)
    return stake


def can_raise(ctx: Context, entrant: EntrantRow, stake: int) -> bool:
    """Say whether an entrant could pay for a double or a split."""
    return not stake or (
        ledger.balance(ctx.db, entrant.player_id) >= stake
        and not break_until(ctx, entrant.user_id or 0)
    )


def _largest_stake(chips: int, held_halves: int) -> int:
    """Return the largest stake whose hold, which is also its biggest win, fits in `chips`."""
    return (2 * chips + 1) // held_halves
