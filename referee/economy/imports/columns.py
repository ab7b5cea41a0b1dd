"""Finding the id column and the amount column in a row of headings."""

import re
from typing import NamedTuple

from engine.errors import BadFile
from referee.economy.imports.cells import quoted
from referee.economy.imports.rows import listed

_PERSON = "(?:discord)?(?:user|member|player|account)?"
_MONEY = "(?:chip|balance|currency|coin|credit|money|cash|bank|wallet|networth)s?|bal"
# From the surest to the vaguest: Nadeko's table has a `UserId`, and an `Id` that counts its rows.
_ID_HEADINGS = (
    re.compile("discord(?:user|member)?id"),
    re.compile("(?:user|member|player|u)id|id(?:user|member|player)|snowflake"),
    re.compile("(?:account)?id"),
    re.compile("(?:discord)?(?:user|member|player)|discord|mention"),
)
_AMOUNT_HEADINGS = (
    re.compile(f"{_PERSON}(?:current|total)?(?:{_MONEY}){{1,2}}(?:amount|total|count)?|total"),
    re.compile("amount|points|value"),
)
_PARTS_OF_TOTAL = {"cash", "bank", "wallet"}
_REMARK_OR_PUNCTUATION = re.compile(r"(?<=.)\([^()]*\)|[\W_]")


class Columns(NamedTuple):
    """The positions of the two columns that matter."""

    user: int
    balance: int


def find_columns(headings: list[str]) -> Columns | None:
    """Return None for a row that is no header, such as a title."""
    names = [_REMARK_OR_PUNCTUATION.sub("", heading.casefold()) for heading in headings]
    users, balances = _surest(names, _ID_HEADINGS), _surest(names, _AMOUNT_HEADINGS)
    if not users or not balances:
        return None
    if "total" in names:
        balances = [index for index in balances if names[index] not in _PARTS_OF_TOTAL]
    for meaning, candidates in (("user id", users), ("balance", balances)):
        if len(candidates) > 1:
            rivals = listed([quoted(headings[index]) for index in candidates])
            raise BadFile(
                f"More than one column could be the {meaning}: {rivals}. Delete all but one."
            )
    return Columns(users[0], balances[0])


def _surest(names: list[str], patterns: tuple[re.Pattern[str], ...]) -> list[int]:
    for pattern in patterns:
        if found := [index for index, name in enumerate(names) if pattern.fullmatch(name)]:
            return found
    return []
