"""Building a match's view, field by field."""

from collections.abc import Callable

from data.entrants import EntrantRow
from data.matches import SeatRow
from engine.games.house import RAISES, without_raises
from referee.core.context import Context
from referee.core.views import Entrant, MatchView, Seat, Turn
from referee.economy.stakes import can_raise
from referee.state.match import Match, finished_by


def match_view(ctx: Context, match: Match, describe: Callable[[EntrantRow], Entrant]) -> MatchView:
    finished, face_up = match.row.outcome is not None, match.game.face_up
    turns = (turn(ctx, match, seat) for seat in match.seats) if face_up and not finished else ()
    return MatchView(
        id=match.id,
        number=match.row.number,
        game=match.game,
        seats=tuple(
            settled(match, seat, describe(match.entrant(seat)))
            if finished
            else Seat(
                describe(match.entrant(seat)),
                seat.stake,
                finished_by=finished_by(seat) if face_up else None,
            )
            for seat in match.seats
        ),
        upcard=match.state.dealer[0],
        hands=match.state.hands if face_up else (),
        turns=tuple(filter(None, turns)),
        result=match.result if finished else None,
    )


def turn(ctx: Context, match: Match, seat: SeatRow) -> Turn | None:
    sight = match.sight(seat)
    if sight is None:
        return None
    entrant = match.entrant(seat)
    if RAISES[0] in sight.moves and not can_raise(ctx, entrant, seat.stake):
        sight = without_raises(sight)
    whole = seat.hand_seconds or match.contest.row.turn_seconds
    last = ctx.timings.last_call_of(whole)
    return Turn(
        match.id,
        seat.number,
        seat.step,
        sight,
        entrant.user_id,
        seconds=last if seat.last_call else whole,
        deadline=seat.due_at if seat.last_call or seat.due_at is None else seat.due_at + last,
        last_call=bool(seat.last_call),
        shown_at=seat.shown_at,
        hints=match.contest.allows_hints,
    )


def settled(match: Match, seat: SeatRow, entrant: Entrant) -> Seat:
    result, net = match.result, seat.net or 0
    return Seat(
        entrant=entrant,
        stake=seat.stake,
        net=net,
        withheld=result.net_of(seat.number, seat.stake) - net,
        finished_by=finished_by(seat),
        own_moves=seat.own_moves,
    )
