"""Building a match's view, field by field."""

from collections.abc import Callable

from data import ledger
from data.entrants import EntrantRow
from data.matches import SeatRow
from engine.ai.finishing import FinishedBy
from engine.games.house import RAISES
from referee.core.context import Context
from referee.core.views import Entrant, MatchView, Seat, Turn
from referee.economy.breaks import break_until
from referee.players.skill import without_raises
from referee.state.match import Match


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
    last = last_call_seconds(ctx, whole)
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


def last_call_seconds(ctx: Context, clock_seconds: float) -> float:
    return min(clock_seconds / 3, ctx.timings.last_call)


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


def finished_by(seat: SeatRow) -> FinishedBy | None:
    return FinishedBy(seat.finished_by) if seat.finished_by else None


def can_raise(ctx: Context, entrant: EntrantRow, stake: int) -> bool:
    return not stake or (
        ledger.balance(ctx.db, entrant.player_id) >= stake
        and not break_until(ctx, entrant.user_id or 0)
    )
