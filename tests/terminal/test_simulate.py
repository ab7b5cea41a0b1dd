"""`simulate` and `watch`: cores, costs, stopping, and models that fail."""

import re

import pytest

from engine.ai.review import judge
from engine.ai.strategies import BUILT_IN
from engine.games import GAMES
from referee.ai.seeded import deal
from terminal.ai_match import AiTable
from tests.referee.ai.models.server import error
from tests.terminal.model_server import ctrl_c, listed_model

MODEL_V_BASIC = ("claude", "basic", "--seed", "3")


def test_a_seed_gives_the_same_matches_on_any_number_of_cores(upcard, tmp_path):
    command = ("simulate", "bold", "basic", "--matches", 4_001, "--seed", "s")
    one, three = (upcard(*command, "--cores", n, "--records", f"{n}.jsonl").out for n in (1, 3))
    assert one.splitlines()[1:] == three.splitlines()[1:]
    records = (tmp_path / "1.jsonl").read_text().splitlines()
    assert len(records) == 4_001
    assert records == (tmp_path / "3.jsonl").read_text().splitlines()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_remembered_positions_play_and_cost_as_fresh_ones_do(game):
    ais = ["perfect", "bold"][: game.seats]
    table = AiTable(game, ais, "s", {})
    for number, played in enumerate(table.play(range(1_500))):
        costs = [0.0] * game.seats

        def play(sight, costs=costs):
            move = BUILT_IN[ais[sight.hand.seat]](sight)
            costs[sight.hand.seat] += judge(sight, move).cost
            return move

        result = game.result(game.play_out(deal(game, "s", number), {0: play, 1: play}))
        assert played == (number, result, costs, {})


@pytest.mark.parametrize("matches", [1_000, 12_000])
def test_cost_finds_the_better_player_and_the_exact_edge(upcard, matches):
    report = upcard("simulate", "basic", "perfect", "--matches", matches, "--seed", "1").out
    low, high = map(float, re.search(r"Cost of basic .* (\S+)% to (\S+)%", report).groups())
    assert low < 3.7 < high
    assert "By cost: perfect plays better." in report


def test_ctrl_c_keeps_the_summary_and_the_records(upcard, tmp_path):
    with listed_model(tmp_path, *["stand"] * 5, ctrl_c):
        ran = upcard("simulate", *MODEL_V_BASIC, "--records", "new.jsonl")
    played = int(re.match(r"(\d+) of 20 matches", ran.out)[1])
    assert (ran.code, played >= 5, "Cost of Claude" in ran.out) == (130, True, True)
    assert f"{played} records are right" in upcard("verify", "new.jsonl").out


def test_only_a_run_that_ends_replaces_older_records(upcard, tmp_path):
    old = tmp_path / "old.jsonl"
    old.write_text("paid for")
    with listed_model(tmp_path, error(401)):
        ran = upcard("simulate", *MODEL_V_BASIC, "--records", old)
    assert (ran.code, old.read_text(), "old.jsonl.partial" in ran.err) == (2, "paid for", True)
    upcard("simulate", "bold", "basic", "--matches", 2, "--records", old)
    assert len(old.read_text().splitlines()) == 2
    assert not (tmp_path / "old.jsonl.partial").exists()


@pytest.mark.parametrize("reply", ["I don't gamble.", error(401)])
def test_a_model_that_never_answers_wins_nothing(upcard, tmp_path, reply):
    with listed_model(tmp_path, reply):
        ran = upcard("simulate", *MODEL_V_BASIC, "--matches", 40)
    assert "Claude made no move of its own" in ran.out
    assert "wins" not in ran.out


def test_a_match_that_a_model_did_not_finish_is_left_out(upcard, tmp_path):
    with listed_model(tmp_path, error(400), "hmm", "hmm", "stand"):
        report = upcard("simulate", *MODEL_V_BASIC).out
    assert sum(map(int, re.findall(r"(?:wins|Tie: \D+) +(\d+) ", report))) == 18
    assert "1 in which a model's server failed" in report
    assert "1 in which a model gave no usable answer" in report


@pytest.mark.parametrize(
    ("replies", "name", "note"),
    [
        ([error(402)], "steady for Claude", "refused the request, so steady finished"),
        (["hit", error(500)], "Claude + steady", "Claude chose only the first move"),
        (["hmm"], "default for Claude", "Claude chose no move"),
    ],
)
def test_watch_credits_a_model_with_its_own_moves_alone(upcard, tmp_path, replies, name, note):
    low_hand = next(n for n in range(99) if deal(GAMES["duel"], str(n), 1).hands[0].total < 9)
    with listed_model(tmp_path, *replies):
        told = upcard("watch", "claude", "basic", "--seed", low_hand).out
    assert f"=== {name.upper()}'S TURN ===" in told
    assert note in told
    assert "\nClaude:" not in told


def test_a_model_with_no_key_says_so_and_stops_nothing_else(upcard, tmp_path):
    with listed_model(tmp_path, settings='key_variable = "NOT_A_SET_KEY"'):
        assert "NOT_A_SET_KEY is not set" in upcard("watch", *MODEL_V_BASIC).err
        assert "FAIL  Model Claude: NOT_A_SET_KEY is not set" in upcard("doctor").out
        assert upcard("watch", "bold", "basic").code == 0


def test_doctor_quotes_the_server_without_the_key(upcard, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-very-secret")
    with listed_model(tmp_path, error(401), settings='key_variable = "MY_KEY"'):
        told = upcard("doctor").out
    assert 'It said: "Bearer [removed] ' in told
    assert "secret" not in told


def test_simulate_keeps_unusable_answers_apart_and_names_their_cause(upcard, tmp_path, caplog):
    with listed_model(tmp_path, "hit", "I think I had better stand"):
        ran = upcard("simulate", "claude", "basic", "--seed", 1, "--matches", 6)
    parts = re.search(r"is (.*)% from mistakes, and (.*)% from unusable", ran.out).groups()
    whole = re.search(r"Cost of Claude +([\d.]+)%", ran.out)[1]
    assert sum(map(float, parts)) == pytest.approx(float(whole), abs=0.002)
    assert "neither one word nor marked" in caplog.text + ran.err


def test_a_remedy_is_given_once(upcard, tmp_path, caplog):
    with listed_model(tmp_path, "<think>Hit or"):
        upcard("simulate", *MODEL_V_BASIC, "--matches", 9, "--seed", 1)
        assert caplog.text.count("Raise `max_tokens`") == 1
        assert "Try another" not in upcard("doctor").out
