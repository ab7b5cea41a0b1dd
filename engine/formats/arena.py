"""An arena: as many duels as the time allows, each against someone near in rank."""

from collections.abc import Iterator, Mapping, Sequence

from engine.formats.base import ContestState, Format, Played, Standing, Status, Step, after_match
from engine.formats.prizes import share_prizes

WIN_POINTS, TIE_POINTS = 2, 1
SHORTEST_MINUTES, DEFAULT_MINUTES, LONGEST_MINUTES = 3, 10, 60


class Arena(Format):
    """People join, pause and come back at will, until the bell."""

    name = "arena"
    tournament = True
    late_entry = True

    def start(self, state: ContestState, draw: Sequence[int]) -> Step:
        drawn = [state.standings[number]._replace(slot=slot) for slot, number in enumerate(draw)]
        return Step(drawn, countdown=state.length * state.minute_seconds)

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        counted = (after_match(state, own, match, WIN_POINTS, TIE_POINTS) for own in match)
        return Step([_paused_if_idle(standing) for standing in counted])

    def next(self, state: ContestState) -> Step:
        standings = state.standings.values()
        if state.expired:
            return Step(over=not any(standing.playing for standing in standings))
        active = [one for one in standings if one.status is Status.IN or one.playing]
        waiting = [one for one in active if not one.playing]
        free = [one for one in waiting if one.free_at <= state.now]
        return Step(
            deals=list(_pairings(free, may_repeat=len(active) == 2)),
            wake_at=min((one.free_at for one in waiting if one.free_at > state.now), default=None),
        )

    def merit(self, standing: Standing) -> int:
        return -1 if standing.status is Status.LEFT else standing.points

    def payouts(self, standings: Mapping[int, Standing], pot: int) -> dict[int, int]:
        return share_prizes(self.places(standings), pot)


def _paused_if_idle(standing: Standing) -> Standing:
    idle = standing.timeouts and standing.status is Status.IN
    return standing._replace(status=Status.PAUSED if idle else standing.status, timeouts=0)


def _pairings(free: list[Standing], may_repeat: bool) -> Iterator[tuple[int, int]]:
    """Give whoever has waited longest the nearest in points, and so on."""
    queue = sorted(free, key=lambda one: (one.free_at, one.slot))
    while len(queue) > 1:
        first = queue.pop(0)
        gaps = [
            (abs(other.points - first.points), index)
            for index, other in enumerate(queue)
            if may_repeat or (other.number != first.rival and other.rival != first.number)
        ]
        if gaps:
            yield first.number, queue.pop(min(gaps)[1]).number
