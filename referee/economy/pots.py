"""A contest's pot: chips are held before they can be lost, and paid out exactly."""

from collections.abc import Sequence
from typing import NamedTuple

from data import ledger, players
from data.entrants import EntrantRow
from data.ledger import HOUSE, Reason
from data.players import PlayerRow
from referee.core.context import Context
from referee.economy import allowance, transfer_limits, wallets
from referee.economy.breaks import require_may_stake
from referee.state.contest import Contest, playing_in


class Payment(NamedTuple):
    """A payout from a pot: the player had `held` in it, and receives `amount`."""

    player_id: int
    held: int
    amount: int
    reason: Reason


def hold(ctx: Context, contest: Contest, player: PlayerRow, amount: int, reason: Reason) -> None:
    """Move chips from a wallet into the pot. Every stake, bet and prize comes through here."""
    if amount and player.user_id is not None:
        require_may_stake(ctx, player.user_id)
        wallets.require_chips(ctx, player, amount)
        if transfer_limits.can_reach_another_person(contest, player.user_id):
            transfer_limits.require_room(ctx, player, amount, counted=reason is Reason.SPONSORSHIP)
        ledger.transfer(ctx.db, reason, player.id, contest.row.pot_id, amount, ctx.now)


def hold_stake(
    ctx: Context, contest: Contest, entrant: EntrantRow, amount: int, reason: Reason = Reason.STAKE
) -> None:
    if amount and entrant.ai is None:
        hold(ctx, contest, players.get(ctx.db, entrant.player_id), amount, reason)
        entrant.held += amount
        contest.changed(entrant)


def release(ctx: Context, contest: Contest, entrant: EntrantRow) -> None:
    """Give an entrant back all that they have in the pot."""
    pot = contest.row.pot_id
    ledger.transfer(ctx.db, Reason.CANCELLED, pot, entrant.player_id, entrant.held, ctx.now)
    entrant.held = 0
    contest.changed(entrant)
    _sweep_if_erased(ctx, entrant)


def pay(ctx: Context, contest: Contest, payments: Sequence[Payment], occasion: str) -> None:
    """Pay out, once per `occasion`. The house covers any shortfall and takes any surplus."""
    pot = contest.row.pot_id
    shortfall = sum(payment.amount - payment.held for payment in payments)
    ledger.transfer(ctx.db, Reason.HOUSE, HOUSE, pot, shortfall, ctx.now, once=occasion)
    for player_id, _, amount, reason in payments:
        ledger.transfer(ctx.db, reason, pot, player_id, amount, ctx.now, once=occasion)


def pay_entrants(
    ctx: Context, contest: Contest, nets: dict[int, int], occasion: str, prize: int = 0
) -> None:
    """Give each of these entrants what they had in the pot, and what they won or lost."""
    payments = [Payment(HOUSE, prize, 0, Reason.PRIZE)] if prize else []
    entrants = [contest.entrant(number) for number in nets]
    for entrant, net in zip(entrants, nets.values(), strict=True):
        if entrant.ai is None:
            reason = _reason(contest, net)
            payments.append(Payment(entrant.player_id, entrant.held, entrant.held + net, reason))
        entrant.held, entrant.net = 0, entrant.net + net
        contest.changed(entrant)
    pay(ctx, contest, payments, occasion)
    for entrant in entrants:
        _sweep_if_erased(ctx, entrant)
        if entrant.ai is None:
            entrant.balance = ledger.balance(ctx.db, entrant.player_id)


def within_allowance(
    ctx: Context, contest: Contest, entrant: EntrantRow, net: int, *, shared: bool = False
) -> int:
    """Count a result against the daily allowance, if that applies, and return the net to pay.

    `shared` is a win or loss that both players had against the dealer. Only such a win is capped.
    """
    if net and entrant.ai is None and (shared or _has_beatable_ai(contest)):
        limit, day = contest.row.allowance, contest.row.day
        if net > 0:
            return allowance.draw(ctx, entrant.player_id, net, limit, day, promised=not shared)
        if not contest.row.has_pool:  # With a pool, a friend's bet could recover a thrown match.
            allowance.give_back(ctx, entrant.player_id, -net, day)
    return net


def promised(ctx: Context, player: PlayerRow) -> int:
    """Return the part of a player's allowance that their open stake against an AI may still win."""
    contest = playing_in(ctx, player.user_id or 0)
    entrants = contest.entrants if contest and _has_beatable_ai(contest) else []
    return sum(entrant.held for entrant in entrants if entrant.player_id == player.id)


def return_prize(ctx: Context, contest: Contest) -> None:
    row = contest.row
    giver = HOUSE
    if row.organiser_id and not row.sponsored and players.get(ctx.db, row.organiser_id).user_id:
        giver = row.organiser_id  # An erased organiser's prize goes to the house.
    ledger.transfer(ctx.db, Reason.SPONSORSHIP, row.pot_id, giver, row.prize, ctx.now)


def _has_beatable_ai(contest: Contest) -> bool:
    return allowance.applies(contest.game, (entrant.ai for entrant in contest.current))


def _reason(contest: Contest, net: int) -> Reason:
    if contest.format.tournament:
        return Reason.PRIZE
    return Reason.PAYOUT if net > 0 else Reason.UNUSED_HOLD if net else Reason.TIE_REFUND


def _sweep_if_erased(ctx: Context, entrant: EntrantRow) -> None:
    if entrant.is_erased:
        wallets.empty(ctx, entrant.player_id)
