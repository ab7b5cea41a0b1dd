"""The panel of settings, and the greeting that leads to it."""

import discord
import pytest

from referee.servers.settings import DEFAULTS, NUMBERS, settings_of
from tests.support.admin import admin
from tests.support.server import buttons, refusal, said, text, verbs
from wording.settings import PAGES, SETTINGS

NUMBER_PAGES = [page for page in PAGES if page.settings.keys() <= NUMBERS.keys()]


def stored(server):
    return server.referee.read(settings_of, server.guild.id)


async def turn_to(server, title):
    return await server.admin.click((await admin(server, "settings")).response, label=title)


async def fill_in(server, title, **typed):
    return await server.admin.submit_modal(await turn_to(server, title), typed)


def menus(page):
    controls = (one for row in page.response.message.components for one in row.children)
    return {one.placeholder: one for one in controls if hasattr(one, "placeholder")}


def choose(server, page, label, *values):
    return server.admin.select(page.response, values, custom_id=menus(page)[label].custom_id)


def test_every_setting_is_on_a_page():
    assert sorted(SETTINGS) == sorted(DEFAULTS.__slots__)


@pytest.mark.parametrize("page", NUMBER_PAGES, ids=lambda page: page.title)
async def test_a_form_sets_its_numbers_in_place_and_an_empty_field_is_the_default(server, page):
    shown = await fill_in(server, page.title, **dict.fromkeys(page.settings, "45"))
    assert refusal(shown).count("**45**") == len(page.settings)
    assert {getattr(stored(server), name) for name in page.settings} == {45}
    form = await server.admin.click(shown.response, label="Change")
    assert {field["component"]["value"] for field in form.modal["components"]} == {"45"}
    await server.admin.submit_modal(form, dict.fromkeys(page.settings, ""))
    assert stored(server) == DEFAULTS
    assert len(server.private(server.admin)) == 1


@pytest.mark.parametrize(
    ("title", "typed", "why"),
    [
        ("Stakes", {"min_stake": "20", "max_stake": "lots"}, "**Largest stake**: That isn't an"),
        ("Stakes", {"min_stake": "500", "max_stake": "100"}, "above the largest"),
        ("Wallets", {"starting_chips": "5", "daily_chips": "-1"}, "negative"),
        ("Clocks", {"turn_seconds": "1"}, "from 15 to 600"),
        ("Against cheats", {"new_account_days": "half"}, "Type a whole number"),
        ("Currency", {"currency_name": "x" * 21}, "A name needs"),
        ("Currency", {"currency_singular": "coin"}, "singular"),
        ("Currency", {"currency_name": "coins", "currency_emoji": ":nothing:"}, "emoji"),
    ],
)
async def test_a_bad_value_is_explained_on_its_page_and_changes_nothing(server, title, typed, why):
    shown = await fill_in(server, title, **typed)
    assert why in refusal(shown)[said(shown).index("❌") :]
    assert buttons(shown.response) == ["Change", "All settings"]
    assert stored(server) == DEFAULTS


async def test_both_stakes_can_be_raised_past_the_old_largest_at_once(server):
    await fill_in(server, "Stakes", min_stake="20k", max_stake="1m")
    assert (stored(server).min_stake, stored(server).max_stake) == (20_000, 1_000_000)


async def test_the_currency_form_takes_the_name_of_the_servers_emoji(server):
    own = server.guild.create_emoji("ours")
    await fill_in(
        server, "Currency", currency_name="gems", currency_singular="gem", currency_emoji=":ours:"
    )
    assert stored(server).currency == ("gems", "gem", f"<:ours:{own.id}>")


async def test_a_moderators_role_is_chosen_refused_and_cleared(server):
    role, page = server.guild.create_role("Mods"), await turn_to(server, "Roles")
    assert "One more step" in said(await choose(server, page, "Moderators", role))
    assert "❌" in said(await choose(server, page, "Moderators", server.guild.default_role))
    assert "❌" in said(await choose(server, page, "Champion's role", role))
    assert [int(one.id) for one in menus(page)["Moderators"].default_values] == [role.id]
    assert (stored(server).moderator_role, stored(server).champion_role) == (role.id, 0)
    await choose(server, page, "Moderators")
    assert stored(server) == DEFAULTS


