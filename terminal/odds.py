"""`odds`: the exact figures of a duel between two built-in AIs."""

from argparse import Namespace

from rich.table import Column, Table

from engine.ai.solver.odds import best_counter_edge, duel_odds
from engine.ai.strategies import BUILT_IN, built_in_name
from referee.runtime.config import HostSettings
from terminal.output import out
from wording.results import TIES


def run(options: Namespace, settings: HostSettings) -> int:
    odds(*options.ais)
    return 0


def odds(first: str, second: str) -> None:
    names = built_in_name(first), built_in_name(second)
    figures = duel_odds(*(BUILT_IN[name].play for name in names))
    one, other = (f"{names[0]} 1", f"{names[1]} 2") if names[0] == names[1] else names

    table = Table(f"{one} v {other}", Column("Exact", justify="right"), box=None, pad_edge=False)
    table.add_row(f"{one} wins", _percent(figures.first_wins))
    table.add_row(f"{other} wins", _percent(figures.second_wins))
    for outcome, chance in figures.ties.items():
        table.add_row(f"Tie: {TIES[outcome]}", _percent(chance))
    table.add_row(f"Edge of {one}", _percent(figures.edge, sign="+"), style="bold")
    for name in dict.fromkeys(names):
        edge = best_counter_edge(BUILT_IN[name].play)
        table.add_row(f"Edge of the best counter to {name}", _percent(edge, sign="+"))
    out.print(table)
    out.print("An edge is the share of a stake won per duel.")


def _percent(share: float, sign: str = "") -> str:
    # `z` keeps the rounding error in an exact zero from showing as -0.0000%.
    return f"{share:{sign}z.4%}"
