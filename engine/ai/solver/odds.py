"""Exact figures for whole duels, over every upcard."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.ai.hands import deck_without
from engine.ai.solver.duel import BUST, NATURAL, PAYOFF, Tree
from engine.cards import DECK
from engine.games.base import Outcome, Strategy


class Odds(NamedTuple):
    """The chance of each way that a duel can end."""

    first_wins: float
    second_wins: float
    ties: dict[Outcome, float]

    @property
    def edge(self) -> float:
        """The stakes that the first seat wins per match."""
        return self.first_wins - self.second_wins


def duel_odds(first: Strategy, second: Strategy) -> Odds:
    joint = np.zeros(PAYOFF.shape)
    for chance, tree in _deals():
        joint += chance * tree.showdown(tree.policy(first), tree.policy(second))
    level = joint.diagonal()
    ties = {
        Outcome.BOTH_BUST: float(level[BUST]),
        Outcome.SAME_TOTAL: float(level[BUST + 1 : NATURAL].sum()),
        Outcome.BOTH_BLACKJACK: float(level[NATURAL]),
    }
    return Odds(float(joint[PAYOFF > 0].sum()), float(joint[PAYOFF < 0].sum()), ties)


def best_counter_edge(strategy: Strategy) -> float:
    """Return the most that any way of playing can win from this one, in stakes per match."""
    return sum(chance * tree.best_reply(tree.policy(strategy)).edge for chance, tree in _deals())


def _deals() -> Iterator[tuple[float, Tree]]:
    return ((count / len(DECK), Tree(upcard)) for upcard, count in deck_without().items())
