"""The best move for every hand, as grids that fit a phone."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from cogs.render.screen import Button, Screen, game_number
from cogs.render.words import DiscordWords, code_block, dotted, heading, lines, small
from engine.ai.chart import HEADINGS, Chart, ChartKind, Row, charts
from engine.games import GAMES
from wording import charts as wording
from wording import names

_HALF = len(HEADINGS) // 2


def chart_screen(words: DiscordWords, rules: str, page: int) -> Screen:
    pages, game = _pages(rules), game_number(rules)
    chart, columns = pages[page % len(pages)]
    # Each page is read alone, so a later chart needs the first one's directions too.
    captions = dict.fromkeys(wording.caption(words, one) for one in (pages[0][0], chart))
    text = lines(
        heading(dotted(words.say("Best moves"), names.game(words, rules))),
        *captions,
        code_block("\n\n".join(_grids(words, chart, columns))),
        small(" ".join(wording.legend(words, chart))),
        small(words.say("The exact cards can change a close choice. Practise with /train.")),
    )
    following = (page + 1) % len(pages)
    label = words.say("Page {page} of {pages}", page=following + 1, pages=len(pages))
    more = (Button(label, "chart", (game, following)),) if pages[1:] else ()
    return Screen(text, (*more, Button(words.say("How to play"), "rules", (game,))))


@cache
def _pages(rules: str) -> list[tuple[Chart, slice]]:
    """Split a chart of totals in two, since ten of them are wider than a phone."""
    whole, halves = [slice(None)], [slice(_HALF), slice(_HALF, None)]
    return [
        (chart, columns)
        for chart in charts(GAMES[rules])
        for columns in (whole if chart.kind is ChartKind.MOVES else halves)
    ]


def _grids(words: DiscordWords, chart: Chart, columns: slice) -> Iterator[str]:
    for hands, rows in groupby(chart.rows, key=lambda row: row.hands):
        grid = [("", *HEADINGS[columns])]
        for cells, alike in groupby(rows, key=lambda row: row.cells[columns]):
            grid.append((_label(list(alike)), *(wording.letters(words, cell) for cell in cells)))
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        drawn = (" ".join(map(str.rjust, row, widths)) for row in grid)
        yield lines(wording.hands_title(words, hands), *drawn)


def _label(alike: list[Row]) -> str:
    return wording.short_label(alike[0]._replace(high=alike[-1].high))
