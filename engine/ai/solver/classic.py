"""Classic, solved by totals, with each seat playing for its own chips.

The dealer's chance of busting is exact for the upcard. The seats draw from the deck less the
upcard, with replacement, since a table by totals does not know which cards are gone.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from engine.ai.solver.hands import Cards, deck_without
from engine.cards import BLACKJACK, VALUE, Card, score
from engine.games.base import DEALER_STANDS_ON

Total = tuple[int, bool]
"""A hand's best total, and whether it is soft."""


class Choice(NamedTuple):
    """The best move on a total, and the stakes that each seat can then expect."""

    hits: bool
    own: float
    rival: float


Plan = Callable[[Total], Choice]


def dealer_bust_chance(upcard: Card) -> float:
    """Return the chance of a bust. The dealer does not check for a natural in classic."""
    deck = deck_without(upcard)

    @cache
    def chance(drawn: Cards) -> float:
        total = score((upcard, *drawn))[0]
        if total >= DEALER_STANDS_ON:
            return total > BLACKJACK
        left = {card: count - drawn.count(card) for card, count in deck.items()}
        busts = (count * chance(tuple(sorted((*drawn, c)))) for c, count in left.items() if count)
        return sum(busts) / sum(left.values())

    return chance(())


class Plans:
    """Both seats' best play against one upcard."""

    def __init__(self, upcard: Card) -> None:
        deck = deck_without(upcard)
        self._draws = {VALUE[card]: count / sum(deck.values()) for card, count in deck.items()}
        self._dealer_busts = dealer_bust_chance(upcard)
        self.second = {total: self._second(total) for total in range(4, BLACKJACK + 2)}
        """The second seat's plans, by the total on which the first ended. 22 is any bust."""

    def first(self, rival: Total) -> Plan:
        """Plan against a second seat that holds this total and will answer with its best."""

        def ending(total: int) -> tuple[float, float]:
            answer = self.second[min(total, BLACKJACK + 1)](rival)
            return answer.rival, answer.own

        return self._plan(ending)

    def _second(self, rival: int) -> Plan:
        return self._plan(lambda total: (self._stakes(total, rival), self._stakes(rival, total)))

    def _stakes(self, own: int, rival: int) -> float:
        if own > BLACKJACK:
            return -1
        if rival > BLACKJACK:
            return 1
        return self._dealer_busts + (1 - self._dealer_busts) * ((own > rival) - (own < rival))

    def _plan(self, ending: Callable[[int], tuple[float, float]]) -> Plan:
        """Find the best moves, given what ending on each total is worth to both seats."""

        @cache
        def choose(hand: Total) -> Choice:
            stand = Choice(False, *ending(hand[0]))
            if hand[0] >= BLACKJACK:
                return stand
            draws = [(p, choose(_after(hand, value))) for value, p in self._draws.items()]
            own = sum(p * choice.own for p, choice in draws)
            rival = sum(p * choice.rival for p, choice in draws)
            # Rounding keeps a sure win from looking a shade better after one more card.
            return Choice(True, own, rival) if round(own - stand.own, 12) > 0 else stand

        return choose


def _after(hand: Total, value: int) -> Total:
    total, soft = hand
    hard = total - 10 * soft + value
    if (soft or value == 1) and hard + 10 <= BLACKJACK:
        return hard + 10, True
    return hard, False
