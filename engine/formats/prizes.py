"""How a pot is shared among places."""

from collections import Counter
from collections.abc import Mapping
from math import lcm

from engine.pool import apportion


def shares(entrants: int) -> tuple[int, ...]:
    """Return the percentage of the pot for each place that is paid."""
    return (100,) if entrants < 4 else (70, 30) if entrants < 8 else (50, 30, 20)


def share_prizes(places: Mapping[int, int], pot: int, starters: int) -> dict[int, int]:
    """Pay exactly the pot, by entrant. Those who tie share the prizes of the places they fill.

    >>> share_prizes({0: 2, 1: 1, 2: 2, 3: 4}, 101, starters=4)
    {0: 15, 1: 71, 2: 15, 3: 0}
    """
    paid, tied = shares(starters), Counter(places.values())
    common = lcm(*(count for place, count in tied.items() if place <= len(paid)))
    weights = [
        sum(paid[place - 1 : place - 1 + tied[place]]) * common // tied[place]
        for place in places.values()
    ]
    return dict(zip(places, apportion(pot, weights), strict=True))
