"""The formats of a contest, by the names that are stored."""

from engine.formats import version1
from engine.formats.arena import Arena
from engine.formats.base import Format
from engine.formats.knockout import Knockout
from engine.formats.series import Series
from engine.formats.single import Single
from engine.formats.table import Table
from engine.formats.tournament import Tournament

SINGLE, SERIES, TABLE, ARENA, KNOCKOUT = Single(), Series(), Table(), Arena(), Knockout()
FORMATS: dict[str, Format] = {
    format_.name: format_ for format_ in (SINGLE, SERIES, TABLE, ARENA, KNOCKOUT)
}
TOURNAMENTS = {name: one for name, one in FORMATS.items() if isinstance(one, Tournament)}
FORMAT_VERSIONS: dict[tuple[str, int], Format] = {
    (format_.name, format_.version): format_ for format_ in (*version1.FORMATS, *FORMATS.values())
}
