"""The spectators' pool: taking bets on a contest, and paying them."""

from typing import NamedTuple

from data import bets, contests, deadlines, matches, players
from data.bets import BetRow
from data.contests import EntrantRow, Phase
from data.deadlines import Deadline, Kind
from data.ledger import Reason
from engine.ai.finishing import FinishedBy
from engine.amounts import read_amount
from engine.pool import share_pool
from referee import errors
from referee.contests import pots
from referee.contests.contest import Contest, load
from referee.context import Actor, Context
from referee.economy import allowance, passing, wallets
from referee.players import scoring
from referee.servers.permissions import require_unblocked
from referee.views import PoolRefund, PoolResult, Winnings


class Side(NamedTuple):
    """An entrant who can be bet on."""

    contest_id: int
    entrant: int
    name: str

    @property
    def key(self) -> str:
        return f"{self.contest_id}:{self.entrant}"

    @property
    def label(self) -> str:
        return f"{self.name} (#{self.contest_id})"


class Room(NamedTuple):
    """How much more someone may bet on a side, whatever their wallet holds."""

    name: str
    most: int
    placed: int
    on_people: bool


class PlacedBet(NamedTuple):
    """What a bettor is told."""

    name: str
    amount: int
    total: int
    balance: int


def open_sides(ctx: Context, actor: Actor) -> list[Side]:
    """Return the sides that are taking bets in the actor's channel."""
    here = contests.open_in(ctx.db, actor.server, channel_id=actor.channel_id, phase=Phase.BETTING)
    return [
        Side(contest_id, number, name)
        for contest_id in here
        for number, name in enumerate(load(ctx, contest_id).names)
    ]


def find_side(ctx: Context, actor: Actor, typed: str) -> Side:
    """Find a side by what autocomplete sent, or by a name that only one has."""
    sides, wanted = open_sides(ctx, actor), typed.strip().casefold()
    if not sides:
        raise errors.NoOpenPool
    # Keys come first, so that nobody can catch another side's bets by choosing their own name.
    found = [side for side in sides if wanted == side.key] or [
        side for side in sides if wanted in (side.name.casefold(), side.label.casefold())
    ]
    if len(found) != 1:
        raise errors.NoSuchSide
    return found[0]


def room(ctx: Context, actor: Actor, contest_id: int, number: int) -> Room:
    contest = load(ctx, contest_id, actor.server)
    closes_at = deadlines.due_at(ctx.db, Deadline(Kind.CLOSE, contest_id)) or 0
    if not contest.is_in(Phase.BETTING) or ctx.now >= closes_at:
        raise errors.BettingClosed
    if contest.entrant_of(actor.user_id):
        raise errors.BetOnOwnMatch
    if number >= len(contest.entrants):
        raise errors.NoSuchSide
    require_unblocked(ctx, actor)
    wallets.require_no_bulk_job(ctx, actor.server)
    player = players.find(ctx.db, actor.server, actor.user_id)
    earlier = bets.find(ctx.db, contest_id, player.id) if player else None
    if earlier and earlier.entrant != number:
        raise errors.BackingOtherSide
    placed = earlier.amount if earlier else 0
    most = contest.row.max_bet - placed
    if contest.people:
        # A side's bets then stay below what its player would lose by throwing the match.
        most = min(most, contest.row.stake - contest.entrant(number).backed)
    if most <= 0:
        raise errors.PoolFull
    return Room(contest.names[number], most, placed, bool(contest.people))


def bet(ctx: Context, actor: Actor, contest_id: int, number: int, text: str) -> PlacedBet:
    name, most, placed, _ = room(ctx, actor, contest_id, number)
    contest, player = load(ctx, contest_id), wallets.wallet_of(ctx, actor)
    affordable = max(int(min(most, player.balance, passing.room(ctx, player))), 1)
    amount = read_amount(text, player.balance, affordable, actor.language)
    if amount > most:
        raise errors.BetTooLarge(most)
    pots.hold(ctx, contest, player, amount, Reason.BET)
    bets.add(ctx.db, contest_id, player.id, number, amount)
    entrant = contest.entrant(number)
    entrant.backed += amount
    if actor.event and not (contest.row.stake or contest.row.organiser_id):
        contest.row.salt = str(actor.event)  # No command began it, so the host chose its salt.
    contest.changed(entrant)
    contest.redraw_public = True
    contest.save()
    return PlacedBet(name, amount, placed + amount, player.balance - amount)


