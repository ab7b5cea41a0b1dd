"""Sharing out chips exactly."""

from collections.abc import Sequence


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Divide chips in proportion. Odd ones go to the largest remainders, and then the earliest.

    >>> apportion(100, [1, 1, 1])
    [34, 33, 33]
    """
    whole = sum(weights)
    shares = [divmod(weight * total, whole) for weight in weights]
    parts = [part for part, _ in shares]
    by_remainder = sorted(range(len(shares)), key=lambda index: -shares[index][1])
    for index in by_remainder[: total - sum(parts)]:
        parts[index] += 1
    return parts


def match_bets(sides: Sequence[Sequence[int]], most: int | None = None) -> list[list[int]]:
    """Return how much of each bet the other side covers, with at most `most` to a side.

    >>> match_bets([[10], [600, 400]])
    [[10], [6, 4]]
    """
    matched = min(map(sum, sides))
    return [apportion(matched if most is None else min(matched, most), side) for side in sides]
