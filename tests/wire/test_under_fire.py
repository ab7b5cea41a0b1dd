"""A crowd plays on while the bot is killed, stopped and cut off. `pytest -s` prints the counts."""

import asyncio
import random
import signal
from collections import Counter

from tests.wire.crowd import GAMES, WAYS, Crowd
from tests.wire.stage import HURRIED, LONG, PATIENCE, REAL_PACE, SEED, side_by_side, staged, until
from tests.wire.witness import Witness

KILLS = 100 if LONG else 2
STORMS, STORM_SECONDS = (3, 6.0) if LONG else (1, 0.3)
STOPS = 4 if LONG else 1  # With each signal.
SETTINGS = {"starting_chips": 10**6, "allowance": 10**6, "turn_seconds": 150}
SETTINGS |= {"challenge_seconds": 100, "pool_seconds": 40}
STORM = {
    "repeat": 0.1,
    "delay": 0.05,
    "reorder": 0.1,
    "longest_delay": 0.3,
    "fail_before": 0.04,
    "fail_after": 0.04,
}
FORMATS = {"single", "series", "table", "arena", "knockout"}
FINISHED = "SELECT format, count(*) FROM contests WHERE phase = 'finished' GROUP BY 1"


async def test_nothing_is_lost(tmp_path):
    await side_by_side({"kills": kills(tmp_path / "kills"), "faults": faults(tmp_path / "faults")})


async def kills(folder):
    luck = random.Random(SEED)
    async with staged(folder, HURRIED) as stage:
        await stage.open(**SETTINGS)
        async with Witness(stage) as witness, Crowd(stage.discord, GAMES, SEED) as crowd:
            await until_every_format_is_dealt(stage)
            for _ in range(KILLS):
                await asyncio.sleep(luck.uniform(0, 1.8 if LONG else 0.8))
                with stage.outage():
                    assert await stage.bot.kill() == -signal.SIGKILL
                    witness.check_moves(crowd)  # Before a second try or a timeout can hide a loss.
                    await stage.bot.start(PATIENCE)
            await check_everything(stage, crowd, witness)


async def faults(folder):
    async with staged(folder, REAL_PACE if LONG else HURRIED) as stage:
        discord = stage.discord
        await stage.open(**SETTINGS)
        crowd = Crowd(discord, GAMES, SEED, idleness=0.03 * LONG)
        async with Witness(stage) as witness, crowd:
            await until_every_format_is_dealt(stage)
            for _ in range(STORMS):
                await storm(discord)
            for stop in (stage.bot.terminate, stage.bot.interrupt) * STOPS:
                await asyncio.sleep(2.5 if LONG else 0.2)
                assert await stop() == 0
                with stage.outage():
                    witness.check_moves(crowd)
                    await stage.bot.start(PATIENCE)
            await check_everything(stage, crowd, witness)
        assert discord.gateway.resumes >= STORMS
        assert discord.errors[50027], "no expired token was met"


async def until_every_format_is_dealt(stage):
    dealt = "SELECT format, count(*) FROM contests WHERE dealt GROUP BY 1"
    await until(lambda: dict(stage.query(dealt)).keys() == FORMATS, every=0.1)


async def storm(discord):
    discord.faults.set(**STORM)
    for resume in (True, False):
        await asyncio.sleep(STORM_SECONDS)
        discord.expire_tokens()
        await asyncio.sleep(STORM_SECONDS)
        discord.gateway.drop(resume=resume, refusals=LONG and not resume)
        await asyncio.wait_for(discord.gateway.connected.wait(), PATIENCE)
    discord.faults.set()


async def check_everything(stage, crowd, witness):
    crowd.starts_matches = False
    await stage.until_all_is_delivered()
    assert await stage.bot.terminate() == 0
    witness.check_moves(crowd)
    witness.check_clocks()
    repeated = await witness.check_messages()
    status, output = await stage.run("audit")
    assert status == 0, output
    counts = count(stage, crowd) | {"results repeated": repeated}
    print(
        f"\n{stage.bot.folder.name}:", *(f"\n  {name}: {value}" for name, value in counts.items())
    )
    stage.check_conduct()
    assert counts["contests"].keys() == FORMATS
    assert crowd.confirmed
    if LONG:
        assert counts["moves confirmed"].keys() == set(WAYS)
        assert all(counts["of which"].values())


def count(stage, crowd):
    def rows(source):
        return stage.query(f"SELECT count(*) FROM {source}")[0][0]

    discord = stage.discord
    matches = "SELECT rules, count(*) FROM matches JOIN contests ON contests.id = contest_id"
    return {
        "contests": dict(stage.query(FINISHED)),
        "matches": dict(stage.query(f"{matches} GROUP BY 1")),
        "of which": {
            "later rounds": rows("contests WHERE phase = 'finished' AND round_number > 1"),
            "exhibitions": rows("contests WHERE phase = 'finished' AND has_pool AND stake = 0"),
            "bets": rows("bets"),
            "doubles": rows("seats WHERE moves LIKE '%double%'"),
            "refused DMs": discord.errors[50007],
        },
        "cancelled": rows("contests WHERE phase = 'cancelled'"),
        "timeouts": rows("seats WHERE finished_by = 'timeout'"),
        "actions": crowd.actions.total(),
        "moves confirmed": dict(Counter(crowd.confirmed.values())),
        "faults": dict(discord.faults.injected),
        "logins and resumes": (discord.gateway.logins, discord.gateway.resumes),
        "counted requests": discord.limits.counted.total(),
        "global 429s": discord.limits.global_429s,
        "error replies": dict(discord.errors),
    }
