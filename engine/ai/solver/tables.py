"""The text of each shipped table, worked out afresh."""

from collections.abc import Callable, Iterator
from pathlib import Path

from engine.ai.lookup import CLASSIC_TABLE, DUEL_TABLE, TOTALS, UPCARDS, ranks, rival_name
from engine.ai.solver.classic import Plan, Plans
from engine.ai.solver.duel import Tree
from engine.ai.solver.hands import Cards, is_decision, live_hands
from engine.cards import Card


def duel_table() -> str:
    """List, for each hand and upcard, the edge of hitting less that of standing."""
    columns = [_hit_gains(upcard) for upcard in UPCARDS]
    hands = filter(is_decision, live_hands(None))
    rows = [[ranks(hand), *(gains.get(hand, "") for gains in columns)] for hand in hands]
    return _text([["cards", *(ranks((upcard,)) for upcard in UPCARDS)], *rows])


def classic_table() -> str:
    """List, for each rival hand and upcard, a letter for each own total: Hit or Stand."""
    plans = {upcard: dict(_plans_by_rival(upcard)) for upcard in UPCARDS}
    rows = [["rival", "upcard", "hard 4 to 20", "soft 12 to 20"]]
    for rival in plans[UPCARDS[0]]:
        for upcard in UPCARDS:
            plan = plans[upcard][rival]
            rows.append([rival, ranks((upcard,)), _letters(plan, False), _letters(plan, True)])
    return _text(rows)


TABLES: dict[Path, Callable[[], str]] = {DUEL_TABLE: duel_table, CLASSIC_TABLE: classic_table}


def _hit_gains(upcard: Card) -> dict[Cards, str]:
    tree = Tree(upcard)
    reply = tree.equilibrium()
    gains = zip(tree.hands, reply.hitting - reply.standing, strict=True)
    return {hand: f"{gain:.4f}" for hand, gain in gains}


def _plans_by_rival(upcard: Card) -> Iterator[tuple[str, Plan]]:
    plans = Plans(upcard)
    for total, soft in TOTALS:
        yield rival_name(total, soft, done=False), plans.first((total, soft))
    for total, plan in plans.second.items():
        yield rival_name(total, soft=False, done=True), plan


def _letters(plan: Plan, soft: bool) -> str:
    return "".join("H" if plan(total).hits else "S" for total in TOTALS if total[1] == soft)


def _text(rows: list[list[str]]) -> str:
    return "".join(",".join(row) + "\n" for row in rows)
