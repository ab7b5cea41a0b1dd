"""Building views from a match, field by field: the one way out for what a match knows."""

from data import bets, matches, players
from data.matches import SeatRow
from engine.ai.review import Decision
from engine.fairness.record import make_record
from engine.fairness.shuffle import commitment
from engine.fairness.verify import WrongRecord, verify
from engine.games.base import Result, chips
from engine.games.house import RAISES
from referee.context import Actor, Context
from referee.errors import NotFound, NotNow
from referee.match import Match, load, own_match, own_seat, refunded, step
from referee.people import break_left
from referee.scoring import own_decisions
from referee.settlement import pool_winner, stood_in_for_exhibition
from referee.stats import overall
from referee.terms import Aid, Cancellation, Phase
from referee.views import (
    Player,
    PoolRefund,
    PoolResult,
    Reveal,
    SeatView,
    Settled,
    TableView,
    Turn,
    Winnings,
)


def table(ctx: Context, match_id: int) -> TableView:
    return table_view(ctx, load(ctx, match_id))


def hand(ctx: Context, actor: Actor, match_id: int | None = None) -> SeatView:
    """Show a person their own seat, in a given match or in the one they are playing."""
    match = own_match(ctx, actor) if match_id is None else load(ctx, match_id)
    return seat_view(ctx, match, own_seat(match, actor))


def proof(ctx: Context, actor: Actor, match_id: int | None) -> tuple[TableView, str | None]:
    """Show a finished match of this server, or the actor's latest, and any fault in its record."""
    if match_id is None:
        player = players.find(ctx.db, actor.server, actor.user_id)
        latest = matches.finished_by(ctx.db, player.id, 1) if player else []
        if not latest:
            raise NotFound("You haven't finished a match here yet. Give a match's number instead.")
        match_id = latest[0]
    match = load(ctx, match_id, actor.server)
    try:
        verify(reveal(ctx, match).record, ctx.shuffle)
    except WrongRecord as error:
        return table_view(ctx, match), str(error)
    return table_view(ctx, match), None


def recent(ctx: Context, actor: Actor, limit: int, offset: int) -> list[SeatView]:
    """Show the actor's finished matches in this server, newest first."""
    player = players.find(ctx.db, actor.server, actor.user_id)
    match_ids = matches.finished_by(ctx.db, player.id, limit, offset) if player else []
    return [hand(ctx, actor, match_id) for match_id in match_ids]


def review(ctx: Context, actor: Actor, match_id: int) -> tuple[SeatView, tuple[Decision, ...]]:
    match = _require_result(load(ctx, match_id))
    seat = own_seat(match, actor)
    return seat_view(ctx, match, seat), own_decisions(match, seat)


def table_view(ctx: Context, match: Match) -> TableView:
    row, phase = match.row, Phase(match.row.phase)
    face_up = phase is Phase.PLAYING and match.game.face_up
    turns = (_turn(ctx, match, seat) for seat in match.seats) if face_up else ()
    seated = tuple(
        Player(
            name,
            seat.user_id,
            seat.score,
            seat.backed,
            overall(ctx, seat.player_id) if phase is Phase.BETTING else None,
        )
        for name, seat in zip(match.names, match.seats, strict=True)
    )
    return TableView(
        id=row.id,
        server_id=row.server_id,
        channel_id=row.channel_id,
        message_id=row.message_id,
        game=match.game,
        phase=phase,
        stake=row.stake,
        commitment=commitment(row.secret),
        round_number=row.round_number,
        has_pool=bool(row.has_pool),
        players=seated,
        invited=row.invited,
        closes_at=row.deadline if phase in (Phase.OFFERED, Phase.BETTING) else None,
        cancellation=Cancellation(row.ending or "") if phase is Phase.CANCELLED else None,
        upcard=match.dealt.dealer[0] if match.dealt else None,
        hands=match.round.hands if face_up else (),
        turn=next(filter(None, turns), None),
        reveal=reveal(ctx, match) if phase is Phase.FINISHED else None,
    )


def seat_view(ctx: Context, match: Match, seat: SeatRow) -> SeatView:
    dealt = match.dealt.hands if match.dealt else ()
    return SeatView(
        table=table_view(ctx, match),
        seat=seat.number,
        hands=tuple(hand for hand in dealt if hand.seat == seat.number),
        turn=_turn(ctx, match, seat),
        aid=Aid(seat.aid) if seat.aid else None,
        message_id=seat.message_id,
    )


def reveal(ctx: Context, match: Match) -> Reveal:
    row, result = match.row, match.game.result(_require_result(match).round)
    seats = tuple(_settled(match, result, seat) for seat in match.seats)
    withheld = [seat.withheld for seat in seats]
    record = make_record(
        row.id, match.game, row.stake, row.secret, row.salt or "", match.names, result, withheld
    )
    return Reveal(result, seats, _pool(ctx, match, result), record)


def _require_result(match: Match) -> Match:
    if match.row.phase == Phase.CANCELLED:
        raise NotFound(f"Match {match.id} was called off and has no result. Pick another.")
    if match.row.phase != Phase.FINISHED:
        raise NotNow(f"Match {match.id} isn't over. Look again after its result.")
    return match


def _turn(ctx: Context, match: Match, seat: SeatRow) -> Turn | None:
    sight = match.sight(seat)
    if sight is None or seat.deadline is None:
        return None
    if any(move in RAISES for move in sight.moves) and not _can_raise(ctx, match, seat):
        sight = sight._replace(moves=tuple(move for move in sight.moves if move not in RAISES))
    return Turn(seat.number, step(seat), sight, seat.deadline)


def _can_raise(ctx: Context, match: Match, seat: SeatRow) -> bool:
    stake = match.row.stake
    affordable = players.balance(ctx.db, seat.player_id) >= stake
    return not stake or (affordable and not break_left(ctx, seat.user_id or 0))


def _settled(match: Match, result: Result, seat: SeatRow) -> Settled:
    halves, net = result.halves_of(seat.number), seat.net or 0
    return Settled(
        net=net,
        refunded=refunded(result, seat),
        withheld=chips(halves, match.row.stake) - net,
        balance=seat.balance,
        aid=Aid(seat.aid) if seat.aid else None,
    )


def _pool(ctx: Context, match: Match, result: Result) -> PoolResult | None:
    total = sum(seat.backed for seat in match.seats)
    if not total:
        return None
    if pool_winner(match, result) is not None:
        won = (bet for bet in bets.on_match(ctx.db, match.id) if bet.payout)
        winners = [Winnings(bet.name, bet.amount, bet.payout or 0) for bet in won]
        return PoolResult(total, None, tuple(sorted(winners, key=lambda bet: -bet.payout)))
    if stood_in_for_exhibition(match):
        return PoolResult(total, PoolRefund.STAND_IN, ())
    one_winner = len(result.winners) == 1
    return PoolResult(
        total, PoolRefund.ONE_SIDED if one_winner else PoolRefund.NO_SINGLE_WINNER, ()
    )
