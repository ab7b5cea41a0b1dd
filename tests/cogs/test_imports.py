"""Choosing an import's fields in Discord."""

import pytest

from cogs.render.screen import LONGEST_MESSAGE
from tests.support.admin import admin
from tests.support.server import buttons, said, text


def menu(message):
    return message.message.components[0].children[0]


async def upload(server, rows):
    return (await admin(server, "import", file=("old.csv", rows.encode()))).response


async def test_an_unknown_field_is_imported_only_by_choice_and_a_restart_says_what_to_do(server):
    asked = await upload(server, f"id,coins,**vault**,xp\n{server.ann.id},40,9000,7\n")
    assert "may not be balances: " in text(asked)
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


@pytest.mark.parametrize(
    ("label", "largest"), [("Import", "10,000"), ("Import, and raise the limits", "1,000,000")]
)
async def test_an_import_of_millions_offers_to_raise_the_limits(server, label, largest):
    await admin(server, "set", setting="gift_chips", value="0")
    preview = await upload(server, f"id,coins\n{server.ann.id},2500000\n")
    assert "Largest stake: **1,000,000**" in text(preview)
    assert "are imported" in said(await server.admin.click(preview, label=label))
    settings = said(await admin(server, "settings"))
    assert f"Largest stake: **{largest}**" in settings
    assert "gifts a day: **0**" in settings
    assert await server.balances(server.ann) == [2_500_000]


async def test_an_import_within_the_limits_offers_no_others(server):
    preview = await upload(server, f"id,coins\n{server.ann.id},40000\n")
    assert buttons(preview) == ["Import", "Cancel"]
