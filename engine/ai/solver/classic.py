"""Classic, solved by totals, with each seat playing for its own chips, or for points.

The dealer's chance of busting is exact for the upcard. The seats draw from the deck less the
upcard, with replacement, since a table by totals does not know which cards are gone.
"""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from engine.ai.hands import Total, deck_without
from engine.ai.solver.dealer import over_dealer_hands
from engine.cards import BLACKJACK, VALUE, Card, Hand, score


class Choice(NamedTuple):
    """What each move on a total wins, and what the rival wins after the better one."""

    standing: float
    hitting: float
    rival: float

    @property
    def own(self) -> float:
        return max(self.standing, self.hitting)


Plan = Callable[[Total], Choice]


def dealer_bust_chance(upcard: Card) -> float:
    """Return the chance of a bust. The dealer does not check for a natural in classic."""
    decks = np.array([list(deck_without(upcard).values())], dtype=float)
    return over_dealer_hands(upcard, decks, lambda dealer: score(dealer)[0] > BLACKJACK).item()


class ClassicSolver:
    """Both seats' best play against one upcard."""

    def __init__(self, upcard: Card, *, for_points: bool) -> None:
        deck = deck_without(upcard)
        self._draws = {VALUE[card]: count / sum(deck.values()) for card, count in deck.items()}
        self._dealer_busts = dealer_bust_chance(upcard)
        # For chips both seats win, or both lose. For points, that counts as a tie.
        self._shared_result = 0 if for_points else 1
        # The second seat's plans, by the total on which the first ended. 22 is any bust.
        self._answers = {total: self._second(total) for total in range(4, BLACKJACK + 2)}

    def against(self, rival: Hand) -> Plan:
        return self._answers[rival.total] if rival.done else self._first((rival.total, rival.soft))

    def _first(self, rival: Total) -> Plan:
        """Plan against a second seat that holds this total and will answer with its best."""

        def ending(total: int) -> tuple[float, float]:
            answer = self._answers[min(total, BLACKJACK + 1)](rival)
            return answer.rival, answer.own

        return self._plan(ending)

    def _second(self, rival: int) -> Plan:
        return self._plan(lambda total: (self._worth(total, rival), self._worth(rival, total)))

    def _worth(self, own: int, rival: int) -> float:
        if own > BLACKJACK:
            return -self._shared_result if rival > BLACKJACK else -1
        if rival > BLACKJACK:
            return 1
        lead = (own > rival) - (own < rival)
        return self._dealer_busts * self._shared_result + (1 - self._dealer_busts) * lead

    def _plan(self, ending: Callable[[int], tuple[float, float]]) -> Plan:
        """Find the best moves, given what ending on each total is worth to both seats."""

        @cache
        def choose(hand: Total) -> Choice:
            standing, rival = ending(hand[0])
            if hand[0] >= BLACKJACK:
                return Choice(standing, -inf, rival)
            draws = [(p, choose(_after(hand, value))) for value, p in self._draws.items()]
            hitting = sum(p * choice.own for p, choice in draws)
            # Rounding keeps a sure win from looking a shade better after one more card.
            if round(hitting - standing, 12) > 0:
                rival = sum(p * choice.rival for p, choice in draws)
            return Choice(standing, hitting, rival)

        return choose


def _after(hand: Total, value: int) -> Total:
    total, soft = hand
    hard = total - 10 * soft + value
    if (soft or value == 1) and hard + 10 <= BLACKJACK:
        return hard + 10, True
    return hard, False
