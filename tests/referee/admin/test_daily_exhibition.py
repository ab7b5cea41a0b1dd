"""A daily exhibition, through all that can get in its way."""

import pytest

from data import contests
from referee.admin import daily_exhibition
from referee.admin.daily_exhibition import LATEST_START_SECONDS, Request
from referee.ai.roster import UnknownAi
from referee.contests import challenges, pools, records
from referee.core.context import DAY_SECONDS
from referee.core.model_list import Caps, Model, ModelList
from referee.core.refusals.admin import BadTimeOfDay, NeedsModerator, NeedsTimeOfDay, NeedsTwoAis
from referee.core.refusals.play import Paused
from referee.servers import configuration
from tests.support.casino import ADMIN, ANN, NOON, SERVER

HOUR = 3600
UNASKED = {"claude": Model("Claude", "http://127.0.0.1", "never asked")}


async def schedule(casino, ais="perfect, Basic; bold,", time="13:00"):
    return await casino.act(ADMIN, daily_exhibition.schedule, Request(time, ais, "duel", 3))


def open_now(casino):
    return casino.referee.read(lambda ctx: contests.open_in(ctx.db, SERVER))


async def pair_on_day(casino, day, late=0):
    """Go to one o'clock, and return who plays then. Their series is played out."""
    await casino.wait(NOON + day * DAY_SECONDS + HOUR + late - casino.now)
    shown = [one.name for id_ in open_now(casino) for one in casino.table(id_).entrants]
    while open_now(casino):
        await casino.wait(31)
    return " ".join(shown)


async def test_it_works_through_the_pairings_and_a_restart_loses_no_place(casino):
    assert (await schedule(casino)).next_at == NOON + HOUR
    assert await pair_on_day(casino, 0, late=-1) == ""
    assert await pair_on_day(casino, 0) == "perfect basic"
    await casino.restart()
    later = [await pair_on_day(casino, day) for day in (1, 2, 3)]
    assert later == ["perfect bold", "basic bold", "perfect basic"]


async def test_an_outage_makes_it_late_or_leaves_days_out_and_never_piles_them_up(casino):
    await schedule(casino)
    assert await pair_on_day(casino, 5, late=HOUR) == "perfect basic"
    assert await pair_on_day(casino, 6, late=LATEST_START_SECONDS + 1) == ""
    assert await pair_on_day(casino, 7) == "perfect bold"


async def test_a_pause_leaves_the_day_out_and_keeps_the_pair(casino):
    await schedule(casino)
    await casino.act(ADMIN, configuration.pause, True)
    assert isinstance(casino.read(ADMIN, daily_exhibition.plan).pair, Paused)
    assert await pair_on_day(casino, 0) == ""
    await casino.act(ADMIN, configuration.pause, False)
    assert await pair_on_day(casino, 1) == "perfect basic"


@pytest.mark.parametrize("models", [ModelList(), ModelList(UNASKED, Caps(server=1))])
async def test_a_model_that_is_gone_or_capped_is_passed_over(casino, models):
    casino.models = ModelList(UNASKED)
    await casino.restart()
    assert (await schedule(casino, "claude, bold, basic")).pair == ("Claude", "bold")
    casino.models = models
    await casino.restart()
    assert [await pair_on_day(casino, day) for day in (0, 1)] == ["bold basic"] * 2


async def test_it_waits_for_an_exhibition_that_is_under_way(casino):
    await schedule(casino)
    await casino.wait(HOUR - 5)
    await casino.act(ANN, challenges.exhibit, "duel", "steady", "careful")
    assert await pair_on_day(casino, 0) == "steady careful"
    assert await pair_on_day(casino, 0, late=daily_exhibition.RETRY_SECONDS) == "perfect basic"


async def test_its_salt_is_the_id_of_the_last_bet(casino):
    await schedule(casino)
    await casino.wait(HOUR)
    (contest_id,), bettor = open_now(casino), casino.actor(ANN)
    await casino.referee.act(pools.bet, bettor, contest_id, 0, "10")
    await pair_on_day(casino, 0)
    proof = casino.read(ANN, records.proof, contest_id)
    assert (proof.record["salt"], proof.problem) == (str(bettor.event), None)


@pytest.mark.parametrize(
    ("ais", "time", "refused"),
    [
        ("bold, BOLD", "13:00", NeedsTwoAis),
        ("bold, nobody", "13:00", UnknownAi),
        (None, None, NeedsTimeOfDay),
        *((None, time, BadTimeOfDay) for time in ("24:00", "13pm", "7:60", "6 CET", "noon")),
    ],
)
async def test_a_bad_request_leaves_the_old_plan(casino, ais, time, refused):
    before = await schedule(casino)
    with pytest.raises(refused):
        await schedule(casino, ais, time)
    assert casino.read(ADMIN, daily_exhibition.plan) == before


async def test_an_ordinary_member_can_neither_plan_nor_stop_it(casino):
    await schedule(casino)
    for action, *asked in (
        (daily_exhibition.schedule, Request("9", None, "duel", 3)),
        (daily_exhibition.stop,),
    ):
        with pytest.raises(NeedsModerator):
            await casino.act(ANN, action, *asked)
