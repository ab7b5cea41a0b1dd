from pathlib import Path

import pytest

from engine.errors import BadFile
from referee.ai.models.config import Caps, Model, ModelList, load_models

EXAMPLE = Path(__file__).parents[4] / "models.example.toml"
KEYS = {"OPENAI_API_KEY": "sk-secret-1", "ANTHROPIC_API_KEY": " sk-secret-2\n", "TORN": "secret 3"}


def entry(name='"Llama"', base_url='"http://localhost:11434/v1"'):
    return f'[[model]]\nname = {name}\nbase_url = {base_url}\nmodel = "llama3.2"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "models.toml"
        path.write_bytes(text.encode(encoding))
        return load_models(path, KEYS)

    return load


def test_the_example_lists_three_models_and_the_default_caps():
    listed = load_models(EXAMPLE, KEYS)
    keys = {name: model.key for name, model in listed.models.items()}
    assert keys == {"gpt": "sk-secret-1", "claude": "sk-secret-2", "llama": None}
    assert listed.models["llama"].timeout_seconds == 120
    assert listed.caps == Caps()
    assert "secret" not in repr(listed)


def test_a_file_of_comments_lists_nothing(load):
    assert load("# Nothing yet.\n") == ModelList()


def test_a_cap_that_is_left_out_keeps_its_default(load):
    assert load("[caps]\nplayer = 0\nbot = 1_000").caps == Caps(bot=1000, player=0)


def test_spaces_copied_from_a_web_page_are_spaces(load):
    assert load(entry().replace(" ", "\xa0")) == load(entry())


def test_stray_spaces_and_a_last_slash_are_dropped(load):
    models = load(entry('" Llama  3.2 "', '" http://[::1]:8000/v1/ "')).models
    assert models == {"llama 3.2": Model("Llama 3.2", "http://[::1]:8000/v1", "llama3.2")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_file_reads_the_same_however_it_was_saved(load, encoding, newline):
    text = EXAMPLE.read_text(encoding="utf-8")
    assert load(text.replace("\n", newline), encoding) == load(text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (entry("Llama"), 2, "not valid TOML"),
        (entry("“Llama”"), 2, "straight quotes"),
        (entry() + "key_variable = sk-secret\n", 5, "not valid TOML"),
        (entry() + "description =", 5, "not valid TOML"),
        (entry().replace("[[model]]", "[[models]]"), 1, "Did you mean `model`"),
        (entry().replace("[[model]]", "\n[model]"), 2, "double brackets"),
        (entry().replace("[[model]]", ""), 2, "Put the heading"),
        (entry() + entry('"B"').replace("base_url", "baseURL"), 7, "Did you mean `base_url`"),
        (entry() + "timeout = 5", 5, "Did you mean `timeout_seconds`"),
        (entry() + "colour = 5", 5, "Use name, base_url"),
        (entry() + '\n[[model]]\nname = "B"', 6, "`base_url` is missing"),
        ('\nmodel = [{name = "B"}]', 2, "`base_url` is missing"),
        (entry('" "'), 2, "`name` is missing or empty"),
        (entry("4"), 2, "must be text"),
        (entry('"@everyone"'), 2, "letters"),
        (entry(f'"{"a" * 25}"'), 2, "at most 24"),
        (entry('"Steady"'), 2, "built-in AI"),
        (entry() + entry('"LLAMA"'), 6, "Two models"),
        ("".join(entry(f'"M{number}"') for number in range(21)), 81, "At most 20"),
        (entry(base_url='"localhost:11434"'), 3, "not a web address"),
        (entry(base_url='"http://localhost:port"'), 3, "not a web address"),
        (entry(base_url='"http://local host"'), 3, "not a web address"),
        (entry(base_url='"http://127.0.0.300/v1"'), 3, "not a web address"),
        (entry(base_url='"https://me:secret@example.com"'), 3, "password"),
        (entry(base_url='"https://example.com/v1?key=secret"'), 3, "password"),
        (entry(base_url='"https://example.com/v1/chat/completions"'), 3, "Remove that part"),
        (entry() + 'key_variable = "GROQ_API_KEY"', 5, "GROQ_API_KEY is not set"),
        (entry() + 'key_variable = "TORN"', 5, "Copy it again"),
        (entry() + 'key_variable = "sk-secret"', 5, "the key itself"),
        (entry() + 'key_variable = "gsk_secret"', 5, "the key itself"),
        (entry() + 'key_variable = "SECRET0123456789ABCDEF"', 5, "the key itself"),
        (entry() + 'api_key = "sk-secret"', 5, "Keys do not go in this file"),
        (entry() + 'timeout_seconds = "60"', 5, "without quotes"),
        (entry() + "timeout_seconds = nan", 5, "from 1 to 300"),
        (entry() + "timeout_seconds = 301", 5, "from 1 to 300"),
        (entry() + f'description = "{"a" * 71}"', 5, "70 characters"),
        (entry() + "[caps]\nplayers = 5", 6, "Did you mean `player`"),
        ("[caps]\nbot = -1", 2, "from 0 to"),
        ("[caps]\nbot = true", 2, "must be a number"),
        ("[caps]\nbot = 1.000", 2, "whole number"),
        ("\ncaps = 5", 2, "must be a section"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_file_names_the_line_and_the_cause_and_no_key(load, text, line, cause):
    with pytest.raises(BadFile, match=rf"models\.toml, line {line}: .*{cause}") as refusal:
        load(text)
    assert "secret" not in str(refusal.value).casefold()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# " * 40_000, "over the limit"), ("a = " + "[" * 5_000, "too large")],
    ids=["long", "deep"],
)
def test_a_file_past_its_limits_is_refused(load, text, cause):
    with pytest.raises(BadFile, match=cause):
        load(text)
