"""Outages of the API and the gateway, shards, logins and the clock."""

import asyncio
import time

import pytest

from tests.loopback.clock import created_at
from tests.loopback.driver import Loopback
from tests.loopback.gateway import HEARTBEAT, HEARTBEAT_ACK, INVALID_SESSION, RESUME
from tests.loopback.process import BotProcess
from tests.loopback.raw_bot import GO, REPLY, RawBot, broken

BEAT = {"op": HEARTBEAT, "d": None}


async def hears_nothing(bot):
    await bot.socket.send_json(BEAT)
    with pytest.raises(TimeoutError):
        await bot.frame(seconds=0.05)


async def close_code(bot):
    async for _ in bot.socket:
        pass
    return bot.socket.close_code


async def test_every_request_fails_until_the_outage_ends(discord, bot):
    discord.interactions.answer_seconds = 0.05
    outcome, callback, _ = await bot.command()
    discord.outages.server_error = 503
    assert await bot.status("POST", callback, REPLY) == 503
    assert await bot.status("GET", f"/users/{bot.user}") == 503
    assert (await outcome).failed
    discord.outages.server_error = None
    assert (await bot.call("GET", f"/users/{bot.user}"))["id"] == str(bot.user)
    assert broken(discord) == []


async def test_a_ban_is_a_429_that_does_not_come_from_discord(discord, bot):
    discord.outages.banned = True
    assert await bot.post() == "error code: 1015"
    assert (bot.response.status, bot.response.headers.get("Via")) == (429, None)
    assert (discord.refusals, discord.messages(bot.dm)) == ({(429, "ban"): 1}, [])


async def test_a_slow_dm_is_overtaken(discord, bot):
    discord.outages.dm_seconds = 0.2
    started = time.monotonic()
    await asyncio.gather(bot.post(), RawBot(discord, bot.session).post(channel=bot.channel))
    [slow], [quick] = discord.messages(bot.dm), discord.messages(bot.channel)
    assert slow.shown_at() > max(quick.shown_at(), started + 0.19)


async def test_throttling_stops_new_dms_but_not_open_ones(discord, bot):
    discord.outages.dms_throttled = True
    refusal = await bot.call("POST", "/users/@me/channels", {"recipient_id": bot.user})
    assert refusal["code"] == 40003
    assert "id" in await bot.post()


async def test_a_silent_gateway_delivers_late_and_in_order(discord, bot):
    await bot.sync(GO)
    discord.interactions.answer_seconds = 0.01
    discord.gateway.silence()
    assert (await discord.slash(bot.user, bot.channel, "go")).failed
    await hears_nothing(bot)
    discord.gateway.restore()
    assert [(await bot.frame())["op"] for _ in range(2)] == [0, HEARTBEAT_ACK]
    assert (discord.gateway.resumes, broken(discord)) == (0, [])


@pytest.mark.parametrize("lasting", [False, True])
async def test_a_silent_gateway_replays_on_a_resume(discord, bot, lasting):
    session = {"session_id": bot.ready["d"]["session_id"], "seq": bot.sequence}
    discord.gateway.silence(lasting=lasting)
    discord.type_dm(bot.user, "hit")
    if lasting:
        await bot.open(RESUME, **session)
        await hears_nothing(bot)
        discord.gateway.restore(by_resume=True)
        assert await close_code(bot) == 1006
    assert (await bot.connect(RESUME, **session))["d"]["content"] == "hit"


async def test_a_normal_close_ends_the_session(discord, bot):
    await bot.socket.close(code=1000)
    session = {"session_id": bot.ready["d"]["session_id"], "seq": bot.sequence}
    assert (await bot.connect(RESUME, **session))["op"] == INVALID_SESSION


async def test_the_gateway_takes_120_sends_a_minute(discord, bot):
    for _ in range(119):  # The login was the first.
        await bot.socket.send_json(BEAT)
        assert (await bot.frame())["op"] == HEARTBEAT_ACK
    await bot.socket.send_json(BEAT)
    assert (await close_code(bot), broken(discord)) == (4008, ["gateway"])


async def test_logins_are_counted_and_run_out(discord, bot):
    assert (await bot.call("GET", "/gateway/bot"))["session_start_limit"]["remaining"] == 999
    discord.gateway.logins_left = 0
    await bot.open()
    assert (await close_code(bot), discord.gateway.logins) == (4004, 1)


async def test_each_shard_has_its_own_guilds_and_outages_and_the_first_has_the_dms(session):
    async with Loopback(schema=False, shards=2) as discord:
        bots = first, second = RawBot(discord, session), RawBot(discord, session)
        for number, bot in enumerate(bots):
            await bot.connect(shard=[number, 2])
            assert [guild["id"] for guild in bot.guilds] == [str(bot.guild)]
            assert (bot.guild >> 22) % 2 == number
        discord.gateway.silence(shard=0)
        discord.type_dm(second.user, "hit")
        assert (await second.answered())[0].message.text == "hello"
        await hears_nothing(first)
        discord.gateway.restore(shard=0)
        assert (await first.event("MESSAGE_CREATE"))["content"] == "hit"
        await first.open(shard=[0, 1])
        assert await close_code(first) == 4010


async def test_ids_follow_discords_clock(session):
    async with Loopback(schema=False, skew=-300) as discord:
        posted = await RawBot(discord, session).post()
    assert created_at(int(posted["id"])) == pytest.approx(time.time() - 300, abs=10)


async def test_a_real_bot_resumes_one_shard_while_the_other_plays_on(tmp_path):
    async with Loopback(schema=False, shards=2) as discord:
        user = discord.add_user()
        channels = [discord.add_channel(discord.add_guild(shard=number)) for number in range(2)]
        async with BotProcess(discord, "benchmarks/idle_bot.py", tmp_path):
            discord.gateway.silence(shard=1)
            discord.interactions.answer_seconds = 20
            heard, held = (discord.slash(user, channel, "idle") for channel in channels)
            assert (await discord.shown(heard)).buttons
            assert not held.done()
            discord.gateway.restore(shard=1, by_resume=True)
            assert (await discord.shown(held)).buttons
        assert [shard.resumes for shard in discord.gateway.shards] == [0, 1]
        assert discord.violations == []
