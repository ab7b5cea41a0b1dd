import asyncio
import gzip
import json
import logging
import subprocess
import sys
import traceback
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from engine.ai.finishing import FinishedBy
from engine.cards import Hand, Move
from engine.games import GAMES
from engine.games.base import HIT_OR_STAND, Sight
from referee.ai.models.errors import ModelFailed
from referee.ai.models.player import Answer, ModelPlayer, ModelPlayers, RetryPolicy
from referee.ai.models.question import prompt
from referee.core.model_list import ModelList
from tests.referee.ai.models.server import Held, ModelServer, completion, endless, error, hang, raw

KEY = "sk-very-secret"
SIGHT = Sight("duel", Hand.of(0, ("9S", "5D")), "KH", HIT_OR_STAND)


@pytest.fixture
async def server():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def seat(server):
    async with AsyncExitStack() as stack:

        def seat(*replies, **settings):
            server.script(*replies)
            player = ModelPlayer(server.model(**{"key": KEY, **settings}), RetryPolicy(3, 0.001))
            stack.push_async_callback(player.close)
            return player

        yield seat


async def test_a_model_gets_its_key_and_one_message_with_no_options(server, seat):
    assert await seat("**Hit.**").decide(SIGHT) is Move.HIT
    message = {"role": "user", "content": server.questions[0]}
    assert server.bodies == [{"model": "test-model", "messages": [message]}]
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"


async def test_each_game_states_its_own_rules_before_the_prompt(server, seat):
    player = seat("stand")
    for name in GAMES:
        await player.decide(SIGHT._replace(rules=name))
    duel, classic, house = server.questions
    assert "cannot see" in duel
    assert "face up" in classic
    assert "against the dealer" in house
    assert all(question.endswith(prompt(SIGHT)) for question in server.questions)


@pytest.mark.parametrize("key", [None, KEY])
async def test_openai_variables_reach_no_server(server, seat, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.base_url}/ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: ambient\nAuthorization: ambient")
    assert await seat("hit", key=key).decide(SIGHT) is Move.HIT
    assert "ambient" not in str(server.headers)
    assert server.headers[0].get("Authorization") == (key and f"Bearer {key}")


async def test_an_unusable_answer_is_asked_for_once_more(server, seat):
    assert await seat("Choose: hit or stand", "hit").decide(SIGHT) is Move.HIT
    first, second = server.questions
    assert second.startswith(first)
    assert second != first


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "double",
        pytest.param("la " * 300_000, id="long"),
        completion(None, refusal="I can't help with gambling."),
        completion("", reasoning_content="I'll hit."),
        completion("I'll hit", finish_reason="length"),
        completion("hit", finish_reason="model_length"),
    ],
)
async def test_two_unusable_answers_give_no_move(server, seat, reply):
    assert await seat(reply, reply, "hit").decide(SIGHT) is None
    assert len(server.questions) == 2


async def test_an_answer_in_parts_is_read_without_its_thinking(seat):
    parts = [{"type": "thinking", "text": "Answer: hit."}, {"type": "text", "text": "Stand"}]
    assert await seat(completion(parts)).decide(SIGHT) is Move.STAND


async def test_a_passing_failure_is_retried(seat):
    assert await seat(error(429), error(503), "hit").decide(SIGHT) is Move.HIT


@pytest.mark.parametrize(
    ("delay", "headers", "seconds"),
    [
        ("200s", None, 201),
        ("200.25s", None, 200.25),
        ("200s", {"Retry-After": "100"}, 100),
        ("-200s", None, None),
        ({"seconds": "nan"}, None, None),
    ],
)
async def test_a_retry_delay_in_an_errors_body_is_honoured(server, seat, delay, headers, seconds):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": []},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    body = json.dumps([{"error": {"code": 429, "message": "Quota exceeded", "details": details}}])
    with pytest.raises(ModelFailed) as failure:
        await seat(raw(body, status=429, headers=headers)).decide(SIGHT)
    assert failure.value.retry_after_seconds == seconds
    assert len(server.questions) == (1 if seconds else 3)  # The wait would outlast the decision.


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (error(400), "HTTP 400.*chat model", 1),
        (error(401), "HTTP 401.*key_variable", 1),
        (error(404), "HTTP 404.*base_url", 1),
        (error(429), "HTTP 429.*rate limit", 3),
        (error(429, {"Retry-After": "100"}), "HTTP 429", 1),
        (error(500), "HTTP 500.*later", 3),
        (error(307, {"Location": "/v1/chat/completions"}), "HTTP 307.*redirects", 1),
        (completion("hit", finish_reason="error"), "failed while answering", 3),
        (completion("hit", finish_reason="content_filter"), "content filter", 3),
        (raw(b'{"error": "busy"}'), "failed while answering", 3),
        (raw(b'{"error": {"code": 402, "message": "Pay"}}'), "HTTP 402.*credit", 1),
        (raw(b'{"choices": [{"message": {"content": "hit"}, "error": {"code": 502}}]}'), "502", 3),
        (endless(), "more than 1,000,000 bytes", 1),
        (endless(400), "more than 1,000,000 bytes", 1),
        (raw(b""), "not a chat completion", 1),
        (raw(b"<html>hit</html>", "text/html"), "not a chat completion", 1),
        (raw(b'{"choices": []}'), "not a chat completion", 1),
        (raw(b"[" * 100_000), "not a chat completion", 1),
        (completion(7), "not a chat completion", 1),
        (
            raw(
                gzip.compress(b'{"choices": [{"message": {"content": "hit"}}]}' + b" " * 2_000_000),
                headers={"Content-Encoding": "gzip"},
            ),
            "not a chat completion",
            1,
        ),
    ],
)
async def test_a_failure_names_its_cause_and_no_secret(
    server, seat, caplog, reply, cause, requests
):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(ModelFailed, match=f"Claude's server .*{cause}") as failure:
        await seat(reply).decide(SIGHT)
    assert len(server.questions) == requests
    told = caplog.text + "".join(traceback.format_exception(failure.value))
    assert KEY not in told
    assert "Your cards" not in told


