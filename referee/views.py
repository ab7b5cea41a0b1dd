"""What may be known of a match, and by whom. A secret is a field that a view lacks."""

from enum import Enum, auto
from typing import NamedTuple

from data.stats import Tally
from engine.cards import Card, Hand
from engine.fairness.record import Record
from engine.games.base import Game, Result, Sight
from referee.terms import Aid, Cancellation, Phase


class Player(NamedTuple):
    """Who sits in a seat."""

    name: str
    user_id: int | None
    score: int
    """Rounds won in this series."""
    backed: int
    form: Tally | None
    """Their record, while a pool is open."""


class Turn(NamedTuple):
    """A decision that is waiting to be made."""

    seat: int
    step: int
    sight: Sight
    """Its moves are those that are both legal and affordable."""
    deadline: float


class Settled(NamedTuple):
    """How a seat came out."""

    net: int
    refunded: int
    withheld: int
    """The part of a shared win that the allowance did not cover."""
    balance: int | None
    aid: Aid | None


class PoolRefund(Enum):
    """Why every bet went back."""

    NO_SINGLE_WINNER = auto()
    ONE_SIDED = auto()
    STAND_IN = auto()


class Winnings(NamedTuple):
    """A bet that won."""

    name: str
    bet: int
    payout: int


class PoolResult(NamedTuple):
    """How a pool that took bets ended."""

    total: int
    refund: PoolRefund | None
    winners: tuple[Winnings, ...]
    """Largest payout first."""


class Reveal(NamedTuple):
    """Everything about a finished match."""

    result: Result
    seats: tuple[Settled, ...]
    pool: PoolResult | None
    record: Record


class TableView(NamedTuple):
    """What anyone in the channel may know."""

    id: int
    server_id: int
    channel_id: int | None
    message_id: int | None
    game: Game
    phase: Phase
    stake: int
    commitment: str
    round_number: int
    has_pool: bool
    players: tuple[Player, ...]
    invited: int | None
    closes_at: float | None
    """When the offer or the pool closes. A hidden hand's clock is not public."""
    cancellation: Cancellation | None
    upcard: Card | None
    hands: tuple[Hand, ...]
    """Only where cards are face up."""
    turn: Turn | None
    """Only where cards are face up."""
    reveal: Reveal | None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def is_exhibition(self) -> bool:
        return self.has_pool and not self.stake


class SeatView(NamedTuple):
    """What one seat may know."""

    table: TableView
    seat: int
    hands: tuple[Hand, ...]
    turn: Turn | None
    aid: Aid | None
    message_id: int | None
    """The DM that shows this hand."""
