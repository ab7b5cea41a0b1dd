"""What a host runs to keep a bot going."""

import gzip
import json
import os
import re
import shlex
import socket
from time import time

import pytest

from referee.core.version import VERSION
from referee.runtime import heartbeat
from referee.runtime.heartbeat import Heartbeat
from terminal import cli
from tests.support.decks import FIRST_WINS


@pytest.mark.parametrize(
    ("age", "problem", "said"),
    [(50, None, "is well"), (61, None, "no sign of life"), (0, "The disk is full.", "is full")],
)
def test_health_fails_on_a_freeze_or_a_problem(upcard, tmp_path, age, problem, said):
    database = tmp_path / "upcard.db"
    with heartbeat.beating(database):
        heartbeat.write(database, Heartbeat(VERSION, 0, time() - age, [], problem))
        ran = upcard("health", "--db", database)
    assert (ran.code, said in ran.out) == (int(said != "is well"), True)
    assert upcard("health", "--db", database).code == 1


def test_each_beat_feeds_systemd_s_watchdog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        heartbeat.write(tmp_path / "upcard.db", Heartbeat(VERSION, 0, 0, [], None))
        assert systemd.recv(100, socket.MSG_DONTWAIT) == b"READY=1\nWATCHDOG=1"


def test_doctor_fails_if_a_running_bot_takes_no_backups(upcard, tmp_path):
    database = tmp_path / "upcard.db"
    assert "ok    Backups: none yet" in upcard("doctor", "--db", database).out
    with heartbeat.beating(database):
        heartbeat.write(database, Heartbeat(VERSION, time() - 3600, time(), [], None))
        assert "FAIL  Backups" in upcard("doctor", "--db", database).out


def test_someone_else_s_env_file_does_not_stop_a_command_that_names_its_database(
    upcard, tmp_path, monkeypatch
):
    upcard("play", "--db", "played.db")
    (tmp_path / ".env").write_text("not a setting")
    assert upcard("audit", "--db", "played.db").code == 2
    monkeypatch.setattr(os, "access", lambda path, _: path.name != ".env")  # Root may read all.
    assert upcard("audit", "--db", "played.db").code == 0


def test_a_download_is_written_for_the_host_and_replaces_no_file(upcard, tmp_path):
    upcard("play", "--db", "played.db", decks=[FIRST_WINS])
    command = ("download", "data.json.gz", "--user", 1, "--db", "played.db")
    assert upcard(*command).code == 0
    (wallet,) = json.loads(gzip.decompress((tmp_path / "data.json.gz").read_bytes()))["servers"]
    assert len(wallet["matches"]) == len(wallet["contests"]) == 1
    assert "Name a new file" in upcard(*command).err


def test_every_example_in_the_help_is_a_valid_command(upcard):
    examples = re.findall(r"^ +upcard (.*)", upcard("--help").out, re.MULTILINE)
    assert len(examples) == sum(map(len, cli.COMMANDS.values()))
    for example in examples:
        assert cli.parse(shlex.split(example)).command == example.split()[0]
    assert upcard("--version").out == f"Upcard {VERSION}\n"
