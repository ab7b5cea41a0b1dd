import json
import re
from xml.etree import ElementTree

import pytest
from filelock import lock_descriptor

from referee.core.version import VERSION
from tests.referee.ai.models.server import completion, error
from tests.terminal.model_server import ctrl_c, listed_model

EXAM = ("exam", "claude", "--hands", 12, "--log", "log.jsonl", "--json")


def players(ran):
    return {player["name"]: player for player in json.loads(ran.out)["players"]}


def marks(ran):
    return players(ran)["Claude"] | {"seconds": None}


def logged(folder):
    return [json.loads(line) for line in (folder / "log.jsonl").read_bytes().splitlines()]


def test_basic_is_measured_to_a_point_in_300_hands(upcard):
    ran = upcard("exam", "basic", "PERFECT", "--seed", "2", "--json")
    basic, perfect = players(ran).values()
    assert (basic["hands"], perfect["cost"]) == (300, 0)
    assert basic["low"] < 0.037 < basic["high"] < basic["low"] + 0.022
    assert json.loads(ran.out)["pairs"][0]["better"] == "perfect"


@pytest.mark.parametrize("rules", ["duel", "classic", "house"])
def test_the_report_ranks_and_explains(upcard, rules):
    report = upcard("exam", "careful", "perfect", "--rules", rules, "--seed", "1").out
    assert report.index("\nperfect") < report.index("\ncareful")
    assert "perfect plays better" in report
    assert "The costliest mistakes of careful:\n  Hand " in report


def test_a_few_hands_are_too_close_to_call(upcard):
    assert "too close to call" in upcard("exam", "steady", "perfect", "--hands", 9, "--seed", 1).out


def test_the_log_has_every_decision(upcard, tmp_path):
    with listed_model(tmp_path, completion("**Hit**", usage={"total_tokens": 7})) as server:
        claude = players(upcard(*EXAM, "--seed", "1"))["Claude"]
    lines = logged(tmp_path)
    assert sorted(line["question"] for line in lines) == sorted(server.questions)
    assert {(line["answer"], line["move"], line["tokens"]) for line in lines} == {
        ("**Hit**", "hit", 7)
    }
    assert claude["tokens"] == 7 * len(lines)
    assert claude["cost"] == pytest.approx(sum(line["cost"] for line in lines) / 12)


def test_an_unusable_answer_is_charged_the_worst_move(upcard, tmp_path):
    costs, command = {}, ("exam", "claude", "--hands", 12, "--seed", 1, "--json")
    for reply in ("hit", "stand", completion("stand", finish_reason="length")):
        with listed_model(tmp_path, reply):
            claude = marks(upcard(*command))
        costs[reply] = claude["cost"]
    assert claude["unusable"] == claude["decisions"] > 0
    assert claude["cost"] > max(costs["hit"], costs["stand"])


def test_a_report_keeps_unusable_answers_apart_and_names_their_cause(upcard, tmp_path):
    with listed_model(tmp_path, "stand", "stand", "stand", "", "I had better stand"):
        claude = marks(upcard(*EXAM, "--seed", 1, "--at-once", 1))
        report = upcard(*EXAM[:-1]).out
    mistakes, unusable = claude["cost_of_mistakes"], claude["cost_of_unusable"]
    assert 0 < mistakes < unusable
    assert claude["cost"] == pytest.approx(mistakes + unusable)
    assert claude["cause"] == "prose"
    assert f"{mistakes:.2%} from mistakes, and {unusable:.2%} from unusable answers" in report
    assert claude["remedy"] in report


@pytest.mark.parametrize("cut", [completion("Hit or", finish_reason="length"), "<think>Hit or"])
def test_raising_the_token_limit_asks_again_only_what_was_cut_off(upcard, tmp_path, cut):
    with listed_model(tmp_path, "stand", "stand", cut, settings="options.max_tokens = 5"):
        before = marks(upcard(*EXAM, "--seed", 1, "--at-once", 1))
    assert (before["cause"], "max_tokens" in before["remedy"]) == ("cut_off", True)
    with listed_model(tmp_path, "stand", settings="options.max_tokens = 500") as server:
        after = marks(upcard(*EXAM))
        assert marks(upcard(*EXAM)) == after
    assert (after["cost_of_unusable"], after["cause"]) == (0, None)
    assert len(server.questions) == after["decisions"] - 2


def test_logged_answers_are_read_again_whatever_they_were_marked(upcard, tmp_path):
    with listed_model(tmp_path, "stand<|im_end|>") as server:
        first = marks(upcard(*EXAM, "--seed", 1))
        lines = [json.dumps(line | {"move": None, "cost": 1}) for line in logged(tmp_path)]
        (tmp_path / "log.jsonl").write_text("\n".join(lines))
        assert marks(upcard(*EXAM)) == first
    assert len(server.questions) == first["decisions"]


