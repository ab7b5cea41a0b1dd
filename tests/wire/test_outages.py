"""A clock counts only time in which its player could play, whatever it was that failed."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

from tests.wire.crowd import Crowd
from tests.wire.reading import countdown_of, decision_of
from tests.wire.stage import HURRIED, LONG, REAL_PACE, SEED, side_by_side, staged, until
from tests.wire.witness import Witness

# An outage outlasts the clock, which is 15 s in the long run and 3 s otherwise.
TIMINGS, OUTAGE_SECONDS = (REAL_PACE, 70) if LONG else (HURRIED, 3.5)
SETTINGS = {"turn_seconds": 150, "challenge_seconds": 50, "pool_seconds": 20, "allowance": 10**6}
GAMES = ("duel", "classic", "house", "table", "knockout", "arena")
LOCKED = "is locked by another program"
IN_PLAY = """
    SELECT DISTINCT channel_id FROM contests JOIN matches ON contest_id = contests.id
    JOIN deadlines ON subject_id = matches.id AND kind = 'decision'
"""


def failing(**outage):
    @contextmanager
    def failure(stage):
        outages = stage.discord.outages
        before = {name: getattr(outages, name) for name in outage}
        for name, value in outage.items():
            setattr(outages, name, value)
        yield
        for name, value in before.items():
            setattr(outages, name, value)

    return failure


@contextmanager
def silent_gateway(stage):
    stage.discord.gateway.silence()
    yield
    stage.discord.gateway.restore(by_resume=True)


@contextmanager
def failing_writes(stage):
    with closing(sqlite3.connect(stage.bot.database, timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


# With each, the seconds by which Discord's clock is ahead of the host's.
OUTAGES = {
    "500, which discord.py retries": (failing(server_error=500), 0),
    "a ban": (failing(banned=True), 600),
    "a silent gateway": (silent_gateway, -600),
    "a frozen process": (lambda stage: stage.bot.frozen(), 0),
    "failing writes": (failing_writes, 0),
}


async def test_no_outage_takes_a_hand_or_a_place_in_a_tournament(tmp_path):
    await side_by_side(
        {
            name: play_through(tmp_path / str(number), *outage)
            for number, (name, outage) in enumerate(OUTAGES.items())
        }
        | {"one shard": one_shard_falls_silent(tmp_path / "shards")}
    )


async def play_through(folder, failure, skew):
    async with staged(folder, TIMINGS, skew=skew) as stage:
        discord, idler = stage.discord, stage.person()
        await stage.open(**SETTINGS)
        async with Witness(stage) as witness, Crowd(discord, GAMES, SEED) as crowd:
            crowd.makes_moves, waited_in = False, set()
            await until(
                lambda: waited_in.update(stage.query(IN_PLAY)) or len(waited_in) == len(GAMES)
            )
            await stage.deal(stage.lobby, idler, ai="basic")
            idle = decision_of(await stage.hand(idler, stage.lobby))

            crowd.makes_moves, crowd.starts_matches = True, False
            patience, discord.interactions.answer_seconds = discord.interactions.answer_seconds, 2
            with stage.outage(), failure(stage):
                await asyncio.sleep(OUTAGE_SECONDS)
            discord.interactions.answer_seconds = patience

            await stage.until_all_is_delivered()
        witness.check_clocks()
        witness.check_moves(crowd)
        await witness.check_messages()
        [(_, back_at)] = stage.outages
        [timed_out] = [at for row, at in witness.timed_out.items() if row[:3] == idle]
        assert back_at < witness.asked[idle][-1].countdown < timed_out + 1
        played = crowd.decided.keys() - {row[:3] for row in witness.timed_out}
        assert any(witness.asked[decision][0].at < back_at for decision in played)
        assert "given back" in stage.bot.log
        assert stage.bot.log.count(LOCKED) <= 2
        stage.check_conduct(errors=LOCKED, excused=["deadline"])


async def one_shard_falls_silent(folder):
    async with staged(folder, TIMINGS, shards=2) as stage:
        discord = stage.discord
        channels = [stage.lobby, discord.add_channel(discord.add_guild(shard=1))]
        await stage.bot.start()
        for channel in channels:
            await stage.configure(channel, turn_seconds=150)
        held, table = await stage.deal(channels[1], stage.person(), command="blackjack")
        discord.gateway.silence(shard=1)
        running, _ = await stage.deal(channels[0], stage.person(), command="blackjack")
        await until(lambda: stage.phase(running) == "finished")
        await asyncio.sleep(0.5)
        assert stage.phase(held) == "playing"

        back_at = discord.world.clock.now()
        discord.gateway.restore(shard=1)
        await until(lambda: stage.phase(held) == "finished")
        assert max(countdown_of(state) or 0 for state in table.history) > back_at
        stage.check_conduct()
