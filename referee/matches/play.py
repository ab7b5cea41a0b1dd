"""The one way to deal a match, and to move it on. It needs no person and no interaction."""

from collections.abc import Sequence

from data import contests, deadlines, matches
from data.deadlines import Deadline, DeadlineKind
from data.matches import MatchRow, SeatRow
from engine.ai.finishing import FinishedBy
from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.games.base import Strategy
from referee.ai import usage
from referee.core.context import Context
from referee.economy.stakes import can_raise
from referee.state.contest import Contest
from referee.state.match import Match, assemble

# A model's request has its own timeout. This later deadline ends a turn whose request was lost.
MODEL_MARGIN_SECONDS = 10


def deal(
    ctx: Context, contest: Contest, numbers: Sequence[int], hand_seconds: float | None
) -> Match:
    """Deal to these entrants, who sit in this order."""
    contest.row.dealt += 1
    match_id = contest.id if contest.format.one_match else contests.next_number(ctx.db)
    salt = contest.row.salt or ""
    row = MatchRow(match_id, contest.id, contest.row.dealt, contest.game.version, salt)
    matches.add(ctx.db, row)
    entrants, seats = [contest.entrant(number) for number in numbers], list[SeatRow]()
    for entrant in entrants:
        stake = entrant.stake if contest.format.match_stakes else 0
        seats.append(
            SeatRow(None, match_id, len(seats), entrant.number, stake, hand_seconds=hand_seconds)
        )
        matches.add_seat(ctx.db, seats[-1])
        entrant.match_id, entrant.standing = match_id, entrant.standing._replace(playing=True)
        contest.changed(entrant)
        if usage.is_language_model(ctx, entrant.ai):
            usage.count_hand(ctx, contest, 1)
    contest.show_to(entrants)
    contest.redraw_public = True
    return assemble(ctx, contest, row, seats)


def decide(ctx: Context, match: Match, seat: SeatRow, move: Move) -> None:
    """Make a move. People, AIs and timeouts all come through here."""
    match.state = match.game.play(match.state, seat.number, move)
    entrant = match.entrant(seat)
    if match.game.banked and not can_raise(ctx, entrant, seat.stake):
        seat.short_steps |= 1 << seat.step
    seat.moves = f"{seat.moves} {move}".lstrip()
    seat.own_moves += seat.finished_by is None
    if entrant.ai not in BUILT_IN:
        deadlines.remove_for_seat(ctx.db, match.id, seat.number, deadlines.OF_A_DECISION)
    if seat.hand_seconds:
        seat.hand_seconds = max(
            _seconds_left(ctx, seat, seat.hand_seconds), ctx.timings.shortest_decision
        )
    seat.due_at, seat.shown_at, seat.last_call = None, None, False
    matches.save_seat(ctx.db, seat)
    match.contest.show_to([entrant])


def finish_for(ctx: Context, match: Match, seat: SeatRow, why: FinishedBy) -> None:
    seat.finished_by = why
    if why.stood_in and not seat.own_moves and usage.is_language_model(ctx, match.entrant(seat).ai):
        usage.count_hand(ctx, match.contest, -1)  # A model that never moved uses up no cap.
    _play_out(ctx, match, seat, why.strategy)


def proceed(ctx: Context, match: Match) -> bool:
    """Let the AIs whose move it is make it, and say whether the match is over.

    A person's clock is not started here, but when they are shown their decision. Its backstop is.
    """
    row = match.contest.row
    for hand in match.state.hands:
        seat = match.seats[hand.seat]
        ai = match.entrant(seat).ai
        if ai in BUILT_IN:
            _play_out(ctx, match, seat, BUILT_IN[ai])
        elif ai and match.sight(seat):
            model = ctx.models.models.get(ai)
            due_at = ctx.now + (model.timeout_seconds if model else 0) + MODEL_MARGIN_SECONDS
            deadline = Deadline(DeadlineKind.MODEL, match.id, seat.number)
            ctx.set_deadline(deadline, row.server_id, due_at, replace=False)
            ctx.effects.model_turns.append((match.id, seat.number))
        elif row.channel_id is not None and seat.due_at is None and match.sight(seat):
            due_at = ctx.now + (seat.hand_seconds or row.turn_seconds) + ctx.timings.backstop
            deadline = Deadline(DeadlineKind.BACKSTOP, match.id, seat.number)
            ctx.set_deadline(deadline, row.server_id, due_at, replace=False)
    return match.state.over


def _seconds_left(ctx: Context, seat: SeatRow, whole: float) -> float:
    """Read a clock. It stands still while a decision or a last call is on its way."""
    last = ctx.timings.last_call_of(whole)
    if seat.due_at is None:
        return last if seat.last_call else whole
    return min(seat.due_at - ctx.now + (0 if seat.last_call else last), whole)


def _play_out(ctx: Context, match: Match, seat: SeatRow, strategy: Strategy) -> None:
    while sight := match.sight(seat):
        decide(ctx, match, seat, strategy(sight))
