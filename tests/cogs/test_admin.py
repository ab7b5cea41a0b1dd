"""What admins can do, and what others can't."""

import pytest

from referee.core.context import Actor
from referee.servers import log
from tests.support.admin import admin, moderator
from tests.support.decks import EXAMPLE, FIRST_WINS, house
from tests.support.server import buttons, refusal, said, text


def answer(result):
    """Return the private message that answers a command, at once or after a wait."""
    assert result.response.ephemeral
    return result.response


async def test_settings_show_their_defaults_and_take_effect(server):
    for setting, value in (("turn_seconds", "20"), ("starting_chips", "2k"), ("daily_chips", "0")):
        shown = await admin(server, "set", setting=setting, value=value)
    assert "Starting balance: **2,000**" in refusal(shown)
    form = await server.admin.click(shown.response, label="Change")
    assert form.modal["components"][0]["description"].endswith("Default: 1000.")
    assert await server.balances(server.ann) == [2000]
    assert "no daily bonus" in refusal(await server.slash(server.ann, "daily"))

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
    assert "turned off" in refusal(await server.ann.slash(casino, "blackjack"))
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
    assert "paused" in refusal(await server.slash(server.cy, "daily"))
    assert "paused" in refusal(await server.slash(server.cy, "give", player=server.bo, amount="1"))
    await admin(server, "pause", paused=False)
    assert "play again" in said(await server.ann.click(server.result(), label="Play again"))


async def test_grants_show_their_reason_and_add_up_in_the_economy(server):
    await admin(server, "grant", player=server.ann, amount="1.5k", reason="quiz *prize*")
    too_much = await admin(server, "take", player=server.ann, amount="3k", reason="x")
    assert "2,500 chips free" in refusal(too_much)
    await admin(server, "take", player=server.ann, amount="20%", reason="oops")
    history = await server.slash(server.ann, "history")
    movements = said(await server.ann.click(history.response, label="Wallet"))
    assert "**−500** by an admin: oops" in movements
    assert r"**+1,500** by an admin: quiz \*prize\*" in movements

    await server.start(house("A♠ K♠", "9♦ 9♥"), "blackjack", stake="100")
    await server.slash(server.ann, "challenge", stake="50")
    economy = text(answer(await admin(server, "economy")))
    for expected in ("2,100 chips", "50 in open", "+1,000 by an admin", "+150 against", "✅"):
        assert expected in economy


async def test_a_void_refunds_everyone_but_not_for_an_admin_who_is_in_it(server):
    await server.deal(EXAMPLE, pool=True)
    await server.slash(server.admin, "bet", side="Ann", amount="40")
    await server.env.advance_time(31)
    assert "play or bet in" in refusal(await admin(server, "void", match=1))
    other = server.join("Other", roles=[server.admin_role(server.guild)])
    await server.crash_and_restart()
    await server.slash(other, "admin void", match=1)
    assert "called" in text(server.public()[0])
    assert "called" in text(server.dms(server.ann)[-1])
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
    assert "being reset" in text(server.public()[0])
    assert "new season is" in refusal(await server.slash(server.cy, "blackjack", stake="10"))

    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Stand")
    assert "has started" in said(question)
    assert await server.balances(server.ann, server.bo, server.cy) == [1000] * 3
    assert "**won** +100" in said(await server.slash(server.ann, "history"))
    assert "season 2" in text(answer(await admin(server, "economy")))


async def test_an_import_is_previewed_then_set_and_an_export_imports_again(server):
    await server.balances(server.ann, server.cy)
    rows = f"User ID;Balance\n{server.ann.id};2 500\n{server.bo.id};0\n1.00E+17;5\n**@x;5\n"
    preview = answer(await admin(server, "import", file=("old.csv", rows.encode("utf-8-sig"))))
    assert "Players: 2 (1 new, 1 changed, 0 the same)" in text(preview)
    assert "2 rows are skipped" in text(preview)
    assert "**@x" not in text(preview)
    assert await server.balances(server.ann) == [1000]
    assert "are imported" in said(await server.admin.click(preview, label="Import"))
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


def every_command(server):
    """Return a use of each command: those for admins alone, and those for moderators too."""
    person = {"player": server.cy, "amount": "5", "reason": "x"}
    return {
        "settings": {},
        "set": {"setting": "allowance", "value": "5"},
        "currency": {"name": "coins"},
        "channel": {"allowed": True, "channel": server.channel},
        "game": {"game": "classic", "allowed": False},
        "language": {"language": "de"},
        "pause": {"paused": True},
        "moderators": {},
        "mirror": {"channel": server.channel},
        "role": {"winner": "winner_role"},
        "economy": {},
        "export": {},
        "season": {"ends": "week"},
        "import": {"file": ("a.csv", b"user_id,chips\n")},
    }, {
        "grant": person,
        "take": person,
        "undo": {"number": 6},
        "member": {"player": server.cy},
        "void": {"match": 1},
        "block": {"player": server.cy, "duration": "1 day", "reason": "x"},
        "unblock": {"player": server.cy},
        "exhibition": {},
        "plans": {},
        "log": {},
    }


