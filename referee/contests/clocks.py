"""A decision's clock. It starts when its player can move, and ends only after a last call.

Its deadline is due twice: for the last call, and then for the end. Each time it is set only once
the front end reports that the player's own message got through, or was refused.
"""

from collections.abc import Sequence

from data import deadlines, matches
from data.deadlines import Deadline, DeadlineKind
from engine.ai.finishing import FinishedBy
from engine.games import GAMES
from referee.contests import lifecycle
from referee.core.context import Context
from referee.core.views import Topic, Turn
from referee.matches import play
from referee.state.match import load_match


def start(
    ctx: Context, server_id: int, turns: Sequence[Turn], shown_at: float | None, remind: bool = True
) -> None:
    """Start these clocks, or their last calls. `shown_at` is None if only a ping got through."""
    for turn in turns:
        if not _mark(ctx, turn, shown_at):
            continue
        waits = {DeadlineKind.DECISION: turn.seconds}
        if not turn.last_call:
            waits[DeadlineKind.DECISION] -= ctx.timings.last_call_of(turn.seconds)
            if remind and GAMES[turn.sight.rules].in_turn and ctx.timings.reminder < turn.seconds:
                waits[DeadlineKind.REMINDER] = ctx.timings.reminder
        for kind, seconds in waits.items():
            deadline = Deadline(kind, turn.match_id, turn.seat)
            ctx.set_deadline(deadline, server_id, ctx.now + seconds, replace=False)


def start_by_ping(ctx: Context, server_id: int, turn: Turn) -> None:
    start(ctx, server_id, [turn], None, remind=False)
    redraw(ctx, [turn])


def note_shown(ctx: Context, turns: Sequence[Turn], shown_at: float) -> None:
    """Let a command or a word count for these decisions, without starting their clocks."""
    for turn in turns:
        _mark(ctx, turn, shown_at)


def redraw(ctx: Context, turns: Sequence[Turn]) -> None:
    """Show these decisions again, with their countdowns as they now are."""
    for turn in turns:
        match = load_match(ctx, turn.match_id)
        if match.is_live:
            match.contest.show_to([match.entrant(match.seats[turn.seat])])


def stop(ctx: Context, match_id: int, seat_number: int) -> None:
    """Stop a decision's clock and redraw it. Once that is delivered, it gets a full clock."""
    match = load_match(ctx, match_id)
    seat = match.seats[seat_number]
    if match.sight(seat) and (seat.last_call or seat.due_at is not None):
        deadlines.remove_for_seat(ctx.db, match_id, seat_number, deadlines.OF_A_CLOCK)
        seat.due_at, seat.last_call = None, False
        matches.save_seat(ctx.db, seat)
        match.contest.show_to([match.entrant(seat)])


def last_call_failed(ctx: Context, turns: Sequence[Turn]) -> None:
    """Stop these clocks, except where another message has delivered the last call."""
    for turn in turns:
        seat = load_match(ctx, turn.match_id).seats[turn.seat]
        if seat.last_call and seat.due_at is None:
            stop(ctx, turn.match_id, turn.seat)


def on_deadline(ctx: Context, match_id: int, seat_number: int) -> None:
    """Give the last call or, after it, finish the hand."""
    match = load_match(ctx, match_id)
    seat = match.seats[seat_number]
    if seat.last_call:
        finish_hand(ctx, match_id, seat_number, FinishedBy.TIMEOUT)
    elif match.sight(seat):
        seat.due_at, seat.last_call = None, True
        matches.save_seat(ctx.db, seat)
        match.contest.show_to([match.entrant(seat)])


def finish_hand(ctx: Context, match_id: int, seat_number: int, why: FinishedBy) -> None:
    match = load_match(ctx, match_id)
    seat = match.seats[seat_number]
    if match.sight(seat):
        play.finish_for(ctx, match, seat, why)
        lifecycle.after_move(ctx, match)


def remind(ctx: Context, match_id: int, seat_number: int) -> None:
    match = load_match(ctx, match_id)
    if match.sight(match.seats[seat_number]):
        match.contest.announcements.append(Topic.REMINDER)


def _mark(ctx: Context, turn: Turn, shown_at: float | None) -> bool:
    return matches.mark_shown(ctx.db, turn.match_id, turn.seat, turn.step, turn.last_call, shown_at)
