"""The JSON that other bots keep their balances in: Red's bank and UnbelievaBoat's leaderboard."""

import json
from collections import Counter
from typing import Any

from engine.amounts import LARGEST_AMOUNT
from engine.errors import BadFile
from referee.economy.imports.cells import quoted
from referee.economy.imports.rows import MAX_ROWS, BalanceFile, Row, collect, listed, within_limit

_RED_BANK = "384734293238749"
# Parsed, `[],[],…` takes twenty times its size, so values are counted first.
_MOST_VALUES = 15 * MAX_ROWS


def read_json(text: str, server_id: int) -> BalanceFile:
    match _parse(text):
        case dict(document) if _RED_BANK in document:
            return _read_red(_object(document[_RED_BANK]), server_id)
        case {"users": list(users), **rest}:
            return _read_unbelievaboat(users, rest.get("total_pages"))
        case list(users):
            return _read_unbelievaboat(users, total_pages=1)
    raise BadFile(
        "This JSON is neither Red's bank (`cogs/Bank/settings.json`) nor UnbelievaBoat's "
        "leaderboard. Import one of those, or a CSV file with the columns `user_id,chips`."
    )


def _parse(text: str) -> object:
    if sum(map(text.count, ",[{")) > _MOST_VALUES:
        raise BadFile(f"The JSON holds over {_MOST_VALUES:,} values. Import it in smaller parts.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, strict=False)
    except json.JSONDecodeError as error:
        cause = f"is broken at line {error.lineno}, column {error.colno} ({error.msg})"
    except RecursionError:
        cause = "is nested too deeply to be a balance file"
    except ValueError:
        cause = "holds a number with thousands of digits"
    raise BadFile(f"The JSON {cause}. Get a fresh copy from the bot that wrote it.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object. Left to itself, the parser keeps the last of two values in silence."""
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadFile(f"The JSON lists {quoted(key)} more than once. Keep one and try again.")
    return members


def _object(value: object) -> dict[str, Any]:
    """Take anything but a JSON object as an empty one, whose fields are then reported missing."""
    return value if isinstance(value, dict) else {}


def _read_red(bank: dict[str, Any], server_id: int) -> BalanceFile:
    notes = []
    if _object(bank.get("GLOBAL")).get("is_global") is True:
        accounts = _object(bank.get("USER"))
        notes.append("This Red bank is global, so it lists the users of all that bot's servers.")
    else:
        accounts = _red_accounts(_object(bank.get("MEMBER")), server_id)

    rows, fractions = [], 0
    for user, account in within_limit(accounts.items()):
        balance = _object(account).get("balance")
        # Old versions of Red stored floats. Red drops their fractions when it is upgraded.
        if isinstance(balance, float) and 0 < balance < LARGEST_AMOUNT:
            fractions += not balance.is_integer()
            balance = int(balance)
        name = user if len(user) <= 20 and user.isdecimal() else quoted(user)
        rows.append(Row(f"user {name}", user, balance))
    if fractions:
        notes.append(f"Balances with a fraction are rounded down, as Red does: {fractions:,} here.")
    return collect("Red", rows, notes)


def _red_accounts(servers: dict[str, Any], server_id: int) -> dict[str, Any]:
    if servers and str(server_id) not in servers:
        others = listed([quoted(server) for server in servers])
        raise BadFile(
            f"This Red file has no accounts for server {server_id}, only for {others}. "
            "Import it in one of those, or use the file of the bot that served this one."
        )
    return _object(servers.get(str(server_id)))


def _read_unbelievaboat(users: list[object], total_pages: object) -> BalanceFile:
    notes = ["A balance is UnbelievaBoat's `total`: cash and bank together."]
    if isinstance(total_pages, int) and total_pages > 1:
        notes.append(f"This is one page of {quoted(total_pages)}. Import the other pages too.")
    rows = (
        Row(f"entry {number}", user.get("user_id"), user.get("total"))
        for number, user in enumerate(map(_object, users), start=1)
    )
    return collect("UnbelievaBoat", within_limit(rows), notes)
