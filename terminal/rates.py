"""A simulation's counts as rates, with their 95% confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from rich.table import Column, Table

from engine.games.base import WIN, Outcome
from wording.results import TIES

Ending = tuple[Outcome, int, int]
"""An outcome, and what each of two seats won, in half stakes."""

_Z = 1.96


def rates_table(endings: Counter[Ending], names: Sequence[str]) -> Table:
    matches = endings.total()
    columns = (Column(title, justify="right") for title in ("Matches", "Rate", "95% interval"))
    table = Table(" v ".join(names), *columns, box=None, pad_edge=False)
    rows = Counter(dict.fromkeys((f"{name} wins" for name in names), 0))
    for (outcome, *halves), count in sorted(endings.items(), key=_wins_first):
        rows[_label(outcome, halves[: len(names)], names)] += count
    for label, count in rows.items():
        low, high = _wilson(count, matches)
        table.add_row(label, f"{count:,}", f"{count / matches:.3%}", f"{low:.3%} to {high:.3%}")
    for seat, name in enumerate(names):
        mean, margin = _mean([(halves[seat] / WIN, n) for (_, *halves), n in endings.items()])
        interval = f"{mean - margin:+.3%} to {mean + margin:+.3%}" if matches > 1 else ""
        table.add_row(f"Edge of {name}", "", f"{mean:+.3%}", interval, style="bold")
    return table


def _wins_first(entry: tuple[Ending, int]) -> tuple[bool, Outcome]:
    (outcome, *halves), _ = entry
    return not any(halves), outcome


def _label(outcome: Outcome, halves: list[int], names: Sequence[str]) -> str:
    winners = [name for name, won in zip(names, halves, strict=True) if won > 0]
    if len(winners) == 1:
        return f"{winners[0]} wins"
    if winners:
        return "Both win"
    return "The dealer wins" if any(halves) else f"Tie: {TIES[outcome]}"


def _wilson(count: int, total: int) -> tuple[float, float]:
    """Return Wilson's interval, which also holds for the rare outcomes and for short runs."""
    centre = count + _Z**2 / 2
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4)
    return max(centre - margin, 0) / (total + _Z**2), (centre + margin) / (total + _Z**2)


def _mean(counted: list[tuple[float, int]]) -> tuple[float, float]:
    """Return the mean of values, each given with its count, and the interval's half width."""
    total = sum(count for _, count in counted)
    mean = sum(value * count for value, count in counted) / total
    variance = sum((value - mean) ** 2 * count for value, count in counted) / max(total - 1, 1)
    return mean, _Z * sqrt(variance / total)
