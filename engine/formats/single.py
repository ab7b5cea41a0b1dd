"""The smallest contest: one match."""

from engine.formats.base import ContestState, Format, Step


class Single(Format):
    """Everyone plays one match, which settles its own stakes."""

    name = "single"
    one_match = True
    match_stakes = True

    def can_start(self, state: ContestState) -> bool:
        return bool(state.standings)

    def next(self, state: ContestState) -> Step:
        if not state.dealt:
            return Step(deals=[tuple(state.standings)])
        return Step(over=not state.any_playing)
