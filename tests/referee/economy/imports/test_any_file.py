"""What holds for every format: the limits, the round trip, and no crash on any input."""

import csv
import io
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.amounts import LARGEST_AMOUNT
from engine.errors import BadFile
from referee.economy.imports import MAX_BYTES, MAX_ROWS, read_balances, write_balances
from tests.referee.economy.imports.files import (
    ANN,
    BO,
    SERVER,
    accounts,
    leaderboard,
    read,
    red,
    sheet,
)

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
balances = st.dictionaries(
    st.integers(10**16, 2**63 - 1), st.integers(0, LARGEST_AMOUNT), min_size=1, max_size=4
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("01.,e-\n\ud800"),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["balance", "total"]), inner),
    max_leaves=3,
)
SAMPLES = [
    f'id;name;chips\r\n{ANN};"Ann";1.500,00\r\n<@{BO}>;Bo;7\r\n',
    red(MEMBER={SERVER: accounts({ANN: 1500, BO: 2.5})}),
    json.dumps({"users": leaderboard((ANN, 1500), (BO, "Infinity")), "total_pages": 2}),
]


def saved_by_a_spreadsheet(text):
    """Treat digits as Excel's General format does: from twelve on, only six are saved."""
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(
        [f"{int(cell):.5E}" if cell.isdigit() and len(cell) > 11 else cell for cell in cells]
        for cells in csv.reader(io.StringIO(text))
    )
    return saved.getvalue()


def assert_sound(file):
    assert all(0 < user_id < 2**63 for user_id in file.balances)
    assert all(type(c) is int and 0 <= c <= LARGEST_AMOUNT for c in file.balances.values())
    for message in [*file.notes, *map(" ".join, file.skipped)]:
        assert message.isprintable()
        assert len(message) < 400


def test_what_an_export_looks_like():
    rows = [(ANN, 1500), (BO, 10**11)]
    assert write_balances(rows, False) == f"user_id,chips\n{ANN},1500\n{BO},100000000000\n"
    assert write_balances(rows, True) == (
        f"user_id,chips\n<@{ANN}>,1500\n<@{BO}>,100000000000 chips\n"
    )


@seeded
@given(balances)
def test_an_export_imports_again(balances):
    text = write_balances(balances.items(), for_spreadsheet=True)
    assert read(text).balances == balances
    assert read(saved_by_a_spreadsheet(text), "utf-8-sig").balances == balances
    unrounded = {user_id | 1: chips for user_id, chips in balances.items()}
    assert read(write_balances(unrounded.items(), for_spreadsheet=False)).balances == unrounded


def test_the_result_can_leave_a_worker_process():
    file = sheet((ANN, 1), (BO, "n/a"))
    assert pickle.loads(pickle.dumps(file)) == file


@pytest.mark.parametrize(
    ("start", "filler", "times", "cause"),
    [
        (b"", b" ", MAX_BYTES + 1, "over the limit of 32 MiB"),
        (b"id,chips\n", b"1,1\n", MAX_ROWS + 1, "over 200,000 rows"),
        (b"id,chips", b"\n", 2**21, "lines"),
        (b"[", b"[],", 2**21, "values"),
        (b"PK\x03\x04", b"\0", 99, "workbook"),
        (b"SQLite format 3", b"\0", 99, "database"),
        (b"", b"", 0, "empty"),
    ],
)
def test_files_past_a_limit_or_of_another_kind(start, filler, times, cause):
    with pytest.raises(BadFile, match=cause):
        read_balances(start + filler * times, SERVER)


@seeded
@given(st.lists(st.text("0123456789.,'eE+-$k() \x00é٣", max_size=20), min_size=2, max_size=2))
def test_any_cells_cost_only_their_rows(cells):
    file = sheet((ANN, 7), (BO, cells[0]), (cells[1], 1))
    assert file.balances[ANN] == 7
    assert len(file.balances) + len(file.skipped) == 3
    assert_sound(file)


@seeded
@given(json_values)
def test_any_json_value_costs_only_its_entry(value):
    users = [*leaderboard((ANN, 7), (BO, value)), {"user_id": value}, value]
    members = {**accounts({ANN: 7, BO: value}), BO + 1: value, f"?{value}": {}}
    for file in (read(json.dumps(users)), read(red(MEMBER={SERVER: members}, GLOBAL=value))):
        assert file.balances[ANN] == 7
        assert len(file.balances) + len(file.skipped) == 4
        assert_sound(file)


@settings(seeded, max_examples=150)
@given(st.sampled_from(SAMPLES), st.integers(0, 200), st.integers(0, 9), st.binary(max_size=3))
def test_a_damaged_file_is_read_or_refused(sample, position, lost, noise):
    content = sample.encode()
    position %= len(content)
    try:
        file = read_balances(content[:position] + noise + content[position + lost :], SERVER)
    except BadFile:
        return
    assert_sound(file)
