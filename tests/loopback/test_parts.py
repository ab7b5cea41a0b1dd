"""Faults in one part of Discord, channels that the bot may not use, and the record of it all."""

import time
from email.utils import parsedate_to_datetime

import pytest

from tests.loopback.forms import Impossible
from tests.loopback.guilds import SEND_MESSAGES, VIEW_CHANNEL
from tests.loopback.interactions import BY_ID
from tests.loopback.model import SERVER_UNAVAILABLE, THREAD_ARCHIVED
from tests.loopback.payloads import OBFUSCATED
from tests.loopback.raw_bot import GO, HELLO, REPLY, broken, row


def path_of(posted):
    return f"/channels/{posted['channel_id']}/messages/{posted['id']}"


async def test_a_server_is_unavailable_and_comes_back(discord, bot):
    await bot.sync(GO)
    discord.set_unavailable(bot.guild)
    assert (await bot.event("GUILD_DELETE"))["unavailable"]
    assert (await discord.slash(bot.user, bot.channel, "go")).failed == SERVER_UNAVAILABLE
    assert await bot.status("POST", f"/channels/{bot.channel}/messages", HELLO) == 503
    assert "id" in await bot.post()
    discord.set_unavailable(bot.guild, False)
    assert (await bot.event("GUILD_CREATE"))["id"] == str(bot.guild)
    assert "id" in await bot.post(channel=bot.channel)
    [(since, until)] = discord.record.unavailable[bot.guild]
    assert since < until < time.monotonic()


async def test_one_route_fails_until_it_is_healed(discord, bot):
    trouble = discord.faults.afflict(503, "PATCH /channels")
    path = path_of(await bot.post())
    assert await bot.status("PATCH", path, HELLO) == 503
    discord.faults.heal(trouble)
    assert await bot.status("PATCH", path, HELLO) == 200


async def test_a_channels_fault_strikes_its_tokens_and_a_dms_strikes_opening_it(discord, bot):
    _, webhook = await bot.answered()
    _, callback, _ = await bot.command()
    opening = "POST", "/users/@me/channels", {"recipient_id": bot.user}
    requests = ("POST", webhook, HELLO), ("POST", callback, REPLY), opening
    discord.faults.afflict(502, channel=bot.channel)
    assert [await bot.status(*request) for request in requests] == [502, 502, 200]
    discord.faults.heal()
    discord.faults.afflict(502, channel=bot.dm)
    assert [await bot.status(*request) for request in requests] == [200, 204, 502]


@pytest.mark.parametrize("after", [False, True])
async def test_a_slow_request_takes_effect_before_or_after_its_wait(discord, bot, after):
    discord.record.on = True
    discord.faults.afflict(channel=bot.dm, seconds=0.1, after=after)
    await bot.post()
    [request] = discord.record.requests
    waited = request.done - request.state.at if after else request.state.at - request.at
    assert waited > 0.09


async def test_text_comes_back_changed(discord, bot):
    discord.outages.text_changes = True
    assert (await bot.post())["content"] == discord.messages(bot.dm)[0].text != HELLO["content"]


async def test_a_members_overwrite_beats_everyones(discord, bot):
    discord.set_overwrite(bot.channel, bot.guild, deny=SEND_MESSAGES)
    assert (await bot.post(channel=bot.channel))["code"] == 50013
    await bot.answered()
    assert not int(bot.latest["app_permissions"]) & SEND_MESSAGES
    discord.set_overwrite(bot.channel, discord.world.bot.id, allow=SEND_MESSAGES)
    assert "id" in await bot.post(channel=bot.channel)


async def test_a_channel_that_the_bot_cannot_view_is_obfuscated(discord, bot):
    role = discord.add_role()
    discord.set_overwrite(bot.channel, role, allow=VIEW_CHANNEL)
    assert (await bot.event("CHANNEL_UPDATE"))["permission_overwrites"][0]["id"] == str(role)
    discord.set_overwrite(bot.channel, bot.guild, deny=VIEW_CHANNEL)
    hidden = await bot.event("CHANNEL_UPDATE")
    assert (hidden["name"], hidden["flags"]) == ("___hidden___", OBFUSCATED)
    assert [one["id"] for one in hidden["permission_overwrites"]] == [str(bot.guild)]
    assert (await bot.post(channel=bot.channel))["code"] == 50001


