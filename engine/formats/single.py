"""The smallest contest: one match."""

from engine.formats.base import ContestState, Format, Step


class Single(Format):
    """Everyone plays one match, which settles its own stakes."""

    name = "single"
    one_match = True
    match_stakes = True

    def next(self, state: ContestState) -> Step:
        if not state.dealt:
            return Step(deals=[tuple(state.standings)])
        return Step(over=not any(standing.playing for standing in state.standings.values()))
