"""Every contest's life: it opens, begins, does what its format says, and is paid out once."""

import secrets

from data import contests, deadlines, users
from data.contests import ContestRow, EntrantRow, Phase
from data.deadlines import Deadline, Kind
from engine.fairness.secrets import draw
from engine.formats.base import Format, Standing, Status, Step
from referee.contests import pools, pots
from referee.contests.contest import Contest, playing_in
from referee.context import Actor, Context
from referee.matches import play, settlement
from referee.matches.match import Match
from referee.players import scoring
from referee.players.preferences import take_secret
from referee.servers.settings import Settings
from referee.views import Cancellation, Topic


def propose(ctx: Context, actor: Actor, format_: Format, rules: str, stake: int) -> ContestRow:
    """Describe a new contest in the actor's channel, with the secret that they were shown."""
    return ContestRow(
        id=0,
        server_id=actor.server,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        format=format_.name,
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
    ctx.set_deadline(Deadline(Kind.CLOSE, contest.id), contest.row.server_id, ctx.now + seconds)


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
    row.phase = Phase.PLAYING
    deadlines.remove(ctx.db, Deadline(Kind.CLOSE, contest.id))
    contest.show_to_all()
    order = [entrant.number for entrant in contest.entrants]
    if contest.format.tournament:
        order = draw(row.secret, row.salt or "", order)
        contest.announcements.append(Topic.START)
        for entrant in contest.people:
            if not _call_in(ctx, contest, entrant):
                set_status(ctx, contest, entrant, contest.format.when_busy)
    _apply(ctx, contest, contest.format.start(contest.state(ctx), order))
    advance(ctx, contest)


def after_move(ctx: Context, match: Match) -> None:
    """Let a match go on and, if that ends it, its contest too, in the same transaction."""
    if play.proceed(ctx, match):
        _settle(ctx, match)
        advance(ctx, match.contest)


def advance(ctx: Context, contest: Contest) -> None:
    """Do what the format says comes next, until it has to wait."""
    while not ctx.rehearsal:
        for entrant in contest.entrants:
            if entrant.standing.status is Status.AWAY and _call_in(ctx, contest, entrant):
                set_status(ctx, contest, entrant, Status.IN)
        step = contest.format.next(contest.state(ctx))
        _apply(ctx, contest, step)
        if step.over:
            _finish(ctx, contest)
            break
        dealt = [play.deal(ctx, contest, numbers) for numbers in step.deals]
        ended = [match for match in dealt if play.proceed(ctx, match)]
        for match in ended:
            _settle(ctx, match)
        if not ended:
            break
    contest.save()


def set_status(ctx: Context, contest: Contest, entrant: EntrantRow, status: Status) -> None:
    _set_standing(ctx, contest, entrant.standing._replace(status=status))


def cancel(ctx: Context, contest: Contest, why: Cancellation) -> None:
    """End a contest with no result, and return every chip. It replays nothing, so it can't fail."""
    row = contest.row
    for entrant in contest.entrants:
        pots.release(ctx, contest, entrant)
        if entrant.standing.playing and entrant.match_id:
            deadlines.remove_for_match(ctx.db, entrant.match_id)
    pots.return_prize(ctx, contest)
    pools.refund(ctx, contest)
    row.cancellation = why
    _end(ctx, contest, Phase.CANCELLED)
    contest.save()


def _call_in(ctx: Context, contest: Contest, entrant: EntrantRow) -> bool:
    """Seat a tournament's entrant, if they are free. A challenge that nobody took gives way."""
    other = playing_in(ctx, entrant.user_id or 0)
    if other and other.is_in(Phase.OFFERED):
        cancel(ctx, other, Cancellation.WITHDRAWN)
    return users.seat(ctx.db, entrant.user_id or 0, contest.id)


def _apply(ctx: Context, contest: Contest, step: Step) -> None:
    for standing in step.standings:
        _set_standing(ctx, contest, standing)
    if step.countdown is not None:
        contest.row.expired = False
        close_in(ctx, contest, step.countdown)
    if step.wake_at is not None:
        ctx.set_deadline(Deadline(Kind.WAKE, contest.id), contest.row.server_id, step.wake_at)


def _set_standing(ctx: Context, contest: Contest, standing: Standing) -> None:
    entrant = contest.entrant(standing.number)
    entrant.standing = standing
    if entrant.user_id and standing.status is not Status.IN and not standing.playing:
        users.release(ctx.db, entrant.user_id, contest.id)
    contest.changed(entrant)
    contest.show_to([entrant])
    contest.redraw_public = True


def _settle(ctx: Context, match: Match) -> None:
    contest = match.contest
    played = settlement.settle(ctx, match)
    _apply(ctx, contest, contest.format.record(contest.state(ctx), played))


def _finish(ctx: Context, contest: Contest) -> None:
    row, format_ = contest.row, contest.format
    standings = {entrant.number: entrant.standing for entrant in contest.entrants}
    for number, place in format_.places(standings).items():
        contest.entrant(number).place = place
        contest.changed(contest.entrant(number))
    if not format_.match_stakes:
        pot = row.stake * len(standings) + row.prize
        nets = {
            number: pots.within_allowance(ctx, contest, contest.entrant(number), paid - row.stake)
            for number, paid in format_.payouts(standings, pot).items()
        }
        pots.pay_entrants(ctx, contest, nets, f"{contest.id}", row.prize)
        scoring.count_contest(ctx, contest)
    if winner := pools.sole_winner(contest):
        winner.score += not format_.one_match
    pools.settle(ctx, contest)
    _end(ctx, contest, Phase.FINISHED)


def _end(ctx: Context, contest: Contest, phase: Phase) -> None:
    row = contest.row
    if not (contest.format.one_match and contest.is_in(Phase.PLAYING)):
        deadlines.remove(ctx.db, Deadline(Kind.CLOSE, contest.id))
        deadlines.remove(ctx.db, Deadline(Kind.WAKE, contest.id))
    row.phase, row.ended_at, row.invited = phase, ctx.now, None
    for entrant in contest.entrants:
        if entrant.user_id:
            users.release(ctx.db, entrant.user_id, contest.id)
    contest.just_ended = ctx.effects.ended_a_contest = True
    contest.show_to_all()
    ctx.log(f"match {contest.id}: {row.cancellation or phase}")
