"""Tournaments: the lobby, entering and leaving."""

from typing import NamedTuple

from data import contests, ledger
from data.contests import EntrantRow, Phase
from data.ledger import HOUSE, Reason
from engine.amounts import LARGEST_AMOUNT, read_amount, read_count
from engine.formats import ARENA, FORMATS
from engine.formats.arena import DEFAULT_MINUTES
from engine.formats.base import Status
from engine.games import DUEL
from referee import errors
from referee.contests import admission, lifecycle, pots
from referee.contests.contest import Contest, load
from referee.contests.stakes import agree_stake
from referee.context import Actor, Context
from referee.economy import seasons, wallets
from referee.players.preferences import open_user
from referee.servers import log
from referee.servers.permissions import moderated_server, require_unblocked
from referee.servers.settings import settings_of
from referee.views import Cancellation, ContestRef

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 256
DEFAULT_START_MINUTES, LATEST_START_MINUTES = 5, 24 * 60


class Tournament(NamedTuple):
    """What an organiser asks for."""

    format: str = ARENA.name
    buy_in: str | None = None
    prize: str | None = None
    minutes: int = DEFAULT_MINUTES
    starts_in: int = DEFAULT_START_MINUTES
    sponsored: bool = False
    """Whether the house puts up the prize, in place of the organiser."""


def open_lobby(ctx: Context, actor: Actor, asked: Tournament) -> ContestRef:
    settings = admission.open_for_play(ctx, actor, DUEL)
    here = contests.open_in(ctx.db, actor.server, channel_id=actor.channel_id)
    if any(load(ctx, contest_id).format.tournament for contest_id in here):
        raise errors.TournamentInChannel
    seasons.require_not_overdue(ctx, actor.server)
    organiser = wallets.wallet_of(ctx, actor)
    buy_in = agree_stake(ctx, actor, asked.buy_in, organiser, settings, to_people=True)
    row = lifecycle.propose(ctx, actor, FORMATS[asked.format], DUEL.name, buy_in)
    row.organiser_id, row.length = organiser.id, asked.minutes
    if asked.prize is not None and asked.sponsored:
        row.server_id, row.sponsored = moderated_server(ctx, actor), True
        row.prize = read_count(asked.prize, actor.language)
    elif asked.prize is not None:
        most = min(organiser.balance, LARGEST_AMOUNT) or 1
        row.prize = read_amount(asked.prize, organiser.balance, most, actor.language)
    contest = lifecycle.create(ctx, row)
    if row.sponsored:
        ledger.transfer(ctx.db, Reason.SPONSORSHIP, HOUSE, row.pot_id, row.prize, ctx.now)
        log.record(ctx, actor, log.Action.SPONSOR, subject_id=row.id, prize=row.prize)
    else:
        pots.hold(ctx, contest, organiser, row.prize, Reason.SPONSORSHIP)
    _start_in(ctx, contest, asked.starts_in)
    return contest.ref


def among_ais(ctx: Context, actor: Actor, asked: Tournament, names: list[str]) -> ContestRef:
    """Open a tournament for these AIs alone, and start it."""
    contest = load(ctx, open_lobby(ctx, actor, asked).id)
    for name in names:
        admission.enter(contest, admission.ai_player(ctx, actor.server, name), 0)
    return start_now(ctx, actor, contest.id)


