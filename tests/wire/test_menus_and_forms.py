"""A new owner sets a server up from its greeting, and a form outlives its message."""

import pytest
import pytest_asyncio

from tests.loopback.driver import find_menu
from tests.loopback.forms import preselected
from tests.loopback.guilds import SEND_MESSAGES
from tests.wire.reading import contest_of, control
from tests.wire.stage import PATIENCE, SLOW_CLOCKS, staged, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module", scope="module")
async def stage(tmp_path_factory):
    async with staged(tmp_path_factory.mktemp("menus"), SLOW_CLOCKS) as stage:
        await stage.open()
        yield stage


async def test_a_new_owner_sets_everything_from_the_greeting(stage):
    discord, owner = stage.discord, stage.admin
    # The bot greets nobody while it starts, and mirrors nothing until it has.
    await stage.slash(owner, stage.lobby, "admin mirror", channel=(log := discord.add_channel()))
    await discord.wait_for(log, seconds=PATIENCE)
    server = discord.add_guild(with_bot=False)
    casino, welcome, news = (discord.add_channel(server, system=n == 1) for n in range(3))
    discord.set_overwrite(news, server, deny=SEND_MESSAGES)
    mods = discord.add_role("Mods", server)
    discord.add_bot(server)
    greeting = await stage.result(welcome, "settings")
    panel = await stage.press(owner, greeting, "settings")
    assert panel.only_for == owner

    async def text_after(action):
        return (await discord.shown(action, seconds=PATIENCE)).text

    async def choose(menu, *choices):
        """Return what the menu shows as chosen afterwards."""
        await text_after(discord.select(owner, panel, *choices, menu=menu))
        return preselected(find_menu(panel, menu))

    async def turn_to(page):
        await stage.press(owner, panel, "settings")
        await text_after(discord.click(owner, panel, page))

    form = await discord.click(owner, panel, "Stakes")
    stakes = await text_after(discord.submit_modal(form, max_stake="5k"))
    assert "Smallest stake: **10**" in stakes
    assert "Largest stake: **5,000**" in stakes
    await turn_to("Roles")
    assert await choose("Moderators", mods) == [mods]
    assert await choose("Moderators", discord.bot_role(server)) == [mods]
    assert await choose("Moderators") == []
    await turn_to("Channels")
    assert await choose("Channels for play", casino, welcome) == [casino, welcome]
    assert await choose("Log's channel", news) == []
    assert panel.text.startswith("❌")
    await turn_to("Games")
    assert await choose("Games turned off", "Classic") == ["Classic"]
    assert discord.messages(welcome) == [greeting, panel]
    assert discord.messages(casino) == []
    stage.check_conduct()


@pytest.mark.parametrize("named", [False, True], ids=["message left out", "message still named"])
async def test_a_stake_is_changed_after_the_table_was_posted_again(stage, monkeypatch, named):
    discord, channel = stage.discord, stage.discord.add_channel()
    monkeypatch.setattr(discord.interactions, "forms_name_deleted_messages", named)
    monkeypatch.setattr(discord.interactions, "answer_seconds", 10)
    ann, bo = stage.person("Ann"), stage.person("Bo")
    old = await stage.slash(ann, channel, "table", stake="10")
    form = await discord.click(bo, old, await until(lambda: control(old, "table_ask")))
    new = await stage.slash(ann, channel, "table")
    await until(lambda: old.deleted and contest_of(new) == contest_of(old))

    answer = await discord.shown(discord.submit_modal(form, "70"), seconds=PATIENCE)
    await until(lambda: "Bo 70" in new.text)
    assert answer.only_for == bo
    assert [one for one in discord.messages(channel) if not one.ephemeral] == [new]
    assert "930" in (await stage.slash(bo, channel, "balance")).text
    stage.check_conduct()
