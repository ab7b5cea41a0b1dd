"""`play`, `watch`, `simulate` and `verify`."""

import json
import re

import pytest

from tests.referee.ai.models.server import error
from tests.support.decks import EXAMPLE, FIRST_WINS, SECOND_WINS, TIED, classic, duel, house
from tests.terminal.model_server import listed_model


def test_rounds_are_played_from_piped_input(upcard):
    typed = "HIT\nwhat?\ndouble\ns\ny\n"
    ran = upcard("play", "--ai", "Basic", "--stake", "100", typed=typed, decks=[EXAMPLE, TIED])
    assert ran.code == 0
    assert "Your cards: 9♠, 5♦ (Total: 14)\nDealer showing: K♦\n\nChoose: hit or stand" in ran.out
    assert "Type hit or stand" in ran.out
    assert "You can't do that" in ran.out
    assert "=== RESULT ===\nPlayer: 20\nbasic: 21 ← WINNER\n\nChips: -100. You have 900." in ran.out
    assert "Tie: both have 20.\n\nChips: your stake is returned. You have 900." in ran.out
    assert ran.out.count("=== DEAL ===") == 2  # At the end of input it stood, and stopped.
    assert upcard("audit").code == 0


def test_chips_are_kept_and_the_daily_helps_a_player_who_is_short(upcard):
    upcard("play", "--stake", "all", decks=[SECOND_WINS])
    assert "collect today's 500" in upcard("play", "--stake", "500", decks=[SECOND_WINS]).out
    broke = upcard("play", "--stake", "10")
    assert (broke.code, "Your 0 chips" in broke.err) == (2, True)
    assert "a friendly" in upcard("play").out


def test_an_interrupted_hand_goes_on_at_the_next_start(upcard, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("builtins.input", interrupt)
        assert upcard("play", "--stake", "100", decks=[FIRST_WINS]).code == 130
    assert "You have 1,100" in upcard("play", typed="stand\nn\n").out


def test_the_other_games(upcard):
    deck = classic("K♠ 7♠", "K♥ 9♥", "9♦ 8♦", challenger_first=False)
    ran = upcard("play", "--rules", "classic", "--ai", "steady", decks=[deck])
    assert "Opponent's cards: K♠, 7♠ (Total: 17, stands)" in ran.out
    deck = house("8♠ 8♥", "K♦ 7♦", "3♥ K♣ K♥")
    ran = upcard("play", "--rules", "House", "--stake", "10", typed="split\nd\ns\n", decks=[deck])
    assert "Choose: hit, stand, double, split or surrender" in ran.out
    assert "Chips: +30." in ran.out


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("play --ai nobody", "perfect, basic"),
        ("play --stake 1.500", "ambiguous"),
        ("play --rules house --ai bold", "nobody else"),
        ("watch basic", "two AIs"),
        ("simulate basic bold --rules house", "one AI"),
        ("simulate basic bold --matches 0", "whole number"),
        ("simulate basic bold --records no/such/folder", "Can't write"),
        ("verify ~$missing.json", "Can't read"),
    ],
)
def test_a_wrong_command_says_why(upcard, arguments, why):
    ran = upcard(*arguments.split())
    assert (ran.code, why in ran.err) == (2, True)


def test_watch_tells_one_match(upcard):
    ran = upcard("watch", "bold", "bold", "--seed", "3")
    assert ran.out.startswith("=== DEAL ===\nbold 1: ")
    assert "=== RESULT ===" in ran.out
    assert ran == upcard("watch", "BOLD", "bold", "--seed", "3")


def interval(report, label):
    low, high = re.search(rf"{label} .* (\S+)% to (\S+)%", report).groups()
    return float(low), float(high)


def test_simulate_agrees_with_the_exact_figures(upcard):
    report = upcard("simulate", "basic", "steady", "--matches", "30k", "--seed", "1").out
    for label, exact in (("basic wins", 41.618), ("both bust", 4.938), ("same total", 8.064)):
        low, high = interval(report, label)
        assert low < exact < high < low + 1.2
    assert "\x1b" not in report


