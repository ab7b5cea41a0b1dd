"""Every game and format under a mix of faults, judged from outside. `pytest -s` prints the counts.

`UPCARD_SEED` takes a seed, or several with commas between them to run side by side.
`UPCARD_CHECKOUT` names another checkout whose bot is to be judged.
"""

import os
from collections import Counter
from contextlib import suppress

from tests.wire.crowd import FORMATS, GAMES, Crowd, Habits
from tests.wire.judge.mix import Mix
from tests.wire.judge.results import placings
from tests.wire.judge.timeline import Timeline
from tests.wire.judge.verdict import judge, report, settle, write_trace
from tests.wire.player import WAYS
from tests.wire.stage import HURRIED, LONG, SEED, side_by_side, staged, until
from tests.wire.witness import Witness

SEEDS = [int(seed) for seed in os.environ.get("UPCARD_SEED", str(SEED)).split(",")]
FAULT_SECONDS, SETTLING_SECONDS = (55, 20) if LONG else (4, 20)
TIMINGS = HURRIED | {"request_window": 1, "pulse": 0.2, "pulse_gap": 0.1, "presence_check": 3}
TIMINGS |= {"clock_scale": 0.015, "backstop": 4, "idle": 1, "slow_answer": 0.5}
if LONG:
    TIMINGS |= {"clock_scale": 0.04, "backstop": 12, "idle": 1.5, "slow_answer": 1}
    TIMINGS |= {"table_betting": 3, "rematch_offer": 3, "next_hand": 0.3, "quick_rematch": 6}
SETTINGS = {"starting_chips": 10**6, "allowance": 10**6, "turn_seconds": 150 if LONG else 100}
SETTINGS |= {"challenge_seconds": 100, "pool_seconds": 30}
CLOCK = SETTINGS["turn_seconds"] * TIMINGS["clock_scale"]
TIMINGS |= {"arena_hand": CLOCK / 2, "shortest_decision": CLOCK / 4, "check_in": CLOCK}
TIMINGS |= {"quick_result": CLOCK / 2}
IDLE = TIMINGS["idle"]
HABITS = Habits(
    idleness=0.15,
    lateness=0.15,
    clock=CLOCK,
    pause=5 if LONG else 1,
    away=1.4 * IDLE,
    meddling=0.15,
)
CHANNELS = [*GAMES] * (3 if LONG else 1)
LOCKED = "is locked by another program"


async def test_the_judge_finds_nothing(tmp_path):
    await side_by_side({f"seed {seed}": run(tmp_path / str(seed), seed) for seed in SEEDS})


async def run(folder, seed):
    skew = (0, 600, -600)[seed % 3]
    async with staged(folder, TIMINGS, seed=seed, shards=2, skew=skew, record=True) as stage:
        discord = stage.discord
        keep_discords_limits(discord)
        elsewhere = discord.add_channel(second := discord.add_guild(shard=1))
        await stage.open(**SETTINGS)
        await stage.configure(elsewhere, **SETTINGS)
        discord.interactions.answer_seconds = 3
        crowd = Crowd(discord, CHANNELS, seed, HABITS, servers=(stage.server, second))
        mix = Mix(stage, crowd, seed, brief=not LONG)
        async with Witness(stage) as witness, Timeline(stage) as timeline, crowd:
            await mix.run(FAULT_SECONDS, CLOCK)
            await until(lambda: timeline.cut_short and stage.formats_dealt() == FORMATS, every=0.1)
            with suppress(TimeoutError):  # The findings will say more.
                await until(lambda: all(results_seen(stage).values()), every=0.5)
            findings = await settle(stage, crowd, SETTLING_SECONDS)
        await stage.bot.kill()
        # A frozen process, a locked database and a busy machine all answer late.
        findings += await judge(
            stage, crowd, witness, timeline, errors=LOCKED, excused=["deadline"]
        )
        faults = [
            f"{since - stage.opened_at:6.2f} to {to - stage.opened_at:6.2f} s: {what}"
            for since, to, what in sorted(mix.log)
        ]
        print(f"\nSeed {seed}: {count(stage, crowd, timeline)}")
        if findings:
            print(f"Every request and action is in {write_trace(stage, findings)}")
            raise AssertionError("\n".join([report(findings), "The faults were:", *faults]))
        assert all(results_seen(stage).values())
        if LONG:
            assert set(crowd.confirmed.values()) == set(WAYS)


def keep_discords_limits(discord):
    """Only the short limits shrink with the clocks, as the bot reads those from the headers."""
    limits = discord.limits
    limits.global_limit = limits.buckets = True
    for bucket in ("posts", "edits", "reactions", "token"):
        most, seconds = limits.rates[bucket]
        limits.rates[bucket] = most, seconds * CLOCK / 60


def results_seen(stage):
    seen = list(placings(stage))
    return {
        "quick results": sum(one.is_quick and one.in_place for one in seen),
        "late results": sum(not one.is_quick and one.posted for one in seen),
    }


def count(stage, crowd, timeline):
    return {
        "matches": stage.query("SELECT count(*) FROM matches")[0][0],
        **Counter(how for how, _ in timeline.cut_short.values()),
        **Counter(crowd.confirmed.values()),
        **results_seen(stage),
        "requests": len(stage.discord.record.requests),
        "faults": stage.discord.faults.injected.total(),
        "stalls": len(timeline.stalls),
    }