async def test_a_server_that_hangs_up_is_a_failure(seat):
    async def hang_up(request):
        request.transport.abort()
        return ""

    with pytest.raises(ModelFailed, match="could not be reached, or hung up"):
        await seat(hang_up).decide(SIGHT)


@pytest.mark.parametrize("replies", [[hang], ["hmm", hang], [error(500), hang]])
async def test_the_timeout_covers_the_whole_decision(seat, replies):
    player = seat(*replies, timeout_seconds=0.1)
    with pytest.raises(ModelFailed, match=r"within 0\.1 s.*timeout_seconds"):
        await player.decide(SIGHT)


async def test_a_slow_answer_delays_no_other_model_or_match(seat):
    held = Held("stand")
    slow, other = seat(held, "hit"), seat(held, "hit", name="GPT")
    waiting = asyncio.create_task(slow.decide(SIGHT))
    await held.asked.wait()
    assert [await other.decide(SIGHT), await slow.decide(SIGHT)] == [Move.HIT, Move.HIT]
    assert not waiting.done()
    held.release.set()
    assert await waiting is Move.STAND


async def test_a_cancelled_decision_leaves_the_player_usable(seat):
    held = Held("stand")
    player = seat(held, "hit")
    waiting = asyncio.create_task(player.decide(SIGHT))
    await held.asked.wait()
    waiting.cancel()
    with pytest.raises(asyncio.CancelledError):
        await waiting
    assert await player.decide(SIGHT) is Move.HIT


async def test_options_and_headers_reach_the_server(server, seat):
    options = {"reasoning_effort": "low", "max_tokens": 99}
    await seat("hit", options=options, headers={"Workspace-Id": "w1"}).decide(SIGHT)
    assert options.items() < server.bodies[0].items()
    assert server.headers[0]["workspace-id"] == "w1"


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ({"error": {"message": f"Bad key\n\x1b{KEY}."}}, "Bad key [removed]."),
        ([{"error": {"message": "Bad key: sk-v***cret"}}], "Bad key: [removed]"),
        ({"error": f"No {KEY[:10]}... in wrkspc_1"}, "No [removed] in [removed]"),
        ({"detail": "No such model"}, '{"detail": "No such model"}'),
    ],
)
async def test_a_failure_carries_the_servers_reason_without_the_key(seat, said, reason):
    with pytest.raises(ModelFailed) as failure:
        await seat(raw(json.dumps(said), status=401), headers={"W": "wrkspc_1"}).decide(SIGHT)
    assert failure.value.with_reason() == f'{failure.value} It said: "{reason}"'


HMM = completion("hmm", usage={"prompt_tokens": 100, "completion_tokens": 5})


@pytest.mark.parametrize(
    ("replies", "answer"),
    [
        ([HMM, completion("hit", usage={"total_tokens": 30})], Answer(Move.HIT, 135)),
        ([HMM], Answer(FinishedBy.NO_ANSWER, 210)),
        ([HMM, hang], Answer(FinishedBy.SLOW, 105)),
        ([HMM, error(402)], Answer(FinishedBy.REFUSED, 105)),
        ([error(429)], Answer(FinishedBy.REFUSED, 0)),
        ([error(500)], Answer(FinishedBy.STAND_IN, 0)),
    ],
)
async def test_an_answer_says_what_went_wrong_and_counts_every_token(server, replies, answer):
    server.script(*replies)
    model = server.model(timeout_seconds=0.5 if hang in replies else 30)
    players = ModelPlayers(ModelList({"claude": model}))
    assert await players.ask("Claude", SIGHT) == answer
    await players.aclose()


@pytest.mark.parametrize("usage", [None, {"total_tokens": -5}, {"total_tokens": "many"}])
async def test_tokens_are_estimated_where_a_server_counts_none(server, seat, usage):
    counted = []
    await seat(completion("hit", usage=usage)).decide(SIGHT, counted.append)
    assert counted == [len(server.questions[0] + "hit") // 4]


def test_no_large_library_is_imported_until_a_model_is_listed():
    code = "import sys, referee.runtime.config, referee.ai.models.player; print(*sys.modules)"
    root = Path(__file__).parents[4]
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert "referee.ai.models.player" in modules
    assert not {"httpx2", "pydantic", "tenacity"} & set(modules)
