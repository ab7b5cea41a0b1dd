"""The duel: two hidden hands."""

from engine.cards import Card, Hand
from engine.games.base import (
    WIN,
    Game,
    GameState,
    Result,
    dealer_plays,
)
from engine.games.head_to_head import compare, deal_hands, natural_result


class Duel(Game):
    """Hidden hands, played at the same time. The dealer's hand never affects the result."""

    name = "duel"
    face_up = False
    unbeatable = frozenset({"perfect"})

    # Each seat and the dealer own a part of the deck, so who moves first changes no card.
    PART = 15

    def deal(self, deck: tuple[Card, ...], seats: int = 0) -> GameState:
        second, dealer = self.PART, 2 * self.PART
        hands = deal_hands(0, deck[:2], deck[second : second + 2])
        return GameState(deck, hands, deck[dealer : dealer + 2])

    def result(self, state: GameState) -> Result:
        return natural_result(state, WIN) or compare(state, dealer_plays(state, 2 * self.PART + 2))

    def _draw(self, state: GameState, hand: Hand) -> Card:
        return state.deck[hand.seat * self.PART + len(hand.cards)]
