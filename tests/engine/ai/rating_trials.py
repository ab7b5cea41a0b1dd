"""Seeded trials of the rating, on the five built-in AIs' duels.

`python -m tests.engine.ai.rating_trials 100000 2000` prints the figures in docs/ai.md.
"""

import sys
from functools import reduce
from itertools import pairwise
from random import Random

from engine.ai.rating import Rating
from engine.ai.review import review
from engine.games import DUEL
from tests.engine.seeded import seeded_matches

TRUE_COST = {
    "perfect": 0,
    "steady": 0.003835,
    "basic": 0.037315,
    "bold": 0.066884,
    "careful": 0.096118,
}
"""The exact edge of `perfect` over each, from best to worst."""


def duel_costs(name, matches):
    return [
        sum(decision.cost for decision in review(DUEL, deck, moves, 0))
        for deck, moves, _ in seeded_matches(DUEL, (name, "perfect"), matches)
    ]


def rated(costs):
    return reduce(Rating.add, costs, Rating())


def trials(costs, matches, count):
    """Rate every AI again and again, each on its own random sample of its matches."""
    random = Random(matches)
    return [
        {name: rated(random.choices(pool, k=matches)) for name, pool in costs.items()}
        for _ in range(count)
    ]


def in_order(results, by):
    figures = ([by(trial[name]) for name in TRUE_COST] for trial in results)
    return sum(all(a < b for a, b in pairwise(row)) for row in figures) / len(results)


def covered(results, name, truth):
    intervals = (trial[name].estimate for trial in results)
    return sum(low <= truth <= high for _, low, high in intervals) / len(results)


if __name__ == "__main__":
    costs = {name: duel_costs(name, int(sys.argv[1])) for name in TRUE_COST}
    print({name: sum(pool) / len(pool) for name, pool in costs.items()})
    for matches in (50, 200, 400, 2000):
        results = trials(costs, matches, int(sys.argv[2]))
        orders = in_order(results, lambda r: r.mean), in_order(results, lambda r: r.cautious)
        print(matches, "matches: in order by mean {:.1%}, on a board {:.1%}".format(*orders))
        print(*(f"{name} {covered(results, name, cost):.1%}" for name, cost in TRUE_COST.items()))
