"""`strategy`: how a built-in AI or a function plays a game."""

from argparse import Namespace
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from engine.ai.chart import CARDS_MATTER, HEADINGS, Chart, charts
from engine.ai.hands import (
    TOTALS,
    UPCARDS,
    classic_rivals,
    deck_without,
    every_sight,
    hand_with_total,
    ranks,
    sight_of,
    starting_hands,
)
from engine.ai.lookup import NATURAL_VALUE, TABLE_MOVES, move_values, rival_label, total_label
from engine.cards import Move, is_natural
from engine.games import CLASSIC, DUEL, GAMES, HOUSE
from engine.games.base import HIT_OR_STAND, Sight, Strategy
from referee.runtime.config import HostSettings
from terminal.ais import strategies
from terminal.output import out
from wording.ais import DESCRIPTIONS
from wording.charts import caption, legend, row_label
from wording.words import ENGLISH

_STAND_AND_HIT = TABLE_MOVES[:2]
_COLOURS = {"H": "green", "S": "red", "D": "cyan", "P": "blue", "R": "magenta"}
_MARK_MEANS = f"{CARDS_MATTER} The exact cards matter. The letter suits most hands of two cards."

Rows = Iterator[tuple[str, ...]]


def run(options: Namespace, settings: HostSettings) -> int:
    with strategies(settings, [options.name]) as [(name, play)]:
        if options.csv:
            out.out(*map(",".join, _CSV[options.rules](play)), sep="\n")
            return 0
        drawn = charts(GAMES[options.rules], play, marked=True)
    out.print(f"{name}. {ENGLISH.say(DESCRIPTIONS[name])}." if name in DESCRIPTIONS else name)
    for chart in drawn:
        _draw(chart)
    return 0


def _draw(chart: Chart) -> None:
    table = Table("Upcard", *(heading.ljust(2) for heading in HEADINGS), box=None, pad_edge=False)
    for row in chart.rows:
        table.add_row(row_label(ENGLISH, row), *map(_coloured, row.cells))
    out.print("", caption(ENGLISH, chart), "", table, "", *legend(ENGLISH, chart), sep="\n")
    if any(CARDS_MATTER in cell for row in chart.rows for cell in row.cells):
        out.print(_MARK_MEANS)


def _coloured(cell: str) -> Text:
    return Text(cell, "bold yellow" if CARDS_MATTER in cell else _COLOURS.get(cell[0], ""))


def _duel_rows(play: Strategy) -> Rows:
    yield "upcard", "cards", "move", *_STAND_AND_HIT
    for sight in every_sight(DUEL):
        seen = ranks((sight.upcard,)), ranks(sight.hand.cards)
        yield *seen, play(sight), *_cells(move_values(sight), _STAND_AND_HIT)


def _classic_rows(play: Strategy) -> Rows:
    yield "upcard", "rival", "total", "move", *_STAND_AND_HIT
    for upcard in UPCARDS:
        for rival in classic_rivals():
            for hand in map(hand_with_total, TOTALS):
                sight = Sight(CLASSIC.name, hand, upcard, HIT_OR_STAND, rival)
                seen = ranks((upcard,)), rival_label(rival), total_label(hand)
                yield *seen, play(sight), *_cells(move_values(sight), _STAND_AND_HIT)


def _house_rows(play: Strategy) -> Rows:
    yield "upcard", "cards", "move", *TABLE_MOVES
    for upcard in UPCARDS:
        for cards in starting_hands(deck_without()):
            if is_natural(cards):
                move, values = Move.STAND, {Move.STAND: NATURAL_VALUE}
            else:
                sight = sight_of(HOUSE, cards, upcard)
                move, values = play(sight), move_values(sight)
            yield ranks((upcard,)), ranks(cards), move, *_cells(values, TABLE_MOVES)


def _cells(values: dict[Move, float], moves: tuple[Move, ...]) -> list[str]:
    return [f"{values[move]:.6f}" if move in values else "" for move in moves]


_CSV = {DUEL.name: _duel_rows, CLASSIC.name: _classic_rows, HOUSE.name: _house_rows}