def test_a_servers_failure_is_retried_and_never_charged(upcard, tmp_path):
    command = ("exam", "claude", "--hands", 12, "--seed", 1, "--json")
    with listed_model(tmp_path, "stand") as server:
        clean = upcard(*command)
        server.script(error(429), error(503), "stand", error(500), error(500), "stand")
        assert marks(upcard(*command)) == marks(clean)


@pytest.mark.parametrize(("stop", "code", "wasted"), [(ctrl_c, 130, 0), (error(402), 1, 1)])
def test_a_stopped_exam_goes_on_and_pays_for_nothing_twice(upcard, tmp_path, stop, code, wasted):
    with listed_model(tmp_path, "stand", "stand", "stand", stop, "stand") as server:
        stopped = upcard(*EXAM, "--seed", "1", "--at-once", 1)
        assert (stopped.code, json.loads(stopped.out)["complete"]) == (code, False)
        assert 3 <= marks(stopped)["hands"] < 12
        resumed = upcard(*EXAM)
        assert len(server.questions) == marks(resumed)["decisions"] + wasted
        assert marks(resumed) == marks(upcard(*EXAM[:4], "--seed", "1", "--json"))


def test_a_line_that_a_kill_cut_short_is_asked_again(upcard, tmp_path):
    log = tmp_path / "log.jsonl"
    with listed_model(tmp_path, "hmm", "stand") as server:
        whole = marks(upcard(*EXAM, "--seed", "1"))
        asked = len(server.questions)
        log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n")[:-30])
        assert marks(upcard(*EXAM)) == marks(upcard(*EXAM)) == whole
    assert len(server.questions) == asked + 1


@pytest.mark.parametrize(
    ("encoding", "ending", "torn"),
    [("utf-8", "\r", 0), ("utf-8", "\r", 30), ("utf-16", "\r\n", 30), ("utf-16-be", "\n\n", 0)],
)
def test_a_log_goes_on_however_it_was_saved(upcard, tmp_path, encoding, ending, torn):
    log, command = tmp_path / "log.jsonl", ("exam", "basic", "--log", "log.jsonl", "--hands")
    upcard(*command, 5, "--seed", 1)
    lines = log.read_text("utf-8").splitlines()
    text = ending.join(lines)
    log.write_bytes(text[: len(text) - torn].encode(encoding))
    assert upcard(*command, 9).code == upcard(*command, 9).code == 0
    now = list(filter(None, log.read_text(encoding).splitlines()))
    assert now[: len(lines) - bool(torn)] == lines[: len(lines) - bool(torn)] != now
    assert len({json.loads(line)["question"] for line in now}) == len(now)


@pytest.mark.parametrize(
    "content",
    [
        b"my notes",
        b'{"id": 1, "rules": "duel"}\n',
        b"\xff\xfe{\0\n\0",
        b'{"rules":"duel","seed":"1","hands":300,"complete":true}',
        b'{"rules":"duel","seed":"1"}{"rules":"duel","se',
        b'{"rules":"duel","se\r{"rules":"duel","se',
        b'{"rules":"duel","answer":"caf\xe9"}',
    ],
)
def test_a_file_that_is_no_log_is_left_alone(upcard, tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    ran = upcard("exam", "basic", "--log", "other")
    assert (ran.code, "line 1 is not a line of an exam's log" in ran.err) == (2, True)
    assert (tmp_path / "other").read_bytes() == content


def test_a_log_goes_on_only_with_the_same_exam(upcard, tmp_path):
    with listed_model(tmp_path, "stand"):
        upcard(*EXAM, "--seed", "1")
        assert "the seed '1'" in upcard(*EXAM, "--seed", "2").err
        assert "the rules 'duel'" in upcard(*EXAM, "--rules", "house").err
        with (tmp_path / "log.jsonl").open("ab") as log:
            lock_descriptor(log.fileno())
            assert "Another exam" in upcard(*EXAM).err
    with listed_model(tmp_path, "stand", settings="options.temperature = 1") as server:
        assert "other `options`" in upcard(*EXAM).err
    assert not server.questions


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("nobody", "perfect, basic"),
        ("basic --hands 2m", "at most 1,000,000"),
        ("basic --log no/such/folder", "Can't write"),
    ],
)
def test_a_wrong_command_says_why(upcard, arguments, why):
    ran = upcard("exam", *arguments.split())
    assert (ran.code, why in ran.err) == (2, True)


