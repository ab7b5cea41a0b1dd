"""What each decision cost, against the best move."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ai.lookup import duel_hit_gain
from engine.cards import Card, Move
from engine.games import DUEL
from engine.games.base import Game, Sight


class Decision(NamedTuple):
    """One move, judged by what the seat could see."""

    sight: Sight
    move: Move
    best: Move
    """The move itself, if no other is better."""
    cost: float
    """The share of the stake that the move gave up: 0.0 for the best move."""


def move_values(sight: Sight) -> dict[Move, float]:
    """Return what each move on offer is worth in stakes, with best play afterwards."""
    if sight.rules != DUEL.name:
        return dict.fromkeys(sight.moves, 0.0)
    gain = duel_hit_gain(sight.hand.cards, sight.upcard)
    return {move: gain if move is Move.HIT else 0.0 for move in sight.moves}


def judge(sight: Sight, move: Move) -> Decision:
    values = move_values(sight)
    best = max(values, key=values.__getitem__)
    cost = values[best] - values[move]
    return Decision(sight, move, best if cost else move, cost)


def review(
    game: Game, deck: tuple[Card, ...], decisions: Sequence[Sequence[Move]], seat: int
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
            judged.append(judge(sight, move))
    return tuple(judged)
