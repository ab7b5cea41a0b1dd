"""A best-of-N series between two entrants, for one stake."""

from collections.abc import Sequence

from engine.formats.base import ContestState, Format, Played, Standing, Status, Step, after_match

LENGTHS = (3, 5, 7)
TIMEOUTS_TO_FORFEIT = 2


class Series(Format):
    """The first to win most of the matches takes the stake. A tied match is played again."""

    name = "series"

    def can_start(self, state: ContestState) -> bool:
        return len(state.standings) == 2 and state.length in LENGTHS

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        return after_pairing_match(state, match, state.length)

    def next(self, state: ContestState) -> Step:
        first, second = state.standings.values()
        if first.playing:
            return Step()
        if state.winding_up or is_decided(first, second, state.length):
            return Step(over=True)
        if first.free_at > state.now:
            return Step(wake_at=first.free_at)
        return Step(deals=[(first.number, second.number)])

    def merit(self, standing: Standing) -> int:
        return pairing_merit(standing)


def after_pairing_match(state: ContestState, match: Sequence[Played], best_of: int) -> Step:
    """Count a match. Whoever has now won the pairing can't forfeit it by timeouts."""
    counted = (after_match(state, own) for own in match)
    return Step([one._replace(timeouts=0) if one.points > best_of // 2 else one for one in counted])


def forfeits(standing: Standing) -> bool:
    return standing.timeouts >= TIMEOUTS_TO_FORFEIT or standing.status is Status.LEFT


def is_decided(first: Standing, second: Standing, best_of: int) -> bool:
    return forfeits(first) or forfeits(second) or max(first.points, second.points) > best_of // 2


def pairing_merit(standing: Standing) -> int:
    """Rank anyone who plays on above anyone who forfeits, and otherwise by the score."""
    return standing.points + (0 if forfeits(standing) else max(LENGTHS))
