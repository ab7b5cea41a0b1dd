"""A person's moves, by every control."""

from typing import NamedTuple

from data import outbox
from data.contests import Phase
from data.matches import SeatRow
from engine.cards import Move
from engine.errors import NoMoveNow
from engine.games.house import RAISES
from referee.contests import lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.play import NotAnEntrant, NotDealtYet, NotSeenYet, NotYourTurn, Stale
from referee.core.views import ContestRef, Topic
from referee.economy import pots
from referee.matches import play
from referee.state.contest import Contest, currently_shown, load_contest, own_contest
from referee.state.match import Match, load_match


class DecisionId(NamedTuple):
    """The decision that a button or a model answers."""

    match_id: int
    seat: int
    step: int


def press(ctx: Context, actor: Actor, decision: DecisionId, move: Move) -> ContestRef:
    """Make the move on a button that names its decision."""
    match = load_match(ctx, decision.match_id)
    seat = match.seat_of(match.contest.own_entrant(actor))
    if seat is None:
        raise NotAnEntrant
    if match.is_live and decision.seat != seat.number and not match.sight(seat):
        raise NotYourTurn
    if not match.is_live or (decision.seat, decision.step) != (seat.number, seat.step):
        raise Stale(currently_shown(ctx, match.contest).ref)
    return _move(ctx, actor, match, seat, move)


def press_shared(ctx: Context, actor: Actor, contest_id: int, move: Move) -> ContestRef:
    """Make the move on a button that a whole table shares, which can't name a decision."""
    contest = load_contest(ctx, contest_id)
    match, seat = _decision_shown(ctx, actor, contest)
    if _sent_at(ctx, actor) < (seat.moved_at or 0) + ctx.timings.double_click:
        raise NotSeenYet(contest.ref)
    return _move(ctx, actor, match, seat, move)


def command(ctx: Context, actor: Actor, move: Move) -> ContestRef:
    """Make a move that is typed, as a command or a word."""
    return _move(ctx, actor, *_decision_shown(ctx, actor, own_contest(ctx, actor)), move)


def react(ctx: Context, actor: Actor, message_id: int, move: Move) -> ContestRef:
    """Make a reaction's move. Each DM counts for one, since the bot can't remove a reaction."""
    contest = own_contest(ctx, actor)
    key = contest.row.group_id, Topic.HAND, actor.user_id
    if not outbox.take_message(ctx.db, key, message_id):
        raise Stale(contest.ref)
    return command(ctx, actor, move)


def _sent_at(ctx: Context, actor: Actor) -> float:
    return ctx.now if actor.sent_at is None else actor.sent_at


def _decision_shown(ctx: Context, actor: Actor, contest: Contest) -> tuple[Match, SeatRow]:
    """Return the actor's seat, if they had been shown its decision when they sent their move."""
    entrant = contest.own_entrant(actor)
    if not (contest.is_in(Phase.PLAYING) and entrant.standing.playing and entrant.match_id):
        raise NotDealtYet
    match = load_match(ctx, entrant.match_id)
    seat = match.seat_of(entrant)
    if seat is None or not match.sight(seat):
        raise NoMoveNow
    in_terminal = contest.row.channel_id is None
    if not in_terminal and (seat.shown_at is None or _sent_at(ctx, actor) < seat.shown_at):
        raise NotSeenYet(contest.ref)
    return match, seat


def _move(ctx: Context, actor: Actor, match: Match, seat: SeatRow, move: Move) -> ContestRef:
    contest, seat.moved_at = match.contest, _sent_at(ctx, actor)
    play.decide(ctx, match, seat, move)
    if move in RAISES:
        pots.hold_stake(ctx, contest, match.entrant(seat), seat.stake)
        contest.save()
    lifecycle.after_move(ctx, match)
    return contest.ref
