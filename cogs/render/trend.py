"""A run of balances as a line chart in fixed-width text."""

from collections.abc import Callable, Sequence

PHONE_WIDTH = 30
"""About how many characters of fixed-width text a phone shows in a line."""
ROWS = 5


def room(points: Sequence[int], write: Callable[[int], str]) -> int:
    """Return how many columns the labels leave for the line."""
    return PHONE_WIDTH - 2 - max(len(write(point)) for point in points)


def line_chart(points: Sequence[int], write: Callable[[int], str]) -> str:
    """Draw points that are not all equal, stretched to the width, beside the highest and lowest.

    >>> print(line_chart([900, 1100], str))
    1100 ┤            ╭───────────
         │            │
         │            │
         │            │
     900 ┤────────────╯
    """
    low, high, width = min(points), max(points), room(points, write)
    stretched = (
        points[min(column * len(points) // (width - 1), len(points) - 1)] for column in range(width)
    )
    heights = [round((point - low) * (ROWS - 1) / (high - low)) for point in stretched]
    labels = {ROWS - 1: write(high), 0: write(low)}
    rows = []
    for row in reversed(range(ROWS)):
        axis = f"{labels[row]} ┤" if row in labels else "│"
        steps = zip(heights[:1] + heights, heights, strict=False)
        rows.append(axis.rjust(PHONE_WIDTH - width) + "".join(_piece(row, *step) for step in steps))
    return "\n".join(row.rstrip() for row in rows)


def _piece(row: int, before: int, after: int) -> str:
    if row == before == after:
        return "─"
    if row == before:
        return "╯" if after > before else "╮"
    if row == after:
        return "╭" if after > before else "╰"
    return "│" if min(before, after) < row < max(before, after) else " "
