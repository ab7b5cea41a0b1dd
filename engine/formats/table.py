"""A shared table: rounds of the house game for whoever has bet."""

from collections.abc import Sequence

from engine.formats.base import ContestState, Format, Played, Status, Step, after_match
from engine.formats.events import Event

SHORTEST_CLOCK = 15


class Table(Format):
    """An entrant is in once they have bet, and paused while their seat is kept for them."""

    name = "table"
    title = "Table"
    match_stakes = True
    shared_table = True

    def clock(self, turn_seconds: int) -> int:
        return max(turn_seconds // 2, SHORTEST_CLOCK)

    def can_start(self, state: ContestState) -> bool:
        return len(state.standings) == 1

    def accepts(self, state: ContestState, event: Event) -> bool:
        return event in (Event.JOINED, Event.RESUMED, Event.LEFT)

    def start(self, state: ContestState) -> Step:
        return Step(countdown=state.betting_seconds)

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        paused = [after_match(state, own)._replace(status=Status.PAUSED) for own in match]
        return Step(paused, countdown=state.betting_seconds)

    def next(self, state: ContestState) -> Step:
        standings = state.standings.values()
        awaited = [standing for standing in standings if standing.status is Status.PAUSED]
        bettors = tuple(standing.number for standing in standings if standing.status is Status.IN)
        if state.any_playing:
            return Step()
        if state.winding_up or not (bettors or (awaited and not state.expired)):
            return Step(over=True)
        if not state.expired and (awaited or not state.dealt):
            return Step()
        return Step([standing._replace(status=Status.OUT) for standing in awaited], [bettors])
