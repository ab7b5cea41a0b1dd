"""The column names that the importer recognises. The manual lists them."""

import re
from collections.abc import Sequence

KEY = "*"
"""The name given to the column of ids that were JSON keys, as in `{"<user id>": {…}}`."""

USER_ID = "(?:user|member|player|u)id|id(?:user|member|player)|snowflake"
BARE_ID = "(?:account)?id"
USER_WORD = "(?:discord)?(?:user|member|player)|discord|mention"
# From the surest to the vaguest.
USERS = (re.escape(KEY), "discord(?:user|member)?id", USER_ID, BARE_ID, USER_WORD)
SERVERS = ("(?:id|discord)?(?:guild|server|servidor|serveur)s?(?:id)?|gid",)
WALLETS = ("chips|balance|coins|money|cash|wallet|amount|currency|currencyamount",)
MONEY = (*WALLETS, "bank|total")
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
    """Say whether a label adds only a word for users to the field's name.

    `users.coins` is still the coins, but `daily.coins` may be something else.
    """
    return not name or fits(name_of(label), [f"(?:(?:{USER_WORD})s?)*{re.escape(name)}"])
