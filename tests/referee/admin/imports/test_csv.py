"""CSV as spreadsheets save it."""

import random

import pytest

from tests.referee.admin.imports.files import ANN, BO, CY, notes, read, reasons, refusal, sheet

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
    "trailing commas": "id,level,xp,chips\nANN,1,500,1500,\nBO,1,500,0,\n",
    "row counter": "Id,UserId,Username,CurrencyAmount,TotalXp\n1,ANN,Ann,1500,9\n2,BO,Bo,0,9\n",
    "total beside its parts": "user,cash,bank,total\nANN,500,1000,1500\nBO,0,0,0\n",
    "wallet and bank": "user_id,wallet,bank,maxbank\nANN,1200,300,25000\nBO,0,,25000\n",
    "a debt beside a bank": "user_id,cash,bank\nANN,-100,1600\nBO,-5,1\n",
    "a currency's name": "id,currency,amount\nANN,gems,1500\nBO,gems,0\n",
    "no header": "ANN,ann_1,1500\nBO,bo.,0\n",
    "no header, semicolons": "1,500;ANN\n0;BO\n",
    "servers": "user_id,guild_id,currency\nANN,SERVER,1500\nANN,ELSEWHERE,9\nBO,SERVER,0\n",
    "servers, unnamed": "ELSEWHERE,CY,9\nSERVER,ANN,1500\nSERVER,BO,0\n",
    "servers, oddly named": "realm,id,chips\nELSEWHERE,CY,9\nSERVER,ANN,1500\nSERVER,BO,0\n",
    "wide": "x," * 40 + "id,chips\n" + "a," * 40 + "ANN,1500\n" + "a," * 40 + "BO,0\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_balances(layout):
    file = read(LAYOUTS[layout])
    assert (file.balances, file.skipped) == ({ANN: 1500, BO: 0}, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_give_the_same_balances(encoding):
    assert read(f"UserId;Name;Chips\r\n{ANN};Zoë;1500\r\n", encoding).balances == {ANN: 1500}


def test_the_preview_names_the_fields_and_what_was_done():
    said = notes(read("UserId,Guild,Level,Cash,Bank\nANN,SERVER,1,2.5,3\nBO,ELSEWHERE,1,2,3"))
    assert "Ids are from “UserId”. A balance is the sum of: Cash, Bank." in said
    assert "other servers, which are left out: 1." in said
    assert "rounded down: 1." in said
    assert "taken as 0: 1." in notes(read("id,wallet,bank\nANN,,5"))
    assert "Check that they are balances" in notes(read("ANN,5"))


@pytest.mark.parametrize("text", ["realm,id,chips\nELSEWHERE,ANN,5", "guild,id,chips\nElves,ANN,5"])
def test_a_column_that_might_name_another_server_is_pointed_out(text):
    assert "Check that every row is from this server" in notes(read(text))


@pytest.mark.parametrize("server", ["", "8.12346E+17"])
def test_a_row_whose_server_cannot_be_read_is_not_imported(server):
    file = read(f"guild_id,user_id,chips\nSERVER,ANN,1\n{server},BO,2")
    assert file.balances == {ANN: 1}
    assert "isn't a whole server id" in reasons(file)[0]


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    file = read(f'sep=,\nTitle\nid,chips,name\n{ANN},1,"two\nlines"\n\n{BO}\n')
    assert reasons(file) == [f"Row 5: user {BO} has no balance."]


@pytest.mark.parametrize(
    "cell",
    [
        *("1,500", "1 500", "1\u00a0500", "1'500", "1500.0", "1,500.00", "1.500,00", "1 500,00"),
        *("$1,500", "1.500,00 €", "£ 1500", "🪙 1500", "'1500", "1.5k", "1.500E+03", "１５００"),
    ],
)
def test_number_formats(cell):
    assert sheet((ANN, cell)).balances == {ANN: 1500}


@pytest.mark.parametrize(
    ("cell", "chips"),
    [("1,50,000", 150_000), ("1,500.99", 1500), ("0.5", 0), ("-$40", 0), ("($40.00)", 0)],
)
def test_lakhs_fractions_and_debts(cell, chips):
    assert sheet((ANN, cell)).balances == {ANN: chips}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1.500", "ambiguous"),
        ("$1.500", "ambiguous"),
        ("1.23457E+11", "hides its last digits"),
        *((cell, "isn't an amount") for cell in ("Infinity", "#N/A", "10²", "50%")),
    ],
)
def test_a_bad_balance_is_skipped_with_its_value_and_cause(cell, cause):
    file = sheet((ANN, 7), (BO, cell))
    [reason] = reasons(file)
    assert file.balances == {ANN: 7}
    assert reason.startswith(f"Row 3: “{cell}”")
    assert cause in reason


