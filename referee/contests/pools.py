"""The spectators' pool: taking bets on a contest, and paying them."""

from typing import NamedTuple

from data import bets, contests, deadlines, ledger, matches, players
from data.bets import BetRow
from data.contests import Phase
from data.entrants import EntrantRow
from data.ledger import Reason
from engine.amounts import read_amount
from engine.shares import match_bets
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    BackingOtherSide,
    BetOnOwnMatch,
    BettingClosed,
    BetTooLarge,
    NoOpenPool,
    NoSuchSide,
    PoolFull,
)
from referee.core.views import PoolRefund, PoolResult, Winnings
from referee.economy import allowance, pots, transfer_limits, wallets
from referee.economy.breaks import require_may_stake
from referee.players import scoring
from referee.servers.permissions import require_unblocked
from referee.servers.settings import settings_of
from referee.state.contest import Contest, load_contest
from referee.state.match import had_stand_in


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
    """How much more someone may bet on a side."""

    name: str
    most: int
    """What the pool's limit on one bettor still allows."""
    affordable: int
    """The part of `most` that their wallet and their daily limit allow."""
    placed: int
    on_people: bool
    """Whether a person plays, who could throw the match."""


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
        for number, name in enumerate(load_contest(ctx, contest_id).names)
    ]


def find_side(ctx: Context, actor: Actor, typed: str) -> Side:
    """Find a side by what autocomplete sent, or by a name that only one has."""
    sides, wanted = open_sides(ctx, actor), typed.strip().casefold()
    if not sides:
        raise NoOpenPool
    # Keys come first, so that nobody can catch another side's bets by choosing their own name.
    found = [side for side in sides if wanted == side.key] or [
        side for side in sides if wanted in (side.name.casefold(), side.label.casefold())
    ]
    if len(found) != 1:
        raise NoSuchSide
    return found[0]


def _room(ctx: Context, actor: Actor, contest_id: int, number: int) -> Room:
    contest = load_contest(ctx, contest_id, actor.server)
    closes_at = deadlines.due_at(ctx.db, contest.countdown) or 0
    if not contest.is_in(Phase.BETTING) or ctx.now >= closes_at:
        raise BettingClosed
    if contest.entrant_of(actor.user_id):
        raise BetOnOwnMatch
    if number >= len(contest.entrants):
        raise NoSuchSide
    require_unblocked(ctx, actor)
    wallets.require_no_bulk_job(ctx, actor.server)
    player = wallets.wallet_of(ctx, actor)
    earlier = bets.find(ctx.db, contest_id, player.id)
    if earlier and earlier.entrant != number:
        raise BackingOtherSide
    placed = earlier.amount if earlier else 0
    most = contest.row.max_bet - placed
    if most <= 0:
        raise PoolFull
    affordable = int(min(most, player.balance, transfer_limits.room(ctx, player)))
    return Room(contest.names[number], most, affordable, placed, bool(contest.people))


def room_to_bet(ctx: Context, actor: Actor, contest_id: int, number: int) -> Room:
    """Say how much someone can bet, or refuse them before they have typed an amount."""
    room, player = _room(ctx, actor, contest_id, number), wallets.wallet_of(ctx, actor)
    require_may_stake(ctx, actor.user_id)
    wallets.require_chips(ctx, player, 1)
    transfer_limits.require_room(ctx, player, 1)
    return room


def bet(ctx: Context, actor: Actor, contest_id: int, number: int, text: str) -> PlacedBet:
    name, most, affordable, placed, _ = _room(ctx, actor, contest_id, number)
    contest, player = load_contest(ctx, contest_id), wallets.wallet_of(ctx, actor)
    text = settings_of(ctx, actor.server).without_currency(text)
    amount = read_amount(text, player.balance, max(affordable, 1), actor.language)
    if amount > most:
        raise BetTooLarge(most)
    pots.hold(ctx, contest, player, amount, Reason.BET)
    bets.add(ctx.db, contest_id, player.id, number, amount)
    entrant = contest.entrant(number)
    entrant.backed += amount
    if actor.event and not (contest.row.stake or contest.row.organiser_id):
        contest.row.salt = str(actor.event)  # A daily exhibition has no other salt.
    contest.changed(entrant)
    contest.redraw_public = True
    contest.save()
    return PlacedBet(name, amount, placed + amount, player.balance - amount)


