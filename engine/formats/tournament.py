"""What the tournament formats share."""

from typing import ClassVar

from engine.formats.base import ContestState, Format, Standing
from engine.formats.events import EXCLUSIONS, Event

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 256
FEWEST_FOR_A_REGULAR_PRIZE = 4
"""For a prize that the house pays on a schedule, which two friends could otherwise farm."""


class Tournament(Format):
    """Duels for a pot, in which only those who played, and were not excluded, have a place."""

    tournament = True
    summary: ClassVar[str]
    """A few words for the list in which an organiser chooses it."""
    merit_name: ClassVar[str] = "Points"

    def can_start(self, state: ContestState) -> bool:
        return FEWEST_ENTRANTS <= len(state.standings) <= MOST_ENTRANTS

    def accepts(self, state: ContestState, event: Event) -> bool:
        return event in (*EXCLUSIONS, Event.RESTORED)

    def has_place(self, standing: Standing) -> bool:
        return bool(standing.played) and not standing.excluded
