"""A channel's shared table: opening it, and betting in its rounds."""

from data import contests, players
from data.contests import Phase
from data.entrants import EntrantRow
from engine.formats import TABLE
from engine.formats.base import Status
from engine.formats.events import Event
from engine.games import SHARED_TABLE
from referee.contests import admission, lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    NotAtTheTable,
    NotTheOpener,
    RoundInPlay,
    TableClosed,
    TableFull,
)
from referee.core.views import ContestRef
from referee.economy import pots, wallets
from referee.economy.stakes import SAME_STAKE, agree_stake
from referee.servers.settings import Settings
from referee.state.contest import Contest, load_contest


def table_here(ctx: Context, actor: Actor) -> int | None:
    here = contests.open_in(ctx.db, actor.server, channel_id=actor.channel_id, format_=TABLE.name)
    return next(iter(here), None)


def open_table(ctx: Context, actor: Actor, stake: str | None) -> ContestRef:
    """Open the channel's table with a bet. If it has one, return that, and bet any stake named."""
    if contest_id := table_here(ctx, actor):
        contest = load_contest(ctx, contest_id)
        return contest.ref if stake is None else bet(ctx, actor, contest_id, stake)
    settings = admission.open_for_play(ctx, actor, SHARED_TABLE)
    admission.require_free(ctx, actor)
    chips = agree_stake(ctx, actor, stake, wallets.wallet_of(ctx, actor), settings)
    row = lifecycle.propose(ctx, actor, TABLE, SHARED_TABLE.name, chips)
    contest = lifecycle.create(ctx, row)
    _bet(ctx, actor, contest, stake, settings)
    lifecycle.agree(ctx, contest, settings)
    return contest.ref


def bet(ctx: Context, actor: Actor, contest_id: int, stake: str | None = SAME_STAKE) -> ContestRef:
    """Bet in the next round, in place of any bet already made for it."""
    contest = _live_table(ctx, actor, contest_id)
    actor = admission.in_contest_channel(actor, contest)
    earlier = contest.entrant_of(actor.user_id)
    event = Event.RESUMED if earlier else Event.JOINED
    if stake == SAME_STAKE:  # For someone new to the table, that is the stake that opened it.
        chips = earlier.stake if earlier else contest.row.stake
        stake = str(chips) if chips else None
    entrant = _bet(ctx, actor, contest, stake, admission.open_for_play(ctx, actor, SHARED_TABLE))
    lifecycle.change(ctx, contest, entrant, event)
    lifecycle.advance(ctx, contest)
    return contest.ref


def leave(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _live_table(ctx, actor, contest_id)
    entrant = contest.entrant_of(actor.user_id)
    if not (entrant and _has_seat(entrant)):
        raise NotAtTheTable
    if entrant.standing.playing:
        raise RoundInPlay
    give_up_seat(ctx, contest, entrant)
    return contest.ref


def give_up_seat(ctx: Context, contest: Contest, entrant: EntrantRow) -> None:
    """Return any bet on the next round, which then no longer waits for this player."""
    pots.release(ctx, contest, entrant)
    if _has_seat(entrant):
        lifecycle.change(ctx, contest, entrant, Event.LEFT)
    lifecycle.advance(ctx, contest)


def deal_now(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Deal the first round without waiting for others. Once it is dealt, this changes nothing."""
    contest = _live_table(ctx, actor, contest_id)
    first_seated = next(filter(_has_seat, contest.current))
    if first_seated.user_id != actor.user_id:
        raise NotTheOpener
    if not contest.row.dealt:
        lifecycle.add_salt(contest, actor)
        lifecycle.end_countdown(ctx, contest)
    return contest.ref


def _live_table(ctx: Context, actor: Actor, contest_id: int) -> Contest:
    contest = load_contest(ctx, contest_id, actor.server_id)
    if not (contest.format.shared_table and contest.is_in(Phase.PLAYING)) or contest.row.winding_up:
        raise TableClosed
    return contest


def _bet(
    ctx: Context, actor: Actor, contest: Contest, text: str | None, limits: Settings
) -> EntrantRow:
    player, entrant = wallets.wallet_of(ctx, actor), contest.entrant_of(actor.user_id)
    if entrant and entrant.standing.playing:
        raise RoundInPlay
    if sum(_has_seat(other) for other in contest.current if other is not entrant) >= (
        SHARED_TABLE.MOST_SEATS
    ):
        raise TableFull(SHARED_TABLE.MOST_SEATS)
    admission.require_not_barred(ctx, actor, contest)
    admission.take_seat(ctx, actor, contest)
    entrant = entrant or admission.enter(contest, player, 0)
    pots.release(ctx, contest, entrant)
    entrant.stake = agree_stake(ctx, actor, text, players.get(ctx.db, player.id), limits)
    pots.hold_stake(ctx, contest, entrant, entrant.stake)
    lifecycle.add_salt(contest, actor)
    return entrant


def _has_seat(entrant: EntrantRow) -> bool:
    return entrant.standing.status in (Status.IN, Status.PAUSED)
