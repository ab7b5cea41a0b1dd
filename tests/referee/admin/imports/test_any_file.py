"""What holds for every format: the limits, the round trip, and how a file's text is shown."""

import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.admin.imports import MAX_BYTES, write_balances
from referee.admin.imports.tables import MAX_ROWS
from tests.referee.admin.imports.files import ANN, BO, read, refusal, sheet
from wording import imports
from wording.words import Words

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
balances = st.dictionaries(
    st.integers(10**16, 2**63 - 1), st.integers(0, 10**18), min_size=1, max_size=4
)


def saved_by_a_spreadsheet(text):
    """Treat digits as Excel's General format does: from twelve on, only six are saved."""
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(
        [f"{int(cell):.5E}" if cell.isdigit() and len(cell) > 11 else cell for cell in cells]
        for cells in csv.reader(io.StringIO(text))
    )
    return saved.getvalue()


def test_what_an_export_looks_like():
    rows = [(ANN, 1500), (BO, 10**11)]
    assert write_balances(rows, False) == f"user_id,chips\n{ANN},1500\n{BO},100000000000\n"
    assert write_balances(rows, True) == (
        f"user_id,chips\n<@{ANN}>,1500\n<@{BO}>,100000000000 chips\n"
    )


@seeded
@given(balances)
@example({ANN: 10**15 + 1, 261674810914897000: 10**18 - 1})
def test_an_export_imports_again(balances):
    text = write_balances(balances.items(), for_spreadsheet=True)
    assert read(text).balances == balances
    assert read(saved_by_a_spreadsheet(text), "utf-8-sig").balances == balances
    assert read(write_balances(balances.items(), for_spreadsheet=False)).balances == balances


@pytest.mark.parametrize(
    ("start", "filler", "times", "cause"),
    [
        (b"", b" ", MAX_BYTES + 1, "over the limit of 32 MiB"),
        (b"id,chips\n", b"1,1\n", MAX_ROWS + 1, "over 200,000 rows"),
        (b"id,chips", b"\n", 2**21, "over 200,000 rows"),
        (b"id,chips\n", b"12,", 2**20, "Row 2 is far too long"),
        (b"", b"12,", 2**20, "Row 1 is far too long"),
        (b"[", b"[],", 2**21, "too large"),
        (b"SQLite format 3", b"\0", 99, "database is damaged"),
        (b"id,chips" + b",x" * 998 + b"\n", b"1,1\n", 3001, "too many cells"),
        (b"", b"", 0, "empty"),
    ],
)
def test_files_past_a_limit_or_of_another_kind(start, filler, times, cause):
    assert cause in refusal(start + filler * times)


def test_more_chips_than_the_ledger_can_add_up_are_refused():
    rows = [(ANN + number, 10**18) for number in range(5)]
    assert "add up to more than" in refusal(write_balances(rows, True))


@seeded
@given(st.lists(st.text("0123456789.,'eE+-$k() \x00é٣", max_size=20), min_size=2, max_size=2))
def test_any_cells_cost_only_their_rows(cells):
    file = sheet((ANN, 7), (BO, cells[0]), (cells[1], 1))
    assert file.balances[ANN] == 7
    assert len(file.balances) + len(file.skipped) == 3


def test_a_file_s_text_is_cut_short_and_left_to_the_front_end_to_escape():
    class Marking(Words):
        def text(self, text):
            return f"⟦{text}⟧"

    file = read(f"@who,**stars**\nANN,1\nBO,\x1b@everyone{'x' * 999}", chosen=["**stars**"])
    assert "“⟦@who⟧”, and balances from “⟦**stars**⟧”" in imports.describe(Marking(), file)[0]
    assert imports.fields(Marking(), file.samples)[1] == "- ⟦**stars**⟧: ⟦1⟧"
    assert f"“⟦ @everyone{'x' * 29}…⟧”" in imports.skipped(Marking(), file)[0]