def sole_winner(contest: Contest) -> EntrantRow | None:
    first = [entrant for entrant in contest.entrants if entrant.place == 1]
    return first[0] if len(first) == 1 else None


def settle(ctx: Context, contest: Contest) -> None:
    if not contest.row.has_pool:
        return
    winner = sole_winner(contest)
    if winner is None or _refund_reason(ctx, contest, has_winner=True):
        refund(ctx, contest)
        return
    placed = bets.on_contest(ctx.db, contest.id)
    won = [bet for bet in placed if bet.entrant == winner.number]
    if _is_one_sided(contest):
        payouts = {bet.id: _against_the_house(ctx, contest, bet, bool(won)) for bet in placed}
    else:
        lost = sum(bet.amount for bet in placed) - winner.backed
        shares = share_pool([bet.amount for bet in won], lost)
        payouts = {bet.id: share for bet, share in zip(won, shares, strict=True)}
    _pay(ctx, contest, [(bet, payouts.get(bet.id, 0)) for bet in placed], Reason.POOL_PAYOUT)


def refund(ctx: Context, contest: Contest) -> None:
    placed = bets.on_contest(ctx.db, contest.id) if contest.row.has_pool else []
    _pay(ctx, contest, [(bet, bet.amount) for bet in placed], Reason.POOL_REFUND)


def result(ctx: Context, contest: Contest, has_winner: bool) -> PoolResult | None:
    """Say how a finished contest's pool ended, if it took any bets."""
    placed = bets.on_contest(ctx.db, contest.id) if contest.row.has_pool else []
    if not placed:
        return None
    total, one_sided = sum(bet.amount for bet in placed), _is_one_sided(contest)
    if all(bet.payout == bet.amount for bet in placed):
        why = _refund_reason(ctx, contest, has_winner) or PoolRefund.ONE_SIDED
        return PoolResult(total, why, False, ())
    won = [Winnings(bet.name, bet.amount, bet.payout) for bet in placed if bet.payout]
    winners = sorted((bet for bet in won if bet.payout > bet.bet), key=lambda bet: -bet.payout)
    return PoolResult(total, None, one_sided, tuple(winners))


def _is_one_sided(contest: Contest) -> bool:
    return not all(entrant.backed for entrant in contest.entrants)


def _refund_reason(ctx: Context, contest: Contest, has_winner: bool) -> PoolRefund | None:
    if contest.people:
        # With a person seated a stand-in changes nothing: nothing that they provoke earns a refund.
        if has_winner and _is_one_sided(contest):
            return PoolRefund.ONE_SIDED
    elif any(
        seat.finished_by and FinishedBy(seat.finished_by).stood_in
        for match_id in matches.of_contest(ctx.db, contest.id)
        for seat in matches.seats(ctx.db, match_id)
    ):
        return PoolRefund.STAND_IN
    return None if has_winner else PoolRefund.NO_SINGLE_WINNER


def _against_the_house(ctx: Context, contest: Contest, bet: BetRow, won: bool) -> int:
    """Return a lone side's payout. The house matches as much of a bet as the allowance covers."""
    limit, day = contest.row.allowance, contest.row.day
    player = players.get(ctx.db, bet.player_id)
    free = allowance.left(player, limit, day) - pots.promised(ctx, player)
    matched = min(bet.amount, max(free, 0))
    return bet.amount + allowance.draw(ctx, bet.player_id, matched if won else -matched, limit, day)


def _pay(ctx: Context, contest: Contest, payouts: list[tuple[BetRow, int]], why: Reason) -> None:
    for bet, payout in payouts:
        bets.set_payout(ctx.db, bet.id, payout)
    scoring.count_pool(ctx, contest, payouts)
    payments = [pots.Payment(bet.player_id, bet.amount, payout, why) for bet, payout in payouts]
    pots.pay(ctx, contest, payments, f"{contest.id} pool")
