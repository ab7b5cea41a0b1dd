import io
import os
import sys
from functools import partial
from typing import NamedTuple

import pytest

import bot
from referee.runtime import backups
from referee.runtime.service import Referee
from terminal import database, play
from tests.support.decks import Stacker


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def upcard(tmp_path, monkeypatch, capsys):
    """Run the command line in an empty home, with no settings but those that a test writes."""
    for name in [name for name in os.environ if name.startswith(("UPCARD_", "DISCORD_TOKEN"))]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(bot, "__file__", str(tmp_path / "bot.py"))
    monkeypatch.setattr("referee.runtime.config.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    stacker = Stacker()
    for module in (play, database, backups):
        monkeypatch.setattr(module, "Referee", partial(Referee, shuffle=stacker))

    def run(*arguments, typed="", decks=()):
        stacker.waiting.extend(decks)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            code = bot.main([str(argument) for argument in arguments])
        except SystemExit as exit_:
            code = exit_.code
        return Ran(code, *capsys.readouterr())

    return run
