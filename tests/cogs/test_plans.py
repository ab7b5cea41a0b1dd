"""Daily exhibitions and regular tournaments, through all that can get in their way."""

import re
from datetime import timedelta

import pytest

from referee.admin import plans
from referee.admin.plans import LATEST_START_SECONDS, RETRY_SECONDS
from referee.contests import records
from referee.core.context import DAY_SECONDS, Actor
from referee.core.model_list import Caps, Model, ModelList
from tests.support.admin import admin, moderator
from tests.support.server import buttons, click, refusal, said, text, verbs

UNASKED = {"claude": Model("Claude", "http://127.0.0.1", "never asked")}


async def plan_soon(server, ais="perfect, Basic; bold,"):
    """Plan an exhibition for two minutes from now."""
    server.start_at = server.env.now().replace(second=0, microsecond=0) + timedelta(minutes=2)
    return await admin(server, "exhibition", time=f"{server.start_at:%H:%M}", ais=ais, best_of=3)


async def go_to(server, day, late=0):
    """Return the public messages that are posted until a plan's time on this day."""
    before = len(server.public())
    await server.env.advance_time(
        (server.start_at - server.env.now()).total_seconds() + day * DAY_SECONDS + late
    )
    return server.public()[before:]


async def pair_on_day(server, day, late=1):
    return " ".join(
        name
        for one in await go_to(server, day, late)
        for name in re.findall(r"### (\w+)", text(one))
    )


async def logged(server):
    return refusal(await admin(server, "log"))


async def repeat(server, member=None, **options):
    server.start_at = server.env.now()
    return await server.slash(member or server.admin, "tournament", repeat="daily", **options)


async def enter(lobby, members, verb="join"):
    for member in members:
        await click(member, lobby, verb)


async def test_an_exhibition_works_through_the_pairings_and_a_restart_loses_no_place(server):
    assert "**perfect** vs **basic**" in refusal(await plan_soon(server))
    assert await pair_on_day(server, 0, late=-1) == ""
    assert await pair_on_day(server, 0) == "perfect basic"
    await server.crash_and_restart()
    later = [await pair_on_day(server, day) for day in (1, 2, 3)]
    assert later == ["perfect bold", "basic bold", "perfect basic"]


async def test_an_outage_makes_it_late_or_leaves_days_out_and_never_piles_them_up(server):
    await plan_soon(server)
    await server.crash_and_restart(downtime=5 * DAY_SECONDS + 3600)
    await server.env.advance_time(1)
    assert len(server.public()) == 1
    await server.env.advance_time(3600)
    await server.crash_and_restart(downtime=DAY_SECONDS + LATEST_START_SECONDS)
    await server.env.advance_time(1)
    assert len(server.public()) == 1
    assert await pair_on_day(server, 7) == "perfect bold"


async def test_a_pause_leaves_the_day_out_and_keeps_the_pair(server):
    await plan_soon(server)
    await admin(server, "pause", paused=True)
    assert "It could not start now: An admin has paused" in said(await admin(server, "plans"))
    assert await pair_on_day(server, 0, late=LATEST_START_SECONDS) == ""
    assert "was left out this time. Play was paused." in await logged(server)
    await admin(server, "pause", paused=False)
    assert await pair_on_day(server, 1) == "perfect basic"


async def test_a_short_pause_only_delays_a_plan(server):
    await plan_soon(server)
    await admin(server, "pause", paused=True)
    assert await pair_on_day(server, 0) == ""
    await admin(server, "pause", paused=False)
    assert await pair_on_day(server, 0, late=RETRY_SECONDS + 1) == "perfect basic"


@pytest.mark.parametrize("models", [ModelList(), ModelList(UNASKED, Caps(server=1))])
async def test_a_model_that_is_gone_or_capped_is_passed_over(server, models):
    server.referee.models = ModelList(UNASKED)
    assert "**Claude** vs **bold**" in said(await plan_soon(server, "claude, bold, basic"))
    server.referee.models = models
    assert [await pair_on_day(server, day) for day in (0, 1)] == ["bold basic"] * 2


