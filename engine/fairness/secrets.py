"""What is derived from a contest's secret: each match's secret, and the draw."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass


def match_secret(contest_secret: bytes, number: int) -> bytes:
    """Derive the secret of a contest's match, counting from 1. It reveals no other secret."""
    return hmac.digest(contest_secret, str(number).encode(), "sha256")


@dataclass(frozen=True, slots=True, repr=False)  # A repr would put the secret in logs.
class Draw:
    """Puts entrants' numbers in an order that nobody can choose, and in a new one each round.

    >>> sorted(Draw(bytes(32), "1").order([0, 1, 2]))
    [0, 1, 2]
    """

    secret: bytes
    salt: str

    def order(self, entrants: Iterable[int], round_number: int | None = None) -> list[int]:
        label = "draw" if round_number is None else f"round {round_number}"
        return sorted(
            entrants,
            key=lambda one: hmac.digest(
                self.secret, f"{label}:{self.salt}:{one}".encode(), "sha256"
            ),
        )
