"""Every contest's life: it opens, begins, does what its format says, and is paid out once."""

import secrets

from data import contests, deadlines, ledger, limits, users
from data.contests import ContestRow, Phase
from data.deadlines import Deadline, DeadlineKind
from data.entrants import EntrantRow
from engine.formats.base import Format, Standing, Status, Step
from engine.formats.events import Event, HistoryLine
from engine.games import GAMES
from referee.contests import exclusions, pools
from referee.core.context import Actor, Context
from referee.core.views import Cancellation
from referee.economy import pots
from referee.matches import play, settlement
from referee.players import scoring
from referee.servers.settings import Settings
from referee.state.contest import Contest, playing_in
from referee.state.match import Match
from referee.state.user import take_secret


def propose(ctx: Context, actor: Actor, format_: Format, rules: str, stake: int) -> ContestRow:
    """Describe a new contest in the actor's channel. Its secret is the one committed to them."""
    return ContestRow(
        id=0,
        server_id=actor.server,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        format=format_.name,
        version=format_.version,
        tournament=format_.tournament,
        match_stakes=format_.match_stakes,
        one_message=GAMES[rules].banked,
        rules=rules,
        stake=stake,
        secret=take_secret(ctx, actor),
        language=actor.server_language,
    )


def create(ctx: Context, row: ContestRow) -> Contest:
    contests.add(ctx.db, row)
    ctx.log(f"match {row.id}: {row.format} {row.rules} for {row.stake} in server {row.server_id}")
    contest = Contest(ctx, row, is_new=True)
    contest.redraw_public = True
    return contest


def close_in(ctx: Context, contest: Contest, seconds: float) -> None:
    ctx.set_deadline(contest.countdown, contest.row.server_id, ctx.now + seconds)


def add_salt(contest: Contest, actor: Actor) -> None:
    """Have the next deck depend on this interaction's id, which the host can't choose."""
    contest.row.salt = str(actor.event) if actor.event else secrets.token_hex(8)


def agree(ctx: Context, contest: Contest, settings: Settings) -> None:
    """Fix the settings, now that the entrants are known, and then open the pool or begin."""
    row, scale = contest.row, ctx.timings.clock_scale
    row.max_bet, row.allowance, row.day = settings.max_stake, settings.allowance, ctx.today
    row.turn_seconds, row.invited = contest.format.clock(settings.turn_seconds) * scale, None
    if row.has_pool:
        row.phase = Phase.BETTING
        close_in(ctx, contest, settings.pool_seconds * scale)
        contest.show_to_all()
        contest.save()
    else:
        begin(ctx, contest)


def begin(ctx: Context, contest: Contest) -> None:
    row = contest.row
    pools.close(ctx, contest)
    _remove_deadlines(ctx, contest)
    row.phase, row.starters, row.check_in = Phase.PLAYING, len(contest.entrants), None
    row.started_at = ctx.now
    contest.show_to_all()
    for entrant in contest.entrants:
        _log(ctx, contest, Event.JOINED, entrant.number)
    _log(ctx, contest, Event.STARTED)
    _apply(ctx, contest, contest.format.start(contest.state(ctx)))
    advance(ctx, contest)


def after_move(ctx: Context, match: Match) -> None:
    """Let a match go on and, if that ends it, its contest too, in the same transaction."""
    if play.proceed(ctx, match):
        _settle(ctx, match)
        advance(ctx, match.contest)


def advance(ctx: Context, contest: Contest) -> None:
    """Do what the format says comes next, until it has to wait."""
    while not ctx.rehearsal:
        step = contest.format.next(contest.state(ctx))
        if not step.only_waits:
            _log(ctx, contest, Event.NEXT)
        _apply(ctx, contest, step)
        if step.called_off:
            cancel(ctx, contest, Cancellation.RESET)
        elif step.over:
            _finish(ctx, contest)
        dealt = [play.deal(ctx, contest, numbers, step.hand_seconds) for numbers in step.deals]
        ended = [match for match in dealt if play.proceed(ctx, match)]
        for match in ended:
            _settle(ctx, match)
        if not ended:
            break
    contest.save()


def change(ctx: Context, contest: Contest, entrant: EntrantRow, event: Event) -> None:
    """Have something happen to an entrant, once play has begun."""
    _log(ctx, contest, event, entrant.number)
    set_standing(ctx, contest, entrant.standing.after(event))


def end_countdown(ctx: Context, contest: Contest) -> None:
    _log(ctx, contest, Event.EXPIRED)
    contest.row.expired = contest.redraw_public = True
    advance(ctx, contest)


def wind_up(ctx: Context, contest: Contest) -> None:
    """End a contest with its hands in play, unless it is a friendly. Balances are to be reset."""
    row = contest.row
    held = ledger.balance(ctx.db, row.pot_id)
    stakes = row.stake or any(entrant.stake for entrant in contest.entrants)
    if not contest.is_in(Phase.PLAYING):
        if held or stakes or row.has_pool:
            cancel(ctx, contest, Cancellation.RESET)
    elif held or stakes:
        _log(ctx, contest, Event.CLOSING)
        row.winding_up = contest.redraw_public = True
        advance(ctx, contest)


