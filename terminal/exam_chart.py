"""An exam's results as an SVG: each player's cost, and the decisions on which it errs."""

from collections.abc import Sequence
from math import ceil, sqrt
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from engine.ai.chart import COLUMNS, HEADINGS
from engine.ai.hands import TOTALS
from engine.cards import VALUE
from engine.errors import HostError
from engine.notation import printable
from referee.ai.exam.deals import Deals
from referee.ai.exam.marks import Cell, ExamResult
from terminal.exam_report import best_first, title, versions
from terminal.files import require_writable, writing

WIDTH, MARGIN, LINE = 760, 20, 26
AXIS_LEFT, AXIS_WIDTH = 210, 370
GRIDS_IN_A_ROW, CELL_WIDTH, CELL_HEIGHT = 3, 18, 13
GRID_HEIGHT = (len(TOTALS) + 4) * CELL_HEIGHT
INK, FAINT, BLUE, NO_MISTAKE = "#1f2328", "#d0d7de", "#0b5cad", "#cfe3f5"
DARKEST_COST = 0.5
LONGEST_NAME = 28


def require_chart_file(path: Path) -> None:
    if path.suffix.casefold() != ".svg":
        raise HostError(f"The chart is an SVG. Name a file that ends in .svg, not {path.name}.")
    require_writable(path)


def write_chart(path: Path, deals: Deals, results: Sequence[ExamResult]) -> None:
    ranked = [result for result in best_first(results) if result.cost]
    grids_top = (len(ranked) + 7) * LINE
    height = grids_top + ceil(len(ranked) / GRIDS_IN_A_ROW) * GRID_HEIGHT
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height}")
    svg.attrib |= {"width": str(WIDTH), "font-family": "sans-serif", "font-size": "13", "fill": INK}
    _add(svg, "rect", width=WIDTH, height=height, fill="white")
    _heading(svg, LINE, "Stake lost to mistakes per hand, with its 95% interval. Less is better.")
    _text(svg, MARGIN, LINE + 18, f"{title(deals)}. {versions(deals)}.", font_size=11)
    _draw_costs(svg, ranked, top=3 * LINE)
    _heading(svg, grids_top - 2 * LINE, "Where each errs, by its total and the dealer's card")
    _draw_legend(svg, top=grids_top - LINE - 4)
    for place, result in enumerate(ranked):
        row, column = divmod(place, GRIDS_IN_A_ROW)
        left, top = MARGIN + column * (WIDTH // GRIDS_IN_A_ROW - 6), grids_top + row * GRID_HEIGHT
        _draw_grid(_add(svg, "g", transform=f"translate({left} {top})"), result)
    with writing(path):
        path.write_bytes(tostring(svg))


def _draw_costs(svg: Element, ranked: Sequence[ExamResult], top: int) -> None:
    costs = [(result, result.cost) for result in ranked if result.cost]
    highest = max((cost.high for _, cost in costs), default=0)
    step = next((s for s in (0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2) if 6 * s > highest), 1)
    ticks, bottom = max(ceil(highest / step), 1), top + len(costs) * LINE

    def across(cost: float) -> float:
        return round(AXIS_LEFT + AXIS_WIDTH * cost / (ticks * step), 1)

    for tick in range(ticks + 1):
        x = across(tick * step)
        _add(svg, "line", x1=x, x2=x, y1=top - 14, y2=bottom - 12, stroke=FAINT)
        _text(svg, x, bottom + 2, f"{100 * tick * step:g}%", text_anchor="middle", font_size=11)
    for place, (result, (mean, low, high)) in enumerate(costs):
        y = top + place * LINE
        _text(svg, MARGIN, y + 4, _name(result))
        _add(svg, "line", x1=across(low), x2=across(high), y1=y, y2=y, stroke=BLUE, stroke_width=2)
        _add(svg, "circle", cx=across(mean), cy=y, r=5, fill=BLUE)
        _text(svg, AXIS_LEFT + AXIS_WIDTH + 14, y + 4, f"{mean:.1%} ({low:.1%} to {high:.1%})")


def _draw_legend(svg: Element, top: int) -> None:
    costs = {"no mistake": 0, "5% lost a decision": 0.05, "20%": 0.2, "50% or more": DARKEST_COST}
    left = MARGIN
    for label, fill in {"not asked": "white", **{k: _fill(v) for k, v in costs.items()}}.items():
        _square(svg, left, top - 10, fill)
        _text(svg, left + CELL_WIDTH + 4, top, label, font_size=11)
        left += CELL_WIDTH + 20 + 6 * len(label)


def _draw_grid(grid: Element, result: ExamResult) -> None:
    labels = 44
    _text(grid, 0, 4, _name(result), font_weight="bold")
    for column, heading in enumerate(HEADINGS):
        x = labels + (column + 0.5) * CELL_WIDTH
        _text(grid, x, 22, heading, text_anchor="middle", font_size=10)
    for row, (total, soft) in enumerate(TOTALS, 2):
        y, label = row * CELL_HEIGHT, f"soft {total}" if soft else str(total)
        _text(grid, labels - 4, y + 10, label, text_anchor="end", font_size=10)
        for column, upcard in enumerate(COLUMNS):
            cell = Cell(total, soft, VALUE[upcard])
            asked = result.asked[cell]
            fill = _fill(result.lost[cell] / asked) if asked else "white"
            _square(grid, labels + column * CELL_WIDTH, y, fill)


def _fill(cost: float) -> str:
    """Go from pale orange to dark red. The root keeps small costs apart."""
    share = sqrt(min(cost / DARKEST_COST, 1))
    ends = zip((254, 217, 166), (153, 0, 13), strict=True)
    mixed = bytes(round(pale + share * (dark - pale)) for pale, dark in ends)
    return f"#{mixed.hex()}" if cost else NO_MISTAKE


def _name(result: ExamResult) -> str:
    hands = len(result.hands)
    name = result.name + (f" ({hands} hands)" if hands < result.deals.hands else "")
    return name if len(name) <= LONGEST_NAME else f"…{name[1 - LONGEST_NAME :]}"


def _square(parent: Element, x: float, y: float, fill: str) -> None:
    _add(parent, "rect", x=x, y=y, width=CELL_WIDTH, height=CELL_HEIGHT, fill=fill, stroke=FAINT)


def _heading(parent: Element, y: float, text: str) -> None:
    _text(parent, MARGIN, y, text, font_size=15, font_weight="bold")


def _text(parent: Element, x: float, y: float, text: str, **style: object) -> None:
    # XML can't hold control characters at all, and a seed may be any text.
    _add(parent, "text", x=x, y=y, **style).text = printable(text)


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {k.replace("_", "-"): str(v) for k, v in attributes.items()})
