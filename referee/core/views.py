"""What may be known of a contest, and by whom. A secret is a field that a view lacks."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from data.contests import Phase
from data.ledger import Reason
from data.stats import WinRecord
from engine.ai.finishing import FinishedBy
from engine.cards import Card, Hand
from engine.formats.base import Format, Standing
from engine.games.base import Game, Result, Sight

# Stored types that the front ends share with the database.
__all__ = ["Phase", "Reason", "WinRecord"]

CHANNEL = 0
"""The `user_id` of a public message."""

MOST_NETS_LISTED = 15
"""How many players' winnings a table shows."""


class Cancellation(StrEnum):
    """Why a contest ended with no result, and with every chip returned. The values are stored."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VOID = "void"
    RESET = "reset"
    TOO_FEW = "too_few"
    NOBODY_PLACED = "nobody_placed"


class Topic(StrEnum):
    """Which of a contest's messages. The values are stored."""

    TABLE = "table"
    RESULT = "result"
    """The result. Later rematches with the same `group_id` reuse this message."""
    HAND = "hand"
    CHECK_IN = "start"
    """The ping with the Ready button."""
    REMINDER = "reminder"
    OFFER = "offer"
    """The notification of an offer to play again."""


class ContestRef(NamedTuple):
    """A contest, and where its messages are."""

    id: int
    group_id: int
    """The first contest in a run of quick rematches, which all share one set of messages."""
    channel_id: int | None
    topic: Topic
    """The message that shows it while it is played."""
    face_up: bool
    """Whether cards are public, so that a private message only repeats the public one."""


class Currency(NamedTuple):
    """What a server calls its chips. With no name, they are chips."""

    name: str = ""
    singular: str = ""
    emoji: str = ""


class Entrant(NamedTuple):
    """Someone in a contest."""

    name: str
    user_id: int | None
    is_ai: bool
    standing: Standing
    stake: int
    score: int
    """Rounds won, over a run of rematches."""
    backed: int
    net: int
    balance: int | None
    """Their wallet's balance after their last payout."""
    place: int | None
    form: WinRecord | None = None
    """Their wins and losses, shown to bettors while a pool is open."""

    @property
    def number(self) -> int:
        return self.standing.number


class Turn(NamedTuple):
    """A decision that is waiting to be made."""

    match_id: int
    seat: int
    step: int
    sight: Sight
    """Its moves are those that are both legal and affordable."""
    user_id: int | None
    seconds: float
    """How long it has once it is delivered: its whole clock, or what a last call leaves."""
    deadline: float | None
    """None until it has been delivered, and again while its last call is on its way."""
    last_call: bool = False
    shown_at: float | None = None
    hints: bool = False

    @property
    def decision(self) -> tuple[int, int, int]:
        return self.match_id, self.seat, self.step

    def ends_at(self, now: float) -> float:
        """Return its deadline, or the one that it would have if it were delivered now."""
        return self.deadline or now + self.seconds


class Seat(NamedTuple):
    """Who plays a hand and, once the match is over, how they came out."""

    entrant: Entrant
    stake: int
    net: int = 0
    withheld: int = 0
    """The part of a shared win that the allowance did not cover."""
    finished_by: FinishedBy | None = None
    own_moves: int = 0


class MatchView(NamedTuple):
    """What anyone may know of one deal."""

    id: int
    number: int
    game: Game
    seats: tuple[Seat, ...]
    upcard: Card
    hands: tuple[Hand, ...]
    """Only where cards are face up."""
    turns: tuple[Turn, ...]
    """Only where cards are face up."""
    result: Result | None

    @property
    def own_moves(self) -> dict[int, int]:
        """For each seat whose hand was finished for it, how many of its moves were its own."""
        return {at: seat.own_moves for at, seat in enumerate(self.seats) if seat.finished_by}


class PoolRefund(Enum):
    """Why every bet went back."""

    NO_SINGLE_WINNER = auto()
    UNMATCHED = auto()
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
    against_house: bool = False
    winners: tuple[Winnings, ...] = ()
    """Largest payout first."""


class Rematch(NamedTuple):
    """An open offer of another round, which the last result's messages show."""

    contest_id: int
    entrant: int
    """Who asked, by their number in the finished contest."""
    stake: int
    closes_at: float


class Void(NamedTuple):
    """Who called a contest off, and why. With no name, the bot's host did."""

    name: str | None
    reason: str | None


class ContestView(NamedTuple):
    """What anyone in the channel may know."""

    ref: ContestRef
    server_id: int
    format: Format
    game: Game
    phase: Phase
    stake: int
    length: int
    round_number: int
    has_pool: bool
    private: bool
    language: str
    currency: Currency
    entrants: tuple[Entrant, ...]
    """In a tournament's private view, only its reader."""
    match: MatchView | None
    """The one in play or, with none, the latest. In a tournament, only a reader's own."""
    last: MatchView | None = None
    """In public, while a match is in play, the one before it."""
    invited: int | None = None
    """Who alone may accept it or, once it is declined, who did that."""
    one_message: bool = False
    """Whether the message that showed it in play also shows its result."""
    turn_seconds: float = 0
    """The longest that a move may take."""
    closes_at: float | None = None
    """When the offer, pool, lobby or countdown ends. A hidden hand's clock is not public."""
    checking_in: bool = False
    can_start_early: bool = False
    starters: int = 0
    fewest_ready: int = 0
    role_id: int = 0
    """The role that is told of its lobby."""
    rounds: int = 0
    winding_up: bool = False
    """Whether it ends with the hands in play, as balances are about to be reset."""
    prize: int = 0
    organiser: str | None = None
    organiser_entered: bool = True
    """False while its organiser may think that opening it has entered them."""
    cancellation: Cancellation | None = None
    void: Void | None = None
    pool: PoolResult | None = None
    rematch: Rematch | None = None
    rematch_declined: bool = False
    pictures: bool = True
    """False if someone who plays from this message prefers text."""

    @property
    def id(self) -> int:
        return self.ref.id

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def is_exhibition(self) -> bool:
        return self.has_pool and not self.stake

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.match.turns if self.match else ()


class Preferences(NamedTuple):
    """How a person likes to play."""

    hand_by_dm: bool = True
    reactions: bool = True
    challenges: bool = True
    pictures: bool = True


class Rank(NamedTuple):
    """Where an entrant stands in a tournament."""

    place: int | None
    entrants: int
    next_rival: Entrant | None


class PlayerView(NamedTuple):
    """What one entrant may know."""

    contest: ContestView
    me: Entrant
    seat: int | None
    hands: tuple[Hand, ...]
    turn: Turn | None
    finished_by: FinishedBy | None
    rank: Rank | None
    language: str
    preferences: Preferences
    dm_channel_id: int | None
    is_new: bool = False
    """Whether this is one of their first duels, in which the rules are explained."""


class Update(NamedTuple):
    """A message that has to change."""

    ref: ContestRef
    topic: Topic
    user_id: int = CHANNEL
    outbox_id: int = 0
    """Its row, if it stays in the outbox until it is reported as delivered."""
    view: ContestView | PlayerView | None = None
    """Left out where it is large, or will soon be outdated."""
