"""discord.py must read what the loopback writes as it would read Discord."""

import pytest
from discord import HTTPException, NotFound, Webhook

from tests.loopback.client import logged_in
from tests.loopback.guilds import MANAGE_ROLES


async def test_members_roles_and_settings_are_understood(discord):
    guild_id, user = discord.add_guild(), discord.add_user()
    role = discord.add_role("Champion")
    discord.edit_role(discord.bot_role(), permissions=MANAGE_ROLES)
    discord.set_nick(user, "Ace")
    async with logged_in(discord) as client:
        assert "bot" in client.application.guild_integration_config.oauth2_install_params.scopes
        guild = await client.fetch_guild(guild_id)
        member = await guild.fetch_member(user)
        await member.add_roles(guild.get_role(role))
        assert (member.display_name, discord.roles_of(user)) == ("Ace", {role})
        discord.ban(user)
        with pytest.raises(NotFound):
            await guild.fetch_member(user)


async def test_a_ban_is_not_waited_out(discord):
    async with logged_in(discord) as client:
        discord.outages.banned = True
        with pytest.raises(HTTPException) as refusal:
            await client.fetch_user(client.user.id)
    assert (refusal.value.status, discord.refusals.total()) == (429, 1)


async def test_a_tokens_headers_slow_the_library_before_any_429(discord, bot):
    discord.limits.rates["token"] = (2, 0.1)
    answer, _ = await bot.answered()
    async with logged_in(discord) as client:
        webhook = Webhook.partial(client.application_id, bot.latest["token"], client=client)
        for number in range(5):
            await webhook.edit_message(answer.message.id, content=f"edit {number}")
    assert answer.message.shown_at("edit 4") - answer.message.shown_at("edit 0") > 0.15
    assert discord.refusals == {}
