"""What each decision cost, against the best move."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ai.lookup import move_values
from engine.cards import Card, Move
from engine.games.base import Game, Sight


class Decision(NamedTuple):
    """One move, judged by what the seat could see."""

    sight: Sight
    move: Move
    best: Move
    """The best move. In a tie, it is the move that was made."""
    cost: float
    """The share of the stake, or of a point, that the move gave up: 0.0 for the best move."""


def best_move(sight: Sight) -> Move:
    return _best(move_values(sight))


def judge(sight: Sight, move: Move) -> Decision:
    values = move_values(sight)
    best = _best(values)
    cost = round(values[best] - values[move], 6)
    return Decision(sight, move, best if cost else move, cost)


def review(
    game: Game,
    deck: tuple[Card, ...],
    decisions: Sequence[Sequence[Move]],
    seat: int,
    *,
    for_points: bool = False,
) -> tuple[Decision, ...]:
    """Judge one seat's moves, given every seat's as `Game.replay` takes them."""
    state = game.deal(deck, len(decisions))
    # Only a seat that plays earlier, in turn, can change what this one sees and draws.
    for hand in state.hands if game.in_turn else ():
        if hand.seat == seat:
            break
        for move in decisions[hand.seat]:
            state = game.play(state, hand.seat, move)
    judged = []
    for move in decisions[seat]:
        sight = game.sight(state, seat)
        state = game.play(state, seat, move)
        if sight:
            judged.append(judge(sight._replace(for_points=for_points), move))
    return tuple(judged)


def _best(values: dict[Move, float]) -> Move:
    # Standing is offered after hitting, and wins a tie: a sure winner takes no card.
    return max(reversed(values), key=values.__getitem__)
