"""A programmer's own function, named as PATH.py:FUNCTION."""

import json
import shutil
from pathlib import Path

import pytest

from referee.ai.models.errors import ModelFailed
from referee.ai.models.function import FunctionProcess
from referee.core.model_list import Function
from tests.support.decks import duel

STEADY = 'def play(hand):\n    return "hit" if hand.total < 17 else "stand"\n'
TEXTBOOK = """
def play(hand):
    assert len({*hand.cards, hand.upcard}) == len(hand.cards) + 1
    is_low = hand.upcard[:-1] in ("2", "3", "4", "5", "6")
    return "hit" if hand.total < (12 if is_low else 17) else "Stand"
"""


@pytest.fixture
def mine(tmp_path):
    return (tmp_path / "mine.py").write_text


def test_the_textbook_gives_its_known_edge(upcard, mine):
    mine(TEXTBOOK)
    edge = upcard("odds", "perfect", "mine.py:play").out.split("Edge of perfect")[1].split()[0]
    assert float(edge.rstrip("%")) == pytest.approx(3.73, abs=0.005)


@pytest.mark.parametrize(
    "command",
    [
        "watch {} basic --seed 1",
        "simulate {} basic --seed 1 --matches 50 --rules classic",
        "strategy {} --rules classic",
        "strategy {} --rules house --csv",
    ],
)
def test_a_function_plays_as_the_built_in_ai_with_its_rule_does(upcard, mine, tmp_path, command):
    mine(STEADY)
    for neighbour in ("data.py", "engine.py", "json.py"):
        (tmp_path / neighbour).write_text("raise SystemExit")
    own, built_in = (upcard(*command.format(ai).split()).out for ai in ("mine.py:play", "steady"))
    own = own.replace("mine.py:play", "steady").replace("MINE.PY:PLAY", "STEADY")
    assert own.partition("\n")[2].split() == built_in.partition("\n")[2].split() != []


def test_it_plays_tournaments_and_people(upcard, mine):
    mine(STEADY)
    assert "mine.py" in upcard("tournament", "mine.py", "basic", "bold", "--format", "knockout").out
    ran = upcard("play", "--ai", "mine.py:play", typed="s\n", decks=[duel("K♠ 9♠", "10♥ 2♥ 8♥")])
    assert "mine.py:play: 20 ← WINNER" in ran.out


def test_an_edited_function_is_not_marked_from_the_log(upcard, mine):
    def cost(source):
        mine(source)
        ran = upcard("exam", "mine.py:play", "--set", "duel-1", "--log", "log.jsonl", "--json")
        return json.loads(ran.out)["players"][0]["cost"]

    assert cost(STEADY) < 0.01 < cost(STEADY.replace("17", "13"))


def test_it_sees_its_seat_and_no_secret(upcard, mine, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    mine(
        "import json, os\ndef play(hand):\n    print('x' * 100_000)\n"
        "    open('seen', 'w').write(json.dumps([vars(hand), dict(os.environ)]))\n"
        "    return 'stand'"
    )
    upcard("play", "--ai", "mine.py", typed="s\n", decks=[duel("K♠ 9♠", "2♥ A♥ 8♥")])
    seen, environment = json.loads((tmp_path / "seen").read_text())
    assert seen == {
        "cards": ["2H", "AH"],
        "upcard": "KD",
        "total": 13,
        "soft": True,
        "rules": "duel",
        "moves": ["hit", "stand"],
        **dict.fromkeys(("rival", "rival_total", "rival_done")),
    }
    assert "secret" not in environment.values()


@pytest.mark.parametrize(
    ("command", "source", "cause"),
    [
        ("odds", "def play(hand):\n    return hand.tota", "mine.py, line 2: AttributeError"),
        ("watch", "\ndef play(hand):\n    pass", "mine.py, line 2: WrongAnswer: It returned None"),
        ("simulate", "def play(hand):\n    return 'double'", "It returned 'double'"),
        ("exam", "def play(hand):\n    input()", "mine.py, line 2: EOFError"),
        ("odds", "def play(hand):\n    import os; os._exit(0)", "ended its process"),
        ("tournament", "\n\ndef play(hand)", "mine.py, line 3: SyntaxError"),
        ("odds", "def other(hand): ...", "no function named play"),
        ("odds", "import random\nplay = lambda hand: random.choice(hand.moves)", "Use `simulate`"),
        ("odds", "play = lambda hand: hand.moves[hand.upcard[0] == 'Q']", "in two ways"),
    ],
)
def test_a_fault_stops_the_command_and_names_its_line(upcard, mine, command, source, cause):
    mine(source)
    seed = ("--seed", "1") * (command not in ("odds", "tournament"))
    ran = upcard(command, "mine.py:play", "perfect", *seed)
    assert ran.code
    assert cause in ran.err


@pytest.mark.parametrize("endless", ["while True: pass", "10**10**10"])
def test_a_call_that_never_ends_is_stopped_at_its_line(tmp_path, endless):
    (tmp_path / "mïne.py").write_text(f"\n{endless}")
    with pytest.raises(ModelFailed, match=r"mïne\.py, line 2 was still running after 0\.2 s"):
        FunctionProcess(Function(tmp_path / "mïne.py", "play", seconds=0.1)).start()


def test_the_example_beats_steady(upcard, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "examples/player.py", tmp_path)
    assert (
        upcard("odds", "player.py", "steady").out.split("Edge of player.py")[1].split()[0][0] == "+"
    )


def test_two_functions_of_one_file_stay_apart(upcard, mine):
    mine(STEADY + "def timid(hand):\n    return 'stand'")
    assert "mine.py:timid" in upcard("watch", "mine.py", "mine.py:timid").out


def test_a_child_process_does_not_hold_up_a_failure(upcard, mine):
    mine("import os, time\ndef play(hand):\n    os.fork() or time.sleep(600)\n    1 / 0")
    assert "line 4: ZeroDivisionError" in upcard("odds", "mine.py", "perfect").err


def test_a_listed_function_that_is_missing_stops_an_exam_before_it_starts(upcard, tmp_path):
    (tmp_path / "models.toml").write_text('[[model]]\nname = "Gone"\nfunction = "gone.py:play"')
    ran = upcard("exam", "gone", "basic")
    assert (ran.code, ran.out, "gone.py" in ran.err) == (2, "", True)


def test_ordinary_python_works_and_an_open_file_is_written_out(upcard, mine, tmp_path):
    mine(
        "import pickle, sys\nsys.stdout.reconfigure(encoding='utf-8')\nclass Own: ...\n"
        "log = open('seen', 'w')\ndef play(hand):\n    pickle.dumps(Own())\n"
        "    print(hand.total, file=log)\n    return 'stand'"
    )
    ran = upcard("exam", "mine.py", "--hands", 9, "--seed", 1, "--json")
    decisions = json.loads(ran.out)["players"][0]["decisions"]
    assert len((tmp_path / "seen").read_text().split()) == decisions > 0
