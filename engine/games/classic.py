"""Classic: two hands, face up."""

from engine.cards import BLACKJACK, Card, score
from engine.games.base import (
    NATURAL_WIN,
    WIN,
    Game,
    GameState,
    Outcome,
    Result,
    cards_dealt,
    dealer_plays,
)
from engine.games.head_to_head import compare, deal_hands, natural_result


class Classic(Game):
    """Hands face up, played in turn. Both lose if both bust, and win if only the dealer does."""

    name = "classic"
    in_turn = True
    held_halves = NATURAL_WIN

    def deal(self, deck: tuple[Card, ...], seats: int = 0) -> GameState:
        # Going second is an advantage, so the colour of the bottom card picks the order.
        first_seat = int(deck[-1][-1] in "HD")
        return GameState(deck, deal_hands(first_seat, deck[:2], deck[2:4]), deck[4:6])

    def result(self, state: GameState) -> Result:
        if result := natural_result(state, NATURAL_WIN):
            return result
        hands = state.hands
        dealer = dealer_plays(state, cards_dealt(state))
        if all(hand.bust for hand in hands):
            return Result(hands, dealer, Outcome.BOTH_BUST, (-WIN, -WIN), shared=True)
        if score(dealer)[0] > BLACKJACK and not any(hand.bust for hand in hands):
            return Result(hands, dealer, Outcome.DEALER_BUST, (WIN, WIN), shared=True)
        return compare(state, dealer)
