"""The log, undoing, blocks and seasons, as a moderator and a member see them."""

import json
import re

from tests.support.admin import admin, moderator
from tests.support.decks import FIRST_WINS
from tests.support.server import buttons, refusal, said, text

DAY = 86_400


def number_in(words):
    return int(re.search(r"number (\d+)", words)[1])


async def test_a_large_grant_asks_once_and_can_tell_its_recipient(server):
    asked = await admin(server, "grant", player=server.ann, amount="1m", reason="@quiz", tell=True)
    assert "1,000,000 chips**?" in refusal(asked)
    await server.admin.click(asked.response, label="Cancel")
    assert await server.balances(server.ann) == [1000]
    asked = await admin(server, "grant", player=server.ann, amount="1m", reason="@quiz", tell=True)
    await server.crash_and_restart()
    assert "has 1,001,000" in said(await server.admin.click(asked.response, label="Grant"))
    (notice,) = server.public()
    assert "1,000,000 chips**: \\@\u200bquiz" in text(notice)
    assert [*server.pinged(notice)] == [server.ann.id]


async def test_the_mirror_outlasts_an_outage_and_a_restart_and_hears_of_its_own_end(server):
    mirror = server.guild.create_text_channel("mod-log")
    await admin(server, "mirror", channel=mirror)
    server.env.inject_error("POST", f"/channels/{mirror.id}/messages", status=403, code=50001)
    await admin(server, "grant", player=server.admin, amount="900", reason="for me")
    assert len(mirror.history()) == 1
    await server.crash_and_restart()
    await admin(server, "mirror")
    await admin(server, "pause", paused=True)
    _, grant, stopped = map(text, mirror.history())
    assert f"Admin (<@{server.admin.id}>) gave Admin **900 chips**" in grant
    assert "for me" in grant
    assert "Log's channel: **none**" in stopped
    assert "Paused: **yes**" in refusal(await admin(server, "log"))
    assert "Nothing has been done" in refusal(await admin(server, "log", player=server.bo))


async def test_an_entry_that_automod_blocks_holds_up_no_other(server):
    mirror = server.guild.create_text_channel("mod-log")
    await admin(server, "mirror", channel=mirror)
    server.env.inject_error("POST", f"/channels/{mirror.id}/messages", status=400, code=200000)
    for reason in ("rude", "polite"):
        await admin(server, "grant", player=server.ann, amount="5", reason=reason)
    _, blocked, following = map(text, mirror.history())
    assert ("/admin log" in blocked, "polite" in following) == (True, True)


async def test_a_mirror_that_goes_on_refusing_is_asked_ever_less_and_delays_no_season(server):
    await admin(server, "mirror", channel=server.channel)
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=403, code=50001, times=4)
    await admin(server, "grant", player=server.ann, amount="5", reason="waits")
    for _ in range(7):
        await server.env.advance_time(10)
    assert sum(call.path == path for call in server.counted()) == 1 + 4

    await server.admin.click((await admin(server, "season")).response, label="Start the season")
    assert "Season 1 is over" in text(server.public()[-1])
    await server.env.advance_time(90)
    assert "waits" in text(server.public()[-2])


async def test_long_names_and_reasons_hide_no_entry(server):
    awkward = server.join("@" * 32)
    for amount in range(101, 108):
        await admin(server, "grant", player=awkward, amount=str(amount), reason="@" * 100)
    page = (await admin(server, "log")).response
    seen = text(page)
    while "Next" in buttons(page):
        page = (await server.admin.click(page, label="Next")).response
        seen += text(page)
    assert re.findall(r"(\d+) chips", seen) == [str(amount) for amount in range(107, 100, -1)]


async def test_an_undo_takes_what_is_left_and_shows_where_the_rest_went(server):
    granted = said(await admin(server, "grant", player=server.bo, amount="5k", reason="typo"))
    await server.slash(server.bo, "give", player=server.cy, amount="3k")
    await server.stand_off(FIRST_WINS, stake="100")
    undone = refusal(await admin(server, "undo", number=number_in(granted)))
    assert "**2,900 chips** of 5,000 went back" in undone
    assert undone.endswith("3,000 · Cy\n100 · Ann")
    assert "already" in refusal(await admin(server, "undo", number=number_in(granted)))

    cy = refusal(await admin(server, "member", player=server.cy))
    assert "**Came from**\n3,000 · Bo" in cy
    assert "went back" in refusal(await admin(server, "undo", number=number_in(cy)))
    assert await server.balances(server.ann, server.bo, server.cy) == [1100, 3000, 1000]


