"""What follows from a contest's one secret: each match's own, and the draw."""

import hmac
from collections.abc import Iterable


def match_secret(contest_secret: bytes, number: int) -> bytes:
    """Derive the secret of a contest's match, counting from 1. It tells nothing of any other."""
    return hmac.digest(contest_secret, str(number).encode(), "sha256")


def draw(contest_secret: bytes, salt: str, entrants: Iterable[int]) -> list[int]:
    """Put the entrants' numbers in an order that nobody can choose.

    >>> sorted(draw(bytes(32), "1", [0, 1, 2]))
    [0, 1, 2]
    """
    return sorted(
        entrants,
        key=lambda number: hmac.digest(contest_secret, f"draw:{salt}:{number}".encode(), "sha256"),
    )
