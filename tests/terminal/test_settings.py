"""The environment and `.env`."""

import re
from pathlib import Path

import pytest

from referee.runtime.config import read_settings


def test_with_no_token_and_no_terminal_it_says_how_to_get_one_and_names_play(upcard):
    ran = upcard()
    assert ran.code == 2
    assert "Reset Token" in ran.err
    assert "`play`" in ran.err


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=abc.def",
        b"\xef\xbb\xbfDISCORD_TOKEN=abc.def\r\n",
        "# Zoë's bot\nDISCORD_TOKEN=abc.def\n".encode("cp1252"),
        "DISCORD_TOKEN=abc.def\r\n".encode("utf-16"),
        "\nexport discord_token = “abc.def”  # mine\n".encode(),
        b'KEY="two\nlines"\r# it\'s mine\rDISCORD_TOKEN=abc.def',
        "# Мой бот, 我的\nDISCORD_TOKEN=abc.def\n".encode("gbk"),
        b"OTHER=1\nDISCORD_TOKEN='Bot abc.def'\n",
    ],
)
def test_env_files_as_people_save_them(tmp_path, content):
    (tmp_path / ".env").write_bytes(content)
    settings = read_settings({"DISCORD_TOKEN": ""}, [tmp_path])
    assert settings.token == "abc.def"
    assert "abc.def" not in repr(settings)


def test_the_environment_wins_and_paths_start_from_the_file(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=file\nUPCARD_DB=牌/${x}.db\n", encoding="utf-8")
    settings = read_settings({"DISCORD_TOKEN": "real"}, [tmp_path / "elsewhere", tmp_path])
    assert (settings.token, settings.database) == ("real", tmp_path / "牌/${x}.db")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("# a note\n\nDISCORD_TOKEN: s3cret", "line 3 is not of the form"),
        ("A='1\n2'\nB='s3cret\nC=1", "line 3 is not of the form"),
        ("s3cret.s3cret", "line 1 is not of the form"),
        ('DISCORD_TOKEN="s3cret', "line 1"),
        ("DISCORD_TOKEN=s3cret here", "a space"),
        ("DISCORD_BOT_TOKEN=s3cret", "Did you mean DISCORD_TOKEN"),
        ('UPCARD_DB="C:\\new\\table.db"', "Remove the quotes"),
        ("UPCARD_DB=Zoë.db", "as UTF-8"),
        ("UPCARD_LOG=debug", "info, warning, error"),
    ],
)
def test_a_wrong_setting_gets_one_line_that_never_shows_the_token(upcard, tmp_path, content, why):
    (tmp_path / ".env").write_text(content, encoding="cp1252")
    ran = upcard("play")
    assert (ran.code, ran.err.count("\n"), why in ran.err) == (2, 1, True)
    assert "s3cret" not in ran.err


def test_the_example_works_as_it_is_and_with_every_setting_on(tmp_path):
    example = (Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")
    (tmp_path / ".env").write_text(example)
    assert read_settings({}, [tmp_path]).token is None
    (tmp_path / ".env").write_text(re.sub(r"# ([A-Z_]+=)", r"\1", example))
    settings = read_settings({}, [tmp_path])
    assert (settings.database.parent, settings.models_file.parent) == (tmp_path, tmp_path)


def test_a_wrong_models_file_stops_start_up(upcard, tmp_path):
    (tmp_path / "models.toml").write_text('[[model]]\nnam = "x"\n')
    assert "line 2" in upcard("play").err
    assert "FAIL  Models" in upcard("doctor").out


def test_doctor_says_how_to_mend_what_fails(upcard):
    ran = upcard("doctor")
    assert ran.code == 1
    assert "will be made at the first start" in ran.out
    assert "FAIL  Token: DISCORD_TOKEN is not set. Put it in .env" in ran.out
