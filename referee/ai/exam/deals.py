"""An exam's deals, and how the costs on them add up to a mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.ai.rating import Estimate, mean_cost, paired_gap
from engine.games import GAMES
from engine.games.base import Game, GameState
from referee.ai.seeded import deal

SETS_FOLDER = Path(__file__).with_name("sets")
"""Each file lists a set's deals, with like ones side by side, and their weights."""


@dataclass(frozen=True)
class Deals:
    """The first deals of a seed. Hands are numbered from 1, in the order of asking."""

    game: Game
    seed: str
    hands: int

    @property
    def set_name(self) -> str | None:
        return None

    def deal(self, hand: int) -> GameState:
        return deal(self.game, self.seed, hand)

    def mark(self, costs: Sequence[float]) -> Estimate:
        """Estimate the mean cost of a hand, from the costs of the first hands."""
        return mean_cost(costs)

    def gap(self, first: Sequence[float], second: Sequence[float]) -> Estimate:
        return paired_gap(first, second)


@dataclass(frozen=True)
class StandardSet(Deals):
    """Deals that were picked to tell much. Weights undo the picking, so the mark is unbiased."""

    numbers: tuple[int, ...]
    """Each hand's deal. Their order is as good as random, so a part of the set is a fair sample."""
    weights: tuple[tuple[int, float], ...]
    """Each hand's index and weight, with like hands side by side."""

    @classmethod
    def named(cls, name: str) -> "StandardSet":
        rows = [line.split(",") for line in (SETS_FOLDER / f"{name}.csv").read_text().split()[1:]]
        numbers = sorted(int(number) for number, _ in rows)
        weights = tuple((numbers.index(int(number)), float(weight)) for number, weight in rows)
        return cls(GAMES[name.partition("-")[0]], name, len(rows), tuple(numbers), weights)

    @property
    def set_name(self) -> str:
        return self.seed

    def deal(self, hand: int) -> GameState:
        return super().deal(self.numbers[hand - 1])

    def mark(self, costs: Sequence[float]) -> Estimate:
        return mean_cost(self._weighted(costs), stratified=True)

    def gap(self, first: Sequence[float], second: Sequence[float]) -> Estimate:
        return paired_gap(self._weighted(first), self._weighted(second), stratified=True)

    def _weighted(self, costs: Sequence[float]) -> list[float]:
        return [costs[index] * weight for index, weight in self.weights if index < len(costs)]


def set_names() -> list[str]:
    return sorted(file.stem for file in SETS_FOLDER.glob("*.csv"))
