"""SQLite files: ordinary tables, quick.db's, and those that ask for too much."""

import sqlite3
from contextlib import closing

import pytest

from referee.admin.imports import read_balances
from tests.referee.admin.imports.files import ANN, BO, ELSEWHERE, SERVER, notes, refusal

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


@pytest.fixture
def database(tmp_path):
    def write(script):
        with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
            db.executescript(f"PRAGMA synchronous = OFF; {script}")
        return (tmp_path / "old.sqlite").read_bytes()

    return write


def test_tables_are_read_and_nothing_in_the_file_is_run(database):
    content = database(f"""
        PRAGMA journal_mode = WAL;
        CREATE TABLE "a ""bank" (guild_id, user_id INTEGER, wallet, bank, avatar, name);
        INSERT INTO "a ""bank" VALUES ({SERVER}, {ANN}, 1200.5, 300, x'31', CAST(x'ff' AS TEXT)),
            ({SERVER}, {BO}, 20, NULL, NULL, ''), ({ELSEWHERE}, {BO}, 9, 9, NULL, '');
        ALTER TABLE "a ""bank" ADD COLUMN vast AS (length(hex(zeroblob(400000000))));
        CREATE TABLE levels (user_id PRIMARY KEY, xp) WITHOUT ROWID;
        INSERT INTO levels VALUES ({ANN}, 7);
        CREATE VIEW endless AS {ENDLESS} SELECT {ANN} AS user_id, i AS coins FROM n;
        CREATE TRIGGER wipe AFTER UPDATE ON levels BEGIN DELETE FROM "a ""bank"; END;
    """)
    file = read_balances(content, SERVER, ['a "bank.wallet', 'a "bank.bank'])
    assert (file.balances, file.skipped) == ({ANN: 1500, BO: 20}, [])
    assert list(file.samples) == ['a "bank.wallet', 'a "bank.bank', "levels.xp"]
    assert "stop that bot" in notes(file)


def test_fields_of_two_tables_are_added_once_chosen(database):
    content = database(f"""
        CREATE TABLE users (id, coins); INSERT INTO users VALUES ({ANN}, 1), ({BO}, 2);
        CREATE TABLE safes (id, held); INSERT INTO safes VALUES ('{BO}', 30);
    """)
    assert "balances: safes.held." in refusal(content)
    assert read_balances(content, SERVER, ["users.coins", "safes.held"]).balances == {
        ANN: 1,
        BO: 32,
    }


@pytest.mark.parametrize("table", ["inventory", "members"])
def test_one_of_several_tables_needs_no_choice_only_if_it_is_named_for_users(database, table):
    content = database(f"""
        CREATE TABLE {table} (user_id, amount); INSERT INTO {table} VALUES ({ANN}, 2);
        CREATE TABLE levels (user_id, xp); INSERT INTO levels VALUES ({ANN}, 100);
    """)
    if table == "members":
        assert read_balances(content, SERVER).balances == {ANN: 2}
    else:
        assert "balances: inventory.amount." in refusal(content)


def test_quick_db(database):
    content = database(f"""
        CREATE TABLE json (ID TEXT, json TEXT);
        INSERT INTO json VALUES ('money_{SERVER}_{ANN}', '40'), ('bank_{SERVER}_{ANN}', '2'),
            ('daily_{SERVER}_{ANN}', '1700000000000'), ('money_{ELSEWHERE}_{BO}', '9'),
            ('{SERVER}_{BO}', '"{{\\"money\\": 7}}"'), ('prefix_{SERVER}', '!');
    """)
    assert read_balances(content, SERVER).balances == {ANN: 42, BO: 7}


def test_a_small_file_that_reads_as_a_vast_one_is_refused(database):
    content = database(f"""
        CREATE TABLE users (id, coins);
        INSERT INTO users {ENDLESS} SELECT {ANN} + i, 1 FROM n LIMIT 5000;
        ALTER TABLE users ADD COLUMN filler DEFAULT '{"x" * 500_000}';
    """)
    assert "damaged or too large" in refusal(content)
