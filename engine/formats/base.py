"""What every format is asked, and what it answers. The time and the secret arrive as values."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple

from engine.games.base import Verdict


class Status(StrEnum):
    """Whether an entrant is to be dealt in. The values are stored."""

    IN = "in"
    PAUSED = "paused"
    """Not dealt in until they ask to be."""
    AWAY = "away"
    """Still playing elsewhere, and dealt in as soon as they are free."""
    LEFT = "left"
    OUT = "out"


class Standing(NamedTuple):
    """All that a format knows of an entrant: their results so far, folded by `Format.record`."""

    number: int
    status: Status = Status.IN
    points: int = 0
    played: int = 0
    stage: int = 0
    """The rounds of a knock-out that they have come through."""
    slot: int = 0
    """Their line in a knock-out's bracket."""
    rival: int | None = None
    """Whom they played last."""
    timeouts: int = 0
    """The matches running in which their clock ran out."""
    playing: bool = False
    free_at: float = 0.0
    """When they have had time to read their last result."""


class Played(NamedTuple):
    """One entrant's part in a finished match."""

    number: int
    verdict: Verdict
    """A win only for a match's single winner."""
    timed_out: bool = False


class ContestState(NamedTuple):
    """A contest as it is stored, at one moment."""

    standings: Mapping[int, Standing]
    length: int = 1
    """The matches that a series is the best of, or an arena's minutes."""
    dealt: int = 0
    expired: bool = False
    """Whether the last countdown has run out."""
    now: float = 0.0
    turn_seconds: float = 60
    pause_seconds: float = 3
    betting_seconds: float = 15
    minute_seconds: float = 60


class Step(NamedTuple):
    """What comes next."""

    standings: Sequence[Standing] = ()
    """Those that have changed."""
    deals: Sequence[tuple[int, ...]] = ()
    """The entrants of each match to deal now, by seat."""
    countdown: float | None = None
    """Seconds after which `expired` is to be set. Downtime does not count."""
    wake_at: float | None = None
    """When to ask again, if nothing else has happened."""
    over: bool = False

    def applied_to(self, state: ContestState) -> ContestState:
        standings = {**state.standings, **{changed.number: changed for changed in self.standings}}
        for deal in self.deals:
            for number in deal:
                standings[number] = standings[number]._replace(playing=True)
        return state._replace(
            standings=standings,
            dealt=state.dealt + len(self.deals),
            expired=state.expired and self.countdown is None,
        )


class Format(ABC):
    """One way to run a contest. It holds no state."""

    name: ClassVar[str]
    one_match: ClassVar[bool] = False
    """Whether the contest is its match, with the same number and the same secret."""
    match_stakes: ClassVar[bool] = False
    """Whether each match settles its own stakes, which leaves nothing for `payouts`."""
    tournament: ClassVar[bool] = False
    """Whether people sign up in a lobby, and play in pairs side by side."""
    shared_table: ClassVar[bool] = False
    late_entry: ClassVar[bool] = False
    when_busy: ClassVar[Status] = Status.PAUSED
    """What becomes of an entrant who is playing elsewhere at the start."""

    def clock(self, turn_seconds: int) -> int:
        return turn_seconds

    def start(self, state: ContestState, draw: Sequence[int]) -> Step:
        """Begin. `draw` is the entrants' numbers in an order that nobody chose."""
        return Step()

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        """Count a finished match."""
        return Step([after_match(state, own, match) for own in match])

    @abstractmethod
    def next(self, state: ContestState) -> Step: ...

    def merit(self, standing: Standing) -> int:
        """Return what places go by, the more the better."""
        return standing.points

    def places(self, standings: Mapping[int, Standing]) -> dict[int, int]:
        """Return each entrant's place. Those who tie share the best of their places."""
        merits = {number: self.merit(standing) for number, standing in standings.items()}
        rising = sorted(merits.values())
        return {
            number: len(rising) - bisect_right(rising, merit) + 1
            for number, merit in merits.items()
        }

    def payouts(self, standings: Mapping[int, Standing], pot: int) -> dict[int, int]:
        """Share out the whole pot."""
        return {}


def after_match(
    state: ContestState, own: Played, match: Sequence[Played], win: int = 1, tie: int = 0
) -> Standing:
    before = state.standings[own.number]
    points = win if own.verdict is Verdict.WIN else tie if own.verdict is Verdict.TIE else 0
    return before._replace(
        points=before.points + points,
        played=before.played + 1,
        rival=next((other.number for other in match if other.number != own.number), None),
        timeouts=before.timeouts + 1 if own.timed_out else 0,
        playing=False,
        free_at=state.now + state.pause_seconds,
    )
