"""Small balance files, and the people in them."""

import json

from referee.economy.imports import read_balances

SERVER = 812345678901234567
ANN, BO, CY = 261674810914897931, 1161674810914897932, 81674810914897933


def read(text, encoding="utf-8"):
    return read_balances(text.encode(encoding), SERVER)


def sheet(*rows):
    """Read rows of id and balance, with tabs between them so that commas need no quotes."""
    return read("user_id\tchips\n" + "".join(f"{user}\t{chips}\n" for user, chips in rows))


def accounts(balances):
    return {user: {"balance": chips, "name": "Zoë"} for user, chips in balances.items()}


def red(**groups):
    return json.dumps({"384734293238749": groups})


def leaderboard(*rows):
    return [{"user_id": str(user), "cash": 1, "total": total} for user, total in rows]
