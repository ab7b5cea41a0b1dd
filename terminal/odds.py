"""`odds`: the exact figures of AIs, in a duel or against the house."""

from argparse import Namespace

from engine.ai.solver.house import house_edge
from engine.ai.solver.odds import best_counter_edge, duel_odds
from engine.errors import HostError
from engine.games import DUEL, HOUSE
from engine.games.base import Strategy
from engine.notation import distinct_names
from referee.runtime.config import HostSettings
from terminal.ais import strategies
from terminal.output import out, table
from wording.results import TIES


def run(options: Namespace, settings: HostSettings) -> int:
    match options.rules, len(options.ais):
        case DUEL.name, 2:
            with strategies(settings, options.ais) as players:
                _duel(players)
        case HOUSE.name, 1:
            with strategies(settings, options.ais) as [player]:
                _house(*player)
        case _:
            raise HostError(
                "Exact odds are known for two AIs in a duel (`odds perfect basic`), and for one "
                "against the house (`odds perfect --rules house`). For classic, use `simulate`."
            )
    return 0


def _house(name: str, play: Strategy) -> None:
    edge = house_edge(play)
    rows = table(f"{name} v the house", "Exact")
    rows.add_row(f"Edge of {name}", _percent(edge, sign="+"))
    rows.add_row("Edge of the house", _percent(-edge, sign="+"), style="bold")
    out.print(rows)
    out.print("An edge is the share of the first stake won per round.")


def _duel(players: list[tuple[str, Strategy]]) -> None:
    figures = duel_odds(*(play for _, play in players))
    one, other = distinct_names([name for name, _ in players])

    rows = table(f"{one} v {other}", "Exact")
    rows.add_row(f"{one} wins", _percent(figures.first_wins))
    rows.add_row(f"{other} wins", _percent(figures.second_wins))
    for outcome, chance in figures.ties.items():
        rows.add_row(f"Tie: {TIES[outcome]}", _percent(chance))
    rows.add_row(f"Edge of {one}", _percent(figures.edge, sign="+"), style="bold")
    for name, play in dict(players).items():
        edge = best_counter_edge(play)
        rows.add_row(f"Edge of the best counter to {name}", _percent(edge, sign="+"))
    out.print(rows)
    out.print("An edge is the share of a stake won per duel.")


def _percent(share: float, sign: str = "") -> str:
    # `z` keeps the rounding error in an exact zero from showing as -0.0000%.
    return f"{share:{sign}z.4%}"
