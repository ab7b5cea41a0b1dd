"""Twenty players that played no part in choosing the standard sets.

python -m tests.referee.ai.exam.scripted    # measures the sets against them, in some minutes
"""

from statistics import fmean, median

import numpy as np

from engine.ai.puzzle import textbook_hit_or_stand
from engine.ai.rating import mean_cost
from engine.ai.review import best_move
from engine.ai.solver.house import house_edge
from engine.ai.solver.odds import duel_odds
from engine.ai.strategies import BUILT_IN
from engine.games import DUEL, HOUSE
from referee.ai.exam.deals import StandardSet, set_names
from referee.ai.seeded import deal
from tools.exam_sets import Pool, hits_below, play_all, slips, unsure

WITH_RULES = {
    **{name: BUILT_IN[name] for name in ("basic", "steady", "bold", "careful")},
    "textbook": textbook_hit_or_stand,
    **{
        f"hits below {limits}": hits_below(*limits)
        for limits in ((14, 17), (15, 15), (21, 21), (0, 0), (18, 18, 14), (17, 19, 15), (16, 18))
    },
}
ERRATIC = {
    **{f"unsure {doubt}": unsure(doubt, "other") for doubt in (0.04, 0.1, 0.2, 0.3, 1)},
    **{f"slips {share}": slips(share, "other") for share in (0.1, 0.25, 0.5)},
}
PLAYERS = WITH_RULES | ERRATIC


def known_cost(game, player, many_deals):
    """Exact where the solver can tell."""
    if game is DUEL:
        return duel_odds(best_move, player).edge
    if game is HOUSE:
        return house_edge(best_move) - house_edge(player)
    return play_all(game, many_deals, player)[0].mean()


def measure(name, redraws=200):
    deals = StandardSet.named(name)
    game, pool, random = deals.game, Pool.of(deals.game, name), np.random.default_rng(0)
    in_pool = [deal(game, name, number) for number in range(len(pool.numbers))]
    others = [deal(game, "other", number) for number in range(60_000)]
    draws = [pool.draw(random) for _ in range(redraws)]
    rows = {}
    for label, player in PLAYERS.items():
        truth = known_cost(game, player, others)
        costs, questions = play_all(game, in_pool, player)
        marks = [
            mean_cost(list(costs[picks] * weights), stratified=True) for picks, weights in draws
        ]
        plain = [mean_cost(list(costs[start : start + 300])) for start in range(0, 30_000, 300)]
        own = deals.mark(list(costs[list(deals.numbers)]))
        rows[label] = {
            "cost": truth,
            "bias": fmean(mark.mean for mark in marks) - truth,
            "covered in redraws": fmean(mark.low <= truth <= mark.high for mark in marks),
            "covered by the set": int(own.low <= truth <= own.high),
            "width to 300 hands'": (own.high - own.low) / fmean(m.high - m.low for m in plain),
            "requests to theirs": questions[list(deals.numbers)].sum() / 300 / questions.mean(),
        }
        print(name, label, {key: round(float(value), 4) for key, value in rows[label].items()})
    for kind, labels in (("with rules", WITH_RULES), ("erratic", ERRATIC)):
        medians = {key: median(rows[label][key] for label in labels) for key in rows[label]}
        print(name, "median,", kind, {key: round(float(it), 4) for key, it in medians.items()})


if __name__ == "__main__":
    for name in set_names():
        measure(name)