def join(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Enter, or come back from a pause. For someone who is in, it changes nothing."""
    contest = _tournament(ctx, actor, contest_id)
    entrant, running = contest.entrant_of(actor.user_id), contest.is_in(Phase.PLAYING)
    if entrant and (entrant.standing.status is Status.IN or not contest.format.late_entry):
        return contest.ref
    if not contest.is_open or (running and (contest.row.expired or not contest.format.late_entry)):
        raise errors.EntriesClosed
    actor = admission.at_the_table(actor, contest)
    require_unblocked(ctx, actor)
    entrant = entrant or _enter(ctx, actor, contest)
    if not contest.row.dealt and (not running or contest.format.late_entry):
        lifecycle.add_salt(contest, actor)
    if running:
        admission.take_seat(ctx, actor, contest)
        lifecycle.set_status(ctx, contest, entrant, Status.IN)
        lifecycle.advance(ctx, contest)
    else:
        contest.redraw_public = True
        contest.save()
    return contest.ref


def leave(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Take back an entry before the start."""
    contest = _tournament(ctx, actor, contest_id)
    entrant = contest.own_entrant(actor)
    _require_lobby(contest)
    withdraw(ctx, contest, entrant, Status.LEFT)
    return contest.ref


def pause(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _tournament(ctx, actor, contest_id)
    entrant = contest.own_entrant(actor)
    if not (contest.format.late_entry and contest.is_in(Phase.PLAYING)):
        raise errors.EntriesClosed
    withdraw(ctx, contest, entrant, Status.PAUSED)
    return contest.ref


def withdraw(ctx: Context, contest: Contest, entrant: EntrantRow, status: Status) -> None:
    if contest.is_in(Phase.OFFERED):
        pots.release(ctx, contest, entrant)
        contest.remove(entrant)
        contest.redraw_public = True
    elif entrant.standing.status not in (Status.OUT, Status.LEFT):
        lifecycle.set_status(ctx, contest, entrant, status)
        lifecycle.advance(ctx, contest)


def start_now(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _own_lobby(ctx, actor, contest_id)
    if len(contest.entrants) < FEWEST_ENTRANTS:
        raise errors.TooFewEntrants
    if settings_of(ctx, contest.row.server_id).paused:
        raise errors.Paused
    lifecycle.add_salt(contest, actor)
    start(ctx, contest)
    return contest.ref


def start(ctx: Context, contest: Contest) -> None:
    settings = settings_of(ctx, contest.row.server_id)
    if len(contest.entrants) < FEWEST_ENTRANTS:
        lifecycle.cancel(ctx, contest, Cancellation.TOO_FEW)
    elif settings.paused:
        _start_in(ctx, contest, DEFAULT_START_MINUTES)
    else:
        lifecycle.agree(ctx, contest, settings)


def call_off(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _own_lobby(ctx, actor, contest_id)
    lifecycle.cancel(ctx, contest, Cancellation.WITHDRAWN)
    return contest.ref


def _start_in(ctx: Context, contest: Contest, minutes: int) -> None:
    lifecycle.close_in(ctx, contest, 60 * minutes * ctx.timings.clock_scale)
    contest.redraw_public = True


def _require_lobby(contest: Contest) -> None:
    if not contest.is_in(Phase.OFFERED):
        raise errors.AlreadyStarted if contest.is_open else errors.EntriesClosed


def _tournament(ctx: Context, actor: Actor, contest_id: int) -> Contest:
    contest = load(ctx, contest_id, actor.server_id)
    if not contest.format.tournament:
        raise errors.NoSuchMatch(contest_id)
    return contest


def _own_lobby(ctx: Context, actor: Actor, contest_id: int) -> Contest:
    contest = _tournament(ctx, actor, contest_id)
    if wallets.wallet_of(ctx, actor).id != contest.row.organiser_id:
        raise errors.NotTheOrganiser
    _require_lobby(contest)
    return contest


def _enter(ctx: Context, actor: Actor, contest: Contest) -> EntrantRow:
    admission.open_for_play(ctx, actor, contest.game)
    if len(contest.entrants) >= MOST_ENTRANTS:
        raise errors.TournamentFull(MOST_ENTRANTS)
    open_user(ctx, actor)
    entrant = admission.enter(contest, wallets.wallet_of(ctx, actor), contest.row.stake)
    pots.hold_stake(ctx, contest, entrant, contest.row.stake, Reason.BUY_IN)
    return entrant