@pytest.mark.parametrize(
    "players", ["perfect bold", "perfect bold --rules classic", "perfect --rules house"]
)
def test_simulated_records_verify_and_a_changed_one_is_named(upcard, tmp_path, players):
    upcard("simulate", *players.split(), "--matches", 200, "--seed", "x", "--records", "all.jsonl")
    assert "200 records are right" in upcard("verify", "all.jsonl").out
    records = [json.loads(line) for line in (tmp_path / "all.jsonl").read_text().splitlines()]
    assert {record["stake"] for record in records} == {100}
    records[6]["seats"][0]["net"] += 1
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    ran = upcard("verify", "all.jsonl")
    assert (ran.code, "line 7: Hand 1's net" in ran.err) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_reads_a_record_however_it_was_saved(upcard, tmp_path, encoding):
    upcard("simulate", "basic", "bold", "--matches", 1, "--records", "one.json")
    record = json.loads((tmp_path / "one.json").read_text())
    for value in (record, [record, record]):
        pretty = "\n" + json.dumps(value, indent=2) + "\n\n"
        (tmp_path / "one.json").write_text(pretty, encoding=encoding, newline="\r\n")
        assert upcard("verify", "one.json").code == 0


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "no record"),
        ("{\n oops", "line 2"),
        ("[" * 100_000, "nested"),
        ("7", "JSON object"),
        ('"' + "x" * 2**25 + '"', "at most"),
    ],
    ids=["empty", "broken", "deep", "a number", "huge"],
)
def test_verify_fails_what_is_no_record(upcard, tmp_path, content, why):
    (tmp_path / "bad.json").write_text(content)
    ran = upcard("verify", "bad.json")
    assert (ran.code, why in ran.err) == (1, True)


def test_models_take_part_in_the_terminal(upcard, tmp_path):
    with listed_model(tmp_path, "Stand."):
        ran = upcard("play", "--ai", "claude", decks=[duel("K♠ 3♠", "K♥ 2♥")])
        assert "=== CLAUDE'S TURN ===\nStand" in ran.out
        assert "Edge of Claude" in upcard("simulate", "claude", "basic", "--matches", 5).out
        assert "ok    Model Claude: answers with stand" in upcard("doctor").out


def test_a_failing_model_is_reported(upcard, tmp_path):
    with listed_model(tmp_path, error(401)):
        assert "steady finished" in upcard("watch", "claude", "basic", "--seed", "3").out
        assert "Run `doctor`" in upcard("simulate", "claude", "basic", "--seed", "3").err
        assert "FAIL  Model Claude" in upcard("doctor").out


def test_a_series_is_played_and_its_record_verifies(upcard):
    ran = upcard("play", "--best-of", 3, "--stake", 100, "--record", "r.jsonl", typed="")
    assert ran.out.count("=== RESULT ===") == ran.out.count("Score: ") >= 2
    won = "You win the series.\nChips: +100." in ran.out
    assert won != ("You lose the series.\nChips: -100." in ran.out)
    assert upcard("verify", "r.jsonl").code == 0


@pytest.mark.parametrize("format_", ["arena", "knockout"])
def test_a_tournament_among_ais_needs_no_token(upcard, format_):
    ais = ["perfect", "bold", "bold"]
    ran = upcard("tournament", *ais, "--format", format_, "--minutes", 3, "--record", "r.jsonl")
    assert all(name in ran.out for name in ("perfect", "bold 1", "bold 2"))
    checked = upcard("verify", "r.jsonl")
    assert (checked.code, "Taken on trust in line 1: its terms" in checked.out) == (0, True)
    assert "Name 2 to 256" in upcard("tournament", "bold").err


@pytest.mark.parametrize("command", [("play",), ("tournament", "basic", "bold")])
def test_a_record_that_cannot_be_written_is_refused_before_play(upcard, command):
    ran = upcard(*command, "--record", "nowhere/record.jsonl")
    assert (ran.code, ran.out) == (2, "")
    assert "Can't write" in ran.err


def test_an_arena_too_short_to_verify_is_refused(upcard):
    assert "at least 3" in upcard("tournament", "basic", "bold", "--minutes", 2).err


@pytest.mark.parametrize("proxy", ["socks://user:hunter2@", "http://user:hunter2#x@"])
def test_a_proxy_that_cannot_be_used_is_named(upcard, tmp_path, monkeypatch, proxy):
    with listed_model(tmp_path, "stand"):
        monkeypatch.setenv("ALL_PROXY", f"{proxy}127.0.0.1:9")
        for name in ("NO_PROXY", "no_proxy", "all_proxy"):
            monkeypatch.delenv(name, raising=False)
        ran = upcard("play")
    assert (ran.code, "ALL_PROXY" in ran.err, "hunter2" in ran.err) == (2, True, False)
