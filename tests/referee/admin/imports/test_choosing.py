"""No number is added, or left out, on a guess."""

import json

import pytest

from referee.admin.imports.errors import ChoiceNeeded
from tests.referee.admin.imports.files import ANN, BO, notes, read, reasons, refusal

WIDE = "id,coins" + ",note" * 30 + ",vault\nANN,40" + ",a" * 30 + ",9000"
# A file, the fields that the question names, a choice, and Ann's balance by that choice.
UNCLEAR = {
    "a second purse": ("id,coins,vault,xp\nANN,40,9000,7", "vault", "coins,vault", 9040),
    "or no purse": ("id,coins,vault\nANN,40,9000", "vault", "coins", 40),
    "the only number": ("who,cookies\nANN,5", "cookies", "cookies", 5),
    "an emoji": ("id,🍪\nANN,5", "🍪", "🍪", 5),
    "far to the right": (WIDE, "vault", "coins,vault", 9040),
    "rarely filled": ("id,coins,safe\n" + "1,1,-\n" * 300 + "ANN,1,2", "safe", "coins,safe", 3),
    "with a unit": ("id,coins,vault\nANN,40,9000 gold", "vault", "coins", 40),
    **{
        text: (f"id,coins,vault\nANN,40,{text}", "vault", "coins", 40)
        for text in ("500g", "500coins", "1.5M coins", "USD 500", "<:coin:123> 500")
    },
    "beside a total": ("id,cash,bank,total,gems\nANN,1,2,3,4", "gems", "total,gems", 7),
    "two known names": ("id,chips,balance\nANN,1,2", "chips,balance", "balance", 2),
    "one name twice": ("id,coins,coins\nANN,1,2", "coins,coins #2", "coins #2", 2),
    "a bank alone": ("id,bank\nANN,2", "bank", "bank", 2),
    "a total of what": ("id,coins,total\nANN,1,2", "coins,total", "coins", 1),
    "no money": ("id,xp,level\nANN,1,2", "xp,level", "xp", 1),
    "no header": ("ANN,1,1500", "#2,#3", "#3", 1500),
    "nested": (
        '{"ANN": {"wallet": 1, "bank": {"balance": 2, "max": 9}, "stats": {"total": 3}}}',
        "bank.max,stats.total",
        "wallet,bank.balance",
        3,
    ),
    "keys of two shapes": ('{"money_SERVER_ANN": 1, "vault_ANN": 2}', "vault", "money,vault", 3),
    "two lists": (
        json.dumps({"old": [{"id": "ANN", "coins": 1}], "new": [{"id": "ANN", "coins": 2}]}),
        "old.coins,new.coins",
        "new.coins",
        2,
    ),
    "a total of games": (
        "id,wallet,bank,wins,losses,total\nANN,100,5000,7,5,12",
        "wallet,bank,total",
        "wallet,bank",
        5100,
    ),
    "a total alone": ("id,wins,losses,total\nANN,7,5,12", "total", "total", 12),
    "an amount of what": ('{"ANN": {"daily": {"amount": 5}}}', "daily.amount", "daily.amount", 5),
    "chosen in another case": ("id,Wallet,My Vault\nANN,1,2", "My Vault", "wallet,my_vault", 3),
    "told apart by case": ("id,Gems,gems\nANN,1,2", "Gems,gems", "gems", 2),
}


@pytest.mark.parametrize("case", UNCLEAR)
def test_an_unclear_file_waits_for_a_choice(case):
    text, named, chosen, balance = UNCLEAR[case]
    with pytest.raises(ChoiceNeeded) as question:
        read(text)
    assert question.value.names == named.split(",")
    assert read(text, chosen=chosen.split(",")).balances == {ANN: balance}


def test_every_numeric_field_is_shown_with_this_server_s_values():
    file = read("guild,id,xp,name,coins\nELSEWHERE,CY,9,Cy,9\nSERVER,ANN,3,Ann,0\nSERVER,BO,3,Bo,5")
    assert list(file.samples.items()) == [("coins", ["5", "0"]), ("xp", ["3"])]


def test_a_field_chosen_twice_counts_once():
    assert read("id,vault\nANN,5", chosen=["vault", "vault"]).balances == {ANN: 5}


def test_a_bad_part_in_one_list_costs_the_whole_balance():
    lists = {"a": [["ANN", 1], ["BO", 2]], "b": [["ANN", 10], ["BO", "Infinity"]]}
    file = read(json.dumps(lists), chosen=["a.#2", "b.#2"])
    assert (file.balances, BO in file.balances, len(reasons(file))) == ({ANN: 11}, False, 1)


def test_fields_that_are_plainly_no_money_are_called_so():
    assert "None of these fields looks like a balance: xp, level." in refusal(
        "id,xp,level\nANN,1,2"
    )


def test_bare_amounts_are_not_named_like_their_ids():
    assert "“<id>”, and balances from “<value>”" in notes(read('{"ANN": 100}'))


@pytest.mark.parametrize(
    "text",
    [
        '{"money_ANN": 100, "welcome_SERVER": "800000000000000007", "xp_SERVER_ANN": 3}',
        '{"money_ANN": 100, "bank_SERVER": 50000}',
        '{"money_ANN": 100, "prefix_SERVER": "!"}',
        '{"SERVER": {"bank": 5, "users": {"ANN": {"coins": 100}}}}',
        "guild_id,user_id,coins\nSERVER,SERVER,5\nSERVER,ANN,100",
    ],
)
def test_the_server_is_no_player(text):
    file = read(text)
    assert (file.balances, file.skipped) == ({ANN: 100}, [])


def test_a_list_of_numbers_under_an_account_is_named():
    file = read('{"ANN": {"coins": 1, "tags": ["new"], "accounts": [{"vault": 500}]}}')
    assert notes(file).endswith("Check that they are not balances: accounts.")
