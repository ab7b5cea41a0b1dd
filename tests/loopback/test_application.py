"""The application's emojis, commands and settings."""

import base64

import pytest

from tests.loopback.forms import Impossible
from tests.loopback.raw_bot import GO, HELLO, broken, row

EMOJIS, COMMANDS = "/applications/1/emojis", "/applications/1/commands"
PNG = b"\x89PNG\r\n\x1a\n"
MENU = {"type": 2, "name": "Challenge them"}


async def upload(bot, name, image=PNG):
    uri = f"data:image/png;base64,{base64.b64encode(image).decode()}"
    return await bot.call("POST", EMOJIS, {"name": name, "image": uri})


def option(name, **traits):
    return {"type": 3, "name": name, "description": "An option"} | traits


async def test_emojis_are_created_listed_and_deleted(bot):
    emoji = await upload(bot, "AS", PNG.ljust(256 * 1024))
    assert await bot.call("GET", EMOJIS) == {"items": [emoji]}
    assert [await bot.status("DELETE", f"{EMOJIS}/{emoji['id']}") for _ in range(2)] == [204, 404]
    assert await bot.call("GET", EMOJIS) == {"items": []}


@pytest.mark.parametrize(
    ("name", "image", "size"),
    [("A", PNG, 0), ("A" * 33, PNG, 0), ("A♠", PNG, 0), ("AS", b"text", 0), ("AS", PNG, 262_145)],
)
async def test_a_bad_emoji_is_refused(discord, bot, name, image, size):
    assert (await upload(bot, name, image.ljust(size)))["code"] == 50035
    assert broken(discord) == ["emoji"]


async def test_emoji_names_numbers_and_uploads_are_limited(discord, bot):
    discord.emojis.capacity = 1
    discord.limits.rates["emoji uploads"] = (3, 60.0)
    codes = [(await upload(bot, name)).get("code") for name in ("AS", "AS", "2S", "3S")]
    assert codes == [None, 50035, 30008, 0]
    assert (discord.refusals, broken(discord)) == ({(429, "emoji uploads"): 1}, [])


async def test_an_unknown_emoji_is_a_violation_once_the_bot_could_know(discord, bot):
    ace, coin = discord.emojis.add("AS"), discord.emojis.add_to_guild("coin")
    discord.emojis.remove("AS")
    await bot.post({"content": rf"{ace.markup} {coin.markup} `<:no:1>` \<:no:2>"})
    assert broken(discord) == []
    await bot.call("GET", EMOJIS)
    await bot.post({"content": ace.markup})
    buttons = row("hit")
    buttons["components"][0]["emoji"] = {"id": "1", "name": "no"}
    assert (await bot.post(HELLO | {"components": [buttons]}))["code"] == 50035
    assert broken(discord) == ["unknown emoji"] * 2


async def test_commands_keep_their_ids_until_they_are_wiped(discord, bot):
    [first] = await bot.sync(GO)
    await bot.sync(GO | {"description_localizations": {"de": "Los"}, "options": []})
    [plain] = await bot.call("GET", COMMANDS)
    [translated] = await bot.call("GET", f"{COMMANDS}?with_localizations=true")
    assert plain["id"] == first["id"]
    assert (translated.keys() - plain.keys(), plain.get("options")) == (
        {"description_localizations"},
        None,
    )
    discord.wipe_commands()
    assert await bot.call("GET", COMMANDS) == []
    with pytest.raises(Impossible):
        discord.slash(bot.user, bot.channel, "go")
    assert (await bot.sync(GO))[0]["id"] != first["id"]


async def test_a_command_mention_needs_its_whole_name_and_its_id(discord, bot):
    [command] = await bot.sync(GO | {"options": [option("far", type=1)]})
    await bot.post({"content": f"</go far:{command['id']}>"})
    assert broken(discord) == []
    await bot.post({"content": f"</go far:1> </go:{command['id']}> </go near:{command['id']}>"})
    assert broken(discord) == ["unknown command"] * 3


def translated(field, text, locale="de"):
    return {f"{field}_localizations": {locale: text}}


def with_long_choices(length):
    choices = [{"name": "n", "value": "v"} | translated("name", "x" * length)] * 25
    return GO | {"options": [option(name, choices=choices) for name in "abcd"]}


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (GO | translated("name", "zurück"), GO | translated("name", "Zurück")),
        (GO | translated("name", "l'as"), GO | translated("name", "le as")),
        (GO | translated("name", "ir", "es-ES"), GO | translated("name", "ir", "es")),
        (GO | translated("description", "x" * 100), GO | translated("description", "x" * 101)),
        (
            GO | {"options": [option("a"), option("b", **translated("name", "b"))]},
            GO | {"options": [option("a"), option("b", **translated("name", "a"))]},
        ),
        (with_long_choices(78), with_long_choices(79)),
        (MENU, MENU | {"description": "None is allowed"}),
    ],
)
async def test_translations_and_menus_are_checked(discord, bot, good, bad):
    await bot.sync(good)
    assert (await bot.sync(bad))["code"] == 50035
    assert (discord.syncs, broken(discord)) == (1, ["size"])


async def test_a_user_menu_carries_its_target_and_both_locales(discord, bot):
    await bot.sync(GO, MENU)
    rival = discord.add_user("Rival")
    discord.set_locale(bot.user, "de")
    discord.set_locale(bot.guild, "fr")
    discord.user_menu(bot.user, bot.channel, MENU["name"], rival)
    await bot.interaction()
    data = bot.latest["data"]
    assert data["resolved"]["users"][data["target_id"]]["username"] == "Rival"
    assert (bot.latest["locale"], bot.latest["guild_locale"]) == ("de", "fr")
    await bot.command(bot.dm)
    assert (bot.latest["locale"], bot.latest.get("guild_locale")) == ("de", None)


async def test_the_portals_settings_are_served(discord, bot):
    before = await bot.call("GET", "/oauth2/applications/@me")
    assert before["bot_public"]
    assert "bot" in before["integration_types_config"]["0"]["oauth2_install_params"]["scopes"]
    discord.application.bot_public, discord.application.install_scopes = False, ()
    after = await bot.call("GET", "/applications/@me")
    assert (after["bot_public"], after["integration_types_config"]) == (False, {"0": {}})
