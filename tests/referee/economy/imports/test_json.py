"""Red's bank and UnbelievaBoat's leaderboard."""

import json

import pytest

from engine.errors import BadFile
from tests.referee.economy.imports.files import (
    ANN,
    BO,
    CY,
    SERVER,
    accounts,
    leaderboard,
    read,
    red,
)


def test_red_gives_this_servers_accounts():
    servers = {1: accounts({ANN: 9, CY: 9}), SERVER: accounts({ANN: 1500, BO: 2**63 - 1})}
    file = read(red(MEMBER=servers, USER=accounts({CY: 9})))
    [(where, reason)] = file.skipped
    assert (file.source, file.balances, file.notes) == ("Red", {ANN: 1500}, [])
    assert where == f"user {BO}"
    assert "over the limit" in reason


def test_a_global_red_bank_serves_any_server():
    stale = {SERVER: accounts({BO: 9})}
    file = read(red(GLOBAL={"is_global": True}, USER=accounts({ANN: 5}), MEMBER=stale))
    assert file.balances == {ANN: 5}
    assert "global" in file.notes[0]


def test_old_red_floats_are_rounded_down_with_a_note():
    file = read(red(MEMBER={SERVER: accounts({ANN: 1.625, BO: 1500.0, CY: -0.5})}))
    assert file.balances == {ANN: 1, BO: 1500}
    assert file.notes == ["Balances with a fraction are rounded down, as Red does: 1 here."]


def test_a_red_file_without_this_server_names_those_it_has():
    with pytest.raises(BadFile, match=f"server {SERVER}, only for `1`, `2`, .* and 2 more"):
        read(red(MEMBER={server: accounts({ANN: 1}) for server in range(1, 13)}))


def test_unbelievaboat_as_an_array_or_as_a_page():
    users = leaderboard((ANN, 1500), (10**17, "20"), (BO, 3.0))
    whole, page = read(json.dumps(users)), read(json.dumps({"users": users, "total_pages": 3}))
    assert whole.source == page.source == "UnbelievaBoat"
    assert whole.balances == page.balances == {ANN: 1500, 10**17: 20, BO: 3}
    assert page.notes == [*whole.notes, "This is one page of `3`. Import the other pages too."]


@pytest.mark.parametrize(
    ("user", "total", "cause"),
    [
        (BO, "Infinity", "infinite"),
        (BO, float("inf"), "infinite"),
        (BO, "-Infinity", "negative"),
        (BO, -40, "negative"),
        (BO, 1.625, "fraction"),
        (BO, True, "isn't an amount"),
        (BO, None, "missing"),
        (float(BO), 1, "saved as a number"),
    ],
)
def test_a_bad_entry_is_skipped(user, total, cause):
    file = read(json.dumps([*leaderboard((ANN, 7)), {"user_id": user, "total": total}]))
    [(where, reason)] = file.skipped
    assert (file.balances, where) == ({ANN: 7}, "entry 2")
    assert cause in reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"users": [\n{"user_id": ', "broken at line 2"),
        ("// balances\n[]", "broken at line 1"),
        ('{"message": "401: Unauthorized"}', "neither Red's bank"),
        ("[]", "lists no balances"),
        (red(GLOBAL={}), "lists no balances"),
        (f'{{"{ANN}": 1, "{ANN}": 2}}', f"`{ANN}` more than once"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param('{"a": ' + "1" * 5000 + "}", "thousands of digits", id="long number"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)
