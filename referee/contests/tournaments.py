"""Tournaments: the lobby, entering and leaving."""

from typing import NamedTuple

from data import contests, ledger, players
from data.contests import CheckIn, Phase
from data.entrants import EntrantRow
from data.ledger import HOUSE, Reason
from data.players import PlayerRow
from engine.amounts import LARGEST_AMOUNT, read_amount, read_count
from engine.formats import ARENA, FORMATS
from engine.formats.arena import DEFAULT_MINUTES
from engine.formats.base import Status
from engine.formats.events import Event
from engine.formats.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS
from engine.games import DUEL
from referee.contests import admission, check_in, lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.admin import NothingToMove
from referee.core.refusals.play import (
    AlreadyStarted,
    CheckInUnderWay,
    EarlyCheckInSpent,
    EntriesClosed,
    LobbyAlreadyOpen,
    MissedCheckIn,
    NoEarlyStart,
    NoSuchMatch,
    NotSignedUp,
    NotTheOrganiser,
    Paused,
    PrizeNotForNewAccounts,
    TooFewEntrants,
    TournamentFull,
    TournamentStillOpen,
)
from referee.core.views import Cancellation, ContestRef
from referee.economy import pots, transfer_limits, wallets
from referee.economy.breaks import require_may_stake
from referee.economy.stakes import agree_stake
from referee.servers import log, saved_requests
from referee.servers.permissions import moderated_server, require_unblocked
from referee.servers.settings import settings_of
from referee.state.contest import Contest, load_contest, playing_in
from referee.state.user import open_user

DEFAULT_START_MINUTES, LATEST_START_MINUTES = 5, 24 * 60


class TournamentTerms(NamedTuple):
    """What an organiser asks for."""

    format: str = ARENA.name
    buy_in: str | None = None
    prize: str | None = None
    minutes: int = DEFAULT_MINUTES
    starts_in: int = DEFAULT_START_MINUTES
    sponsored: bool = False
    """Whether the house puts up the prize, in place of the organiser."""


class Regular(NamedTuple):
    """What makes a tournament one of a plan's."""

    plan_id: int
    role_id: int


def open_lobby(
    ctx: Context,
    actor: Actor,
    asked: TournamentTerms,
    *,
    confirmed: bool = False,
    regular: Regular | None = None,
) -> ContestRef:
    settings = admission.open_for_play(ctx, actor, DUEL)
    organiser = wallets.wallet_of(ctx, actor)
    if not regular:
        _require_no_other(ctx, organiser)
    if asked.prize is not None:
        wallets.require_no_bulk_job(ctx, actor.server)
    buy_in = agree_stake(ctx, actor, asked.buy_in, organiser, settings, to_people=True, pays=False)
    # A plan must not use up the secret to which its author's own next match is committed.
    proposer = actor._replace(user_id=0) if regular else actor
    row = lifecycle.propose(ctx, proposer, FORMATS[asked.format], DUEL.name, buy_in)
    row.plan_id, row.role_id = regular or (None, 0)
    row.organiser_id, row.length = organiser.id, asked.minutes
    prize = asked.prize and settings.without_currency(asked.prize)
    if prize is not None and asked.sponsored:
        row.server_id, row.sponsored = moderated_server(ctx, actor), True
        row.prize = read_count(prize, actor.language)
        if not row.prize:
            raise NothingToMove
        if not confirmed:
            saved_requests.require_small(settings, row.prize)
    elif prize is not None:
        most = min(organiser.balance, LARGEST_AMOUNT, transfer_limits.room(ctx, organiser))
        row.prize = read_amount(prize, organiser.balance, max(int(most), 1), actor.language)
    contest = lifecycle.create(ctx, row)
    if row.sponsored:
        ledger.transfer(ctx.db, Reason.SPONSORSHIP, HOUSE, row.pot_id, row.prize, ctx.now)
        log.record(ctx, actor, log.LoggedAction.SPONSOR, subject_id=row.id, prize=row.prize)
    else:
        pots.hold(ctx, contest, organiser, row.prize, Reason.SPONSORSHIP)
    check_in.schedule(ctx, contest, asked.starts_in)
    return contest.ref


