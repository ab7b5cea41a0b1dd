"""Version 1 of the formats, kept to finish and to verify the contests that began under it."""

from collections.abc import Sequence

from engine.formats.arena import Arena
from engine.formats.base import ContestState, Format, Played, Standing, Status, Step
from engine.formats.events import Event
from engine.formats.knockout import Knockout
from engine.formats.series import Series
from engine.formats.single import Single
from engine.formats.table import Table


class _EveryonePlaced(Format):
    version = 1

    def has_place(self, standing: Standing) -> bool:
        return True


class _TimeoutsFirst(_EveryonePlaced):
    """Two timeouts in a row lose a pairing, even where the second match wins it."""

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        return Format.record(self, state, match)


class _Single(_EveryonePlaced, Single): ...


class _Table(_EveryonePlaced, Table): ...


class _Series(_TimeoutsFirst, Series): ...


class _Knockout(_TimeoutsFirst, Knockout): ...


class _Arena(_EveryonePlaced, Arena):
    """It had no rounds. One that is still open deals no more, and pays by its standings."""

    def accepts(self, state: ContestState, event: Event) -> bool:
        return event is not Event.JOINED and super().accepts(state, event)

    def next(self, state: ContestState) -> Step:
        return Step(over=not state.any_playing)

    def merit(self, standing: Standing) -> int:
        return -1 if standing.status is Status.LEFT else standing.points


SINGLE, SERIES, TABLE, ARENA, KNOCKOUT = _Single(), _Series(), _Table(), _Arena(), _Knockout()
FORMATS = (SINGLE, SERIES, TABLE, ARENA, KNOCKOUT)
