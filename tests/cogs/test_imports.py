"""Choosing an import's fields in Discord."""

from cogs.render.screen import LONGEST_MESSAGE
from tests.support.admin import admin
from tests.support.server import said, text


def menu(message):
    return message.message.components[0].children[0]


async def upload(server, rows):
    return (await admin(server, "import", file=("old.csv", rows.encode()))).response


async def test_an_unknown_field_is_imported_only_by_choice_and_a_restart_says_what_to_do(server):
    asked = await upload(server, f"id,coins,**vault**,xp\n{server.ann.id},40,9000,7\n")
    assert "may not be chips: " in text(asked)
    assert "**vault**" not in asked.message.content
    assert len(asked.message.components) == 1
    shown = [(option.label, option.description) for option in menu(asked).options]
    assert shown == [("coins", "40"), ("**vault**", "9000"), ("xp", "7")]

    assert "have 40 chips" in said(await server.admin.select(asked, ["coins"]))
    assert "have 9,040 chips" in said(await server.admin.select(asked, ["coins", "**vault**"]))
    assert [option.default for option in menu(asked).options] == [True, True, False]
    assert await server.balances(server.ann) == [1000]

    await server.crash_and_restart()
    assert "Upload it again" in said(await server.admin.select(asked, ["xp"]))
    await server.admin.click(asked, label="Import")
    assert await server.balances(server.ann) == [9040]


async def test_a_choice_that_fails_leaves_no_earlier_one_to_confirm(server):
    preview = await upload(server, f"id,coins,xp\n{server.ann.id},40,1.500\n")
    await server.admin.select(preview, ["xp"])
    assert "ambiguous" in text(server.private(server.admin)[-1])
    await server.admin.click(preview, label="Import")
    assert await server.balances(server.ann) == [1000]

    server.env.backend.get_guild(server.guild.id).members[server.admin.id].role_ids.clear()
    assert "Manage Server" in said(await server.admin.select(preview, ["coins"]))


async def test_fields_that_fit_in_no_message_are_attached(server):
    names = [f"{'@' * 60}{n}" for n in range(30)]
    asked = await upload(server, f"id,{','.join(names)}\n{server.ann.id}{',1' * 30}\n")
    assert len(asked.message.content) < LONGEST_MESSAGE
    assert "first 25 fields" in text(asked)
    assert len(menu(asked).options) == 25
    assert len((await asked.attachments[0].read()).splitlines()) == 31