def confirm_lobby(ctx: Context, actor: Actor, request_id: int) -> ContestRef:
    """Open a lobby whose sponsored prize was large enough to ask first."""
    asked = TournamentTerms(*saved_requests.take_grant(ctx, actor, request_id))
    return open_lobby(ctx, actor, asked, confirmed=True)


def terms_of(ctx: Context, actor: Actor, contest_id: int) -> TournamentTerms:
    """Return the terms for the same tournament again. Only its organiser puts up its prize."""
    row = _tournament(ctx, actor, contest_id).row
    organiser = players.get(ctx.db, row.organiser_id or 0)
    prize = str(row.prize) if row.prize and organiser.user_id == actor.user_id else None
    buy_in = str(row.stake) if row.stake else None
    return TournamentTerms(row.format, buy_in, prize, row.length, sponsored=bool(row.sponsored))


def terms_for_again(ctx: Context, actor: Actor, contest_id: int) -> TournamentTerms:
    """Return the same terms, unless someone else was quicker to open the next lobby."""
    for other in contests.open_in(
        ctx.db, actor.server, channel_id=actor.channel_id, phase=Phase.OFFERED
    ):
        if load_contest(ctx, other).format.tournament:
            raise LobbyAlreadyOpen
    return terms_of(ctx, actor, contest_id)


def among_ais(ctx: Context, actor: Actor, asked: TournamentTerms, names: list[str]) -> ContestRef:
    """Open a tournament for these AIs alone, which are always ready, and start it."""
    contest = load_contest(ctx, open_lobby(ctx, actor, asked).id)
    for name in names:
        admission.enter(contest, admission.ai_player(ctx, actor.server, name), 0)
    return start_now(ctx, actor, contest.id)