def test_mending_the_cause_of_empty_answers_mends_the_exam(upcard, tmp_path):
    with listed_model(tmp_path, "", settings='options.stop = ["s"]'):
        assert "same --log" in upcard(*EXAM[:-1]).out
        assert "--log" not in upcard(*EXAM[:4]).out
    with listed_model(tmp_path, "stand"):
        assert marks(upcard(*EXAM))["cause"] is None


def test_a_set_is_the_same_for_everyone_and_the_report_can_be_cited(upcard, tmp_path):
    settings = 'system_prompt = "Be bold | brief"\noptions.temperature = 0'
    with listed_model(
        tmp_path, completion("stand", usage={"total_tokens": 100}), settings=settings
    ) as server:
        ran = upcard("exam", "claude", "basic", "--set", "Duel-1", "--log", "log.jsonl", "--json")
        table = upcard("exam", "claude", "--log", "log.jsonl", "--markdown").out
    report, claude = json.loads(ran.out), players(ran)["Claude"]
    assert (report["set"], report["version"], len(report["prompt"])) == ("duel-1", VERSION, 12)
    assert (claude["model"], claude["options"]) == ("m", {"temperature": 0})
    assert claude["system_prompt"] == logged(tmp_path)[-1]["system_prompt"] == "Be bold | brief"
    assert server.bodies[0]["messages"][0] == {"role": "system", "content": "Be bold | brief"}
    assert len(server.bodies) == claude["decisions"] == report["hands"]
    assert claude["cost"] == pytest.approx(claude["cost_of_mistakes"])
    assert re.search(r"about \d+ requests.\nClaude is likely to take [\d,]+ tokens", ran.err)
    assert f"| Claude | {claude['cost']:.2%} |" in table
    assert 'system prompt "Be bold \\| brief" |' in table
    assert f"set duel-1. Upcard {VERSION}, prompt {report['prompt']}." in table


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--set", "duel-1", "--seed", "1"), "Leave out --seed"),
        (("--set", "duel-1", "--hands", "9"), "Leave out --seed and --hands"),
        (("--set", "duel-1", "--rules", "house"), "Leave out --rules"),
        (("--set", "../duel-1"), "classic-1, duel-1, house-1"),
        (("--chart", "chart.png"), "ends in .svg"),
        (("--chart", "no/chart.svg"), "Can't write"),
    ],
)
def test_bad_options_are_refused_before_any_request(upcard, tmp_path, arguments, cause):
    with listed_model(tmp_path, "stand") as server:
        ran = upcard("exam", "claude", *arguments)
    assert (ran.code, server.bodies) == (2, [])
    assert cause in ran.err


def test_a_log_keeps_its_length_and_refuses_another_prompt(upcard, tmp_path):
    with listed_model(tmp_path, "stand") as server:
        upcard(*EXAM)
        asked = len(server.bodies)
        assert players(upcard("exam", "claude", *EXAM[-3:]))["Claude"]["hands"] == 12
        assert len(server.bodies) == asked
    with listed_model(tmp_path, "stand", settings='system_prompt = "Win"') as server:
        assert "another `system_prompt`" in upcard(*EXAM).err
    log = tmp_path / "log.jsonl"
    log.write_text(log.read_text().replace(logged(tmp_path)[0]["prompt"], "other"))
    with listed_model(tmp_path, "stand") as server:
        assert "worded by another version" in upcard(*EXAM).err
    assert not server.bodies


def test_a_log_from_release_2_goes_on(upcard, tmp_path):
    with listed_model(tmp_path, "stand") as server:
        before = marks(upcard(*EXAM))
        old = [dict(list(line.items())[:14]) for line in logged(tmp_path)]
        (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, old)))
        assert marks(upcard(*EXAM)) == before
    assert len(server.bodies) == len(old)


def test_a_retry_is_announced(upcard, tmp_path, caplog):
    with listed_model(tmp_path, error(503, {"Retry-After": "0.05"}), "stand"):
        assert upcard(*EXAM).code == 0
    assert re.search(r"HTTP 503.* Trying again in", caplog.text)


def test_the_chart_shows_each_cost_and_keeps_a_seed_as_text(upcard, tmp_path):
    ran = upcard("exam", "basic", "bold", "--seed", "<b>&\1", "--chart", "c.svg", "--json")
    texts = " ".join(ElementTree.parse(tmp_path / "c.svg").getroot().itertext())
    assert "seed <b>&" in texts
    for one in players(ran).values():
        assert f"{one['name']} {one['cost']:.1%} ({one['low']:.1%} to {one['high']:.1%})" in texts
