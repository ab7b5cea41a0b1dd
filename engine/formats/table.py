"""A shared table: rounds of the house game for whoever has bet."""

from collections.abc import Sequence

from engine.formats.base import ContestState, Format, Played, Status, Step, after_match

SHORTEST_CLOCK = 15


class Table(Format):
    """An entrant is in once they have bet, and paused while their seat is kept for them."""

    name = "table"
    match_stakes = True
    shared_table = True
    late_entry = True

    def clock(self, turn_seconds: int) -> int:
        return max(turn_seconds // 2, SHORTEST_CLOCK)

    def start(self, state: ContestState, draw: Sequence[int]) -> Step:
        return Step(countdown=state.betting_seconds)

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        paused = [after_match(state, own, match)._replace(status=Status.PAUSED) for own in match]
        return Step(paused, countdown=state.betting_seconds)

    def next(self, state: ContestState) -> Step:
        standings = state.standings.values()
        awaited = [standing for standing in standings if standing.status is Status.PAUSED]
        all_have_bet = state.dealt and not awaited
        if any(standing.playing for standing in standings) or not (state.expired or all_have_bet):
            return Step()
        bettors = tuple(standing.number for standing in standings if standing.status is Status.IN)
        if not bettors:
            return Step(over=True)
        return Step([standing._replace(status=Status.OUT) for standing in awaited], [bettors])