async def test_it_waits_for_an_exhibition_that_is_under_way_and_is_salted_by_a_bet(server):
    await plan_soon(server)
    await go_to(server, 0, late=-10)
    await server.slash(server.ann, "watch")
    assert await pair_on_day(server, 0) == ""
    assert await pair_on_day(server, 0, late=RETRY_SECONDS + 1) == "perfect basic"
    number = int(verbs(server.table())["proof"].split(":")[1])
    await server.slash(server.ann, "bet", side="basic", amount="10")
    await server.env.advance_time(3600)
    proof = server.referee.read(records.proof, Actor.host(server.guild.id), number)
    assert (int(proof.record["salt"]) > server.ann.id, proof.problem) == (True, None)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"ais": "bold, BOLD", "time": "13:00"}, "two AIs"),
        ({"ais": "bold, nobody", "time": "13:00"}, "No AI has that name"),
        ({"best_of": 3}, "Add the time"),
        *(({"time": time}, "can't read") for time in ("24:00", "13pm", "7:60", "6 CET")),
    ],
)
async def test_a_bad_request_leaves_the_old_plan(server, options, why):
    before = said(await plan_soon(server))
    assert why in refusal(await admin(server, "exhibition", **options))
    assert said(await admin(server, "exhibition")) == before


async def test_one_list_shows_and_stops_both_kinds_for_moderators_alone(server):
    assert "moderators' role" in refusal(await repeat(server, server.ann))
    mod = await moderator(server)
    await plan_soon(server)
    await repeat(server, mod, buy_in="50", times=5)
    shown = await server.slash(mod, "admin plans")
    assert "4 times left\n-# Entry: 50 chips" in refusal(shown)
    for _ in range(2):
        await mod.click(shown.response, label="Stop 1")
    assert "Nothing is planned" in said(shown)
    assert await go_to(server, 2) == []
    assert f"(<@{mod.id}>) stopped the daily exhibition" in await logged(server)
    assert f"stopped the regular tournaments in <#{server.channel.id}>" in await logged(server)


async def test_a_tournament_opens_once_a_day_pings_its_role_and_has_no_early_start(server):
    role = server.guild.create_role("Regulars", mentionable=True)
    first = await repeat(server, role=role, buy_in="1%", format="knockout")
    await enter(first, (server.ann, server.bo))
    assert "Start now" not in buttons(first.response)
    await go_to(server, 1, late=-5)
    await server.crash_and_restart(downtime=10)
    await server.crash_and_restart()
    await server.env.advance_time(1)
    posted = server.public()[-2:]
    assert sorted(("Knock-out" in text(one), "join" in verbs(one)) for one in posted) == [
        (False, False),
        (True, True),
    ]
    assert all("Entry: 10 chips" in text(one) for one in posted)
    sent = [call.json for call in server.env.http_requests if call.json and "<@&" in str(call.json)]
    assert [body["allowed_mentions"]["roles"] for body in sent] == [[role.id]] * 2


async def test_it_stops_after_three_lobbies_that_never_started(server):
    await repeat(server)
    await go_to(server, 2, late=600)
    assert "Three lobbies in a row never started." in await logged(server)
    assert await go_to(server, 4) == []


@pytest.mark.parametrize("how", ["role", "left", "erased"])
async def test_it_stops_when_its_author_has_no_right(server, how):
    mod = await moderator(server)
    await repeat(server, mod)
    if how == "role":
        await admin(server, "moderators")
    elif how == "left":
        server.guild.remove_member(mod)
    else:
        await click(mod, await click(mod, await server.slash(mod, "privacy"), "ask_erase"), "erase")
    assert await go_to(server, 1, late=1) == []
    assert "no longer a moderator" in await logged(server)


async def test_it_ends_with_its_own_channel_and_no_other(server):
    await plan_soon(server)
    other = server.guild.create_text_channel("other")
    for channel, left in ((other, 1), (server.channel, 0)):
        await server.env.settle()
        await server.env.bot.get_channel(channel.id).delete()
        await server.env.settle()
        assert len(server.referee.read(plans.everywhere)) == left


async def test_a_repeating_prize_is_confirmed_with_its_total_and_needs_four(server):
    asked = await repeat(server, prize="500", sponsored=True, times=2, format="knockout")
    assert "500 chips, 2 times? That is **1,000 chips** in all." in refusal(asked)
    assert not server.public()
    players = [server.ann, server.bo, server.cy]
    lobby = await click(server.admin, asked, "confirm_plan")
    await enter(lobby, players)
    await server.env.advance_time(400)
    assert "needs 4 players" in said(lobby)

    (lobby,) = await go_to(server, 1, late=1)
    await enter(lobby, players := [*players, server.join("Di")])
    await server.env.advance_time(301)
    await enter(server.public()[-1], players, "ready")
    await go_to(server, 3)
    assert sum(await server.balances(*players)) == 4500
    assert "The last one that was planned has opened." in await logged(server)


async def test_a_role_must_be_one_that_can_be_pinged(server):
    role = server.guild.create_role("Quiet")
    assert "able to ping" in refusal(await repeat(server, role=role))
    assert "Choose `repeat`" in refusal(await server.slash(server.admin, "tournament", role=role))