def is_organisers_alone(ctx: Context, contest: Contest) -> bool:
    """Say whether someone asked for this exhibition, and nobody else has bet on it."""
    organiser_id = contest.row.organiser_id
    return bool(organiser_id) and all(bet.player_id == organiser_id for bet in _bets(ctx, contest))


def close(ctx: Context, contest: Contest) -> None:
    """Fix what each bettor has riding, and hand the rest back."""
    row, placed = contest.row, _bets(ctx, contest)
    if not placed:
        return
    sides = [[bet for bet in placed if bet.entrant == one.number] for one in contest.entrants]
    # A player who throws the match then loses all that a friend could win.
    most = row.stake if contest.people else None
    matched = match_bets([[bet.amount for bet in side] for side in sides], most)
    for entrant, side, covered in zip(contest.entrants, sides, matched, strict=True):
        for bet, by_bettors in zip(side, covered, strict=True):
            rest = bet.amount - by_bettors
            reserved = 0 if contest.people else _reserve(ctx, contest, bet, rest)
            returned = rest - reserved
            bets.set_matched(ctx.db, bet.id, returned, reserved)
            ledger.transfer(
                ctx.db, Reason.POOL_REFUND, row.pot_id, bet.player_id, returned, ctx.now
            )
            entrant.backed -= returned
        contest.changed(entrant)


def sole_winner(contest: Contest) -> EntrantRow | None:
    first = [entrant for entrant in contest.entrants if entrant.place == 1]
    return first[0] if len(first) == 1 else None


def settle(ctx: Context, contest: Contest) -> None:
    winner = sole_winner(contest)
    if winner is None or _stand_in_played(ctx, contest):
        refund(ctx, contest)
    else:
        nets = {
            bet: bet.riding if bet.entrant == winner.number else -bet.riding
            for bet in _bets(ctx, contest)
        }
        _pay(ctx, contest, nets, Reason.POOL_PAYOUT)


def refund(ctx: Context, contest: Contest) -> None:
    _pay(ctx, contest, dict.fromkeys(_bets(ctx, contest), 0), Reason.POOL_REFUND)


def result(ctx: Context, contest: Contest) -> PoolResult | None:
    """Say how a finished contest's pool ended, if it took any bets."""
    placed = _bets(ctx, contest)
    if not placed:
        return None
    riding = sum(bet.riding for bet in placed)
    if not riding:
        return PoolResult(sum(bet.amount for bet in placed), PoolRefund.UNMATCHED)
    if all(bet.payout == bet.amount for bet in placed):
        stood_in = _stand_in_played(ctx, contest)
        return PoolResult(riding, PoolRefund.STAND_IN if stood_in else PoolRefund.NO_SINGLE_WINNER)
    winners = [
        Winnings(bet.name, bet.riding, bet.payout - bet.returned)
        for bet in placed
        if bet.payout and bet.payout > bet.amount
    ]
    winners.sort(key=lambda won: -won.payout)
    return PoolResult(riding, None, any(bet.reserved for bet in placed), tuple(winners))


def _bets(ctx: Context, contest: Contest) -> list[BetRow]:
    return bets.on_contest(ctx.db, contest.id) if contest.row.has_pool else []


def _stand_in_played(ctx: Context, contest: Contest) -> bool:
    """Say whether a stand-in finished a hand of an exhibition, where no player can provoke that."""
    return contest.is_exhibition and any(
        had_stand_in(seat)
        for match_id in matches.of_contest(ctx.db, contest.id)
        for seat in matches.seats(ctx.db, match_id)
    )


def _reserve(ctx: Context, contest: Contest, bet: BetRow, wanted: int) -> int:
    """Have the house match as much as the bettor's allowance covers, and count that as won."""
    row, player = contest.row, players.get(ctx.db, bet.player_id)
    row.day = max(ctx.today, row.day)
    free = allowance.left(player, row.allowance, row.day) - pots.promised(ctx, player)
    return allowance.draw(ctx, player.id, min(wanted, max(free, 0)), row.allowance, row.day)


def _pay(ctx: Context, contest: Contest, nets: dict[BetRow, int], why: Reason) -> None:
    for bet, net in nets.items():
        bets.set_payout(ctx.db, bet.id, bet.amount + net)
        scoring.count_bet(ctx, contest, bet, net)
        if bet.reserved and net <= 0:
            allowance.give_back(ctx, bet.player_id, bet.reserved, contest.row.day)
    payments = [
        pots.Payment(bet.player_id, bet.riding, bet.riding + net, why) for bet, net in nets.items()
    ]
    pots.pay(ctx, contest, payments, f"{contest.id} pool")