async def test_a_post_reopens_an_archived_thread_unless_it_is_locked(discord, bot):
    thread = discord.add_thread(bot.channel)
    await bot.answered(channel=thread)
    assert bot.latest["channel"]["parent_id"] == str(bot.channel)
    path = path_of(await bot.post(channel=thread))
    discord.set_thread(thread, archived=True, locked=True)
    assert (await bot.call("PATCH", path, HELLO))["code"] == 50083
    assert (await discord.slash(bot.user, thread, "go")).failed == THREAD_ARCHIVED
    assert (await bot.post(channel=thread))["code"] == 160005
    discord.set_thread(thread, archived=True)
    await bot.post(channel=thread)
    assert await bot.status("PATCH", path, HELLO) == 200


async def test_a_dismissed_message_can_be_edited_but_not_pressed(discord, bot):
    private = {"type": 4, "data": HELLO | {"flags": 64, "components": [row("hit")]}}
    answer, webhook = await bot.answered(private)
    discord.dismiss(answer.message)
    assert await bot.status("PATCH", f"{webhook}/messages/@original", HELLO) == 200
    with pytest.raises(Impossible):
        discord.click(bot.user, answer.message, "hit")


async def test_edits_of_an_old_message_are_limited(discord, bot):
    discord.limits.rates["old edits"] = (1, 600)
    path = path_of(await bot.post())
    assert [await bot.status("PATCH", path, HELLO) for _ in range(2)] == [200, 200]
    discord.limits.old_seconds = -1
    assert await bot.status("PATCH", path, HELLO) == 200
    assert (await bot.call("PATCH", path, HELLO))["code"] == 30046


@pytest.mark.parametrize("allowed", [False, True])
async def test_a_token_names_only_its_follow_ups_by_id(discord, bot, allowed):
    discord.interactions.allow_ids = allowed
    answer, webhook = await bot.answered()
    follow_up = await bot.call("POST", webhook, HELLO)
    for message in ("@original", follow_up["id"], answer.message.id):
        assert await bot.status("PATCH", f"{webhook}/messages/{message}", HELLO) == 200
    assert broken(discord) == ([] if allowed else [BY_ID])


async def test_the_record_has_each_action_and_request_once_it_is_on(discord, bot):
    await bot.answered()
    assert discord.record.requests == discord.record.actions == []
    discord.record.on = True
    answer, _ = await bot.answered()
    discord.faults.fail_next(503, after=True)
    await bot.post()
    discord.close_dms(bot.user)
    await bot.post()
    assert discord.record.actions == [("command", "go", answer)]
    answered, lost, refused = discord.record.requests
    assert (answered.accepted, answered.channel, answered.answer) == (True, bot.channel, answer)
    assert (lost.failed, lost.fault, lost.created) == (True, 503, True)
    assert (refused.refused, refused.code, refused.wrote) == (True, 50007, None)
    assert answered.asked.text == refused.asked.text == "hello"


async def test_a_shard_knows_when_it_was_deaf(discord, bot):
    discord.gateway.silence()
    during = time.monotonic()
    discord.gateway.restore()
    _, (since, until) = discord.gateway.shards[0].deaf
    assert since <= during <= until <= time.monotonic()


async def test_a_404_that_was_lost_does_not_bar_its_token(discord, bot):
    answer, webhook = await bot.answered()
    discord.delete_message(answer.message)
    discord.faults.fail_next(502, after=True)
    path = f"{webhook}/messages/@original"
    assert [await bot.status("DELETE", path) for _ in range(2)] == [502, 404]
    assert broken(discord) == []


async def test_the_gateways_address_tells_discords_time_too(discord, session):
    discord.world.clock.skew = -600
    async with session.get(f"{discord.world.url}/gateway") as response:
        told = parsedate_to_datetime(response.headers["Date"]).timestamp()
    assert told == pytest.approx(time.time() - 600, abs=10)
