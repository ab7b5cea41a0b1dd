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


def share_pool(winning_bets: Sequence[int], losing_total: int) -> list[int]:
    """Return what each winning bet is paid: itself, and its share of the losing side.

    >>> share_pool([1, 1, 1], 100)
    [35, 34, 34]
    """
    return apportion(sum(winning_bets) + losing_total, winning_bets)
