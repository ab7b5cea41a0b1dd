"""Each format's screens, by the format's name."""

from cogs.render.formats.arena import ArenaScreens
from cogs.render.formats.base import FormatScreens
from cogs.render.formats.challenge import SeriesScreens, SingleScreens
from cogs.render.formats.knockout import KnockoutScreens
from cogs.render.formats.table import TableScreens
from engine.formats import ARENA, KNOCKOUT, SERIES, SINGLE, TABLE

SCREENS: dict[str, FormatScreens] = {
    SINGLE.name: SingleScreens(),
    SERIES.name: SeriesScreens(),
    TABLE.name: TableScreens(),
    ARENA.name: ArenaScreens(),
    KNOCKOUT.name: KnockoutScreens(),
}