async def test_a_blocked_member_finishes_the_hand_and_starts_nothing(server):
    await server.deal(FIRST_WINS)
    mod = await moderator(server)
    await server.slash(mod, "admin block", player=server.bo, duration="1 day", reason="spam")
    await server.press(server.ann, "Stand")
    assert "Stand" in buttons((await server.slash(server.bo, "hand")).response)
    await server.press(server.bo, "Stand")
    assert await server.balances(server.ann, server.bo) == [1100, 900]

    for command in ("challenge", "blackjack", "daily", "leaderboard", "table", "tournament"):
        assert "blocked you" in refusal(await server.slash(server.bo, command)), command
    assert "blocked you" in refusal(await server.bo.click(server.result(), label="Play again"))
    assert "blocked you" in said(await server.press(server.bo, "Play again"))
    assert "can't play" in refusal(await server.slash(server.ann, "challenge", opponent=server.bo))

    privacy = await server.slash(server.bo, "privacy")
    await server.bo.click(privacy.response, label=buttons(privacy.response)[0])
    stored = json.loads(await server.private(server.bo)[-1].attachments[0].read())
    assert [entry["reason"] for entry in stored["admin_log"]] == ["spam"]
    assert len(stored["blocks"]) == 1
    await server.env.advance_time(DAY)
    assert "You collect" in said(await server.slash(server.bo, "daily"))


async def test_a_newcomer_is_told_the_limit_and_when_it_ends(server):
    new = server.join("New", age_days=2)
    refused = refusal(await server.slash(new, "challenge", stake="600"))
    assert "account is new" in refused
    assert "500 left today" in refused
    assert "**500 chips**" in said(await server.slash(new, "give", player=server.ann, amount="all"))
    assert "none left" in refusal(await server.slash(new, "give", player=server.bo, amount="all"))


async def test_a_season_ends_with_a_podium_of_those_still_here_and_keeps_its_table(server):
    await admin(server, "grant", player=server.cy, amount="5k", reason="x")
    await server.stand_off(FIRST_WINS)
    server.guild.remove_member(server.cy)
    await server.admin.click((await admin(server, "season")).response, label="Start the season")
    over = text(server.public()[-1])
    assert "Season 1 is over\n🥇 **Ann** · 1,100 chips\n\nSeason 2 starts now" in over

    past = said(await server.slash(server.bo, "leaderboard", season=1))
    assert past.endswith("season 1\n**1** · Ann · 1,100 chips\n**2** · Bo · 900 chips")
    assert "Ann · 1" in said(await server.slash(server.bo, "leaderboard", by="wins", season=1))
    for by in ("net", "wins"):
        assert "Nobody is here" in said(await server.slash(server.bo, "leaderboard", by=by))
    assert "This is season 2" in refusal(await server.slash(server.bo, "leaderboard", season=3))


async def test_a_weekly_season_ends_by_itself_even_after_downtime(server):
    asked = await admin(server, "season", ends="week")
    assert "every Monday at 00:00 UTC, first on <t:" in refusal(asked)
    await server.admin.click(asked.response, label="Schedule it")
    await server.slash(server.ann, "daily")
    await server.crash_and_restart(downtime=20 * DAY)
    server.env.bot.services.background.scheduler.start()
    await server.env.advance_time(1)
    (over,) = map(text, server.public())
    assert "Season 1 is over" in over
    assert "It ends <t:" in over
    await admin(server, "season", ends="never")
    await server.env.advance_time(8 * DAY)
    assert len(server.public()) == 1


async def test_a_moderator_cannot_block_or_take_from_an_admin_or_a_colleague(server):
    mod = await moderator(server)
    colleague = server.join(
        "Other", roles=[role for role in server.guild.roles.values() if role.name == "Mods"]
    )
    for staff in (server.admin, colleague):
        granted = said(await admin(server, "grant", player=staff, amount="5", reason="a prize"))
        for command, options in (
            ("block", {"player": staff, "duration": "1 day", "reason": "no"}),
            ("take", {"player": staff, "amount": "1", "reason": "no"}),
            ("undo", {"number": number_in(granted)}),
        ):
            assert "only an admin" in refusal(
                await server.slash(mod, f"admin {command}", **options)
            )
    assert "1,000" in said(await admin(server, "take", player=colleague, amount="5", reason="yes"))
