"""Balances as a CSV file that imports again."""

from collections.abc import Iterable

# From twelve digits on, Excel shows a number as 1.23457E+11, and saves what it shows.
_FIRST_ABBREVIATED = 10**11


def write_balances(rows: Iterable[tuple[int, int]], for_spreadsheet: bool) -> str:
    """Write pairs of user id and chips.

    A spreadsheet rounds long numbers but leaves text alone, so `for_spreadsheet` writes an id
    as a mention. Unlike a leading apostrophe or `="…"`, that is still there after a save.
    """
    lines = (
        f"<@{user_id}>,{chips}{' chips' if chips >= _FIRST_ABBREVIATED else ''}\n"
        if for_spreadsheet
        else f"{user_id},{chips}\n"
        for user_id, chips in rows
    )
    return "user_id,chips\n" + "".join(lines)
