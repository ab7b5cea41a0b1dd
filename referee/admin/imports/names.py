"""The names of fields that need no explaining. The manual lists them."""

import re
from collections.abc import Sequence

KEY = "*"
"""The name of the column of JSON keys under which the accounts stand."""

# From the surest to the vaguest.
USERS = (
    re.escape(KEY),
    "discord(?:user|member)?id",
    "(?:user|member|player|u)id|id(?:user|member|player)|snowflake",
    "(?:account)?id",
    "(?:discord)?(?:user|member|player)|discord|mention",
)
SERVERS = ("(?:id|discord)?(?:guild|server|servidor|serveur)s?(?:id)?|gid",)
PURSES = ("chips|balance|coins|money|cash|wallet|amount|currency|currencyamount",)
MONEY = (*PURSES, "bank|total")
NOT_MONEY = (
    *USERS,
    *SERVERS,
    "(?:total)?e?xp|level|rank|wins|losses|(?:user|nick)?name|v",
    "createdat|updatedat|(?:last)?daily|maxbank|bankspace",
)


def name_of(heading: str) -> str:
    """Drop case, punctuation and a unit in brackets, unless nothing would be left."""
    return re.sub(r"(?<=.)\([^()]*\)|[\W_]", "", heading[:100].casefold()) or heading[:9].strip()


def rank(name: str, patterns: Sequence[str]) -> int:
    """Return the position of the first pattern that fits, or one past the last."""
    return next((n for n, each in enumerate(patterns) if re.fullmatch(each, name)), len(patterns))


def fits(name: str, patterns: Sequence[str] = (*USERS, *MONEY, *SERVERS)) -> bool:
    return rank(name, patterns) < len(patterns)


def is_whole_name(name: str, label: str) -> bool:
    """Say whether a label means no more than its name: `users.coins` does, `daily.coins` not."""
    return not name or fits(name_of(label), [f"(?:(?:{USERS[-1]})s?)*{re.escape(name)}"])
