"""The duel, solved exactly by enumerating both seats' hands from one deck."""

from math import perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ai.hands import UPCARDS, deck_without, is_decision, live_hands, sight_of
from engine.ai.solver.dealer import Floats
from engine.cards import BLACKJACK, DECK, Card, Move, is_natural, score
from engine.games import DUEL
from engine.games.base import Sight, Strategy

Indices = NDArray[np.intp]
Policy = NDArray[np.bool_]
"""For each hand of a tree, whether it takes a card."""

# A finished hand has a strength: its total, or one of these. The stronger hand wins.
BUST = 0
NATURAL = BLACKJACK + 1
STRENGTHS = np.arange(NATURAL + 1)
PAYOFF = np.sign(STRENGTHS[:, None] - STRENGTHS)

EMPTY_HAND = 0
LONGEST_HAND = 11
MOST_ROUNDS = 20

_NO_HAND, _ANY_HAND = slice(EMPTY_HAND + 1), slice(None)
_WAYS = np.array([[float(perm(n, k)) for n in range(len(DECK))] for k in range(LONGEST_HAND + 1)])
"""`_WAYS[k, n]` counts the ways to draw k cards out of n, in order."""


class BestResponse(NamedTuple):
    """The best counter to a policy."""

    policy: Policy
    edge: float
    standing: Floats
    """The edge of standing on each hand, given that the rival holds no natural."""
    hitting: Floats
    """The same for hitting, with best play afterwards."""


def _first_guess(sight: Sight) -> Move:
    return Move.HIT if sight.hand.total <= (18 if sight.hand.soft else 16) else Move.STAND


class Tree:
    """The hands that can be held beside one upcard, and the draws that lead between them."""

    def __init__(self, upcard: Card) -> None:
        self.upcard = upcard
        self.hands = live_hands(upcard)
        self.decides = np.array([is_decision(hand) for hand in self.hands])
        self._totals = np.array([score(hand)[0] for hand in self.hands])
        self._strength = np.where([is_natural(hand) for hand in self.hands], NATURAL, self._totals)
        self._held = np.array([[hand.count(card) for card in UPCARDS] for hand in self.hands])
        self._sizes = self._held.sum(axis=1)
        self._by_size = [np.flatnonzero(self._sizes == size) for size in np.unique(self._sizes)]

        left = np.array(list(deck_without(upcard).values())) - self._held
        self._ways_in_all = _WAYS.take(left.sum(axis=1), axis=1)
        self._ways_by_value = [_WAYS.take(count, axis=1) for count in left.T]

        # `_next[hand, value]` is where a draw leads, and `_draw` its chance: zero for a bust.
        digits = (BLACKJACK + 1) ** np.arange(len(UPCARDS))
        keys = self._held @ digits
        index = {key: position for position, key in enumerate(keys.tolist())}
        drawn = (keys[:, None] + digits).tolist()
        self._next = np.array([[index.get(key, EMPTY_HAND) for key in row] for row in drawn])
        self._lives = self._next != EMPTY_HAND
        self._draw = self._lives * left / left.sum(axis=1, keepdims=True)

    def policy(self, strategy: Strategy) -> Policy:
        """Ask a strategy for its move on every hand."""
        sights = (sight_of(DUEL, hand, self.upcard) for hand in self.hands)
        pairs = zip(sights, self.decides, strict=True)
        return self._with_forced_moves(
            np.array([ask and strategy(sight) is Move.HIT for sight, ask in pairs])
        )

    def showdown(self, first: Policy, second: Policy) -> Floats:
        """Return the chance of each pair of strengths, with the first seat's as the row."""
        rival = self._rival_strengths(second)
        ends = self._orders(first) * ~first
        chance = ends * self._chance_of_drawing(np.arange(len(ends)), _NO_HAND)[:, 0]
        joint = np.zeros(PAYOFF.shape)
        np.add.at(joint, self._strength, chance[:, None] * rival)
        joint[BUST] = rival[EMPTY_HAND] - joint.sum(axis=0)
        return joint

    def best_reply(self, rival_policy: Policy) -> BestResponse:
        """Work back from the longest hands to the deal."""
        rival = self._rival_strengths(rival_policy)
        # Values count from the edge of busting, so that bust hands need not be listed.
        busting = rival[:, BUST] - 1
        standing = (rival * PAYOFF[self._strength]).sum(axis=1) - busting
        hitting, best = np.zeros_like(standing), np.zeros_like(standing)
        policy = np.zeros_like(rival_policy)
        for level in reversed(self._by_size):
            hitting[level] = (self._draw[level] * best[self._next[level]]).sum(axis=1)
            policy = self._with_forced_moves(hitting > standing)
            best = np.where(policy, hitting, standing)

        def given_no_natural(value: Floats) -> Floats:
            natural = rival[:, NATURAL]
            edge: Floats = (value + busting + natural) / (1 - natural)
            return edge

        edge = float(best[EMPTY_HAND] + busting[EMPTY_HAND])
        return BestResponse(policy, edge, given_no_natural(standing), given_no_natural(hitting))

    def equilibrium(self) -> BestResponse:
        """Answer each policy with its best counter, until one is the best counter to itself."""
        policy = self.policy(_first_guess)
        for _ in range(MOST_ROUNDS):
            reply = self.best_reply(policy)
            if np.array_equal(reply.policy, policy):
                return reply
            policy = reply.policy
        raise ArithmeticError(f"Best replies do not settle against the upcard {self.upcard}.")

    def _with_forced_moves(self, hits: Policy) -> Policy:
        return np.where(self.decides, hits, self._sizes < 2)

    def _orders(self, policy: Policy) -> Floats:
        """For each hand, count the orders of drawing its cards that the policy allows."""
        orders = np.zeros(len(self.hands))
        orders[EMPTY_HAND] = 1
        for level in self._by_size:
            onward = (orders[level] * policy[level])[:, None] * self._lives[level]
            np.add.at(orders, self._next[level], onward)
        return orders

    def _chance_of_drawing(self, drawn: Indices, gone: slice) -> Floats:
        """Return the chance of drawing each hand in one order, once each other hand is gone."""
        chance: Floats = 1 / self._ways_in_all[self._sizes[drawn], gone]
        for value, ways in enumerate(self._ways_by_value):
            chance *= ways[self._held[drawn, value], gone]
        return chance

    def _rival_strengths(self, policy: Policy) -> Floats:
        """For each hand of ours, return the chance that the rival ends on each strength."""
        orders = self._orders(policy) * ~policy
        strengths = np.zeros((len(self.hands), len(STRENGTHS)))
        for strength in STRENGTHS:
            ends = np.flatnonzero(orders * (self._strength == strength))
            chance = self._chance_of_drawing(ends, _ANY_HAND)
            # `@` would start BLAS threads, which cost more than they save on a busy machine.
            strengths[:, strength] = np.einsum("e,eh->h", orders[ends], chance)
        strengths[:, BUST] = 1 - strengths.sum(axis=1)
        return strengths
