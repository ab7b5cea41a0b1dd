"""What admins can do, and what others can't."""

import pytest

from referee import bulk
from tests.support.decks import EXAMPLE, FIRST_WINS, house
from tests.support.server import buttons, refusal, said, text


def admin(server, command, **options):
    return server.slash(server.admin, f"admin {command}", **options)


def answer(result):
    """Return the private message that answers a command, at once or after a wait."""
    assert result.response.ephemeral
    return result.response


async def test_settings_show_their_defaults_and_take_effect(server):
    for setting, value in (("starting_chips", "2k"), ("daily_chips", "0"), ("turn_seconds", "20")):
        shown = await admin(server, "set", setting=setting, value=value)
    assert "Starting chips: **2,000** (default 1,000)" in refusal(shown)
    assert await server.balances(server.ann) == [2000]
    assert "turned daily chips off" in refusal(await server.slash(server.ann, "daily"))

    await server.deal(EXAMPLE)
    await admin(server, "set", setting="turn_seconds", value="Default")
    assert "decision: **60**" in said(await admin(server, "settings"))
    await server.press(server.ann, "Hit")
    await server.env.advance_time(21)
    assert "ran out of time" in text(server.result())  # It keeps the clock it was dealt under.


@pytest.mark.parametrize(
    ("setting", "value", "why"),
    [
        ("turn_seconds", "1", "from 15 to 600"),
        ("min_stake", "20k", "above the largest"),
        ("allowance", "x", "amount"),
    ],
)
async def test_a_wrong_setting_is_refused(server, setting, value, why):
    assert why in refusal(await admin(server, "set", setting=setting, value=value))


async def test_channels_and_games_can_be_limited(server):
    casino = server.guild.create_text_channel("casino")
    await admin(server, "channel", allowed=True, channel=casino)
    assert casino.mention in refusal(await server.slash(server.ann, "blackjack"))
    assert "isn't listed" in refusal(
        await admin(server, "channel", allowed=False, channel=server.channel)
    )
    assert "only channel" in refusal(await admin(server, "channel", allowed=False, channel=casino))
    await admin(server, "game", game="house", allowed=False)
    assert "Try duel or classic" in refusal(await server.ann.slash(casino, "blackjack"))
    await admin(server, "channel", allowed=True)
    await admin(server, "game", game="house", allowed=True)
    assert "House" in said(await server.slash(server.ann, "blackjack"))


async def test_a_pause_lets_live_matches_finish(server):
    await server.deal(FIRST_WINS)
    await admin(server, "pause", paused=True)
    assert "paused" in refusal(await server.slash(server.cy, "watch"))
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "paused" in refusal(await server.ann.click(server.result(), label="Play again"))
    await admin(server, "pause", paused=False)
    assert "another round" in said(await server.ann.click(server.result(), label="Play again"))


async def test_grants_show_their_reason_and_add_up_in_the_economy(server):
    await admin(server, "grant", player=server.ann, amount="1.5k", reason="quiz *prize*")
    too_much = await admin(server, "take", player=server.ann, amount="3k", reason="x")
    assert "2,500 chips free" in refusal(too_much)
    await admin(server, "take", player=server.ann, amount="20%", reason="oops")
    history = await server.slash(server.ann, "history")
    movements = said(await server.ann.click(history.response, label="Chips"))
    assert "**−500** by an admin: oops" in movements
    assert r"**+1,500** by an admin: quiz \*prize\*" in movements

    await server.start(house("A♠ K♠", "9♦ 9♥"), "blackjack", stake="100")
    await server.slash(server.ann, "challenge", stake="50")
    economy = text(answer(await admin(server, "economy")))
    for expected in ("2,100 chips", "50 held", "admin: +1,000", "its AIs: +150", "audit is clean"):
        assert expected in economy