def join(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Enter, check in, or come back from a pause. For someone who is in, it changes nothing."""
    contest = _tournament(ctx, actor, contest_id)
    entrant, in_lobby = contest.entrant_of(actor.user_id), contest.is_in(Phase.OFFERED)
    if entrant and entrant.standing.status is Status.IN:
        return contest.ref
    if entrant and not (in_lobby or contest.format.accepts(contest.state(ctx), Event.RESUMED)):
        return contest.ref
    event = Event.RESUMED if entrant else Event.JOINED
    if not in_lobby:
        _require_accepted(ctx, contest, event)
    actor = admission.in_contest_channel(actor, contest)
    require_unblocked(ctx, actor)
    entrant = entrant or _enter(ctx, actor, contest)
    if in_lobby:
        if contest.is_checking_in:
            check_in.mark_ready(ctx, actor, contest, entrant)
        contest.redraw_public = True
        check_in.start_if_all_ready(ctx, contest)
    else:
        # Before `take_seat`, since `change` frees the seat of anyone who is not yet in.
        if entrant.standing.excluded:
            lifecycle.change(ctx, contest, entrant, Event.RESTORED)
        lifecycle.withdraw_challenge(ctx, actor.user_id)
        admission.take_seat(ctx, actor, contest)
        lifecycle.change(ctx, contest, entrant, event)
        lifecycle.advance(ctx, contest)
    return contest.ref


def ready(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Check in. Unlike Join, it never takes a buy-in."""
    contest = _tournament(ctx, actor, contest_id)
    if not contest.entrant_of(actor.user_id):
        raise NotSignedUp if contest.is_in(Phase.OFFERED) else MissedCheckIn
    return join(ctx, actor, contest_id) if contest.is_checking_in else contest.ref


def leave(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Take back an entry before the start."""
    contest = _tournament(ctx, actor, contest_id)
    entrant = contest.own_entrant(actor)
    _require_lobby(contest)
    take_out(ctx, contest, entrant, Event.LEFT)
    return contest.ref


def pause(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _tournament(ctx, actor, contest_id)
    entrant = contest.own_entrant(actor)
    _require_accepted(ctx, contest, Event.PAUSED)
    if entrant.standing.status is Status.IN:
        lifecycle.change(ctx, contest, entrant, Event.PAUSED)
        lifecycle.advance(ctx, contest)
    return contest.ref


def take_out(ctx: Context, contest: Contest, entrant: EntrantRow, why: Event) -> None:
    if contest.is_in(Phase.OFFERED):
        check_in.remove(ctx, contest, entrant)
        check_in.start_if_all_ready(ctx, contest)
    elif not entrant.standing.excluded:
        lifecycle.change(ctx, contest, entrant, why)
        lifecycle.advance(ctx, contest)


def start_now(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Call the one early check-in. An organiser who has entered, and is free, is ready."""
    contest = _own_lobby(ctx, actor, contest_id)
    if contest.row.plan_id:
        raise NoEarlyStart
    if len(contest.entrants) < FEWEST_ENTRANTS:
        raise TooFewEntrants
    if settings_of(ctx, contest.row.server_id).paused:
        raise Paused
    if contest.row.check_in:
        raise CheckInUnderWay if contest.is_checking_in else EarlyCheckInSpent
    check_in.call(ctx, contest, CheckIn.EARLY)
    lifecycle.add_salt(contest, actor)
    if (own := contest.entrant_of(actor.user_id)) and not playing_in(ctx, actor.user_id):
        check_in.mark_ready(ctx, actor, contest, own)
    check_in.start_if_all_ready(ctx, contest)
    return contest.ref


def call_off(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _own_lobby(ctx, actor, contest_id)
    lifecycle.cancel(ctx, contest, Cancellation.WITHDRAWN)
    return contest.ref


def _require_no_other(ctx: Context, organiser: PlayerRow) -> None:
    for contest_id in contests.open_with(ctx.db, organiser.id, organiser.server_id):
        other = load_contest(ctx, contest_id).row
        if other.tournament and other.organiser_id == organiser.id and not other.plan_id:
            raise TournamentStillOpen(other.id)


def _require_accepted(ctx: Context, contest: Contest, event: Event) -> None:
    if not (contest.is_in(Phase.PLAYING) and contest.format.accepts(contest.state(ctx), event)):
        raise EntriesClosed


def _require_lobby(contest: Contest) -> None:
    if not contest.is_in(Phase.OFFERED):
        raise AlreadyStarted if contest.is_open else EntriesClosed


def _tournament(ctx: Context, actor: Actor, contest_id: int) -> Contest:
    contest = load_contest(ctx, contest_id, actor.server_id)
    if not contest.format.tournament:
        raise NoSuchMatch(contest_id)
    return contest


def _own_lobby(ctx: Context, actor: Actor, contest_id: int) -> Contest:
    contest = _tournament(ctx, actor, contest_id)
    if wallets.wallet_of(ctx, actor).id != contest.row.organiser_id:
        raise NotTheOrganiser
    _require_lobby(contest)
    return contest


def _enter(ctx: Context, actor: Actor, contest: Contest) -> EntrantRow:
    admission.open_for_play(ctx, actor, contest.game)
    if len(contest.entrants) >= MOST_ENTRANTS:
        raise TournamentFull(MOST_ENTRANTS)
    admission.require_not_barred(ctx, actor, contest)
    if contest.row.prize:
        require_may_stake(ctx, actor.user_id)
    open_user(ctx, actor)
    player = wallets.wallet_of(ctx, actor)
    # Otherwise one person's spare accounts could make up the number, day after day.
    if contest.has_regular_prize and (ends_at := transfer_limits.new_until(ctx, player)) > ctx.now:
        raise PrizeNotForNewAccounts(ends_at)
    entrant = admission.enter(contest, player, contest.row.stake, status=Status.ENTERED)
    pots.hold_stake(ctx, contest, entrant, contest.row.stake, Reason.BUY_IN)
    return entrant