def test_a_larger_balance_settles_what_a_point_means():
    file = sheet((ANN, "1.500"), (BO, "2.500.000"))
    assert file.balances == {ANN: 1500, BO: 2_500_000}
    assert "marks thousands" in notes(file)
    assert ANN not in sheet((ANN, "1.500"), (BO, "2.500.000"), (CY, "7.0")).balances


def test_three_decimals_are_not_taken_for_thousands():
    assert sheet((ANN, "25.500"), (BO, "0.000"), (CY, "n/a")).balances == {ANN: 25, BO: 0}
    assert sheet((ANN, "250,000"), (BO, "2500,000")).balances == {ANN: 250, BO: 2500}
    assert "ambiguous" in refusal("id,chips\nANN,25.500\nBO,1.000")
    file = sheet((ANN, "250,000"), (BO, "2500,000"), (CY, 7))
    assert file.balances == {BO: 2500, CY: 7}
    assert "ambiguous" in reasons(file)[0]


def test_a_formula_s_rounding_error_costs_no_chip():
    assert sheet((ANN, "229.99999999999997"), (BO, "229.9999")).balances == {ANN: 230, BO: 229}


@pytest.mark.parametrize("row", ["1,500,Bo", "1,500,", "15,Bo,Jr"])
def test_an_unquoted_comma_never_shortens_a_balance(row):
    file = read(f"id,chips,name\n{ANN},7,Ann\n{BO},{row}\n")
    assert file.balances == {ANN: 7}
    assert "too many cells" in reasons(file)[0]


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
        ("261674810914897000", "saved as a number"),
        ("1161674810914890000", "saved as a number"),
        ("Total", "isn't a Discord user id"),
        ("12", "isn't a Discord user id"),
        (str(2**63), "isn't a Discord user id"),
        (f"<@&{BO}>", "isn't a Discord user id"),
    ],
)
def test_a_bad_id_is_skipped_with_its_value_and_cause(cell, cause):
    file = sheet((ANN, 7), (cell, 1))
    [reason] = reasons(file)
    assert file.balances == {ANN: 7}
    assert f"“{cell}”" in reason
    assert cause in reason


def test_rounded_ids_are_told_from_real_ones_by_their_number():
    user_ids = random.Random(1).sample(range(10**17, 10**18), 3000)
    sound = sheet(*((user_id, 1) for user_id in user_ids))
    assert list(sound.balances) == user_ids
    assert "end in zeros" in notes(sound)

    rounded = [round(user_id, -3) for user_id in user_ids[:50]]
    damaged = sheet(*((user_id, 1) for user_id in rounded + user_ids[50:]))
    assert damaged.balances.keys() == {user_id for user_id in user_ids[50:] if user_id % 1000}


def test_a_mention_vouches_for_an_id_that_ends_in_zeros():
    assert sheet((f"<@{10**17}>", 1)).balances == {10**17: 1}


def test_every_row_of_a_repeated_id_is_skipped():
    file = sheet((ANN, 1), (BO, 2), (f"<@{ANN}>", "n/a"))
    assert file.balances == {BO: 2}
    assert [reason[:5] for reason in reasons(file) if "more than once" in reason] == [
        "Row 2",
        "Row 4",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\nANN,Ann", "holds numbers: id, name"),
        ("user id,member id,chips\nANN,BO,2", "user id: user id, member id"),
        ("server,user,chips\nELSEWHERE,ANN,2", "no balances for this server, only for: 7123"),
        ("ELSEWHERE,ANN,2\nELSEWHERE,BO,2", "no balances for this server, only for: 7123"),
        ("joined_from,guild_id,id,chips\nSERVER,ELSEWHERE,ANN,2", "only for: 7123"),
        ("id,chips\n", "No Discord user ids"),
        ("id,chips\n1.00E+17,5\n", "Row 2: the id “1.00E"),
        ('id,chips,name\nANN,1,"Ann\nBO,2,Bo\n', "Row 2 is far too long, or has a quotation mark"),
        pytest.param('id,chips\n\n"' + "x\n" * 70_000, "Row 3 is far", id="enormous cell"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