@pytest.mark.parametrize("name", ["champion_role", "winner_role"])
async def test_a_winners_role_is_chosen(server, name):
    role = server.guild.create_role("Winner")
    powers = server.guild.create_role("Owners", permissions=discord.Permissions(administrator=True))
    server.admin = server.join("Owner", roles=[powers])
    page = await turn_to(server, "Roles")
    assert "❌" in said(await choose(server, page, SETTINGS[name].label, powers))
    assert "❌" not in said(await choose(server, page, SETTINGS[name].label, role))
    assert getattr(stored(server), name) == role.id


async def test_channels_are_chosen_and_cleared(server):
    casino, page = server.guild.create_text_channel("casino"), await turn_to(server, "Channels")
    await choose(server, page, "Log's channel", casino)
    await choose(server, page, "Channels for play", casino)
    assert casino.mention in refusal(await server.slash(server.ann, "blackjack"))
    assert "Channels for play" in text(casino.history()[-1])
    for label in menus(page):
        await choose(server, page, label)
    assert stored(server) == DEFAULTS


async def test_games_are_turned_off_paused_and_opened(server):
    page = await turn_to(server, "Games")
    await choose(server, page, "Games turned off", "house", "classic")
    assert "turned off" in refusal(await server.slash(server.ann, "blackjack"))
    await server.admin.click(page.response, label="Pause the games")
    overview = await server.admin.click(page.response, label="All settings")
    assert "Games turned off: **Classic, House game**\nPaused: **yes**" in said(overview)
    page = await server.admin.click(overview.response, label="Games")
    await server.admin.click(page.response, label="Open the games")
    await choose(server, page, "Games turned off")
    assert stored(server) == DEFAULTS


async def test_a_language_is_chosen_and_cleared(server):
    page = await turn_to(server, "Language")
    assert "Language: **Deutsch**" in said(await choose(server, page, "Language", "de"))
    assert stored(server).language == "de"
    await choose(server, page, "Language", "none")
    assert stored(server) == DEFAULTS


async def test_seasons_are_scheduled_only_once_that_is_confirmed(server):
    asked = await admin(server, "season", ends="month")
    assert "Every balance in this server becomes 1,000 chips" in refusal(asked)
    await server.admin.click(asked.response, label="Cancel")
    page = await turn_to(server, "Seasons")
    assert "every Monday" in said(await choose(server, page, "Seasons end", "week"))
    assert stored(server) == DEFAULTS

    await server.crash_and_restart()
    page = await server.admin.click(page.response, label="Schedule it")
    news = server.guild.create_text_channel("news")
    await choose(server, page, "Seasons' channel", news)
    assert (stored(server).season_period, stored(server).season_channel) == ("week", news.id)
    await choose(server, page, "Seasons end", "none")
    assert not stored(server).season_period


async def test_no_control_works_for_someone_who_has_lost_the_permission(server):
    async def press_each(page):
        labels = buttons(page.response)
        return [await server.admin.click(page.response, label=label) for label in labels]

    schedule = await admin(server, "season", ends="week")
    opened = [await turn_to(server, page.title) for page in PAGES]
    overview, role = await admin(server, "settings"), server.guild.create_role("Mods")
    server.env.backend.get_guild(server.guild.id).members[server.admin.id].role_ids.clear()
    answers = [await server.admin.click(schedule.response, label="Schedule it")]
    answers += await press_each(overview)
    for page, shown in zip(PAGES, opened, strict=True):
        if shown.modal:
            answers.append(
                await server.admin.submit_modal(shown, dict.fromkeys(page.settings, "45"))
            )
            continue
        answers += await press_each(shown)
        for label, menu in menus(shown).items():
            other = role if page.title == "Roles" else server.channel
            value = menu.options[0].value if menu.options else other
            answers.append(await choose(server, shown, label, value))
    assert all(refusal(answer).startswith("That needs the Manage Server") for answer in answers)
    assert stored(server) == DEFAULTS


async def test_the_greeting_leads_a_player_to_a_game_and_only_an_admin_to_the_settings(server):
    greeting = await server.greeting()
    assert len(text(greeting).splitlines()) == 2
    assert "Manage Server" in refusal(await server.ann.click(greeting, label="Settings"))
    assert "Server settings" in refusal(await server.admin.click(greeting, label="Settings"))
    assert "basic (AI)" in said(await server.ann.click(greeting, label="Duel an AI"))
    assert verbs(server.public()[0]).keys() == {"play_ai", "settings"}


async def test_a_start_greets_nobody(server):
    await server.crash_and_restart()
    with server.env._bot_scope():  # simcord's restart leaves this event out.
        server.env.bot.dispatch("guild_available", server.env.bot.get_guild(server.guild.id))
    await server.env.advance_time(60)
    assert server.public() == []
