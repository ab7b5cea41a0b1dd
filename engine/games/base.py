"""The interface that the games share, and the rules that are common to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple

from engine.cards import Card, Hand, Move, is_natural, score
from engine.errors import MoveNotAllowed, NoMoveNow

DEALER_STANDS_ON = 17
HIT_OR_STAND = (Move.HIT, Move.STAND)

# Winnings count in half stakes, so that 3:2 is a whole number and a friendly still has a winner.
WIN = 2
NATURAL_WIN = 3
SURRENDERED = -1


class Outcome(StrEnum):
    """Why a match, or one hand of the house game, ended as it did."""

    BLACKJACK = "blackjack"
    BUST = "bust"
    HIGHER_TOTAL = "higher_total"
    BOTH_BLACKJACK = "both_blackjack"
    SAME_TOTAL = "same_total"
    BOTH_BUST = "both_bust"
    DEALER_BUST = "dealer_bust"
    DEALER_BLACKJACK = "dealer_blackjack"
    LOWER_TOTAL = "lower_total"
    SPLIT = "split"
    SURRENDER = "surrender"
    TABLE = "table"
    """Several seats played the dealer, and each hand has an outcome of its own."""


class Verdict(StrEnum):
    """How a match ended for one seat."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"

    @classmethod
    def of(cls, winnings: int) -> "Verdict":
        return cls.WIN if winnings > 0 else cls.LOSS if winnings < 0 else cls.TIE


class GameState(NamedTuple):
    """Everything about a match in play, its secrets included."""

    deck: tuple[Card, ...]
    hands: tuple[Hand, ...]
    """In order of play."""
    dealer: tuple[Card, ...]
    """The upcard, then the hole card."""

    @property
    def over(self) -> bool:
        return all(hand.done for hand in self.hands)


class Sight(NamedTuple):
    """All that a seat knows when it has to move."""

    rules: str
    hand: Hand
    upcard: Card
    moves: tuple[Move, ...]
    rival: Hand | None = None
    """The other seat's hand, where cards are face up."""
    for_points: bool = False
    """Whether only a single winner counts, as in a series or a tournament, and not the chips."""


Strategy = Callable[[Sight], Move]


class Result(NamedTuple):
    """A finished match with every card shown."""

    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]
    outcome: Outcome
    halves: tuple[int, ...]
    """What each hand won, in half stakes."""
    hand_outcomes: tuple[Outcome, ...] = ()
    """Where the house banks the game, why each hand won or lost."""
    shared: bool = False
    """Whether the house paid, or took, two rivals' stakes. The allowance caps such a win."""

    def halves_of(self, seat: int) -> int:
        total = 0
        for index, hand in enumerate(self.hands):
            if hand.seat == seat:
                total += self.halves[index]
        return total

    def verdict_of(self, seat: int) -> Verdict:
        return Verdict.of(self.halves_of(seat))

    def net_of(self, seat: int, stake: int) -> int:
        """Return the chips that a seat's cards win, before any allowance."""
        return chips(self.halves_of(seat), stake)

    def cappable(self, seat: int, stake: int) -> int:
        """Return how much of a seat's win the allowance may hold back: all of a shared one."""
        return max(self.net_of(seat, stake), 0) if self.shared else 0

    def placing_of(self, seat: int) -> Verdict:
        """Return the verdict that a contest counts: with no single winner, a tie."""
        winner = self.winner
        return Verdict.TIE if winner is None else Verdict.WIN if winner == seat else Verdict.LOSS

    def hands_of(self, seat: int) -> tuple[Hand, ...]:
        return tuple(hand for hand in self.hands if hand.seat == seat)

    def outcome_of(self, seat: int) -> Outcome:
        if not self.hand_outcomes:
            return self.outcome
        pairs = zip(self.hands, self.hand_outcomes, strict=True)
        first, *others = (outcome for hand, outcome in pairs if hand.seat == seat)
        return Outcome.SPLIT if others else first

    def holds_natural(self, hand: Hand) -> bool:
        return is_natural(hand.cards) and len(self.hands_of(hand.seat)) == 1

    @property
    def winners(self) -> tuple[int, ...]:
        seats = sorted({hand.seat for hand in self.hands})
        return tuple(seat for seat in seats if self.halves_of(seat) > 0)

    @property
    def winner(self) -> int | None:
        """The one seat that won, if there is exactly one."""
        winners = self.winners
        return winners[0] if len(winners) == 1 else None


def chips(halves: int, stake: int) -> int:
    """Turn half stakes into chips. An odd half chip stays with whoever pays 3:2.

    A surrender rounds the other way, or a stake of 1 would surrender for free.

    >>> chips(3, 25), chips(-3, 25), chips(SURRENDERED, 25)
    (37, -37, -13)
    """
    amount = (abs(halves) * stake + (halves == SURRENDERED)) // 2
    return amount if halves > 0 else -amount


