"""The loopback must catch broken rules, or an empty `violations` proves nothing."""

import asyncio
import json
import signal

import aiohttp
import pytest

from tests.loopback.driver import Loopback
from tests.loopback.faults import RESET
from tests.loopback.gateway import INVALID_SESSION, RESUME
from tests.loopback.process import BotProcess
from tests.loopback.raw_bot import HELLO, REPLY, RawBot, broken, row


@pytest.mark.parametrize(
    ("fits", "too_big"),
    [
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
        (HELLO | {"nonce": "n" * 25}, HELLO | {"nonce": "n" * 26}),
        ({"embeds": [{"title": "x" * 256}]}, {"embeds": [{"title": "x" * 257}]}),
        (
            {"embeds": [{"description": "x" * 3000}] * 2},
            {"embeds": [{"description": "x" * 3001}] * 2},
        ),
        ({"components": [row(*"abcde")]}, {"components": [row(*"abcdef")]}),
        ({"components": [*map(row, "abcde")]}, {"components": [*map(row, "abcdef")]}),
        ({"components": [row("a", "b")]}, {"components": [row("a", "a")]}),
        ({"components": [row("x" * 100)]}, {"components": [row("x" * 101)]}),
    ],
)
async def test_size_limits_are_exact(discord, bot, fits, too_big):
    await bot.post(fits)
    assert (await bot.post(too_big))["code"] == 50035
    assert broken(discord) == ["size"]
    assert len(discord.messages(bot.dm)) == 1


async def test_bodies_are_checked_against_the_schema_in_the_environment(tmp_path, monkeypatch):
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/Post"}}}}
    spec = {
        "paths": {"/channels/{channel_id}/messages": {"post": {"requestBody": body}}},
        "components": {"Post": {"properties": {"tts": {"type": "boolean"}}}},
    }
    (tmp_path / "openapi.json").write_text(json.dumps(spec))
    monkeypatch.setenv("DISCORD_OPENAPI", str(tmp_path / "openapi.json"))
    async with Loopback() as discord, aiohttp.ClientSession() as session:
        bot = RawBot(discord, session)
        await bot.post(HELLO | {"tts": False})
        assert "$.tts" in (await bot.post(HELLO | {"tts": "no"}))["message"]
    assert broken(discord) == ["schema"]


async def test_an_interaction_is_answered_once_and_before_any_follow_up(discord, bot):
    outcome, callback, webhook = await bot.command()
    assert (await bot.call("POST", webhook, HELLO))["code"] == 10015
    await bot.call("POST", callback, REPLY)
    assert (await outcome).message.text == "hello"
    assert (await bot.call("POST", callback, REPLY))["code"] == 40060
    discord.interactions.token_seconds = 0
    assert (await bot.call("POST", webhook, HELLO))["code"] == 50027
    assert broken(discord) == ["not answered", "answered twice", "expired token"]


async def test_a_late_answer_is_refused(discord, bot):
    discord.interactions.answer_seconds = 0.01
    outcome, callback, _ = await bot.command()
    assert not await outcome
    assert (await bot.call("POST", callback, REPLY))["code"] == 10062
    assert broken(discord) == ["deadline"]


async def test_a_private_follow_up_to_a_public_defer_is_public(bot):
    outcome, callback, webhook = await bot.command()
    await bot.call("POST", callback, {"type": 5})
    for _ in range(2):
        await bot.call("POST", webhook, HELLO | {"flags": 64})
    assert [message.only_for for message in (await outcome).followups] == [None, bot.user]


async def test_the_sixth_message_and_the_fifty_first_request_are_limited(discord, bot):
    discord.limits.rates["global"] = (50, 60.0)  # For a slow machine.
    replies = [await bot.post() for _ in range(6)]
    assert [reply.get("global") for reply in replies] == [None] * 5 + [False]
    assert bot.response.headers["X-RateLimit-Remaining"] == "0"
    replies = [await bot.call("GET", "/users/@me") for _ in range(45)]
    assert [reply.get("global") for reply in replies] == [None] * 44 + [True]
    assert (discord.limits.global_429s, broken(discord)) == (1, ["global"])


async def test_only_what_the_bot_could_have_known_is_a_violation(discord, bot):
    path = f"/channels/{bot.dm}/messages/{(await bot.post())['id']}"
    assert (await bot.call("DELETE", f"{path}/reactions/👍/{bot.user}"))["code"] == 50003
    await bot.call("GET", "/users/@me", token="wrong")
    discord.delete_message(discord.messages(bot.dm)[0])
    discord.close_channel(bot.dm)
    discord.delete_channel(bot.channel)
    await bot.call("PATCH", path, HELLO)
    await bot.post()
    await bot.post(channel=bot.channel)
    assert list(discord.errors) == [50003, 401, 10008, 50007, 10003]
    assert broken(discord) == ["foreign reaction", "token"]


async def test_a_nonce_makes_a_retry_after_a_reset_harmless(discord, bot):
    body = HELLO | {"nonce": "1", "enforce_nonce": True}
    discord.faults.fail_next(RESET, after=True)
    with pytest.raises(aiohttp.ClientConnectionError):
        await bot.post(body)
    [message] = discord.messages(bot.dm)
    assert (await bot.post(body))["id"] == str(message.id)


async def test_only_a_resume_replays_missed_events(discord, bot):
    session = {"session_id": bot.ready["d"]["session_id"], "seq": bot.sequence}
    discord.gateway.drop()
    discord.type_dm(bot.user, "hit")
    assert (await bot.connect(RESUME, **session))["d"]["content"] == "hit"
    discord.gateway.drop(resume=False)
    assert (await bot.connect(RESUME, **session))["op"] == INVALID_SESSION


async def test_events_are_reordered_and_repeated(discord, bot):
    for text, odds in (("first", {"reorder": 1}), ("second", {"repeat": 1, "longest_delay": 0})):
        discord.faults.set(**odds)
        discord.type_dm(bot.user, text)
    texts = [(await bot.event("MESSAGE_CREATE"))["content"] for _ in range(3)]
    assert texts == ["second", "first", "second"]


async def test_a_real_process_answers_again_after_a_kill(discord, tmp_path):
    user, channel = discord.add_user(), discord.add_channel()
    async with BotProcess(discord, "benchmarks/idle_bot.py", tmp_path) as process:
        message = (await discord.slash(user, channel, "idle")).message
        assert await process.kill() == -signal.SIGKILL
        await process.start()
        answers = await asyncio.gather(*(discord.click(user, message, "Click") for _ in range(3)))
    assert [answer.type for answer in answers] == [7, 7, 7]
    assert (discord.syncs, discord.violations) == (2, [])
