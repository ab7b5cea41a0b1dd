"""An arena: a fixed number of rounds, so that neither speed nor stalling wins anything."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.formats.base import ContestState, Played, Standing, Status, Step, after_match
from engine.formats.events import Event
from engine.formats.tournament import Tournament

WIN_POINTS, TIE_POINTS = 2, 1
SHORTEST_MINUTES, DEFAULT_MINUTES, LONGEST_MINUTES = 3, 10, 60
ROUNDS_A_MINUTE = 4
# The first round's clock is this many times longer, since people have to find their hand.
FIRST_ROUND_CLOCKS = 3


class Arena(Tournament):
    """Everyone active is dealt at once. People pause and come back at will."""

    name = "arena"
    title = "Arena tournament"
    summary = "rounds of quick duels, for points"

    def can_start(self, state: ContestState) -> bool:
        return super().can_start(state) and SHORTEST_MINUTES <= state.length <= LONGEST_MINUTES

    def accepts(self, state: ContestState, event: Event) -> bool:
        if event is Event.JOINED:
            return takes_entries(state.length, state.rounds) and not state.winding_up
        return event in (Event.PAUSED, Event.RESUMED) or super().accepts(state, event)

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        counted = (after_match(state, own, WIN_POINTS, TIE_POINTS) for own in match)
        return Step([_paused_if_idle(standing) for standing in counted])

    def next(self, state: ContestState) -> Step:
        if deals_no_more(state.length, state.rounds, state.winding_up):
            return Step(over=not state.any_playing)
        if state.rounds and not state.expired:
            dealt_in = [one for one in state.standings.values() if one.stage == state.rounds]
            if not dealt_in or any(one.playing for one in dealt_in):
                return Step()
            if (free_at := max(one.free_at for one in dealt_in)) > state.now:
                return Step(wake_at=free_at)
        return _next_round(state)


def all_rounds(minutes: int) -> int:
    return ROUNDS_A_MINUTE * minutes


def round_clock(hand_seconds: float, round_number: int) -> float:
    return hand_seconds * (FIRST_ROUND_CLOCKS if round_number == 1 else 1)


def deals_no_more(minutes: int, rounds_dealt: int, winding_up: bool) -> bool:
    return winding_up or rounds_dealt >= all_rounds(minutes)


def takes_entries(minutes: int, rounds_dealt: int) -> bool:
    return 2 * rounds_dealt < all_rounds(minutes)


def _paused_if_idle(standing: Standing) -> Standing:
    idle = standing.timeouts and standing.status is Status.IN
    return standing._replace(status=Status.PAUSED if idle else standing.status, timeouts=0)


def _next_round(state: ContestState) -> Step:
    number, standings = state.rounds + 1, state.standings
    active = (
        one.number for one in standings.values() if one.status is Status.IN and not one.playing
    )
    drawn = [standings[one] for one in state.draw.order(active, number)]
    # A lone active entrant gets a win, or a small arena's leader could keep the lead by pausing.
    unopposed = [_after_walkover(one) for one in drawn if len(drawn) == 1]
    pairs = list(_pairs(drawn))
    clock = round_clock(state.hand_seconds, number)
    return Step(
        standings=unopposed
        + [
            own._replace(stage=number, rivals=f"{own.rivals} {rival.number}")
            for pair in pairs
            for own, rival in (pair, pair[::-1])
        ],
        deals=[(first.number, second.number) for first, second in pairs],
        hand_seconds=clock,
        new_round=True,
        countdown=clock + state.pause_seconds,
    )


def _after_walkover(standing: Standing) -> Standing:
    return standing._replace(points=standing.points + WIN_POINTS, played=standing.played + 1)


def _pairs(drawn: list[Standing]) -> Iterator[tuple[Standing, Standing]]:
    """Pair each with the rival they have met least. If one is odd, whoever played most sits out."""
    if len(drawn) % 2:
        drawn.remove(max(drawn, key=lambda one: one.played))
    while drawn:
        first = drawn.pop(0)
        met = Counter(map(int, first.rivals.split()))
        meetings = [met[other.number] for other in drawn]
        yield first, drawn.pop(meetings.index(min(meetings)))
