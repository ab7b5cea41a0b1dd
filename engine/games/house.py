"""The ordinary game: each player against the dealer, with doubling and one split."""

from engine.cards import BLACKJACK, VALUE, Card, Hand, Move, is_natural, score
from engine.games.base import (
    HIT_OR_STAND,
    NATURAL_WIN,
    SURRENDERED,
    WIN,
    Game,
    GameState,
    Outcome,
    Result,
    Sight,
    cards_dealt,
    dealer_plays,
)

RAISES = (Move.DOUBLE, Move.SPLIT)
"""The moves that put up one more stake."""


class House(Game):
    """Six decks; the dealer checks for a natural first and stands on every 17."""

    name = "house"
    version = 2
    banked = True
    decks = 6
    surrender: tuple[Move, ...] = (Move.SURRENDER,)

    def deal(self, deck: tuple[Card, ...], seats: int = 0) -> GameState:
        return _dealt(deck, [deck[:2]], deck[2:4])

    def result(self, state: GameState) -> Result:
        hands, dealer = state.hands, state.dealer
        hand_seats = [hand.seat for hand in hands]
        naturals = [is_natural(hand.cards) and hand_seats.count(hand.seat) == 1 for hand in hands]
        waiting = (
            not (natural or hand.bust or Move.SURRENDER in hand.moves)
            for hand, natural in zip(hands, naturals, strict=True)
        )
        if any(waiting):
            dealer = dealer_plays(state, self._next_for_dealer(state))
        judged = (_judge(*pair, dealer) for pair in zip(hands, naturals, strict=True))
        outcomes, halves = zip(*judged, strict=True)
        whole = outcomes[0] if len(hands) == 1 else Outcome.SPLIT
        several_seats = hand_seats[-1] > 0
        return Result(hands, dealer, Outcome.TABLE if several_seats else whole, halves, outcomes)

    def _legal(self, state: GameState, hand: Hand) -> tuple[Move, ...]:
        if len(hand.cards) > 2:
            return HIT_OR_STAND
        if sum(other.seat == hand.seat for other in state.hands) > 1:
            return (*HIT_OR_STAND, Move.DOUBLE)
        is_pair = VALUE[hand.cards[0]] == VALUE[hand.cards[1]]
        return HIT_OR_STAND + (RAISES if is_pair else (Move.DOUBLE,)) + self.surrender

    def _apply(self, state: GameState, hand: Hand, move: Move) -> tuple[Hand, ...]:
        if move is Move.SURRENDER:
            return (hand._replace(moves=(move,), done=True),)
        if move is Move.DOUBLE:
            cards = (*hand.cards, self._draw(state, hand))
            return (Hand.of(hand.seat, cards, (*hand.moves, move), done=True),)
        if move is Move.SPLIT:
            left, right = hand.cards
            position = self._next_for_seat(state, hand.seat)
            aces = VALUE[left] == 1
            return (
                Hand.of(hand.seat, (left, state.deck[position]), (move,), done=aces),
                Hand.of(hand.seat, (right, state.deck[position + 1]), (), done=aces),
            )
        return super()._apply(state, hand, move)

    def _draw(self, state: GameState, hand: Hand) -> Card:
        return state.deck[self._next_for_seat(state, hand.seat)]

    def _next_for_seat(self, state: GameState, seat: int) -> int:
        return cards_dealt(state)

    def _next_for_dealer(self, state: GameState) -> int:
        return cards_dealt(state)


class HouseWithoutSurrender(House):
    """The first version of the rules."""

    version = 1
    surrender = ()


class SharedTable(House):
    """Up to seven seats at once. Each owns a part of the shoe, so move order changes no card."""

    shared_table = True

    MOST_SEATS = 7
    PART = 39

    def deal(self, deck: tuple[Card, ...], seats: int = 0) -> GameState:
        first_cards = [deck[start : start + 2] for start in range(0, len(deck), self.PART)]
        return _dealt(deck, first_cards[:seats], first_cards[self.MOST_SEATS])

    def _next_for_seat(self, state: GameState, seat: int) -> int:
        return seat * self.PART + sum(len(hand.cards) for hand in state.hands if hand.seat == seat)

    def _next_for_dealer(self, state: GameState) -> int:
        return self.MOST_SEATS * self.PART + len(state.dealer)


def _dealt(
    deck: tuple[Card, ...], first_cards: list[tuple[Card, ...]], dealer: tuple[Card, ...]
) -> GameState:
    ended = is_natural(dealer)
    hands = (
        Hand.of(seat, cards, (), ended or is_natural(cards))
        for seat, cards in enumerate(first_cards)
    )
    return GameState(deck, tuple(hands), dealer)


def _judge(hand: Hand, natural: bool, dealer: tuple[Card, ...]) -> tuple[Outcome, int]:
    if is_natural(dealer):
        return (Outcome.BOTH_BLACKJACK, 0) if natural else (Outcome.DEALER_BLACKJACK, -WIN)
    if natural:
        return Outcome.BLACKJACK, NATURAL_WIN
    if Move.SURRENDER in hand.moves:
        return Outcome.SURRENDER, SURRENDERED
    bet = 2 * WIN if Move.DOUBLE in hand.moves else WIN
    dealer_total = score(dealer)[0]
    if hand.bust:
        return Outcome.BUST, -bet
    if dealer_total > BLACKJACK:
        return Outcome.DEALER_BUST, bet
    if hand.total > dealer_total:
        return Outcome.HIGHER_TOTAL, bet
    if hand.total < dealer_total:
        return Outcome.LOWER_TOTAL, -bet
    return Outcome.SAME_TOTAL, 0


def without_raises(sight: Sight) -> Sight:
    return sight._replace(moves=tuple(move for move in sight.moves if move not in RAISES))
