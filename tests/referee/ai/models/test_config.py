from pathlib import Path

import pytest

from engine.errors import HostError, Refusal
from referee.ai.models.errors import BadModelList
from referee.ai.models.loading import read_model_list
from referee.core.model_list import Caps, Model, ModelList

EXAMPLE = Path(__file__).parents[4] / "models.example.toml"
KEYS = {"OPENAI_API_KEY": "sk-secret-1", "ANTHROPIC_API_KEY": " sk-secret-2\n", "TORN": "secret 3"}


def entry(name='"Llama"', base_url='"http://localhost:11434/v1"'):
    return f'[[model]]\nname = {name}\nbase_url = {base_url}\nmodel = "llama3.2"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "models.toml"
        path.write_bytes(text.encode(encoding))
        return read_model_list(path, KEYS)

    return load


def test_the_example_lists_the_models_whose_keys_are_set_and_the_default_caps():
    listed = read_model_list(EXAMPLE, KEYS)
    keys = {name: model.key for name, model in listed.models.items()}
    assert keys == {"gpt": "sk-secret-1", "claude": "sk-secret-2", "llama": None, "qwen": None}
    assert list(listed.disabled) == ["Gemini", "Routed GPT"]
    assert listed.models["llama"].timeout_seconds == 120
    assert listed.caps == Caps()
    assert "secret" not in repr(listed)


@pytest.mark.parametrize(("variable", "why"), [("GROQ_KEY", "is not set"), ("TORN", "Copy it")])
def test_a_bad_key_disables_only_its_model(load, variable, why):
    listed = load(entry() + f'key_variable = "{variable}"\n' + entry('"B"'))
    assert list(listed.models) == ["b"]
    assert variable in listed.disabled["Llama"]
    assert why in listed.disabled["Llama"]
    assert "secret" not in repr(listed)


@pytest.mark.parametrize(
    "settings",
    [
        'options = { seed = 1, reasoning = { effort = "low" } }\nheaders = { X-Title = "Up" }',
        'options.seed = 1\noptions.reasoning.effort = "low"\nheaders."X-Title" = "Up"',
        '[model.options]\nseed = 1\nreasoning.effort = "low"\n[model.headers]\nX-Title = " Up"',
    ],
)
def test_options_and_headers_can_be_written_in_any_form(load, settings):
    model = load(entry() + settings).models["llama"]
    assert model.options == {"seed": 1, "reasoning": {"effort": "low"}}
    assert model.headers == {"X-Title": "Up"}


def test_a_file_of_comments_lists_nothing(load):
    assert load("# Nothing yet.\n") == ModelList()


def test_a_cap_that_is_left_out_keeps_its_default(load):
    assert load("[caps]\nplayer = 0\nbot = 1_000").caps == Caps(bot=1000, player=0)


def test_spaces_copied_from_a_web_page_are_spaces(load):
    assert load(entry().replace(" ", "\xa0")) == load(entry())


def test_a_code_fence_copied_with_an_entry_is_skipped(load):
    assert load(f"```toml\n{entry()}```\n") == load(entry())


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
        (entry() + "temperature = 0", 5, "options = { temperature"),
        (entry() + 'options = "secret"', 5, "must be a table"),
        (entry() + "options.stream = true", 5, "Remove that option"),
        (entry() + "options.a = 1\noptions.b = [nan]", 6, "`b` can't have this value"),
        (entry() + "[model.options]\nseed = 2026-01-01", 6, "`seed` can't have this value"),
        (entry() + '[model.options]\nkey_variable = "A"', 6, "Move it up"),
        (entry() + 'headers = { Authorization = "Bearer secret" }', 5, "Keys do not go"),
        (entry() + entry('"B"') + '[model.headers]\nx-api-key = "secret"', 10, "Keys do not go"),
        (entry() + 'headers.X-Title = "sécret"', 5, "plain ASCII"),
        (entry() + 'headers.Host = "secret"', 5, "Remove it"),
        (entry() + "headers.X-Title = 5", 5, "must be text"),
        ("a" + ".a" * 31_000 + " = 1", 1, "at most 200 dots"),
        ("\n[" + '"a" . ' * 10_000 + "a]", 2, "at most 200 dots"),
        (entry() + 'key_variable = "sk-secret"', 5, "the key itself"),
        (entry() + 'key_variable = "gsk_secret"', 5, "the key itself"),
        (entry() + 'key_variable = "SECRET0123456789ABCDEF"', 5, "the key itself"),
        (entry() + 'api_key = "sk-secret"', 5, "Keys do not go in this file"),
        (entry() + 'timeout_seconds = "60"', 5, "without quotes"),
        (entry() + "timeout_seconds = nan", 5, "timeout_seconds"),
        (entry() + "timeout_seconds = 301", 5, "at most 300"),
        (entry() + f'description = "{"a" * 71}"', 5, "70 characters"),
        (entry() + "[caps]\nplayers = 5", 6, "Did you mean `player`"),
        ("[caps]\nbot = -1", 2, "at least 0"),
        ("[caps]\nbot = true", 2, "whole number"),
        ("[caps]\nbot = 1.000", 2, "whole number"),
        ("\ncaps = 5", 2, "must be a section"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_file_names_the_line_and_the_cause_and_no_key(load, text, line, cause):
    with pytest.raises(BadModelList, match=rf"models\.toml, line {line}: .*{cause}") as refusal:
        load(text)
    assert "secret" not in str(refusal.value).casefold()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# " * 40_000, "over the limit"), ("a = " + "[" * 5_000, "too large")],
    ids=["long", "deep"],
)
def test_a_file_past_its_limits_is_refused(load, text, cause):
    with pytest.raises((HostError, Refusal), match=cause):
        load(text)


@pytest.mark.parametrize(
    "options",
    [
        '{ extra_headers = { Authorization = "Bearer sk-1" } }',
        '{ openai_api_key = "sk-1" }',
        '{ tools = [{ access_token = "sk-1" }] }',
    ],
)
def test_a_key_is_refused_anywhere_in_the_options_which_reports_print(load, options):
    with pytest.raises(BadModelList, match="line 5: Keys do not go") as refused:
        load(f"{entry()}options = {options}")
    assert "sk-1" not in str(refused.value)


def test_a_field_named_key_in_a_schema_is_no_key(load):
    model = load(entry() + 'options.properties.key.type = "string"').models["llama"]
    assert model.options == {"properties": {"key": {"type": "string"}}}


def test_fences_around_the_file_go_and_those_in_a_prompt_stay(load):
    prompt = "Answer so:\n```json\n{}\n```\n"
    listed = load(f'```toml\n{entry()}system_prompt = """\n{prompt}"""\n```\n')
    assert listed.models["llama"].system_prompt == prompt
