"""The host's commands, and files that are not as they should be."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from data import schema
from data.database import lock_database
from tests.data.test_formats import dump, written
from tests.support.casino import ANN, BO, SERVER
from tests.support.decks import FIRST_WINS, SECOND_WINS, duel

DB = ("--db", "u.db")


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.fixture
def played(upcard, tmp_path):
    upcard("play", *DB, "--stake", 100, decks=[FIRST_WINS])
    return tmp_path / "u.db"


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE id = 1", "account 1 (server 0)"),
        ("UPDATE transfers SET amount = 99 WHERE reason = 'house'", "holds 0, but its transfers"),
        ("DELETE FROM transfers WHERE reason = 'payout'", "contest 1 gives entrant 0 a net of 100"),
        ("UPDATE transfers SET source = 77 WHERE reason = 'start'", "transfer 1 "),
        ("UPDATE matches SET outcome = 'bust'", "replays as higher_total"),
        ("UPDATE seats SET net = 5 WHERE number = 1", "paid seat 1 5"),
        ("UPDATE seats SET moves = 'stand stand'", "do not allow"),
        ("UPDATE seats SET moves = ''", "do not finish"),
    ],
)
def test_audit_names_the_entry_that_is_wrong(upcard, played, damage, named):
    assert upcard("audit", *DB).code == 0
    sql(played, damage)
    ran = upcard("audit", *DB)
    assert (ran.code, named in ran.out) == (1, True)


def test_import_previews_then_sets_and_export_gives_it_back(upcard, tmp_path):
    (tmp_path / "old.csv").write_text(f"Balances\n\nUserId\tChips\n{ANN}\t1,500\n{BO}\t7\n12\t5\n")
    importing = ("import", "old.csv", "--server", SERVER, *DB)
    preview = upcard(*importing)
    assert "Players: 2 (2 new" in preview.out
    assert "Row 6: " in preview.out
    assert not (tmp_path / "u.db").exists()
    assert "imported.\nNo database was at" in upcard(*importing, "--yes").out
    assert "No database" not in upcard(*importing, "--yes").out
    transfers = sql(tmp_path / "u.db", "SELECT * FROM transfers")
    assert "2 the same" in upcard(*importing, "--yes").out
    assert sql(tmp_path / "u.db", "SELECT * FROM transfers") == transfers
    exported = upcard("export", "--server", SERVER, *DB).out
    assert exported.splitlines() == ["user_id,chips", f"{ANN},1500", f"{BO},7"]
    assert "no wallets" in upcard("export", "--server", 5, *DB).err
    assert upcard("audit", *DB).code == 0


def test_import_takes_an_unknown_field_only_once_it_is_chosen(upcard, tmp_path):
    (tmp_path / "old.csv").write_text(f"id,coins,vault\n{ANN},40,9000\n")
    importing = ("import", "old.csv", "--server", SERVER, "--yes", *DB)
    asked = upcard(*importing)
    assert (asked.code, "- vault: 9000" in asked.out) == (2, True)
    assert "balances: vault." in asked.err
    assert "--amount FIELD" in asked.err
    assert "by this name: valut." in upcard(*importing, "--amount", "valut").err
    assert not (tmp_path / "u.db").exists()
    assert upcard(*importing, "--amount", "coins", "--amount", "vault").code == 0
    assert f"{ANN},9040" in upcard("export", "--server", SERVER, *DB).out


def test_while_the_bot_owns_the_file_only_commands_that_read_work(upcard, played):
    lock = lock_database(played)
    try:
        for command in (["audit"], ["backup", "copy.db"], ["export", "--server", 0]):
            assert upcard(*command, *DB).code == 0
        for command in (["play"], ["restore", "copy.db"]):
            assert "Another Upcard is using" in upcard(*command, *DB).err
    finally:
        lock.release()


def test_a_backup_restores_over_a_damaged_file_and_its_secrets_are_retired(upcard, played):
    upcard("backup", "copy.db", *DB)
    assert "already exists" in upcard("backup", "copy.db", *DB).err
    spent = upcard("play", *DB, "--stake", 100, decks=[SECOND_WINS]).out.splitlines()[2]
    played.write_bytes(b"garbage" * 1000)
    assert "restore FILE" in upcard("play", *DB).err

    assert upcard("restore", "copy.db", *DB).code == 0
    after = upcard("play", *DB, "--stake", 100, decks=[FIRST_WINS]).out
    assert "You have 1,200" in after
    assert spent.startswith("Shuffle commitment")
    assert spent not in after
    (kept,) = played.parent.glob("u.db.backups/replaced-*/u.db")
    assert kept.read_bytes() == b"garbage" * 1000


def test_matches_that_were_open_in_a_backup_are_refunded(upcard, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    upcard("play", *DB, "--stake", 100, decks=[duel("2♠ 3♠", "K♥ Q♥")])
    upcard("backup", "copy.db", *DB)
    assert "void and refunded: 1" in upcard("restore", "copy.db", *DB).out
    assert upcard("export", "--server", 0, *DB).out.split()[1] == "1,1000"


def test_a_bad_backup_replaces_nothing(upcard, played, tmp_path):
    (tmp_path / "junk.db").write_text("not a database, " * 100)
    (tmp_path / "empty.db").touch()
    before = played.read_bytes()
    for backup in ("junk.db", "empty.db", "missing.db"):
        assert upcard("restore", backup, *DB).code == 2
    assert "not a file" in upcard("restore", played, "--db", tmp_path).err
    assert played.read_bytes() == before


def test_damage_deep_in_the_file_is_found_and_never_backed_up(upcard, played, tmp_path):
    content = bytearray(played.read_bytes())
    content[5 * 4096 : 12 * 4096] = b"\xff" * (7 * 4096)
    played.write_bytes(content)
    for command in (["audit"], ["backup", "copy.db"], ["doctor"], ["play"]):
        ran = upcard(*command, *DB)
        assert (ran.code > 0, "is damaged" in ran.out + ran.err) == (True, True)
    assert not (tmp_path / "copy.db").exists()


@pytest.mark.parametrize(
    ("statement", "why"),
    [
        ("PRAGMA user_version = 99", "newer Upcard"),
        ("PRAGMA application_id = 0", "another program"),
    ],
)
def test_a_newer_or_foreign_database_is_left_as_it_is(upcard, played, statement, why):
    sql(played, statement)
    before = played.read_bytes()
    for command in ("play", "audit"):
        assert why in upcard(command, *DB).err
    assert played.read_bytes() == before


def test_a_missing_database_is_not_made_by_a_command_that_reads(upcard, tmp_path):
    assert "no database" in upcard("audit", *DB).err
    assert not (tmp_path / "u.db").exists()


def test_the_terminals_file_stands_in_only_where_no_file_was_named(upcard, tmp_path, monkeypatch):
    upcard("play", "--stake", 100, decks=[FIRST_WINS])
    assert "terminal.db is clean" in upcard("audit").out
    monkeypatch.setenv("UPCARD_DB", "tpyo.db")
    erase = ["erase", "--server", 0, "--yes"]
    for command in (["audit"], ["export", "--server", 0], ["backup", "copy.db"], erase):
        ran = upcard(*command)
        assert (ran.code, "tpyo.db. Check --db, or UPCARD_DB" in ran.err) == (2, True)
    assert not list(tmp_path.glob("tpyo*"))


def test_a_command_that_reads_leaves_an_older_format_as_it_is(upcard, tmp_path, monkeypatch):
    (tmp_path / "old.csv").write_text(f"user_id,chips\n{ANN},70\n")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    before = dump(old := written(tmp_path, "format-1"))
    for command, said in (
        (["audit"], f"{old} is clean"),
        (["export", "--server", SERVER], str(ANN)),
        (["import", "old.csv", "--server", SERVER], "Nothing was changed"),
        (["erase", "--user", ANN], "Wallets: 1."),
        (["doctor"], "will be upgraded"),
        (["backup", "copy.db"], "Backed up"),
    ):
        assert said in upcard(*command, "--db", old).out
    assert dump(old) == before
    assert [*tmp_path.glob("old.db*"), *scratch.iterdir()] == [old]


def test_the_audit_replays_matches_on_both_sides_of_a_leap_in_their_numbers(
    upcard, played, monkeypatch
):
    monkeypatch.setattr("terminal.audit.REPLAYS_AT_ONCE", 2)
    upcard("backup", "copy.db", *DB)
    played.unlink()
    assert "much larger numbers" in upcard("restore", "copy.db", *DB).out
    upcard("play", *DB, "--stake", 100, decks=[FIRST_WINS])
    assert upcard("audit", *DB).code == 0
    sql(played, "UPDATE matches SET outcome = 'bust'")
    assert upcard("audit", *DB).out.count("replays as") == 2


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="it needs root")
@pytest.mark.parametrize("name", ["old.db", "lost/new.db"])
def test_what_root_makes_belongs_to_the_user_who_runs_the_bot(upcard, tmp_path, name):
    (home := tmp_path / "service").mkdir()
    for path in (home, old := written(home, "format-1")):
        os.chown(path, 1234, 1234)
    upcard("backup", "copy.db", "--db", old)
    os.chown(tmp_path / "copy.db", 0, 0)
    for command in (
        ["restore", "copy.db"],
        ["erase", "--server", SERVER, "--yes"],
        ["audit"],
        ["backup", home / "copies/mine.db"],
    ):
        assert upcard(*command, "--db", home / name).code == 0
        assert {(path.stat().st_uid, path.stat().st_gid) for path in home.rglob("*")} == {
            (1234, 1234)
        }


def test_a_migration_is_backed_up_first_and_is_all_or_nothing(
    upcard, played, tmp_path, monkeypatch
):
    script = tmp_path / "next.sql"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, script])
    script.write_text("CREATE TABLE added (x); SELECT * FROM missing;")
    with pytest.raises(sqlite3.OperationalError):
        upcard("play", *DB)
    assert sql(played, "SELECT name FROM sqlite_schema WHERE name = 'added'") == []
    assert "will be upgraded" in upcard("doctor", *DB).out
    script.write_text("CREATE TABLE added (x);")
    assert "You have 1,200" in upcard("play", *DB, "--stake", 100, decks=[FIRST_WINS]).out
    (backup,) = tmp_path.glob("u.db.backups/before-format-*.db")
    assert sql(backup, "SELECT max(balance) FROM accounts") == [(1100,)]


@pytest.mark.parametrize("whose", ["--user", "--server"])
def test_erase_asks_first_and_takes_nothing_of_anyone_else(upcard, tmp_path, whose):
    for server, people in ((SERVER, [ANN]), (SERVER + 1, [BO])):
        rows = "".join(f"{user},70\n" for user in people)
        (tmp_path / "old.csv").write_text(f"user_id,chips\n{rows}")
        assert upcard("import", "old.csv", "--server", server, "--yes", *DB).code == 0
    erasing = ("erase", whose, ANN if whose == "--user" else SERVER, *DB)
    assert "Wallets: 1.\nNothing was changed" in upcard(*erasing).out
    assert str(ANN) in upcard("export", "--server", SERVER, *DB).out
    assert "for 5 days" in upcard(*erasing, "--yes").out
    assert str(ANN) not in upcard("export", "--server", SERVER, *DB).out
    assert ANN.to_bytes(8) not in (tmp_path / "u.db").read_bytes()
    assert f"{BO},70" in upcard("export", "--server", SERVER + 1, *DB).out
    assert upcard("audit", *DB).code == 0


def test_import_refuses_a_database_until_its_log_is_merged(upcard, tmp_path):
    importing = ("import", "old.db", "--server", SERVER, *DB)
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(f"""
            CREATE TABLE users (id, coins); INSERT INTO users VALUES ({ANN}, 1);
            PRAGMA journal_mode = WAL; UPDATE users SET coins = 700;
        """)
        refused = upcard(*importing)
        assert (refused.code, "old.db-wal" in refused.err) == (2, True)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert "- coins: 700" in upcard(*importing).out


def test_restoring_an_older_format_announces_only_what_lasts(upcard, played, tmp_path, caplog):
    assert "were carried over" in upcard("restore", written(tmp_path, "format-1"), *DB).out
    assert "after a backup" not in caplog.text
