"""Skill as the mean cost of a match's mistakes, in stakes, and how sure that figure is."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from math import fsum, hypot, inf, sqrt
from typing import NamedTuple

TOP_POINTS, LEAST_POINTS = 2000, 100
PROVISIONAL_BELOW = 200
FEWEST_FOR_A_RATING = 20
MEMORY = 400
"""Up to this many matches have equal weight. After that, each new one has 1/MEMORY of it all."""

Z_95 = 1.959964
"""The normal distribution's two-sided 95% point."""
_UNSEEN_MISTAKE = 0.25
"""Mistakes are rare, so an interval leaves room for one of this cost that has not come up yet."""
_UNPLAYED_MATCH = 0.1
"""What is charged for each match that a provisional rating lacks: a beginner's cost."""


class Level(StrEnum):
    """A rating in a word, from the lowest to the highest."""

    BEGINNER = "beginner"
    LEARNER = "learner"
    GOOD = "good"
    EXPERT = "expert"
    MASTER = "master"


_LEVEL_FROM = dict(zip(Level, (0, 1000, 1500, 1750, 1900), strict=True))


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float

    @property
    def real(self) -> bool:
        """Whether the interval excludes zero, so that a difference is significant."""
        return self.low > 0 or self.high < 0


class Rating(NamedTuple):
    """A running mean of one player's costs in one game. A database row can hold its fields.

    >>> rating = Rating().add(0.0).add(0.25)
    >>> rating.matches, rating.mean, rating.points
    (2, 0.125, None)
    """

    matches: int = 0
    mean: float = 0.0
    mean_square: float = 0.0

    def add(self, cost: float) -> "Rating":
        """Count one more match, even one that had no decision and so cost nothing."""
        share = 1 / min(self.matches + 1, MEMORY)
        return Rating(
            self.matches + 1,
            self.mean + share * (cost - self.mean),
            self.mean_square + share * (cost * cost - self.mean_square),
        )

    @property
    def estimate(self) -> Estimate:
        # `count` is the effective sample size: 1 over the sum of the squared weights.
        kept = (1 - 1 / MEMORY) ** (2 * max(self.matches - MEMORY, 0))
        count = 1 / (kept / min(self.matches or 1, MEMORY) + (1 - kept) / (2 * MEMORY - 1))
        variance = max(self.mean_square - self.mean * self.mean, 0) / max(count - 1, 1)
        return _skewed_interval(self.mean, variance, count)

    @property
    def cautious(self) -> float:
        """The most that their mistakes are likely to cost. A short faultless run cannot lead."""
        lacking = max(1 - self.matches / PROVISIONAL_BELOW, 0)
        return self.estimate.high + lacking * _UNPLAYED_MATCH

    @property
    def points(self) -> int | None:
        """The number that players see, once there are enough matches for one."""
        return points_for(self.cautious) if self.matches >= FEWEST_FOR_A_RATING else None


def points_for(cautious_cost: float) -> int:
    """Turn a cost in stakes into a rating, where more is better.

    >>> points_for(0.0373), points_for(0.5)
    (1627, 100)
    """
    return max(round(TOP_POINTS - 100 * 100 * cautious_cost), LEAST_POINTS)


def level_of(points: int) -> Level:
    return [level for level, starts_at in _LEVEL_FROM.items() if starts_at <= points][-1]


def next_level(points: int) -> tuple[Level, int] | None:
    """Return the level above, and where it starts."""
    return next((above for above in _LEVEL_FROM.items() if above[1] > points), None)


def mean_cost(costs: Sequence[float], *, stratified: bool = False) -> Estimate:
    """Estimate the mean of matches' costs, with every match counting alike."""
    return _skewed_interval(*_mean_and_its_variance(costs, stratified), len(costs) or 1)


def paired_gap(
    first: Sequence[float], second: Sequence[float], *, stratified: bool = False
) -> Estimate:
    """Estimate the first player's cost less the second's, from their costs on the same deals."""
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    mean, variance = _mean_and_its_variance(gaps, stratified)
    margin = Z_95 * hypot(sqrt(variance), _UNSEEN_MISTAKE / len(gaps)) if len(gaps) > 1 else inf
    return Estimate(mean, mean - margin, mean + margin)


def gap(first: Estimate, second: Estimate) -> Estimate:
    """Estimate the first cost less the second, where the two come from different deals."""
    mean = first.mean - second.mean
    below = hypot(first.mean - first.low, second.high - second.mean)
    above = hypot(first.high - first.mean, second.mean - second.low)
    return Estimate(mean, mean - below, mean + above)


def _mean_and_its_variance(values: Sequence[float], stratified: bool) -> tuple[float, float]:
    """Values that are `stratified`, one from each stratum in order, use successive differences."""
    count = len(values) or 1
    mean = fsum(values) / count
    if stratified:
        squares = fsum((one - other) ** 2 for one, other in pairwise(values)) / 2
    else:
        squares = fsum((value - mean) ** 2 for value in values)
    return mean, squares / max(count - 1, 1) / count


def _skewed_interval(mean: float, variance: float, count: float) -> Estimate:
    """Fit a gamma distribution: most matches cost nothing, so a symmetric interval sits too low."""
    unseen = _UNSEEN_MISTAKE / count
    low = _gamma_point(mean, variance, -Z_95) if mean * mean else 0.0
    return Estimate(mean, low, _gamma_point(mean + unseen, variance + unseen**2, Z_95))


def _gamma_point(mean: float, variance: float, z: float) -> float:
    """Return a quantile by the Wilson-Hilferty approximation."""
    spread = variance / (9 * mean * mean)
    return mean * max(1 - spread + z * sqrt(spread), 0) ** 3