class Game(ABC):
    """One set of rules. It holds no state: a `GameState` goes in and a new one comes out."""

    name: ClassVar[str]
    version: ClassVar[int] = 1
    """A match is always replayed under the version that dealt it, so a new rule needs a new one."""
    banked: ClassVar[bool] = False
    """Whether each seat plays the dealer, rather than the other seat."""
    shared_table: ClassVar[bool] = False
    """Whether any number of seats may play the dealer together."""
    decks: ClassVar[int] = 1
    face_up: ClassVar[bool] = True
    in_turn: ClassVar[bool] = False
    held_halves: ClassVar[int] = WIN
    """The most that a seat can lose on the cards it is dealt."""
    unbeatable: ClassVar[frozenset[str]] = frozenset()
    """The AIs against which no player has an edge."""

    @abstractmethod
    def deal(self, deck: tuple[Card, ...], seats: int = 0) -> GameState:
        """Deal the first cards. Only a shared table needs to be told its number of seats."""

    @abstractmethod
    def result(self, state: GameState) -> Result:
        """Play the dealer's hand and judge a round that is over."""

    @property
    def seats(self) -> int:
        """The fewest seats that make a match."""
        return 1 if self.banked else 2

    def hold(self, stake: int) -> int:
        return chips(self.held_halves, stake)

    def sight(self, state: GameState, seat: int) -> Sight | None:
        """Return what the seat sees, or None when it has no move to make now."""
        index = self._hand_to_play(state, seat)
        return None if index is None else self._sight(state, index)

    def play(self, state: GameState, seat: int, move: Move) -> GameState:
        """Make one move, or raise `IllegalMove`."""
        index = self._hand_to_play(state, seat)
        if index is None:
            raise NoMoveNow
        legal = self._legal(state, state.hands[index])
        if move not in legal:
            raise MoveNotAllowed
        return self._after(state, index, move)

    def replay(self, deck: tuple[Card, ...], decisions: Sequence[Sequence[Move]]) -> GameState:
        """Rebuild a round from its deck and each seat's decisions."""
        state = self.deal(deck, len(decisions))
        for hand in state.hands:
            for move in decisions[hand.seat]:
                state = self.play(state, hand.seat, move)
        return state

    def play_out(self, state: GameState, strategies: Mapping[int, Strategy]) -> GameState:
        """Let these seats' strategies make every move that is theirs to make now."""
        for hand in state.hands:
            if strategy := strategies.get(hand.seat):
                while (index := self._hand_to_play(state, hand.seat)) is not None:
                    sight = self._sight(state, index)
                    move = strategy(sight)
                    if move not in sight.moves:
                        raise ValueError(f"A strategy chose {move}, which is not on offer.")
                    state = self._after(state, index, move)
        return state

    def _sight(self, state: GameState, index: int) -> Sight:
        hand = state.hands[index]
        rival = state.hands[1 - index] if self.face_up and not self.banked else None
        return Sight(self.name, hand, state.dealer[0], self._legal(state, hand), rival)

    def _after(self, state: GameState, index: int, move: Move) -> GameState:
        deck, hands, dealer = state
        played = self._apply(state, hands[index], move)
        return GameState(deck, hands[:index] + played + hands[index + 1 :], dealer)

    def _hand_to_play(self, state: GameState, seat: int) -> int | None:
        for index, hand in enumerate(state.hands):
            if not hand.done:
                if hand.seat == seat:
                    return index
                if self.in_turn:
                    break
        return None

    def _legal(self, state: GameState, hand: Hand) -> tuple[Move, ...]:
        return HIT_OR_STAND

    def _apply(self, state: GameState, hand: Hand, move: Move) -> tuple[Hand, ...]:
        """Return the hands that take this one's place."""
        seat, cards, moves, total, soft, _ = hand
        if move is Move.STAND:
            return (Hand(seat, cards, (*moves, move), total, soft, True),)
        return (Hand.of(seat, (*cards, self._draw(state, hand)), (*moves, move)),)

    def _draw(self, state: GameState, hand: Hand) -> Card:
        return state.deck[cards_dealt(state)]


def cards_dealt(state: GameState) -> int:
    return len(state.dealer) + sum(len(hand.cards) for hand in state.hands)


def dealer_plays(state: GameState, position: int) -> tuple[Card, ...]:
    """Return the dealer's final hand, drawn from this position in the deck."""
    cards = state.dealer
    while score(cards)[0] < DEALER_STANDS_ON:
        cards += (state.deck[position],)
        position += 1
    return cards


def on_timeout(sight: Sight) -> Move:
    """Play for someone whose clock ran out: draw while no card can hurt, then stand."""
    return Move.HIT if sight.hand.total <= 11 else Move.STAND
