"""While other people's hands use up the global cap, an idle player is still told of their own."""

import asyncio

from tests.wire.reading import control, decision_of
from tests.wire.stage import SLOW_CLOCKS, side_by_side, staged, until

IDLE, OTHERS, SECONDS = 0.3, 8, 15
TIMINGS = SLOW_CLOCKS | {"request_window": 0.9, "idle": IDLE, "next_hand": 2 * IDLE}
TIMINGS |= {"dm_wait": SECONDS}


async def test_no_hand_waits_with_the_results(tmp_path):
    async with staged(tmp_path, TIMINGS, record=True) as stage:
        await stage.open()
        others = [asyncio.create_task(deal_without_end(stage)) for _ in range(OTHERS)]
        cases = ping, next_hand, rate_limited_hand
        try:
            await side_by_side({case.__name__: case(stage) for case in cases})
        finally:
            for task in others:
                task.cancel()
        stage.check_conduct()


async def deal_without_end(stage):
    while True:
        user, channel = stage.person(), stage.discord.add_channel()
        await stage.deal(channel, user, ai="basic")
        await stage.hand(user, channel)


async def ping(stage):
    channel, user = stage.discord.add_channel(), stage.person(dms=False)
    await stand_in_a_series(stage, channel, user)

    def calls():
        return [one for one in stage.discord.messages(channel) if control(one, "own_hand")]

    before = len(calls())
    assert user in (await until(lambda: calls()[before:], seconds=SECONDS))[0].pings


async def next_hand(stage):
    """The edit for the last result is still waiting for its turn when the next hand is dealt."""
    channel, user = stage.discord.add_channel(), stage.person()
    played = await stand_in_a_series(stage, channel, user)

    def was_notified():
        first_shown = (dm.history[0] for dm in stage.discord.messages(stage.discord.dm(user)))
        return any(one.match > played for one in filter(None, map(decision_of, first_shown)))

    await until(was_notified, seconds=SECONDS)


async def rate_limited_hand(stage):
    """discord.py repeats the request by itself, which takes another turn."""
    channel, user = stage.discord.add_channel(), stage.person()
    faults, dm = stage.discord.faults, stage.discord.dm(user)
    trouble = faults.afflict(429, "POST /channels", channel=dm)
    await stage.deal(channel, user, ai="basic")
    requests = stage.discord.record.requests
    await until(lambda: any(one.channel == dm and one.status == 429 for one in requests))
    faults.heal(trouble)
    await stage.discord.wait_for(dm, decision_of, seconds=SECONDS)


async def stand_in_a_series(stage, channel, user):
    """Stand by a command, which leaves a DM no token to be edited by. Return the match."""
    await stage.deal(channel, user, ai="basic", best_of=7)
    match = decision_of(await stage.hand(user, channel)).match
    await stage.slash(user, channel, "stand")
    return match
