"""The consoles that commands print through. Both are plain when piped."""

from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

# Markup is off so that names and file contents stay text.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def progress() -> Progress:
    """Return a progress bar that goes away when it is done, and never shows in a pipe."""
    return Progress(console=err, transient=True, disable=not err.is_terminal)


def table(label: str, *figures: str) -> Table:
    """Return a table with these headings: a column of labels, then columns of figures."""
    columns = (Column(heading, justify="right", overflow="fold") for heading in figures)
    return Table(Column(label, overflow="fold"), *columns, box=None, pad_edge=False)