def withdraw_challenge(ctx: Context, user_id: int, *, forgiven: bool = True) -> None:
    """Free the seat of someone whose own challenge nobody has taken.

    Unless it is `forgiven`, it still counts towards their limit on unanswered challenges.
    """
    own = playing_in(ctx, user_id)
    if own and own.is_challenge:
        if forgiven:
            limits.forgive_offer(ctx.db, user_id)
        cancel(ctx, own, Cancellation.WITHDRAWN)


def cancel(ctx: Context, contest: Contest, why: Cancellation) -> None:
    """End a contest with no result, and return every chip. It replays nothing, so it can't fail."""
    row = contest.row
    for entrant in contest.entrants:
        pots.release(ctx, contest, entrant)
        if entrant.standing.playing and entrant.match_id:
            deadlines.remove_for(ctx.db, entrant.match_id, deadlines.OF_A_DECISION)
    pots.return_prize(ctx, contest)
    pools.refund(ctx, contest)
    row.cancellation = why
    if row.plan_id:  # Its plan counts the lobbies that never start.
        ctx.set_deadline(Deadline(DeadlineKind.PLAN, row.plan_id), row.server_id, ctx.now)
    _end(ctx, contest, Phase.CANCELLED)
    contest.save()


def set_standing(ctx: Context, contest: Contest, standing: Standing) -> None:
    entrant = contest.entrant(standing.number)
    entrant.standing = standing
    if standing.status is not Status.IN and not standing.playing:
        _free_seat(ctx, contest, entrant)
    contest.changed(entrant)
    contest.show_to([entrant])
    contest.redraw_public = True


def _log(ctx: Context, contest: Contest, event: Event, subject: int = 0, wait: float = 0) -> None:
    if not contest.format.one_match:
        contests.add_event(ctx.db, contest.id, HistoryLine(event, subject, ctx.now + wait))


def _apply(ctx: Context, contest: Contest, step: Step) -> None:
    for standing in step.standings:
        set_standing(ctx, contest, standing)
    if step.new_round:
        contest.row.rounds += 1
        contest.redraw_public = True
        # Those who sit this round out are told so.
        contest.show_to(one for one in contest.current if one.standing.status is Status.IN)
    if step.countdown is not None:
        contest.row.expired = False
        close_in(ctx, contest, step.countdown)
    if step.wake_at is not None:
        ctx.set_deadline(
            Deadline(DeadlineKind.WAKE, contest.id), contest.row.server_id, step.wake_at
        )


def _settle(ctx: Context, match: Match) -> None:
    contest = match.contest
    played = settlement.settle(ctx, match)
    _log(ctx, contest, Event.RESULT, match.row.number, ctx.timings.next_hand)
    _apply(ctx, contest, contest.format.record(contest.state(ctx), played))


def _finish(ctx: Context, contest: Contest) -> None:
    row, format_ = contest.row, contest.format
    state = contest.state(ctx, everyone=True)
    if format_.accepts(state, Event.RESTORED):
        for entrant, event in exclusions.outdated(ctx, contest):
            change(ctx, contest, entrant, event)
        state = contest.state(ctx, everyone=True)
    if not (places := format_.places(state.standings)):
        cancel(ctx, contest, Cancellation.NOBODY_PLACED)
        return
    for number, place in places.items():
        contest.entrant(number).place = place
        contest.changed(contest.entrant(number))
    if format_.match_stakes:
        for entrant in contest.entrants:
            if entrant.held:  # A bet on a round that will not be dealt.
                pots.release(ctx, contest, entrant)
    else:
        nets = {
            number: pots.within_allowance(ctx, contest, contest.entrant(number), paid - row.stake)
            for number, paid in format_.payouts(state, row.stake, row.prize).items()
        }
        pots.pay_entrants(ctx, contest, nets, f"{contest.id}", row.prize)
        scoring.count_contest(ctx, contest)
    if winner := pools.sole_winner(contest):
        winner.score += not format_.one_match
    if row.has_pool:
        pools.settle(ctx, contest)
    _end(ctx, contest, Phase.FINISHED)


def _end(ctx: Context, contest: Contest, phase: Phase) -> None:
    row = contest.row
    if not (contest.format.one_match and contest.is_in(Phase.PLAYING)):
        _remove_deadlines(ctx, contest)
    row.phase, row.ended_at, row.invited = phase, ctx.now, None
    if not (contest.format.tournament or contest.reuses_messages):
        is_quick = ctx.now <= row.started_at + ctx.timings.quick_result
        row.one_message = row.one_message or is_quick or not contest.people
    for entrant in contest.entrants:
        _free_seat(ctx, contest, entrant)
    contest.just_ended = ctx.effects.ended_a_contest = True
    contest.show_to_all()
    ctx.log(f"match {contest.id}: {row.cancellation or phase}")


def _free_seat(ctx: Context, contest: Contest, entrant: EntrantRow) -> None:
    if entrant.user_id:
        users.release(ctx.db, entrant.user_id, contest.id)


def _remove_deadlines(ctx: Context, contest: Contest) -> None:
    deadlines.remove_for(ctx.db, contest.id, (DeadlineKind.CLOSE, DeadlineKind.WAKE))
