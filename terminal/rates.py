"""A simulation's counts as rates and costs, with their 95% intervals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt

from rich.table import Table

from engine.ai.rating import Z_95, Estimate, gap, mean_cost
from engine.games.base import WIN, Outcome
from terminal.ai_match import FinishedMatch
from terminal.output import out, table
from wording.results import TIES

Ending = tuple[Outcome, int, int]
"""An outcome, and what each of two seats won, in half stakes."""

COST_NOTE = "A cost is the share of a stake lost to mistakes per match."

_NORMAL_ABOVE = 10_000
"""The mean of more costs than this is as good as normal, so they need not be listed one by one."""


@dataclass
class SimulationCounts:
    """Totals over many matches. Their memory barely grows with the number of matches."""

    endings: Counter[Ending] = field(default_factory=Counter)
    costs: Counter[tuple[int, float]] = field(default_factory=Counter)
    """How many matches cost each seat each amount."""
    unfinished: Counter[str] = field(default_factory=Counter)
    """The matches left out of `endings`, counted by the reason."""

    @property
    def matches(self) -> int:
        return self.endings.total() + self.unfinished.total()

    @classmethod
    def of(cls, matches: Iterable[FinishedMatch]) -> "SimulationCounts":
        endings, unfinished = [], []
        costs: list[tuple[int, float]] = []
        for _, result, own_costs, finishes in matches:
            if not finishes:
                endings.append((result.outcome, result.halves_of(0), result.halves_of(1)))
            elif any(finished_by.stood_in for finished_by, _ in finishes.values()):
                unfinished.append("a model's server failed")
                continue
            else:
                unfinished.append("a model gave no usable answer, which costs it the worst move")
            costs += enumerate(own_costs)
        return cls(Counter(endings), Counter(costs), Counter(unfinished))

    def merge(self, other: "SimulationCounts") -> None:
        self.endings.update(other.endings)
        self.costs.update(other.costs)
        self.unfinished.update(other.unfinished)

    def cost_of(self, seat: int) -> Estimate:
        costs = Counter({cost: n for (whose, cost), n in self.costs.items() if whose == seat})
        if costs.total() <= _NORMAL_ABOVE:
            return mean_cost(list(costs.elements()))
        mean, low, high = _mean(list(costs.items()))
        return Estimate(mean, max(low, 0), high)


def print_rates(tally: SimulationCounts, names: Sequence[str], silent_seats: Sequence[int]) -> None:
    """Print the rates, unless a model never moved: then only matches with a natural would count."""
    if silent_seats and tally.unfinished:
        out.print(f"{names[silent_seats[0]]} made no move of its own, so there are no rates.")
    elif tally.costs:
        costs = [tally.cost_of(seat) for seat in range(len(names))]
        rates = _rates_table(tally.endings, names)
        for name, cost in zip(names, costs, strict=True):
            rates.add_row(f"Cost of {name}", "", *show_estimate(cost, ".3%"), style="bold")
        out.print(rates)
        out.print(f"An edge is the share of a stake won per match.\n{COST_NOTE}")
        if len(names) == 2:
            out.print(f"By cost: {verdict(names[0], names[1], gap(*costs))}.")
    for why, count in tally.unfinished.items():
        out.print(f"Left out of the rates: {count:,} in which {why}.")


def show_estimate(estimate: Estimate, form: str) -> tuple[str, str]:
    """Write a mean, and its interval."""
    return f"{estimate.mean:{form}}", f"{estimate.low:{form}} to {estimate.high:{form}}"


def better(first: str, second: str, cost_gap: Estimate) -> str | None:
    """Name the better player, given the first one's cost less the second one's."""
    if not cost_gap.real:
        return None
    return first if cost_gap.mean < 0 else second


def verdict(first: str, second: str, cost_gap: Estimate) -> str:
    name = better(first, second, cost_gap)
    return f"{name} plays better" if name else "too close to call"


def _rates_table(endings: Counter[Ending], names: Sequence[str]) -> Table:
    rates = table(" v ".join(names), "Matches", "Rate", "95% interval")
    if not (matches := endings.total()):
        return rates
    rows = Counter(dict.fromkeys((f"{name} wins" for name in names), 0))
    for (outcome, *halves), count in sorted(endings.items(), key=_wins_first):
        rows[_label(outcome, halves[: len(names)], names)] += count
    for label, count in rows.items():
        rates.add_row(label, f"{count:,}", *show_estimate(_wilson(count, matches), ".3%"))
    for seat, name in enumerate(names):
        edge = _mean([(halves[seat] / WIN, n) for (_, *halves), n in endings.items()])
        mean, interval = show_estimate(edge, "+.3%")
        rates.add_row(f"Edge of {name}", "", mean, interval if matches > 1 else "", style="bold")
    return rates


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


def _wilson(count: int, total: int) -> Estimate:
    """Return Wilson's interval, which also holds for the rare outcomes and for short runs."""
    centre = count + Z_95**2 / 2
    margin = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4)
    scale = total + Z_95**2
    return Estimate(count / total, max(centre - margin, 0) / scale, (centre + margin) / scale)


def _mean(counted: list[tuple[float, int]]) -> Estimate:
    """Estimate the mean of values, each given with its count."""
    total = sum(count for _, count in counted)
    mean = sum(value * count for value, count in counted) / total
    variance = sum((value - mean) ** 2 * count for value, count in counted) / max(total - 1, 1)
    margin = Z_95 * sqrt(variance / total)
    return Estimate(mean, mean - margin, mean + margin)