async def test_a_moderator_can_moderate_and_no_more_and_it_is_all_logged(server):
    await server.deal(EXAMPLE)
    mod, (for_admins, for_moderators) = await moderator(server), every_command(server)
    group = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "admin")
    registered = {option.name for option in group.options}
    assert registered <= {*for_admins, *for_moderators}
    for command in registered & {*for_admins}:
        refused = await server.slash(mod, f"admin {command}", **for_admins[command])
        assert refusal(refused).startswith("That needs the Manage Server"), command
    for command, options in for_moderators.items():
        assert "needs" not in refusal(await server.slash(mod, f"admin {command}", **options))
    await server.slash(mod, "tournament", prize="5k", sponsored=True)
    await admin(server, "export")
    logged = server.referee.read(log.entries, Actor.host(server.guild.id), None, 99, 0)
    assert [(entry.admin_name, entry.action) for entry in reversed(logged)] == [
        ("Admin", "settings"),
        *(("Mod", one) for one in ("grant", "take", "undo", "void", "block", "unblock", "sponsor")),
        ("Admin", "export"),
    ]


async def test_without_the_permission_no_route_works(server):
    await moderator(server)
    for _ in range(6):
        await admin(server, "grant", player=server.cy, amount="1", reason="x")
    questions = [
        await admin(server, "season"),
        await admin(server, "grant", player=server.admin, amount="1m", reason="x"),
        await admin(server, "log"),
        await admin(server, "member", player=server.cy),
    ]
    # An admin can show the commands to anyone, and can lose the role with a question still open.
    group = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "admin")
    server.guild.set_command_permissions(group, {server.guild.default_role: True})
    server.env.backend.get_guild(server.guild.id).members[server.admin.id].role_ids.clear()
    for_admins, for_moderators = every_command(server)
    for option in group.options:
        refused = await admin(server, option.name, **(for_admins | for_moderators)[option.name])
        assert "Manage Server" in refusal(refused), option.name
    sponsoring = await server.slash(server.admin, "tournament", prize="5", sponsored=True)
    assert "Manage Server" in refusal(sponsoring)
    for question in questions:
        assert buttons(question.response)
        for label in buttons(question.response):
            await server.admin.click(question.response, label=label)
            assert "Manage Server" in text(server.private(server.admin)[-1])


async def test_outside_the_allowed_channels_nothing_is_public(server):
    await admin(server, "channel", allowed=True, channel=server.guild.create_text_channel("casino"))
    assert "gave" in refusal(await server.slash(server.ann, "give", player=server.bo, amount="5"))
    assert "Ann" in refusal(await server.slash(server.ann, "stats"))
    assert "Bo" in refusal(await server.slash(server.ann, "leaderboard"))
    assert "AI league" in refusal(await server.slash(server.ann, "league"))
    refusal(await server.slash(server.ann, "league"))
    assert server.public() == []


async def test_the_currency_is_used_everywhere_and_stays_text(server):
    await admin(server, "currency", name="**@everyone**", emoji=":coin:")
    assert "🪙 1,000 \\*\\*\\@\u200beveryone" in said(await server.slash(server.ann, "balance"))
    await admin(server, "currency", name="gold")
    assert "🪙 500 gold" in said(await server.slash(server.ann, "daily"))
    own = server.guild.create_emoji("ours")
    await admin(server, "currency", emoji=f"<:forged:{own.id}>")
    assert f":ours:{own.id}> 1,500 gold" in said(await server.slash(server.ann, "balance"))
    del server.env.backend.get_guild(server.guild.id).emojis[own.id]
    with server.env._bot_scope():  # simcord's restart leaves this event out.
        server.env.bot.dispatch("guild_available", server.env.bot.get_guild(server.guild.id))
    await server.env.settle()
    assert "emoji: **none**" in said(await admin(server, "log"))
    for bad in ("coin", "🪙🪙", "<@123456789012345678>", "<:theirs:123456789012345678>"):
        assert "Pick" in refusal(await admin(server, "currency", emoji=bad))
    for bad in ("x" * 21, "\u200b", "🪙"):
        assert "A name needs" in refusal(await admin(server, "currency", name=bad))
    assert "Currency: **chips**" in said(await admin(server, "currency"))
    assert "You have 1,500 chips" in said(await server.slash(server.ann, "balance"))
