"""Members, roles and servers that change under the bot."""

import time

import pytest

from tests.loopback.clock import DAY_SECONDS, created_at
from tests.loopback.forms import Impossible
from tests.loopback.guilds import MANAGE_ROLES
from tests.loopback.raw_bot import GO, HELLO, row


def member_path(bot):
    return f"/guilds/{bot.guild}/members/{bot.user}"


@pytest.mark.parametrize("departure", ["leave", "ban"])
async def test_someone_who_is_gone_keeps_only_the_buttons_in_their_dm(discord, bot, departure):
    await bot.sync(GO)
    await bot.post(HELLO | {"components": [row("again")]})
    assert await bot.status("GET", member_path(bot)) == 200
    getattr(discord, departure)(bot.user)
    assert (await bot.call("GET", member_path(bot)))["code"] == 10007
    assert (await bot.post())["code"] == 50278
    for channel in (bot.channel, bot.dm):
        with pytest.raises(Impossible):
            discord.slash(bot.user, channel, "go")
    discord.click(bot.user, discord.messages(bot.dm)[0], "again")
    await bot.interaction()
    assert bot.latest["user"]["id"] == str(bot.user)


async def test_a_nickname_lasts_until_the_member_leaves(discord, bot):
    discord.set_nick(bot.user, "Ace")
    await bot.command()
    before = bot.latest["member"]
    discord.leave(bot.user)
    discord.join(bot.user)
    after = await bot.call("GET", member_path(bot))
    assert (before["nick"], after["nick"]) == ("Ace", None)
    assert after["joined_at"] > before["joined_at"]


async def test_accounts_are_years_old_unless_told(discord):
    users = discord.add_user(), discord.add_user(age_days=2)
    assert [round((time.time() - created_at(user)) / DAY_SECONDS) for user in users] == [1000, 2]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_give_either_code(discord, bot, code):
    discord.close_dms(bot.user, code)
    assert (await bot.post())["code"] == code
    discord.close_dms(bot.user, None)
    assert "id" in await bot.post()


async def test_giving_a_role_takes_the_permission_and_a_higher_role(discord, bot):
    async def give(role):
        reply = await bot.call("PUT", f"{member_path(bot)}/roles/{role}")
        return reply and reply["code"]

    low, level = discord.add_role(position=9), discord.add_role(position=10)
    managed = discord.add_role(managed=True)
    assert await give(low) == 50013
    discord.edit_role(discord.bot_role(), permissions=MANAGE_ROLES)
    assert [await give(role) for role in (level, managed, 1, low)] == [50013, 50013, 10011, ""]
    assert discord.roles_of(bot.user) == {low}
    await bot.call("DELETE", f"{member_path(bot)}/roles/{low}")
    assert discord.roles_of(bot.user) == set()


async def test_a_role_shows_in_interactions_until_it_is_deleted(discord, bot):
    role = discord.add_role("Mods", permissions=MANAGE_ROLES)
    discord.give_role(bot.user, role)
    await bot.sync(GO | {"options": [{"type": 8, "name": "role", "description": "A role"}]})
    discord.slash(bot.user, bot.channel, "go", role=role)
    await bot.interaction()
    assert bot.latest["data"]["resolved"]["roles"][str(role)]["name"] == "Mods"
    assert bot.latest["member"]["roles"] == [str(role)]
    assert int(bot.latest["member"]["permissions"]) & MANAGE_ROLES
    discord.delete_role(role)
    assert (await bot.event("GUILD_ROLE_DELETE"))["role_id"] == str(role)
    await bot.command()
    assert not int(bot.latest["member"]["permissions"]) & MANAGE_ROLES


async def test_the_bot_hears_of_a_deleted_channel(discord, bot):
    discord.delete_channel(bot.channel)
    assert (await bot.event("CHANNEL_DELETE"))["id"] == str(bot.channel)


@pytest.mark.parametrize(("ending", "code"), [("remove_bot", 50001), ("delete_guild", 10003)])
async def test_the_bot_loses_a_guild(discord, bot, ending, code):
    getattr(discord, ending)(bot.guild)
    event = await bot.event("GUILD_DELETE")
    assert (event["id"], event.get("unavailable")) == (str(bot.guild), None)
    assert (await bot.post(channel=bot.channel))["code"] == code
    assert (await bot.call("GET", member_path(bot)))["code"] == 10004
    assert (await bot.connect())["d"]["guilds"] == []
