"""Writing balances as a file that can be imported again."""

from collections.abc import Iterable

from referee.admin.imports import values

# From twelve digits on, Excel shows a number as 1.23457E+11, and saves what it shows.
_FIRST_ABBREVIATED = 10**11


def write_balances(rows: Iterable[tuple[int, int]], for_spreadsheet: bool) -> str:
    """Write pairs of user id and chips as a CSV file that imports again.

    A spreadsheet rounds long numbers but leaves text alone, so `for_spreadsheet` writes an id
    as a mention. Unlike a leading apostrophe or `="…"`, that is still there after a save.
    """
    if for_spreadsheet:
        lines = [
            f"<@{user}>,{n}{' chips' if n >= _FIRST_ABBREVIATED else ''}\n" for user, n in rows
        ]
    else:
        # If so many ids end in zeros that an import would reject them as rounded, give those a
        # leading zero. No spreadsheet saves one, so the importer trusts them.
        balances = dict(rows)
        zeros, rounded = values.ids_ending_in_zeros({user: user for user in balances})
        lines = [f"{'0' if rounded and u in zeros else ''}{u},{n}\n" for u, n in balances.items()]
    return "user_id,chips\n" + "".join(lines)
