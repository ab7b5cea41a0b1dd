"""What a spreadsheet did to a column, where no single cell can tell.

Each function amends the rows in place and returns notes for the admin.
"""

import re
from math import sqrt

from referee.economy.imports.cells import quoted
from referee.economy.imports.rows import Row, listed

_DIGITS_KEPT = 15
_BARE_ID = re.compile(r"[0-9]{17,19}")
_ONE_SEPARATOR = re.compile(r"[^\w.,]*[1-9][0-9]{0,2}(?P<mark>[.,])[0-9]{3}[^\w.,]*")
_POINT_FOR_THOUSANDS = re.compile(r"[0-9]\.[0-9]{3}[.,][0-9]")
_POINT_FOR_DECIMALS = re.compile(r"\.(?![0-9]{3}\b)[0-9]|(?:\b0|[0-9]{4}|,[0-9]{3})\.[0-9]")
_COMMA_FOR_THREE_DECIMALS = re.compile(r"(?:\b0|[0-9]{4}|\.[0-9]{3}),[0-9]{3}\b")


def mark_rounded_ids(table: list[Row]) -> list[str]:
    """Fault the ids that end in zeros, if there are more of them than chance explains.

    A spreadsheet keeps 15 digits and fills up with zeros, but one real 18-digit id in a thousand
    ends in 000 too, and skipping all of those would cost a large server many balances.
    """
    suspects, expected = {}, 0.0
    for index, row in enumerate(table):
        if _BARE_ID.fullmatch(digits := str(row.user).strip()):
            tail = digits[_DIGITS_KEPT:]
            expected += 0.1 ** len(tail)
            if not tail.strip("0"):
                suspects[index] = digits
    # Ten standard deviations. Fewer than one sound file in a hundred gets that far.
    if len(suspects) > expected + 10 * sqrt(expected):
        for index, digits in suspects.items():
            table[index] = table[index]._replace(
                fault=f"The id `{digits}` looks rounded by a spreadsheet. Copy it again into a "
                f"column formatted as text or, if it is right, write it as `<@{digits}>`."
            )
    elif suspects:
        return [
            "Ids that end in zeros may have been rounded, but these are few enough to be chance "
            f"and are taken as written: {listed([table[index].where for index in suspects])}."
        ]
    return []


def settle_separators(table: list[Row]) -> list[str]:
    """Read `1.500` and `1,500` in the light of the other balances.

    Alone, the first is refused as ambiguous and the second is 1500. But `2.500.000` shows that
    points mark thousands in this file, and `2500,000` that commas mark decimals.
    """
    column = "\n".join(str(row.balance) for row in table)
    points_group = _POINT_FOR_THOUSANDS.search(column) and not _POINT_FOR_DECIMALS.search(column)
    decimal_commas = _COMMA_FOR_THREE_DECIMALS.search(column)
    if not points_group and not decimal_commas:
        return []
    notes = []
    for index, row in enumerate(table):
        found = _ONE_SEPARATOR.fullmatch(str(row.balance))
        if found and found["mark"] == "." and points_group:
            table[index] = row._replace(balance=found[0].replace(".", ""))
            notes = ["Larger balances show that `.` marks thousands here, so `1.500` is 1500."]
        elif found and found["mark"] == "," and decimal_commas:
            table[index] = row._replace(
                fault=f"The balance {quoted(row.balance)} is ambiguous: other rows use `,` for "
                "decimals. Format the column without decimals or separators."
            )
    return notes
