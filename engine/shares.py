"""Sharing out chips exactly: a pool among its bets, and a pot among its places."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import lcm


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


def prize_percentages(entrants: int) -> tuple[int, ...]:
    """Return the percentage of the pot for each place that is paid."""
    return (100,) if entrants < 4 else (70, 30) if entrants < 8 else (50, 30, 20)


def share_prizes(places: Mapping[int, int], pot: int, starters: int) -> dict[int, int]:
    """Pay exactly the pot, by entrant. Those who tie share the prizes of the places they fill.

    >>> share_prizes({0: 2, 1: 1, 2: 2, 3: 4}, 101, starters=4)
    {0: 15, 1: 71, 2: 15, 3: 0}
    """
    paid, tied = prize_percentages(starters), Counter(places.values())
    common = lcm(*(count for place, count in tied.items() if place <= len(paid)))
    weights = [
        sum(paid[place - 1 : place - 1 + tied[place]]) * common // tied[place]
        for place in places.values()
    ]
    return dict(zip(places, apportion(pot, weights), strict=True))
