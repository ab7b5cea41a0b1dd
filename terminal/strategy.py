"""`strategy`: how a built-in AI plays the duel."""

from argparse import Namespace
from collections import defaultdict
from itertools import groupby

from rich.table import Table
from rich.text import Text

from engine.ai.lookup import TOTALS, UPCARDS, ranks, total_name
from engine.ai.solver.hands import duel_decisions
from engine.ai.strategies import BUILT_IN, built_in_name
from engine.cards import VALUE, Move
from engine.games.base import Sight, Strategy
from referee.runtime.config import HostSettings
from terminal.output import out

_COLUMNS = (*UPCARDS[1:], UPCARDS[0])
_LETTERS = {Move.HIT: "H", Move.STAND: "S"}
_STYLES = {"H": "green", "S": "red", "H*": "bold yellow", "S*": "bold yellow"}
_MIXED = (
    "* The exact cards matter. The letter is for two cards, such as 6 10 or A 7.\n"
    "  --csv lists every hand."
)


def run(options: Namespace, settings: HostSettings) -> int:
    strategy(options.name, options.csv)
    return 0


def strategy(name: str, as_csv: bool) -> None:
    name = built_in_name(name)
    ai = BUILT_IN[name]
    if as_csv:
        rows = (
            f"{ranks((sight.upcard,))},{ranks(sight.hand.cards)},{ai.play(sight)}"
            for sight in duel_decisions()
        )
        out.out("upcard,cards,move", *rows, sep="\n")
    else:
        out.print(f"{name}: {ai.description}.\n")
        _draw(_chart(ai.play))


def _chart(play: Strategy) -> dict[tuple[int, bool], list[str]]:
    """Return a row of cells for each total."""
    cells = defaultdict(list)
    for sight in duel_decisions():
        cells[sight.hand.total, sight.hand.soft, sight.upcard].append(sight)
    return {total: [_cell(play, cells[*total, upcard]) for upcard in _COLUMNS] for total in TOTALS}


def _cell(play: Strategy, sights: list[Sight]) -> str:
    usual = min(sights, key=lambda sight: (len(sight.hand.cards), -VALUE[sight.hand.cards[-1]]))
    return _LETTERS[play(usual)] + ("*" if len(set(map(play, sights))) > 1 else "")


def _draw(chart: dict[tuple[int, bool], list[str]]) -> None:
    headers = (ranks((upcard,)).ljust(2) for upcard in _COLUMNS)
    table = Table("Upcard", *headers, box=None, pad_edge=False)
    for (soft, cells), alike in groupby(TOTALS, key=lambda total: (total[1], chart[total])):
        low, *higher = (total for total, _ in alike)
        label = total_name(low, soft) + (f" to {higher[-1]}" if higher else "")
        table.add_row(label, *(Text(cell, _STYLES[cell]) for cell in cells))
    out.print(table)
    out.print("\nH hit, S stand.")
    if any("*" in cell for cells in chart.values() for cell in cells):
        out.print(_MIXED)
