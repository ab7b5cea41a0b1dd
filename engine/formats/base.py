"""The interface of a contest format. Formats are pure: the time and the secret are passed in."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple

from engine.fairness.secrets import Draw
from engine.formats.events import EXCLUSIONS, Event
from engine.games.base import Verdict
from engine.shares import share_prizes


class Status(StrEnum):
    """Whether an entrant is to be dealt in. The values are stored."""

    ENTERED = "entered"
    """Signed up for a tournament, and not yet ready."""
    IN = "in"
    PAUSED = "paused"
    """Not dealt in until they ask to be."""
    LEFT = "left"
    OUT = "out"


class Standing(NamedTuple):
    """All that a format knows of an entrant: their results so far, folded by `Format.record`."""

    number: int
    status: Status = Status.IN
    points: int = 0
    played: int = 0
    stage: int = 0
    """In a knock-out, the rounds that they have come through. In an arena, their latest round."""
    slot: int = 0
    """Their line in a knock-out's bracket."""
    timeouts: int = 0
    """How many matches in a row their clock has run out in."""
    playing: bool = False
    free_at: float = 0.0
    """When they have had time to read their last result."""
    excluded: bool = False
    """Whether they were blocked, left the server or were erased, and so can't win a place."""
    rivals: str = ""
    """The numbers of the entrants whom they have met in an arena, separated by spaces."""

    def after(self, event: Event) -> "Standing":
        if event in EXCLUSIONS:
            status = Status.OUT if self.status is Status.OUT else Status.LEFT
            return self._replace(status=status, excluded=True)
        if event is Event.RESTORED:
            return self._replace(excluded=False)
        return self._replace(status=_STATUS_AFTER[event])


_STATUS_AFTER = {
    Event.JOINED: Status.IN,
    Event.RESUMED: Status.IN,
    Event.PAUSED: Status.PAUSED,
    Event.LEFT: Status.OUT,
}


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
    draw: Draw = Draw(b"", "")
    starters: int = 0
    """How many entrants it began with."""
    dealt: int = 0
    rounds: int = 0
    """The rounds begun, where everyone is dealt at once."""
    expired: bool = False
    """Whether the last countdown has run out."""
    winding_up: bool = False
    """Whether it has to end with the hands in play."""
    now: float = 0.0
    pause_seconds: float = 3
    betting_seconds: float = 15
    hand_seconds: float = 15

    @property
    def any_playing(self) -> bool:
        return any(standing.playing for standing in self.standings.values())


class Step(NamedTuple):
    """A format's answer: what should change, be dealt or be waited for."""

    standings: Sequence[Standing] = ()
    """Only the standings that have changed."""
    deals: Sequence[tuple[int, ...]] = ()
    """The entrants of each match to deal now, by seat."""
    hand_seconds: float | None = None
    """One clock for all of a hand's decisions, in place of one for each."""
    new_round: bool = False
    countdown: float | None = None
    """Seconds after which `expired` is to be set. Downtime does not count."""
    wake_at: float | None = None
    """When to ask again, if nothing else has happened."""
    over: bool = False
    called_off: bool = False
    """Whether it ends with no result, and so with a refund."""

    @property
    def only_waits(self) -> bool:
        return not any(self._replace(wake_at=None))

    def applied_to(self, state: ContestState) -> ContestState:
        standings = {**state.standings, **{changed.number: changed for changed in self.standings}}
        for deal in self.deals:
            for number in deal:
                standings[number] = standings[number]._replace(playing=True)
        return state._replace(
            standings=standings,
            dealt=state.dealt + len(self.deals),
            rounds=state.rounds + self.new_round,
            expired=state.expired and self.countdown is None,
        )


class Format(ABC):
    """One way to run a contest. It holds no state."""

    name: ClassVar[str]
    title: ClassVar[str] = ""
    """What screens call its contests, in place of their game. The catalogues translate it."""
    version: ClassVar[int] = 2
    one_match: ClassVar[bool] = False
    """Whether the contest is its match, with the same number and the same secret."""
    match_stakes: ClassVar[bool] = False
    """Whether each match settles its own stakes, which leaves nothing for `payouts`."""
    tournament: ClassVar[bool] = False
    """Whether people sign up in a lobby, and play in pairs side by side."""
    shared_table: ClassVar[bool] = False

    def clock(self, turn_seconds: int) -> int:
        return turn_seconds

    @abstractmethod
    def can_start(self, state: ContestState) -> bool:
        """Say whether the format allows this number of entrants and this length."""

    def accepts(self, state: ContestState, event: Event) -> bool:
        """Say whether this can happen to an entrant now that it has started."""
        return False

    def start(self, state: ContestState) -> Step:
        return Step()

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        """Count a finished match."""
        return Step([after_match(state, own) for own in match])

    @abstractmethod
    def next(self, state: ContestState) -> Step: ...

    def merit(self, standing: Standing) -> int:
        """Return the score that decides places. Higher is better."""
        return standing.points

    def next_rival(self, standings: Mapping[int, Standing], number: int) -> int | None:
        """Return whom an entrant plays next, where that is known beforehand."""
        return None

    def has_place(self, standing: Standing) -> bool:
        return True

    def places(self, standings: Mapping[int, Standing]) -> dict[int, int]:
        """Return the places of those who have one. Those who tie share the higher place."""
        merits = {
            number: self.merit(standing)
            for number, standing in standings.items()
            if self.has_place(standing)
        }
        rising = sorted(merits.values())
        return {
            number: len(rising) - bisect_right(rising, merit) + 1
            for number, merit in merits.items()
        }

    def payouts(self, state: ContestState, stake: int, prize: int) -> dict[int, int]:
        """Share out the whole pot. Whoever was never dealt in gets their stake back."""
        places = self.places(state.standings)
        paid = {
            number: 0 if standing.played or number in places else stake
            for number, standing in state.standings.items()
        }
        pot = stake * len(paid) + prize - sum(paid.values())
        return paid | share_prizes(places, pot, state.starters)


def after_match(state: ContestState, own: Played, win: int = 1, tie: int = 0) -> Standing:
    before = state.standings[own.number]
    points = win if own.verdict is Verdict.WIN else tie if own.verdict is Verdict.TIE else 0
    return before._replace(
        points=before.points + points,
        played=before.played + 1,
        timeouts=before.timeouts + 1 if own.timed_out else 0,
        playing=False,
        free_at=state.now + state.pause_seconds,
    )
