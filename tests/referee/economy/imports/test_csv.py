"""CSV as spreadsheets save it."""

import random

import pytest

from engine.amounts import LARGEST_AMOUNT
from engine.errors import BadFile
from tests.referee.economy.imports.files import ANN, BO, CY, read, sheet

LAYOUTS = {
    "plain": "user_id,chips\nANN,1500\nBO,0",
    "semicolons": "User ID;Balance\r\nANN;1,500\r\nBO;0\r\n",
    "tabs, other order": "COINS\tDiscord-ID\n1500\tANN\n0\tBO\n",
    "sep line": "sep=:\r\nid:amount\r\nANN:1500\r\nBO:0\r\n",
    "old Mac line ends": "id,chips\rANN,1500\rBO,0\r",
    "title and blank rows": "[2025] Chips, by user;;\n;;\nid;chips;\n\nANN;1500;\n;;\nBO;0;\n",
    "quotes and padding": '"id", "Balance ($)"\n" ANN ", "1,500"\nBO , 0 ,\n',
    "line break in a name": 'id,name,chips\nANN,"Ann,\n""A""",1500\nBO,Bo,0\n',
    "each line in one cell": '"id,chips"\n"<@ANN>,1500"\n"<@BO>,0"\n',
    "row counter": "Id,UserId,Username,CurrencyAmount,TotalXp\n1,ANN,Ann,1500,9\n2,BO,Bo,0,9\n",
    "total beside its parts": "user,cash,bank,total\nANN,500,1000,1500\nBO,0,0,0\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_balances(layout):
    file = read(LAYOUTS[layout].replace("ANN", str(ANN)).replace("BO", str(BO)))
    assert (file.source, file.balances, file.skipped) == ("CSV", {ANN: 1500, BO: 0}, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_give_the_same_balances(encoding):
    assert read(f"UserId;Name;Chips\r\n{ANN};Zoë;1500\r\n", encoding).balances == {ANN: 1500}


def test_a_note_names_the_columns_when_there_are_others():
    [note] = read(f"UserId,Points,Balance\n{ANN},1,2").notes
    assert "`UserId`" in note
    assert "`Balance`" in note
    assert sheet((ANN, 1)).notes == []


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    file = read(f'sep=,\nTitle\nid,chips,name\n{ANN},1,"two\nlines"\n\n{BO}\n')
    assert file.skipped == [("row 5", "The balance is missing.")]


@pytest.mark.parametrize(
    "cell",
    [
        *("1,500", "1 500", "1\u00a0500", "1'500", "1500.0", "1,500.00", "1.500,00", "1 500,00"),
        *("$1,500", "1.500,00 €", "£ 1500", "🪙 1500", "'1500", "1.5k", "1.500E+03", "１５００"),
    ],
)
def test_number_formats(cell):
    assert sheet((ANN, cell)).balances == {ANN: 1500}


def test_lakhs_and_the_largest_balance():
    file = sheet((ANN, "1,50,000"), (BO, LARGEST_AMOUNT))
    assert file.balances == {ANN: 150_000, BO: LARGEST_AMOUNT}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1.500", "ambiguous"),
        ("$1.500", "ambiguous"),
        ("1,500.50", "fractions"),
        ("-40", "negative"),
        ("-$40", "negative"),
        ("($40.00)", "negative"),
        ("Infinity", "infinite"),
        (str(LARGEST_AMOUNT + 1), "over the limit"),
        ("1.23457E+11", "Scientific notation"),
        ("#N/A", "isn't an amount"),
        ("10²", "isn't an amount"),
        ("50%", "no wallet"),
    ],
)
def test_a_bad_balance_is_skipped_with_its_value_and_cause(cell, cause):
    file = sheet((ANN, 7), (BO, cell))
    [(where, reason)] = file.skipped
    assert (file.balances, where) == ({ANN: 7}, "row 3")
    assert f"`{cell}`" in reason
    assert cause in reason


