"""JSON in the shapes that bots keep it."""

import json

import pytest

from tests.referee.admin.imports.files import (
    ANN,
    BO,
    CY,
    ELSEWHERE,
    SERVER,
    accounts,
    leaderboard,
    notes,
    read,
    reasons,
    red,
    refusal,
)

BOTH = {"ANN": {"balance": 1500}, "BO": {"balance": 20}}
ROWS = [{"id": "ANN", "coins": 1500}, {"id": "BO", "coins": 20}]
OTHER_ROWS = [{"id": "CY", "coins": 9}]
SHAPES = {
    "amounts by id": {"ANN": 1500, "BO": "20"},
    "wallet, bank and items": {
        "ANN": {"wallet": 1200.5, "bank": 300, "bag": [{"item": "watch", "amount": 1}]},
        "BO": {"wallet": 20},
    },
    "statistics beside the money": {
        "ANN": {"cash": 1500, "stats": {"wins": 3}, "pet": {"id": "CY"}},
        "BO": {"id": "BO", "cash": 20, "loans": {"CY": {"amount": 5}}},
    },
    "a map for each half": {"wallet": {"ANN": 1000, "BO": 20}, "bank": {"ANN": 500}},
    "settings beside the users": {"start": 100, "users": BOTH},
    "server, then user": {"ELSEWHERE": {"CY": {"balance": 9}}, "SERVER": BOTH},
    "a server with its own currency": {"SERVER": {"currency": "<:gem:CY>", "users": BOTH}},
    "user, then server": {"ANN": {"SERVER": 1500, "ELSEWHERE": 9}, "BO": {"SERVER": 20}},
    "quick.db keys": {
        "money_SERVER_ANN": 1000,
        "bank_SERVER_ANN": 500,
        "daily_SERVER_ANN": 1700000000000,
        "money_SERVER_BO": 20,
        "money_ELSEWHERE_CY": 9,
    },
    "joined ids": {"SERVER-ANN": {"coins": 1500}, "SERVER-BO": {"coins": 20}, "ELSEWHERE-CY": {}},
    "rows": ROWS,
    "pairs": [["ANN", 1500], ["BO", 20]],
    "rows by server": {"SERVER": ROWS, "ELSEWHERE": OTHER_ROWS},
    "servers with members": [
        {"id": "ELSEWHERE", "members": OTHER_ROWS},
        {"id": "SERVER", "members": ROWS},
    ],
    "users with servers": [
        {"userId": "ANN", "guilds": [{"guildId": "SERVER", "money": 1500}]},
        {"userId": "BO", "guilds": [{"guildId": "SERVER", "money": 20}]},
        {"userId": "CY", "guilds": [{"guildId": "ELSEWHERE", "money": 9}]},
    ],
    "MongoDB": [
        {"_id": {"$oid": "5f"}, "userID": "ANN", "wallet": 500, "bank": 1000},
        {"userID": {"$numberLong": "BO"}, "wallet": {"$numberInt": "20"}, "bankSpace": 99},
    ],
    "a user object": [
        {"id": 1, "user": {"id": "ANN"}, "wallet": 1500, "bank": None},
        {"id": 2, "user": {"id": "BO"}, "wallet": 15, "bank": 5},
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_give_the_same_balances(shape):
    file = read(json.dumps(SHAPES[shape]))
    assert (file.balances, file.skipped) == ({ANN: 1500, BO: 20}, [])


def test_one_object_a_line():
    assert read("\r\n".join(map(json.dumps, ROWS))).balances == {ANN: 1500, BO: 20}


@pytest.mark.parametrize(
    "document",
    [
        {"ELSEWHERE": BOTH},
        {"ELSEWHERE": ROWS},
        {"guild_id": "ELSEWHERE", "users": BOTH},
        {"guild": {"id": "ELSEWHERE"}, "players": ROWS},
        [{"id": "ELSEWHERE", "members": ROWS}],
        {"data": {"id": "ELSEWHERE", "members": ROWS}},
        {"ANN": {"guildId": "ELSEWHERE", "coins": 1}},
        {"money_ELSEWHERE_ANN": 1},
        json.loads(red(MEMBER={ELSEWHERE: BOTH}, USER=BOTH)),
    ],
)
def test_another_server_s_file_is_refused(document):
    assert f"only for: {ELSEWHERE}." in refusal(json.dumps(document))


def test_red_gives_this_servers_accounts():
    servers = {ELSEWHERE: accounts({CY: 9}), SERVER: accounts({ANN: 1500.5, BO: 2**63 - 1})}
    file = read(red(MEMBER=servers, USER=accounts({CY: 9})))
    assert file.balances == {ANN: 1500}
    assert reasons(file) == [f"Row 3: user {BO} has more than a wallet can hold."]


def test_a_global_red_bank_serves_any_server():
    stale = {SERVER: accounts({BO: 9})}
    file = read(red(GLOBAL={"is_global": True}, USER=accounts({ANN: 5}), MEMBER=stale))
    assert file.balances == {ANN: 5}
    assert "global" in notes(file)


def test_unbelievaboat_as_an_array_or_as_a_page():
    users = leaderboard((ANN, 1500), (10**17, "20"), (BO, 1.625), (CY, -40))
    whole, page = read(json.dumps(users)), read(json.dumps({"users": users, "total_pages": 3}))
    assert whole.balances == page.balances == {ANN: 1500, 10**17: 20, BO: 1, CY: 0}
    assert "one page of 3" in notes(page)
    assert "Debts, which are set to 0: 1." in notes(whole)


@pytest.mark.parametrize(
    ("user", "total", "cause"),
    [
        *((BO, total, "isn't an amount") for total in ("Infinity", "-Infinity", 1e999, True)),
        (BO, None, "has no balance"),
        (float(BO), 1, "saved as a number"),
    ],
)
def test_a_bad_entry_is_skipped(user, total, cause):
    file = read(json.dumps([*leaderboard((ANN, 7)), {"user_id": user, "total": total}]))
    [reason] = reasons(file)
    assert (file.balances, reason[:6]) == ({ANN: 7}, "Row 2:")
    assert cause in reason


@pytest.mark.parametrize("key", ["12345", "ANN123", "2.6167e+17"])
def test_a_key_that_is_no_id_is_reported(key):
    file = read(json.dumps(BOTH | {key: {"balance": 1}}))
    assert (len(file.balances), len(file.skipped)) == (2, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"users": [\n{"user_id": ', "broken at line 2"),
        ("// balances\n[]", "broken at line 1"),
        ('{"message": "401: Unauthorized"}', "No Discord user ids"),
        (red(GLOBAL={}), "No Discord user ids"),
        ('{"ANN": 1, "ANN": 2}', f"twice in one place: {ANN}"),
        pytest.param("[" * 200_000, "too deeply nested", id="deep"),
        pytest.param('{"a": ' + "1" * 5000 + "}", "too large", id="long number"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


def test_broken_json_lines_are_named_by_their_line():
    row = json.dumps({"user_id": str(ANN), "chips": 1})
    assert "broken at line 6" in refusal(f"{row}\n\n\n{row}\n\n{{oops}}")


def test_ids_that_javascript_has_rounded_are_skipped():
    ids = (123456789012345680, 987654321098765400, str(ANN))
    file = read(json.dumps([{"user_id": id_, "chips": 5} for id_ in ids]))
    assert file.balances == {ANN: 5}
    assert ["saved as a number" in reason for reason in reasons(file)] == [True, True]
