"""Ending a match: paying out its escrow, with a result or without one."""

from typing import NamedTuple

from data import bets, ledger, players
from data.ledger import HOUSE, Reason
from data.matches import SeatRow
from engine.games.base import Result, chips
from engine.pool import share_pool
from referee import scoring
from referee.context import Context
from referee.match import Match, enter, owe, owe_hands
from referee.stakes import beatable
from referee.terms import Aid, Cancellation, Phase, Topic
from referee.wallets import allowance_left, allowance_used


class _Payment(NamedTuple):
    player_id: int
    amount: int
    reason: Reason


def settle(ctx: Context, match: Match) -> None:
    """Judge a round that is over, pay everyone, and count it in the stats."""
    result = match.game.result(match.round)
    payments = []
    for seat in match.seats:
        halves = result.halves_of(seat.number)
        seat.score += halves > 0
        seat.net = chips(halves, match.row.stake)
        if seat.ai is None:
            seat.net = _within_allowance(ctx, match, result, seat, seat.net)
            reason = Reason.UNUSED_HOLD if halves else Reason.TIE_REFUND
            reason = Reason.PAYOUT if halves > 0 else reason
            payments.append(_Payment(seat.player_id, seat.held + seat.net, reason))
    _pay(ctx, match, payments + _close_pool(ctx, match, pool_winner(match, result)))
    for seat in match.people:
        seat.balance = players.balance(ctx.db, seat.player_id)
    scoring.count_match(ctx, match, result)
    match.row.ending = result.outcome
    enter(ctx, match, Phase.FINISHED, None)
    owe_hands(ctx, match, match.seats)
    if len(match.seats) > 1:
        owe(ctx, match, Topic.RESULT)


def cancel(ctx: Context, match: Match, why: Cancellation) -> None:
    """End a match with no result, and return every stake and bet."""
    stakes = [_Payment(seat.player_id, seat.held, Reason.CANCELLED) for seat in match.people]
    _pay(ctx, match, stakes + _close_pool(ctx, match, None))
    if match.row.phase == Phase.PLAYING:
        owe_hands(ctx, match, match.seats)
    match.row.ending = why
    enter(ctx, match, Phase.CANCELLED, None)


def pool_winner(match: Match, result: Result) -> int | None:
    """Return the seat whose backers share the pool, or None if every bet goes back."""
    one_sided = not all(seat.backed for seat in match.seats)
    if one_sided or len(result.winners) != 1 or stood_in_for_exhibition(match):
        return None
    return result.winners[0]


def stood_in_for_exhibition(match: Match) -> bool:
    # With a person seated the pool stands, since nothing that a player can provoke earns a refund.
    return not match.people and any(seat.aid == Aid.STAND_IN for seat in match.seats)


def _within_allowance(ctx: Context, match: Match, result: Result, seat: SeatRow, net: int) -> int:
    """Count chips that the house gives or takes where a player can have an edge, and cap them."""
    shared = len(match.seats) > 1 and sum(result.halves) != 0
    if not net or not (shared or beatable(match.game, (other.ai for other in match.seats))):
        return net
    player = players.get(ctx.db, seat.player_id)
    day = max(match.row.day, player.allowance_day)
    net = min(net, allowance_left(player, match.row.allowance, day))
    players.set_allowance(ctx.db, player.id, day, allowance_used(player, day) + net)
    return net


def _close_pool(ctx: Context, match: Match, winner: int | None) -> list[_Payment]:
    if not match.row.has_pool:
        return []
    placed = bets.on_match(ctx.db, match.id)
    if winner is None:
        reason, payouts = Reason.POOL_REFUND, {bet.id: bet.amount for bet in placed}
    else:
        won = [bet for bet in placed if bet.seat == winner]
        shares = share_pool([bet.amount for bet in won], match.seats[1 - winner].backed)
        reason = Reason.POOL_PAYOUT
        payouts = {bet.id: share for bet, share in zip(won, shares, strict=True)}
    for bet in placed:
        bets.set_payout(ctx.db, bet.id, payouts.get(bet.id, 0))
        scoring.count_bet(ctx, bet, payouts.get(bet.id, 0), given_back=winner is None)
    return [_Payment(bet.player_id, payouts.get(bet.id, 0), reason) for bet in placed]


def _pay(ctx: Context, match: Match, payments: list[_Payment]) -> None:
    """Empty the escrow. The house, which backs AIs and the dealer, takes or makes up the rest."""
    escrow = ledger.escrow(match.id)
    held = sum(seat.held + seat.backed for seat in match.seats)
    shortfall = sum(payment.amount for payment in payments) - held
    ledger.transfer(ctx.db, Reason.HOUSE, "", HOUSE, escrow, shortfall, ctx.now)
    for player_id, amount, reason in payments:
        ledger.transfer(ctx.db, reason, "", escrow, player_id, amount, ctx.now)