def test_a_larger_balance_settles_what_a_point_means():
    file = sheet((ANN, "1.500"), (BO, "2.500.000"))
    assert file.balances == {ANN: 1500, BO: 2_500_000}
    assert "marks thousands" in file.notes[0]
    assert ANN not in sheet((ANN, "1.500"), (BO, "2.500.000"), (CY, "7.0")).balances


def test_three_decimals_are_not_taken_for_thousands():
    file = sheet((ANN, "250,000"), (BO, "2500,000"))
    assert file.balances == {BO: 2500}
    assert "ambiguous" in file.skipped[0].reason


@pytest.mark.parametrize("row", ["1,500,Bo", "1,500,", "15,Bo,Jr"])
def test_an_unquoted_comma_never_shortens_a_balance(row):
    file = read(f"id,chips,name\n{ANN},7,Ann\n{BO},{row}\n")
    assert file.balances == {ANN: 7}
    assert "more cells than the header" in file.skipped[0].reason


@pytest.mark.parametrize("form", ["<@{}>", "<@!{}>", "'{}", '="{}"'])
def test_ids_kept_as_text(form):
    assert sheet((form.format(ANN), 1)).balances == {ANN: 1}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1.00E+17", "saved as a number"),
        ("2,61675E+17", "saved as a number"),
        (f"{BO}.0", "saved as a number"),
        ("261,674,810,914,897,000", "saved as a number"),
        ("261674810914897000", "rounded"),
        ("1161674810914890000", "rounded"),
        ("Total", "isn't a Discord user id"),
        ("12", "isn't a Discord user id"),
        (str(2**63), "isn't a Discord user id"),
        (f"<@&{BO}>", "isn't a Discord user id"),
    ],
)
def test_a_bad_id_is_skipped_with_its_value_and_cause(cell, cause):
    file = sheet((ANN, 7), (cell, 1))
    [(_, reason)] = file.skipped
    assert file.balances == {ANN: 7}
    assert f"`{cell}`" in reason
    assert cause in reason


def test_rounded_ids_are_told_from_real_ones_by_their_number():
    user_ids = random.Random(1).sample(range(10**17, 10**18), 3000)
    sound = sheet(*((user_id, 1) for user_id in user_ids))
    assert list(sound.balances) == user_ids
    assert "end in zeros" in sound.notes[0]

    rounded = [round(user_id, -3) for user_id in user_ids[:50]]
    damaged = sheet(*((user_id, 1) for user_id in rounded + user_ids[50:]))
    assert damaged.balances.keys() == {user_id for user_id in user_ids[50:] if user_id % 1000}


def test_a_mention_vouches_for_an_id_that_ends_in_zeros():
    assert sheet((f"<@{10**17}>", 1)).balances == {10**17: 1}


def test_every_row_of_a_repeated_id_is_skipped():
    file = sheet((ANN, 1), (BO, 2), (f"<@{ANN}>", "n/a"))
    assert file.balances == {BO: 2}
    assert [where for where, reason in file.skipped if "2 times" in reason] == ["row 2", "row 4"]


def test_a_reason_shows_the_value_short_and_harmless():
    [(_, reason)] = sheet((ANN, 1), (BO, "\x1b[31m`@everyone`\u202e" + "x" * 999)).skipped
    assert reason.startswith("The balance `[31m'@everyone' xxx")
    assert "x" * 40 not in reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ANN},1500\n", "No header"),
        (f"id,chips,balance\n{ANN},1,2", "balance: `chips`, `balance`"),
        (f"id,cash,bank\n{ANN},1,2", "balance: `cash`, `bank`"),
        (f"user id,member id,chips\n{ANN},{BO},2", "user id: `user id`, `member id`"),
        ("id,chips\n", "lists no balances"),
        ("id,chips\n1.00E+17,5\n", "row 2: The id `1.00E"),
        (f'id,chips,name\n{ANN},1,"Ann\n{BO},2,Bo\n', "row 2 runs on"),
        pytest.param('id,chips\n\n"' + "x\n" * 70_000, "row 3 runs on", id="enormous cell"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)
