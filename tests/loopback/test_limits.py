"""Rate limits, and the count of refusals."""

import asyncio

from tests.loopback.driver import Loopback
from tests.loopback.raw_bot import HELLO, REPLY, RawBot, broken

PRIVATE = HELLO | {"flags": 64}


async def test_a_token_takes_five_requests_of_any_kind(discord, bot):
    assert discord.limits.rates["token"] == (5, 2.0)
    discord.limits.rates["token"] = (5, 60.0)  # For a slow machine.
    _, webhook = await bot.answered()
    original = f"{webhook}/messages/@original"
    requests = [("POST", webhook, HELLO), ("PATCH", original, HELLO)] * 2 + [("DELETE", original)]
    assert [await bot.status(*request) for request in requests] == [200] * 4 + [204]
    assert bot.response.headers["X-RateLimit-Remaining"] == "0"
    refusal = await bot.call("POST", webhook, HELLO)
    assert 50 < refusal["retry_after"] <= 60.001
    assert "Via" in bot.response.headers
    _, another = await bot.answered()
    assert await bot.status("POST", another, HELLO) == 200
    assert discord.refusals == {(429, "token"): 1}


async def test_a_bucket_refills(discord, bot):
    discord.limits.rates["token"] = (1, 0.02)
    _, webhook = await bot.answered()
    await bot.call("POST", webhook, HELLO)
    await asyncio.sleep(float(bot.response.headers["X-RateLimit-Reset-After"]))
    assert await bot.status("POST", webhook, HELLO) == 200


async def test_a_channel_takes_thirty_follow_ups_private_ones_included(discord, bot):
    for _ in range(10):
        _, webhook = await bot.answered()
        for body in (HELLO, PRIVATE, PRIVATE):
            assert await bot.status("POST", webhook, body) == 200
    _, webhook = await bot.answered()
    assert (await bot.call("POST", webhook, PRIVATE))["retry_after"] > 50
    assert bot.response.headers["X-RateLimit-Remaining"] == "4"
    assert await bot.status("PATCH", f"{webhook}/messages/@original", HELLO) == 200
    _, elsewhere = await bot.answered(channel=discord.add_channel())
    assert await bot.status("POST", elsewhere, HELLO) == 200
    assert discord.refusals == {(429, "follow-ups"): 1}


async def test_follow_ups_are_free_without_buckets(session):
    async with Loopback(schema=False, buckets=False) as discord:
        bot = RawBot(discord, session)
        await bot.connect()
        _, webhook = await bot.answered()
        assert {await bot.status("POST", webhook, HELLO) for _ in range(31)} == {200}


async def test_posts_and_edits_have_their_own_buckets_in_each_channel(discord, bot):
    posted = [await bot.post() for _ in range(6)]
    path = f"/channels/{bot.dm}/messages/{posted[0]['id']}"
    assert [await bot.status("PATCH", path, HELLO) for _ in range(6)] == [200] * 5 + [429]
    assert "id" in await bot.post(channel=bot.channel)
    assert discord.refusals == {(429, "posts"): 1, (429, "edits"): 1}


async def test_refusals_are_counted_by_kind(discord, bot):
    discord.close_dms(bot.user)
    await bot.post()
    await bot.post(channel=1)
    await bot.call("GET", "/users/@me", token="wrong")
    await bot.post({}, bot.channel)
    discord.faults.fail_next(429)
    await bot.post()
    assert list(discord.refusals) == [(403, 50007), (404, 10003), (401, 0), (429, "injected")]


async def test_a_token_that_gave_a_404_is_not_to_be_used_again(discord, bot):
    answer, webhook = await bot.answered()
    discord.delete_message(answer.message)
    assert await bot.status("PATCH", f"{webhook}/messages/@original", HELLO) == 404
    assert broken(discord) == []
    await bot.call("POST", webhook, HELLO)
    assert broken(discord) == ["token after 404"]


async def test_nor_is_one_whose_answer_came_too_late(discord, bot):
    discord.interactions.answer_seconds = 0.01
    outcome, callback, webhook = await bot.command()
    await outcome
    await bot.call("POST", callback, REPLY)
    await bot.call("POST", webhook, HELLO)
    assert "token after 404" in broken(discord)