async def test_a_void_refunds_everyone_but_not_for_an_admin_who_is_in_it(server):
    await server.deal(EXAMPLE, pool=True)
    await server.slash(server.admin, "bet", side="Ann", amount="40")
    await server.env.advance_time(31)
    assert "play or bet in" in refusal(await admin(server, "void", match=1))
    other = server.join("Other", roles=[server.admin_role(server.guild)])
    await server.crash_and_restart()
    await server.slash(other, "admin void", match=1)
    assert "voided" in text(server.table())
    assert "voided" in text(server.dms(server.ann)[-1])
    assert await server.balances(server.ann, server.bo, server.admin) == [1000] * 3
    assert "no result" in refusal(await server.slash(server.ann, "match", id=1))

    server.stacker.waiting.append(EXAMPLE)
    await server.slash(server.admin, "challenge", ai="perfect", stake="10")
    assert "play or bet in" in refusal(await admin(server, "void", match=2))


async def test_a_season_cancels_challenges_waits_for_live_matches_and_keeps_history(server):
    await server.slash(server.cy, "challenge", stake="all")
    await server.deal(FIRST_WINS)
    question = await admin(server, "season")
    await server.admin.click(question.response, label="Cancel")
    question = await admin(server, "season")
    assert "as soon as" in said(
        await server.admin.click(question.response, label="Start the season")
    )
    assert "resetting balances" in text(server.public()[0])
    assert "new season is under way" in refusal(await server.slash(server.cy, "blackjack"))

    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "has started" in said(question)
    assert await server.balances(server.ann, server.bo, server.cy) == [1000] * 3
    assert "Won 100" in said(await server.slash(server.ann, "history"))
    assert "season 2" in text(answer(await admin(server, "economy")))


async def test_an_import_is_previewed_then_set_and_an_export_imports_again(server, monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_SIZE", 1)
    await server.balances(server.ann, server.cy)
    rows = f"User ID;Balance\n{server.ann.id};2 500\n{server.bo.id};0\n1.00E+17;5\n**@x;5\n"
    preview = answer(await admin(server, "import", file=("old.csv", rows.encode("utf-8-sig"))))
    assert "Players: 2 (1 new, 1 changed, 0 the same)" in text(preview)
    assert "2 rows skipped" in text(preview)
    assert "**@x" not in text(preview)
    assert await server.balances(server.ann) == [1000]
    assert "have been imported" in said(await server.admin.click(preview, label="Import"))
    assert await server.balances(server.ann, server.bo, server.cy) == [2500, 0, 1000]

    await server.slash(server.ann, "challenge", stake="500")
    exported = await answer(await admin(server, "export")).attachments[0].read()
    again = answer(await admin(server, "import", file=("new.csv", exported)))
    assert "Players: 3 (0 new, 0 changed, 3 the same)" in text(again)
    await server.admin.click(again, label="Import")
    assert await server.balances(server.ann, server.bo, server.cy) == [2500, 0, 1000]


async def test_a_file_that_is_no_balance_file_is_refused(server):
    refused = answer(await admin(server, "import", file=("notes.txt", b"hello\nworld\n")))
    assert "No Discord user ids" in text(refused)
    assert buttons(refused) == []


async def test_without_the_permission_no_route_works(server):
    await server.deal(EXAMPLE)
    question = await admin(server, "season")
    # An admin can show the commands to anyone, and can lose the role with a question still open.
    group = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "admin")
    server.guild.set_command_permissions(group, {server.guild.default_role: True})
    server.env.backend.get_guild(server.guild.id).members[server.admin.id].role_ids.clear()
    person = {"player": server.admin, "amount": "5", "reason": "x"}
    attempts = {
        "settings": {},
        "set": {"setting": "allowance", "value": "5"},
        "channel": {"allowed": True},
        "game": {"game": "duel", "allowed": False},
        "pause": {"paused": True},
        "grant": person,
        "take": person,
        "void": {"match": 1},
        "economy": {},
        "export": {},
        "season": {},
        "import": {"file": ("a.csv", b"user_id,chips\n")},
    }
    assert set(attempts) == {option.name for option in group.options}
    for command, options in attempts.items():
        assert "Manage Server" in text(answer(await admin(server, command, **options))), command
    for label in buttons(question.response):
        assert "Manage Server" in refusal(await server.admin.click(question.response, label=label))
