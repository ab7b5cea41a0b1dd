"""From the deal to the last move. Every kind of input ends in `_decide`."""

from typing import NamedTuple

from data import matches, players
from data.ledger import Reason
from data.matches import SeatRow
from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.games.base import Sight, Strategy
from engine.games.house import RAISES
from referee import wallets
from referee.context import Actor, Context
from referee.errors import NotNow, Stale
from referee.match import Match, enter, load, owe, owe_hands, own_match, own_seat, step
from referee.opponents import is_model
from referee.settlement import cancel, settle
from referee.terms import AID_STRATEGIES, Aid, Cancellation, Phase, Topic


class Aim(NamedTuple):
    """The decision that a button or a model answers."""

    match_id: int
    seat: int
    step: int


def press(ctx: Context, actor: Actor, aim: Aim, move: Move) -> int:
    """Make the move on a button. Return the match's id."""
    match = load(ctx, aim.match_id)
    seat = own_seat(match, actor)
    playing = match.row.phase == Phase.PLAYING
    if playing and aim.seat != seat.number and not match.sight(seat):
        raise NotNow("It isn't your turn. Wait for the other player.")
    if not playing or (aim.seat, aim.step) != (seat.number, step(seat)):
        raise Stale("That hand has moved on. `/hand` shows it as it is now.")
    return _move(ctx, match, seat, move)


def command(ctx: Context, actor: Actor, move: Move, *, in_new_message: bool = False) -> int:
    """Make a move that names no match. `in_new_message` has the hand sent again, not edited."""
    match, seat = _seat_in_play(ctx, actor)
    if actor.event and actor.event < int(match.row.salt or 0):
        raise Stale("That move was sent before these cards were dealt. Look at `/hand` first.")
    if in_new_message:
        seat.message_id = None
    return _move(ctx, match, seat, move)


def react(ctx: Context, actor: Actor, message_id: int, move: Move) -> int:
    """Make the move in a reaction. A message serves for one, since a reaction in a DM sticks."""
    match, seat = _seat_in_play(ctx, actor)
    if seat.message_id != message_id:
        raise Stale("That hand has moved on. React to the newest one.")
    seat.message_id = None
    return _move(ctx, match, seat, move)


def model_question(ctx: Context, match_id: int, seat_number: int) -> tuple[str, Aim, Sight] | None:
    """Return which model to ask, about which decision, and all that it may see."""
    match = load(ctx, match_id)
    seat = match.seats[seat_number]
    sight = match.sight(seat)
    return (seat.ai, Aim(match_id, seat_number, step(seat)), sight) if sight and seat.ai else None


def model_answer(ctx: Context, aim: Aim, answer: Move | Aid) -> None:
    """Make a model's move, or have its hand finished for it. A late answer changes nothing."""
    match = load(ctx, aim.match_id)
    seat = match.seats[aim.seat]
    if step(seat) == aim.step and match.sight(seat):
        if isinstance(answer, Move):
            _decide(match, seat, answer)
        else:
            _finish_for(match, seat, answer)
        _advance(ctx, match, [seat])


def deal(ctx: Context, match: Match, *, announce_turn: bool) -> None:
    match.replay(ctx)
    enter(ctx, match, Phase.PLAYING, ctx.now)
    _advance(ctx, match, match.seats, announce_turn=announce_turn)


def expire(ctx: Context, match_id: int) -> None:
    """Do what a match's deadline calls for, if it has still passed."""
    match = load(ctx, match_id)
    if match.row.deadline is None or match.row.deadline > ctx.now:
        return
    if match.row.phase == Phase.OFFERED:
        cancel(ctx, match, Cancellation.EXPIRED)
    elif match.row.phase == Phase.BETTING:
        deal(ctx, match, announce_turn=True)
    else:
        late = [seat for seat in match.seats if seat.deadline and seat.deadline <= ctx.now]
        for seat in late:
            _finish_for(match, seat, Aid.STAND_IN if seat.ai else Aid.TIMEOUT)
        _advance(ctx, match, late)


def _seat_in_play(ctx: Context, actor: Actor) -> tuple[Match, SeatRow]:
    match = own_match(ctx, actor)
    if match.row.phase != Phase.PLAYING:
        raise NotNow("Your cards haven't been dealt yet. Wait for the deal.")
    return match, own_seat(match, actor)


def _move(ctx: Context, match: Match, seat: SeatRow, move: Move) -> int:
    _decide(match, seat, move)
    if move in RAISES:
        player = players.get(ctx.db, seat.player_id)
        wallets.hold(ctx, player, match.id, match.row.stake, Reason.STAKE, step(seat))
        seat.held += match.row.stake
    _advance(ctx, match, [seat])
    return match.id


def _decide(match: Match, seat: SeatRow, move: Move) -> None:
    match.dealt = match.game.play(match.round, seat.number, move)
    seat.moves = f"{seat.moves} {move}".lstrip()
    seat.chosen += seat.aid is None
    seat.deadline = None


def _play_out(match: Match, seat: SeatRow, strategy: Strategy) -> None:
    while sight := match.sight(seat):
        _decide(match, seat, strategy(sight))


def _finish_for(match: Match, seat: SeatRow, aid: Aid) -> None:
    seat.aid = aid
    _play_out(match, seat, AID_STRATEGIES[aid])


def _advance(
    ctx: Context, match: Match, moved: list[SeatRow], *, announce_turn: bool = True
) -> None:
    """Let built-in AIs move, then settle, or start the clock of each seat that has to move."""
    changed = {seat.number: seat for seat in moved}
    for hand in match.round.hands:
        seat = match.seats[hand.seat]
        if seat.ai in BUILT_IN and match.sight(seat):
            _play_out(match, seat, BUILT_IN[seat.ai].play)
            changed[seat.number] = seat
    if match.round.over:
        settle(ctx, match)
        return
    to_move = [seat for seat in match.seats if match.sight(seat)]
    for seat in to_move:
        if seat.deadline is None:
            seat.deadline = ctx.now + seat.clock_seconds
            changed[seat.number] = seat
            if announce_turn and match.game.face_up and seat.user_id and not seat.moves:
                owe(ctx, match, Topic.TURN)
    for seat in changed.values():
        matches.save_seat(ctx.db, seat)
    deadline = min(seat.deadline for seat in to_move if seat.deadline)
    if deadline != match.row.deadline:
        match.row.deadline = deadline
        matches.set_deadline(ctx.db, match.id, deadline)
    models = tuple(seat.number for seat in to_move if is_model(seat.ai))
    ctx.progress[match.id].model_seats = models
    owe_hands(ctx, match, moved)
