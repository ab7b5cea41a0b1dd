"""Draws the exam's standard sets. A set that has been released is never drawn again.

    python -m tools.exam_sets NAME    # such as duel-2

Deals are picked from a large pool, each with a chance that grows with what it tells about a panel
of imperfect players, and shrinks with the questions that it takes. Its weight undoes that chance,
so the weighted mean cost is fair to any player, whether or not it is like the panel.
"""

import sys
from functools import cache
from math import exp
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np

from engine.ai.lookup import move_values
from engine.ai.review import best_move, judge
from engine.cards import VALUE, Move
from engine.games import GAMES
from engine.games.base import on_timeout
from referee.ai.exam.deals import SETS_FOLDER
from referee.ai.seeded import deal

POOL, SAMPLES = 40_000, 300
REQUESTS_OF_HANDS = 150
"""A set takes about as many requests as this many ordinary hands."""
LEAST_INTEREST = 0.5
"""Gives deals on which the panel never errs a chance too, which also limits the weights."""


def hits_below(hard, soft, against_a_low_card=None):
    def play(sight):
        limit = against_a_low_card if 2 <= VALUE[sight.upcard] <= 6 else None
        limit = soft if sight.hand.soft else limit or hard
        return Move.HIT if sight.hand.total < limit else Move.STAND

    return play


def unsure(doubt, name):
    """A player whose habits are drawn at random, with the costlier moves less likely."""

    def play(sight):
        values = move_values(sight)
        chances = np.cumsum([exp(value / doubt) for value in values.values()])
        return list(values)[np.searchsorted(chances, _habit(sight, name) * chances[-1])]

    return play


def slips(share, name):
    """A player who makes the best move, but on this share of the chart, any move."""

    def play(sight):
        drawn = _habit(sight, name) / share
        return sight.moves[int(drawn * len(sight.moves))] if drawn < 1 else best_move(sight)

    return play


def _habit(sight, name):
    """Return a number from 0 to 1 that is fixed for one player and one cell of the chart."""
    return _drawn(name, sight.hand.total, sight.hand.soft, VALUE[sight.upcard])


@cache
def _drawn(*key):
    return Random(str(key)).random()


PANEL = [
    *(hits_below(hard, soft) for hard, soft in ((13, 13), (15, 18), (16, 16), (17, 18), (20, 20))),
    *(hits_below(*limits) for limits in ((17, 18, 13), (16, 17, 12), (18, 19, 15))),
    *(unsure(doubt, name) for doubt in (0.05, 0.15, 0.4) for name in "ab"),
    *(slips(0.3, name) for name in "cd"),
]


def play_all(game, states, player):
    """Return each deal's cost to a player, and the questions that it took."""
    known, made = {}, []

    def play(sight):
        _, hand, upcard, moves, rival, _ = sight
        key = (moves, VALUE[upcard], rival and rival[3:], *sorted(map(VALUE.get, hand.cards)))
        if key not in known:
            known[key] = judge(sight, player(sight))
        made.append(known[key].cost)
        return known[key].move

    results = []
    for state in states:
        made.clear()
        game.play_out(state, {0: play, 1: best_move})
        results.append((sum(made), len(made)))
    return np.array(results).T


def first_real_choice(game, state):
    """Describe the first hand that could bust, so that like deals can be put side by side."""
    seen = [()]

    def play(sight):
        seen.append((sight.hand.soft, sight.hand.total, VALUE[sight.upcard]))
        return on_timeout(sight)

    game.play_out(state, {0: play, 1: best_move})
    return seen[-1]


class Pool(NamedTuple):
    """Deals in the order of their kinds, and the chance that one pick takes each."""

    numbers: np.ndarray
    chances: np.ndarray
    picks: int
    panel_costs: np.ndarray
    """Each deal's cost to each of the panel, in that player's standard deviations."""

    @classmethod
    def of(cls, game, seed):
        states = {number: deal(game, seed, number) for number in range(POOL)}
        numbers = sorted(states, key=lambda number: first_real_choice(game, states[number]))
        ordered = [states[number] for number in numbers]
        costs, questions = np.stack([play_all(game, ordered, one) for one in PANEL], axis=2)
        asked = questions.mean(axis=1)
        costs /= costs.std(axis=0)
        interest = (costs**2).mean(axis=1) + LEAST_INTEREST**2
        # A deal with no decision costs nothing, whoever plays it.
        worth = np.sqrt(interest / np.maximum(asked, 1)) * (asked > 0)
        chances = worth / worth.sum()
        picks = int(REQUESTS_OF_HANDS * asked.mean() / (chances @ asked))
        return cls(np.array(numbers), chances, picks, costs)

    def draw(self, random):
        """Return the numbers and weights of the sample, of several, that marks the panel best."""
        # A sample has one deal from each equal slice of the chances.
        points = (np.arange(self.picks) + random.random((SAMPLES, self.picks))) / self.picks
        samples = np.searchsorted(np.cumsum(self.chances), points)
        weights = 1 / (POOL * self.chances[samples])
        marks = (self.panel_costs[samples] * weights[..., None]).mean(axis=1)
        best = ((marks - self.panel_costs.mean(axis=0)) ** 2).sum(axis=1).argmin()
        return self.numbers[samples[best]], weights[best]


def main(name):
    pool = Pool.of(GAMES[name.partition("-")[0]], name)
    rows = zip(*pool.draw(np.random.default_rng(crc32(name.encode()))), strict=True)
    with (SETS_FOLDER / f"{name}.csv").open("x") as file:
        file.writelines(["deal,weight\n", *(f"{number},{weight:.5f}\n" for number, weight in rows)])


if __name__ == "__main__":
    main(sys.argv[1])
