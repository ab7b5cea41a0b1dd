"""Small balance files, and the people in them."""

import json

import pytest

from referee.admin.imports import read_balances
from referee.admin.imports.errors import BadImport
from wording import imports
from wording.words import ENGLISH

SERVER = 812345678901234567
ELSEWHERE = 712345678901234561
ANN, BO, CY = 261674810914897931, 1161674810914897932, 81674810914897933


def read(text, encoding="utf-8", chosen=()):
    """Read a file in which the names above, in capitals, stand for their ids."""
    ids = {"ANN": ANN, "BO": BO, "CY": CY, "SERVER": SERVER, "ELSEWHERE": ELSEWHERE}
    for name, number in ids.items():
        text = text.replace(name, str(number))
    return read_balances(text.encode(encoding), SERVER, chosen)


def refusal(content):
    with pytest.raises(BadImport) as refused:
        read(content) if isinstance(content, str) else read_balances(content, SERVER)
    return ENGLISH.explain(refused.value)


def notes(file):
    return " ".join(imports.describe(ENGLISH, file))


def reasons(file):
    return imports.skipped(ENGLISH, file)


def sheet(*rows):
    """Read rows of id and balance, with tabs between them so that commas need no quotes."""
    return read("user_id\tchips\n" + "".join(f"{user}\t{chips}\n" for user, chips in rows))


def accounts(balances):
    return {user: {"balance": chips, "name": "Zoë"} for user, chips in balances.items()}


def red(**groups):
    return json.dumps({"384734293238749": groups})


def leaderboard(*rows):
    return [
        {"user_id": str(user), "cash": total, "bank": 0, "total": total} for user, total in rows
    ]
